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
from companion.words.message import Message

OBLONG = 1.15  # a card's length against its breadth, at the least
_STRANGE = -4  # log odds, below which a face is none of those taught
_NOISE = 0.006  # the variance in any one direction that light and a slipped outline add to an embedding
_MOST_WAYS = 64


def sized(face: Picture) -> Picture:
    return cv2.resize(face, (namer.PIXELS, namer.PIXELS), interpolation=cv2.INTER_AREA)


class Library:
    """With `backs`, the game's pieces may lie face down, whether or not their back was taught.

    Where labels are `KIND:BUDS`, `turned` gives one as it reads after so many clockwise quarter turns.
    """

    def __init__(
        self,
        samples: Sequence[Sample],
        turned: Callable[[str, int], str] | None = None,
        name: Callable[[str], Message | str] = lambda label: label.replace("_", " "),
        backs: bool = True,
    ) -> None:
        self.turned = lambda label, turn: turned(label, turn) if turned and label != BACK else label
        self.name, self.backs = name, backs
        oblong = np.median([np.ptp(np.log(sample.picture.shape[:2])) for sample in samples]) > np.log(OBLONG)
        self.shape = "oblong" if oblong else "square"  # as the finder groups its kinds
        faces = [sized(sample.picture) for sample in samples]
        names = np.array([self.turned(sample.label, turn) for sample in samples for turn in range(4)])
        order = np.argsort(names, kind="stable")
        labels, self._starts = np.unique(names[order], return_index=True)
        self.labels: list[str] = labels.tolist()
        self._buds = np.array([[side in label.partition(":")[2] for side in "NESW"] for label in self.labels])
        self._budded = self._buds.any(axis=1) & bool(turned)
        embeddings = namer.in_every_turn(faces)
        kinds = np.array([sample.label.partition(":")[0] if turned else sample.label for sample in samples])
        self._ways, self._damping = _variation(embeddings, kinds)
        # A template is a sample after some turns, and holds its embedding after each further turn too.
        embeddings = self._whitened(embeddings)
        self._templates = np.array([np.roll(embeddings[at // 4], -at, axis=0).ravel() for at in order])
        self._turns, self._colours = order % 4, np.array([cv2.mean(face)[:3] for face in faces])[order // 4]
        # How near a taught face usually is to another of its label: less than sure, where one label has many drawings.
        kin = (names[order] == names[order, None]) & (order // 4 != order[:, None] // 4)
        nearest = np.where(kin, self._odds(self._templates), -np.inf).max(axis=1)[kin.any(axis=1)]
        self.kinship = float(np.percentile(nearest, 25)) if 2 * len(nearest) > len(order) else np.inf

    def _whitened(self, embeddings: Array) -> Array:
        """What differs between taught pieces of one kind counts for less."""
        each = embeddings.reshape(-1, namer.WIDTH)
        each = each - (each @ self._ways.T * self._damping) @ self._ways
        return np.asarray(each / np.linalg.norm(each, axis=1, keepdims=True)).reshape(embeddings.shape)

    def _odds(self, whitened: Array) -> Array:
        """Against each template, for faces that were described in one turn, or in all four one after another."""
        width = whitened.shape[-1]
        return np.asarray(
            namer.SHARPNESS * (whitened @ self._templates[:, :width].T * namer.WIDTH / width - namer.EVEN)
        )

    def scores(self, embeddings: Array, buds: Array | None = None) -> Array:
        """For each face, the log odds of each label against a stranger. `buds` are as the namer gives them."""
        odds = np.maximum.reduceat(self._odds(self._whitened(embeddings)), self._starts, axis=1)
        if buds is None:
            return odds
        misfit = np.logaddexp(0, -buds) @ self._buds.T + np.logaddexp(0, buds) @ ~self._buds.T
        return np.asarray(odds - misfit * self._budded)

    def _nearest(self, embedding: Array, label: str) -> int:
        start, *rest = self._starts[self.labels.index(label) :][:2]
        own = self._templates[start : min(rest, default=None), : len(embedding)]
        return int(start + (own @ self._whitened(embedding)).argmax())

    def turn(self, embedding: Array, label: str) -> int:
        """The quarter turns clockwise from the taught face."""
        return int(self._turns[self._nearest(embedding, label)])

    def colour(self, embedding: Array, label: str) -> Array:
        """The taught face's mean."""
        return np.asarray(self._colours[self._nearest(embedding, label)])

    def likeness(self, embedding: Array, label: str, rival: str) -> float:
        """The cosine between the two taught faces that this one is torn between."""
        own, other = (self._templates[self._nearest(embedding, name)] for name in (label, rival))
        return float(own @ other / 4)


def _variation(embeddings: Array, kinds: Array) -> tuple[Array, Array]:
    """The directions in which pieces of one kind differ, and the share of each that is to be ignored."""
    groups = [embeddings[kinds == kind] for kind in np.unique(kinds) if (kinds == kind).sum() > 1]
    apart = [(group - group.mean(axis=0)) * (len(group) / (len(group) - 1)) ** 0.5 for group in groups]
    rows = np.concatenate(apart or [0 * embeddings[:1]]).reshape(-1, namer.WIDTH)
    _, spreads, ways = np.linalg.svd(rows, full_matrices=False)
    return ways[:_MOST_WAYS], (1 - (1 + spreads**2 / len(rows) / _NOISE) ** -0.5)[:_MOST_WAYS]


@dataclass(frozen=True, eq=False)
class Named:
    """What may be a taught piece."""

    library: Library
    outline: Array
    score: float  # the finder's
    presence: float  # log odds that a piece lies here
    odds: Array  # of each of the library's labels, against a stranger
    embedding: Array
    buds: Array
    back: float  # that it lies face down, going by how backs look

    @cached_property
    def ranked(self) -> list[tuple[str, float]]:
        """The two likeliest labels with their log odds. Until a back is taught, a stranger that looks like one is."""
        scores = dict(zip(self.library.labels, self.odds.tolist(), strict=True))
        if self.library.backs:
            scores.setdefault(BACK, -float(np.logaddexp(0, -self.back)) - 1)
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
