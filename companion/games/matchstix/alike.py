"""Picks the sticks from among pens and the stripes of a cloth: there are six, and they are alike."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.games.matchstix.layout import STICKS
from companion.vision import geometry
from companion.vision.finder import Spot
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array, Piece

_LENGTHS = (1.3, 1.75)  # against the usual one: what perspective often makes of equal sticks, and the most that it can
_TWO_LONG = (1.5, 2.3)  # the same, for two that are seen as one
_PLAIN = 0.4  # score
_SHADES = (14, 45)  # distances in Lab colour from the usual one: that of light and shade, and of another paint
_LIGHTNESS_SAY = 0.35
_STRANGER = 0.45  # what is left of the score of a thing of another paint; a replaced stick may be one
_RIVAL = 0.7  # of the sixth stick's score, above which a seventh can't be dismissed
_CORE = geometry.SQUARE * (0.6, 0.02)  # the middle of a stick, in its lengths


def of_one_length(spots: Sequence[Spot], cards: Sequence[Piece]) -> list[Spot]:
    """Those of about the usual length that are not printed on a card."""
    spots = [spot for spot in spots if not any(geometry.inside(card.outline, spot.centre) for card in cards)]
    spots = _parted(spots)
    return [spot for spot, off in zip(spots, _length_against_usual(spots), strict=True) if off < _LENGTHS[1]]


def six_of(pyramid: Pyramid, spots: Sequence[Spot]) -> list[Spot]:
    """Best first. More than six only where the seventh is nearly as good as the sixth."""
    if not spots:
        return []
    colours = np.array([_colour(pyramid, spot.outline) for spot in spots])
    shades = np.linalg.norm(colours - np.median(colours[:STICKS], axis=0), axis=1)
    likeness = np.interp(shades, _SHADES, (1, _STRANGER)) * np.interp(_length_against_usual(spots), _LENGTHS, (1, 0.4))
    ranked = sorted(
        (replace(spot, score=spot.score * float(share)) for spot, share in zip(spots, likeness, strict=True)),
        key=lambda spot: -spot.score,
    )
    return ranked[:STICKS] + [spot for spot in ranked[STICKS:] if spot.score > _RIVAL * ranked[STICKS - 1].score]


def _parted(spots: list[Spot]) -> list[Spot]:
    """Two sticks that touch end to end look like one long one. That is only believed while some are missing."""
    plain = [spot for spot in spots if spot.score > _PLAIN]
    if not 3 <= len(plain) < STICKS:
        return spots
    usual, parted = float(np.median([spot.size for spot in plain])), []
    for spot in spots:
        if spot.score > _PLAIN and _TWO_LONG[0] < spot.size / usual < _TWO_LONG[1]:
            way = (spot.outline[1] - spot.centre) * 2 * usual / spot.size
            parted += [replace(spot, outline=spot.centre + np.outer((0.04, 1), way * side)) for side in (1, -1)]
        else:
            parted.append(spot)
    return parted


def _length_against_usual(spots: Sequence[Spot]) -> Array:
    lengths = np.log([spot.size for spot in spots])
    return np.asarray(np.exp(np.abs(lengths - np.median(lengths[:STICKS]))) if spots else lengths)


def _colour(pyramid: Pyramid, ends: Array) -> Array:
    along = ends[1] - ends[0]
    core = pyramid.face(ends.mean(axis=0) + _CORE @ (along, along[::-1] * (-1, 1)), (32, 3))
    return np.asarray(np.median(cv2.cvtColor(core, cv2.COLOR_BGR2LAB), axis=(0, 1)) * (_LIGHTNESS_SAY, 1, 1))
