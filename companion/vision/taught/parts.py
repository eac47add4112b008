"""Learns which parts of a tile say what it is, from a few drawings that all differ.

A face is cut into overlapping patches. A place counts where the taught faces of one class agree with each other and
not with the rest, as at a badge. It doesn't where they all differ, as at an ornament.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.vision.arrays import Array

SIDE = 40  # pixels across a face
PLAY = 4  # pixels by which a patch may lie off its place
_PATCH, _STEP = 9, 2  # pixels across a patch, and between those of it that are compared
_STARTS = np.array([2, 4, 7, 11, 14, 17, 20, 24, 27, 29])  # the same from either end, so that a turned face fits
_PLACES = np.arange(len(_STARTS) ** 2).reshape(len(_STARTS), -1)
TURNED = np.array([np.rot90(_PLACES, turn).ravel() for turn in range(4)])  # where each place goes, turned clockwise
_SOFTNESS = 0.7  # pixels of blur
_BLACK = 25  # levels, added to keep ratios sane
_LEVEL_WEIGHT = 0.3  # of a patch's mean brightness, which a shadow changes
_PLAIN = 0.01  # the variance of a patch that shows nothing but paper and noise
STRANGE = 0.8  # the distance of two patches that have nothing to do with each other
_TELLING = 0.1  # of the best place's weight, below which a place is not looked at
_COUNT = len(range(0, _PATCH, _STEP)) ** 2
_COLOURS = np.tile(np.eye(3, dtype=np.float32) / _COUNT, (_COUNT, 1))
_LEVEL = np.full(3 * _COUNT, (1 - _LEVEL_WEIGHT) / (3 * _COUNT), np.float32)


@dataclass(frozen=True, eq=False)
class Patches:
    """Those of some faces, by place and then by face, or by shift."""

    values: Array
    squares: Array
    spreads: Array

    @classmethod
    def of(cls, patches: Array) -> "Patches":
        values = patches - (patches @ _LEVEL)[..., None]
        squares, colours = np.vecdot(values, values) / patches.shape[-1], values @ _COLOURS
        return cls(values, squares, squares - np.vecdot(colours, colours) / 3 + _PLAIN / 2)

    @classmethod
    def taught(cls, faces: Sequence[Array], places: Array) -> "Patches":
        """Each face in four clockwise turns."""
        starts = _starts(places, 0)
        return cls.of(np.hstack([_cut(np.rot90(face, -turn))[starts] for face in faces for turn in range(4)]))

    @classmethod
    def seen(cls, face: Array, places: Array) -> "Patches":
        """The face has `PLAY` pixels of margin."""
        every, starts = cls.of(_cut(face)), _starts(places, PLAY)
        return cls(every.values[starts], every.squares[starts], every.spreads[starts])

    def distances(self, seen: "Patches") -> Array:
        """By taught face, its turn and the place: how unlike the patches are, against their own contrast."""
        apart = seen.values @ (self.values.mT * np.float32(-2 / self.values.shape[-1]))
        apart += seen.squares[..., None]
        apart += self.squares[:, None]
        apart /= seen.spreads[..., None] + self.spreads[:, None]
        return np.asarray(apart.min(axis=1).clip(0, STRANGE).T.reshape(-1, 4, len(apart)))


def _cut(face: Array) -> Array:
    """The patch at every pixel."""
    logs = np.log(cv2.GaussianBlur(face.astype(np.float32), (0, 0), _SOFTNESS) + _BLACK)
    return np.asarray(np.take(logs, _pixels(len(face))))


@cache
def _pixels(side: int) -> Array:
    windows = sliding_window_view(np.arange(side * side * 3).reshape(side, side, 3), (_PATCH, _PATCH, 3))
    return np.asarray(windows[:, :, 0, ::_STEP, ::_STEP].reshape(-1, len(_COLOURS)))


def _starts(places: Array, play: int) -> Array:
    rows, cols = (_STARTS[at][:, None] + np.arange(2 * play + 1) for at in np.divmod(places, len(_STARTS)))
    return np.asarray((rows[:, :, None] * (SIDE + 2 * play - _PATCH + 1) + cols[:, None]).reshape(len(places), -1))


def among(faces: Sequence[Array]) -> Array:
    """The distances of each face from each, in each turn, at every place."""
    taught, margin = Patches.taught(faces, TURNED[0]), ((PLAY, PLAY), (PLAY, PLAY), (0, 0))
    return np.array([taught.distances(Patches.seen(np.pad(face, margin, "edge"), TURNED[0])) for face in faces])


def telling(distances: Array, classes: Array) -> Array:
    """Each place's weight, by how well it alone names each example from the others. They sum to 1, or are all 0."""
    kin = (classes[:, None] == classes) & ~np.eye(len(classes), dtype=bool)
    judged = kin.any(axis=1)
    if not judged.any() or len(set(classes)) < 2:
        return np.zeros(distances.shape[-1])
    own = np.where(kin[..., None], distances, STRANGE).min(axis=1)[judged]
    other = np.where((classes[:, None] != classes)[..., None], distances, STRANGE).min(axis=1)[judged]
    leads = (other - own) / (other + own + 0.05)
    by_class = [leads[classes[judged] == name].mean(axis=0) for name in set(classes[judged])]
    weights = np.maximum(np.mean(by_class, axis=0) - leads.std(axis=0) / 2, 0)
    weights[weights < _TELLING * weights.max()] = 0
    return np.asarray(weights / (weights.sum() + 1e-9))
