"""Picks the sticks from among pens and the stripes of a cloth: there are six, and they are alike."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.games.matchstix.reader import runs
from companion.games.matchstix.rules.layout import STICKS
from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.reading import Piece

_LENGTHS = (1.3, 1.75)  # against the usual one: what perspective often makes of equal sticks, and the most that it can
_SHORTEST = 16  # pixels; enlarged from fewer, the grain of wood is all sticks
_FROM_LOW, _CERTAIN = 2.6, 0.55  # the same from a low camera, which a stick of this score may show
_SHARE = 0.2  # by which a stick of a divided run may differ from the usual length
_DIVIDED = 0.35  # the score of such a stick: it is a guess, so it stays doubtful
_PLAIN, _LEAST = 0.4, 0.15  # scores
_SHADES = (14, 45)  # distances in Lab colour from the usual one: that of light and shade, and of another paint
_LIGHTNESS_WEIGHT = 0.35
_STRANGER = 0.45  # what is left of the score of a thing of another paint; a replaced stick may be one
_MOTLEY = 4  # paints among six sticks, such as crayons, so that no colour is the usual one
_RIVAL = 0.7  # of the sixth stick's score, above which a seventh can't be dismissed
_TWIN, _SIXTH = 0.95, 1.3  # a likeness, and what it does for the score of the only thing that can be the sixth
_CORE = geometry.SQUARE * (0.6, 0.02)  # the middle of a stick, in its lengths


def off_cards(detections: Sequence[Detection], cards: Sequence[Piece]) -> list[Detection]:
    return [
        detection
        for detection in detections
        if not any(geometry.inside(card.outline, detection.centre) for card in cards)
    ]


def of_one_length(detections: Sequence[Detection], cards: Sequence[Piece]) -> list[Detection]:
    """Those of about the usual length that are not printed on a card."""
    detections = [detection for detection in off_cards(detections, cards) if detection.size > _SHORTEST]
    return [
        detection
        for detection, off in zip(detections, _length_against_usual(detections), strict=True)
        if off < (_FROM_LOW if detection.score > _CERTAIN else _LENGTHS[1])
    ]


def six_of(pyramid: Pyramid, detections: Sequence[Detection]) -> list[Detection]:
    """Best first. More than six only where the seventh is nearly as good as the sixth, and not plainly doubtful."""
    if not detections:
        return []
    colours = np.array([_colour(pyramid, detection.outline) for detection in detections])
    shades = np.linalg.norm(colours - np.median(colours[:STICKS], axis=0), axis=1)
    likeness = np.interp(_length_against_usual(detections), _LENGTHS, (1, 0.4))
    if _paints(colours[:STICKS]) < _MOTLEY:
        likeness *= np.interp(shades, _SHADES, (1, _STRANGER))
    scores = likeness * [detection.score for detection in detections]
    if len(detections) == STICKS and likeness.min() > _TWIN and np.sort(scores)[1] > _CERTAIN:
        scores = np.maximum(scores, np.minimum(scores * _SIXTH, _CERTAIN))
    ranked = [replace(detections[at], score=float(scores[at])) for at in np.argsort(-scores) if scores[at] > _LEAST]
    sixth = ranked[:STICKS][-1].score if ranked else 0
    rival = max(_RIVAL * sixth, _PLAIN * (sixth > _PLAIN + 0.05))
    return ranked[:STICKS] + [detection for detection in ranked[STICKS:] if detection.score > rival]


def from_runs(detections: Sequence[Detection], view: Heatmaps, length: float | None) -> list[Detection] | None:
    """Six sticks, if dividing the straight runs evenly makes so many. `length` is a stick's, where that is known."""
    found = [run for run in runs.among(detections, view) if run.detections[0].score > _PLAIN]
    if not found:
        return None
    usual = length or float(np.percentile([detection.size for run in found for detection in run.detections], 25))
    plain = [detection for run in found if run.is_plain(usual) for detection in run.detections]
    joined = sorted((run for run in found if not run.is_plain(usual)), key=lambda run: -run.length)
    counts = [max(1, round(run.holds(usual))) for run in joined]
    lacking = STICKS - len(plain) - sum(counts)  # a miscounted run, or else a spare that was overlooked
    if not joined or counts[0] + lacking < 2:
        return None
    counts[0] += lacking
    off = abs(joined[0].holds(usual) / counts[0] - 1)
    divided = [
        detection for run, count in zip(joined, counts, strict=True) for detection in run.divided(count, _DIVIDED)
    ]
    return plain + divided if off < _SHARE else None


def _paints(colours: Array) -> int:
    alike = np.linalg.norm(colours[:, None] - colours, axis=2) < np.mean(_SHADES)
    return int((~np.tril(alike, -1).any(axis=1)).sum())


def _length_against_usual(detections: Sequence[Detection]) -> Array:
    lengths = np.log([detection.size for detection in detections])
    return np.asarray(np.exp(np.abs(lengths - np.median(lengths[:STICKS]))) if detections else lengths)


def _colour(pyramid: Pyramid, ends: Array) -> Array:
    along = ends[1] - ends[0]
    core = pyramid.face(ends.mean(axis=0) + _CORE @ (along, along[::-1] * (-1, 1)), (32, 3))
    return np.asarray(np.median(cv2.cvtColor(core, cv2.COLOR_BGR2LAB), axis=(0, 1)) * (_LIGHTNESS_WEIGHT, 1, 1))
