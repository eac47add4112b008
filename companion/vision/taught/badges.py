"""Finds the small marks that words of the labels stand for: what all the faces with `shield` have, and no others do.

A badge may lie anywhere on a face. An ornament, which one drawing of a kind has and the next lacks, has no word.
"""

from collections import Counter
from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.networks import features

_FEWEST = 3  # labels with a word, and without it, from which its badge can be learnt
_TRIED = 6  # of those, among whose patches it is sought
_RIVALS = 24  # patches that are each improved, before the best is chosen
_RIDGE = 0.1  # of the features' mean variance
# On a scale from 0 for a usual face without the badge to 1 for one with it:
_TELLING = 0.1  # the room between the taught faces with the word and the rest
_FULL_LEAD = 0.35


def _patches(maps: Array) -> Array:
    return maps.reshape(*maps.shape[:-2], -1).swapaxes(-1, -2)


def _likest(patches: Array, looks: Array) -> Array:
    """For each look, the mean of the patch that is most like it on each face."""
    return np.asarray(patches[np.arange(len(patches))[:, None], (patches @ looks.T).argmax(axis=1)].mean(axis=0))


class _Badge:
    def __init__(self, patches: Array, has: Array) -> None:
        """`patches` are by view and by face, and the faces come in fours, one for each quarter turn."""
        plain = patches[:, ~has, ::3].reshape(-1, patches.shape[-1])
        spreads, axes = np.linalg.eigh(np.cov(plain.T, dtype=np.float32))
        self._mean, self._whitening = plain.mean(axis=0), axes / np.sqrt(spreads + _RIDGE * spreads.mean())
        self.has, patches = has, self._unusual(patches)
        tried, own = np.concatenate(patches[0, has][::4][:_TRIED]), np.concatenate(patches[:, has])
        likeness = np.array([(tried @ face.T).max(axis=1) for face in patches[0]]).reshape(-1, 4, len(tried)).max(1)
        gaps = likeness[has[::4]].min(axis=0) - likeness[~has[::4]].max(axis=0)
        looks = tried[np.argsort(-gaps)[:_RIVALS]]
        for _ in range(3):
            looks = _likest(own, looks)
        scores = (patches @ looks.T).max(axis=2).reshape(len(patches), -1, 4, len(looks)).mean(axis=2)
        shown, lacking = np.concatenate(scores[:, has[::4]]), np.concatenate(scores[:, ~has[::4]])
        best = (shown.min(axis=0) - lacking.max(axis=0)).argmax()
        shown, lacking, self._look = shown[:, best], lacking[:, best], looks[best]
        self._even = float(np.median(shown) + np.median(lacking)) / 2
        self._span = float(np.median(shown) - np.median(lacking))
        self.is_telling = shown.min() - lacking.max() > _TELLING * abs(self._span)

    def _unusual(self, patches: Array) -> Array:
        """Whitened, so that what is rare on the other faces counts for most."""
        white = (patches - self._mean) @ self._whitening
        return np.asarray(white / (np.linalg.norm(white, axis=-1, keepdims=True) + 1e-6))

    def lead(self, face: Array) -> float:
        """For its being on this face; below 0, against. In each turn the network's cells fall on it otherwise."""
        maps = features.of(np.array([np.rot90(face, turn) for turn in range(4)]))
        score = (self._unusual(_patches(maps)) @ self._look).max(axis=1).mean()
        return float((score - self._even) / self._span / _FULL_LEAD)


class Badges:
    def __init__(self, faces: Array, maps: Array, labels: Sequence[str]) -> None:
        """The faces come in fours, one for each quarter turn. `maps` holds their features."""
        counts = Counter(word for label in set(labels) for word in set(label.split("_")))
        words = sorted(word for word, count in counts.items() if _FEWEST <= count <= len(set(labels)) - _FEWEST)
        worded = [np.array([word in label.split("_") for label in labels]) for word in words]
        self._badges: list[_Badge] = []
        if worded:
            dim = np.array([cv2.GaussianBlur(face, (0, 0), 1.2) // 4 * 3 for face in faces])
            vivid = np.clip((faces - 30.0) * 1.35, 0, 255).astype(np.uint8)
            patches = _patches(np.array([maps, features.of(dim), features.of(vivid)]))
            self._badges = [badge for has in worded if (badge := _Badge(patches, has)).is_telling]

    def leads(self, face: Array, taught: Array) -> Array:
        """For this face, each `taught` one's lead over each; NaN where no badge parts the two."""
        leads = np.full((len(taught), len(taught)), np.nan)
        for badge in self._badges:
            more = badge.has[taught, None].astype(int) - badge.has[taught]
            leads = np.where(more, np.fmax(leads, more * badge.lead(face)), leads) if more.any() else leads
        return leads
