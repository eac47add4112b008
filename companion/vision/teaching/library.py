"""The taught pieces as the namer sees them. A face is the nearest of them, in any turn, or a stranger."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture
from companion.vision.networks import namer
from companion.vision.teaching.labels import BACK, UNKNOWN
from companion.vision.teaching.pack import Sample

_STRANGE = -6  # log odds, below which a face is none of those taught


def sized(face: Picture) -> Picture:
    return cv2.resize(face, (namer.PIXELS, namer.PIXELS), interpolation=cv2.INTER_AREA)


class Library:
    """`turned` gives a label as it reads after so many clockwise quarter turns.

    With `backs`, the game's pieces may lie face down, whether or not their back was taught.
    """

    def __init__(
        self, samples: Sequence[Sample], turned: Callable[[str, int], str] = lambda label, _: label, backs: bool = True
    ) -> None:
        self.turned, self.backs = turned, backs
        faces = [sized(sample.picture) for sample in samples]
        names = np.array([turned(sample.label, turn) for sample in samples for turn in range(4)])
        order = np.argsort(names, kind="stable")
        labels, self._starts = np.unique(names[order], return_index=True)
        self.labels: list[str] = labels.tolist()
        # A template is a sample after some turns, and holds its embedding after each further turn too.
        embeddings = namer.in_every_turn(faces)
        self._templates = np.array([np.roll(embeddings[at // 4], -at, axis=0).ravel() for at in order])
        self._turns, self._colours = order % 4, np.array([cv2.mean(face)[:3] for face in faces])[order // 4]
        # How near a taught face usually is to another of its label: less than sure, where one label has many drawings.
        kin = (names[order] == names[order, None]) & (order // 4 != order[:, None] // 4)
        nearest = np.where(kin, self._odds(self._templates), -np.inf).max(axis=1)[kin.any(axis=1)]
        self.kinship = float(np.percentile(nearest, 25)) if 2 * len(nearest) > len(order) else np.inf

    def _cosines(self, embeddings: Array) -> Array:
        """With each template, for faces that were described in one turn, or in all four one after another."""
        width = embeddings.shape[-1]
        return np.asarray(embeddings @ self._templates[:, :width].T * (namer.WIDTH / width))

    def _odds(self, embeddings: Array) -> Array:
        return namer.SHARPNESS * (self._cosines(embeddings) - namer.EVEN)

    def scores(self, embeddings: Array) -> Array:
        """For each face, the log odds of each label against a stranger."""
        return np.maximum.reduceat(self._odds(embeddings), self._starts, axis=1)

    def _nearest(self, embedding: Array, label: str) -> int:
        start, *rest = self._starts[self.labels.index(label) :][:2]
        return int(start + (self._templates[start : min(rest, default=None), : len(embedding)] @ embedding).argmax())

    def turn(self, embedding: Array, label: str) -> int:
        """The quarter turns clockwise from the taught face."""
        return int(self._turns[self._nearest(embedding, label)])

    def colour(self, embedding: Array, label: str) -> Array:
        """The taught face's mean."""
        return np.asarray(self._colours[self._nearest(embedding, label)])

    def lead(self, embedding: Array, label: str, rival: str) -> float:
        """0 for a tie, and 1 for a face that is as far ahead as the taught one itself, however near the two are."""
        own, other = (self._templates[self._nearest(embedding, name), : len(embedding)] for name in (label, rival))
        return float(embedding @ (own - other) / (own @ (own - other) + own @ own / namer.SHARPNESS))


@dataclass(frozen=True, eq=False)
class Named:
    """What may be a taught piece."""

    library: Library
    outline: Array
    score: float  # the finder's
    presence: float  # log odds that a piece lies here
    odds: Array  # of each of the library's labels, against a stranger
    embedding: Array
    back: float  # that it lies face down, going by how backs look

    @cached_property
    def ranked(self) -> list[tuple[str, float]]:
        """The two likeliest labels with their log odds. A stranger that looks like a back is one."""
        scores = dict(zip(self.library.labels, self.odds.tolist(), strict=True))
        if self.library.backs:
            scores[BACK] = max(scores.get(BACK, -np.inf), -float(np.logaddexp(0, -self.back)) - 1)
        return sorted(scores.items(), key=lambda pair: -pair[1])[:2]

    @property
    def label(self) -> str:
        return self.ranked[0][0] if self.ranked[0][1] > _STRANGE else UNKNOWN

    @property
    def margin(self) -> float:
        """Over the next label, or over its being a stranger."""
        return self.ranked[0][1] - max([0, *(odds for _, odds in self.ranked[1:])])

    @property
    def face_down(self) -> bool:
        return self.library.backs and self.label == BACK

    @property
    def face_up(self) -> float:
        """The log odds that a piece lies here, and shows its face."""
        if not self.face_down:
            return self.presence
        return min(
            self.presence, max(self.ranked[1][1] - self.ranked[0][1], -self.back if self.ranked[0][1] < 0 else -np.inf)
        )

    @property
    def turn(self) -> int:
        """Which of its corners is the taught face's top left."""
        return self.library.turn(self.embedding, self.label) if self.label in self.library.labels else 0

    def odds_of(self, prefix: str) -> float:
        """That its label starts so, against its likeliest label."""
        own = [one for label, one in zip(self.library.labels, self.odds, strict=True) if label.startswith(prefix)]
        return float(max(own, default=-np.inf) - max(self.ranked[0][1], 0))
