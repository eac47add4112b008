"""Checks the strokes that the finder marked on a card against the card's own ink."""

from dataclasses import replace

import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.networks.finder import Detection

_PLAIN = 0.7  # the finder's score for a stroke in whatever ink
_AS_DEEP = 0.25  # of the usual ink's contrast, by which the same ink may differ
_SAME_HUE = 0.93  # cosine between two inks
_PALEST = 0.5  # of the usual ink's contrast
_INK_WEIGHT = 0.2  # of a stroke's doubt, the share that the right ink takes away
_SUREST = 4  # strokes that show the usual ink


def in_one_ink(pyramid: Pyramid, strokes: list[Detection], digits: list[Detection]) -> list[Detection]:
    """Without a printed 1 or an ornament. A faint detection that has the pattern's ink is a stroke after all."""
    strokes = [
        stroke
        for stroke in strokes
        if not any(np.hypot(*(d.centre - stroke.centre)) < d.size / 2 and 1.5 * d.score > stroke.score for d in digits)
    ]
    if len(strokes) < _SUREST:
        return strokes
    inks = np.array([_ink(pyramid, stroke.outline) for stroke in strokes])
    usual = np.median(inks[:_SUREST], axis=0)
    kept = []
    for stroke, ink in zip(strokes, inks, strict=True):
        if np.linalg.norm(ink - usual) < _AS_DEEP * np.linalg.norm(usual):
            kept.append(replace(stroke, score=stroke.score + _INK_WEIGHT * (1 - stroke.score)))
        elif stroke.score > _PLAIN or _is_paled(ink, usual):
            kept.append(stroke)
    return kept


def _is_paled(ink: Array, usual: Array) -> bool:
    """Glare pales a stroke, but not as far as the faint grid that some decks print behind the pattern."""
    along = ink @ usual / (np.linalg.norm(usual) + 1)
    return bool(along > _SAME_HUE * np.linalg.norm(ink) and along > _PALEST * np.linalg.norm(usual))


def _ink(pyramid: Pyramid, ends: Array) -> Array:
    """How the middle of a stroke differs in colour from the card on either side of it."""
    along = ends[1] - ends[0]
    strip = ends.mean(axis=0) + geometry.SQUARE * (0.45, 0.6) @ (along, along[::-1] * (-1, 1))
    across = np.median(pyramid.face(strip, (12, 21)), axis=1)
    inks = across[6:-6] - np.median(across[[0, 1, 2, -3, -2, -1]], axis=0)
    return np.asarray(inks[np.linalg.norm(inks, axis=1).argmax()])
