"""Picks the sticks from among pens and the stripes of a cloth: there are six, and they are alike."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.games.matchstix import runs
from companion.games.matchstix.layout import STICKS
from companion.vision import geometry
from companion.vision.finder import Spot, Survey
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array, Piece

_LENGTHS = (1.3, 1.75)  # against the usual one: what perspective often makes of equal sticks, and the most that it can
_SHARE = 0.2  # by which a stick of a divided run may differ from the usual length
_DIVIDED = 0.35  # the score of such a stick: it is a guess, so it stays doubtful
_PLAIN, _LEAST = 0.4, 0.15  # scores
_SHADES = (14, 45)  # distances in Lab colour from the usual one: that of light and shade, and of another paint
_LIGHTNESS_SAY = 0.35
_STRANGER = 0.45  # what is left of the score of a thing of another paint; a replaced stick may be one
_RIVAL = 0.7  # of the sixth stick's score, above which a seventh can't be dismissed
_CORE = geometry.SQUARE * (0.6, 0.02)  # the middle of a stick, in its lengths


def off_cards(spots: Sequence[Spot], cards: Sequence[Piece]) -> list[Spot]:
    return [spot for spot in spots if not any(geometry.inside(card.outline, spot.centre) for card in cards)]


def of_one_length(spots: Sequence[Spot], cards: Sequence[Piece]) -> list[Spot]:
    """Those of about the usual length that are not printed on a card."""
    spots = off_cards(spots, cards)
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
    ranked = [spot for spot in ranked if spot.score > _LEAST]
    return ranked[:STICKS] + [spot for spot in ranked[STICKS:] if spot.score > _RIVAL * ranked[STICKS - 1].score]


def from_runs(spots: Sequence[Spot], view: Survey, length: float | None) -> list[Spot] | None:
    """Six sticks, if dividing the straight runs evenly makes so many. `length` is a stick's, where that is known."""
    found = [run for run in runs.among(spots, view, "stick") if run.spots[0].score > _PLAIN]
    if not found:
        return None
    usual = length or float(np.percentile([spot.size for run in found for spot in run.spots], 25))
    plain = [spot for run in found if run.is_plain(usual) for spot in run.spots]
    joined = sorted((run for run in found if not run.is_plain(usual)), key=lambda run: -run.length)
    counts = [max(1, round(run.holds(usual))) for run in joined]
    lacking = STICKS - len(plain) - sum(counts)  # a miscounted run, or else a spare that was overlooked
    if not joined or counts[0] + lacking < 2:
        return None
    counts[0] += lacking
    off = abs(joined[0].holds(usual) / counts[0] - 1)
    divided = [spot for run, count in zip(joined, counts, strict=True) for spot in run.divided(count, _DIVIDED)]
    return plain + divided if off < _SHARE else None


def _length_against_usual(spots: Sequence[Spot]) -> Array:
    lengths = np.log([spot.size for spot in spots])
    return np.asarray(np.exp(np.abs(lengths - np.median(lengths[:STICKS]))) if spots else lengths)


def _colour(pyramid: Pyramid, ends: Array) -> Array:
    along = ends[1] - ends[0]
    core = pyramid.face(ends.mean(axis=0) + _CORE @ (along, along[::-1] * (-1, 1)), (32, 3))
    return np.asarray(np.median(cv2.cvtColor(core, cv2.COLOR_BGR2LAB), axis=(0, 1)) * (_LIGHTNESS_SAY, 1, 1))
