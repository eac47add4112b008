"""Sticks that touch end to end look like one pen to the finder, but a straight run's length tells how many it holds."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.games.matchstix.rules.layout import STICKS
from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.networks.finder import Detection
from companion.vision.survey import LIKELY, Survey

_SAMPLES = 24  # along a stick
_STRIP = np.mgrid[-STICKS : STICKS : 1 / _SAMPLES, -0.5 : 0.5 : 1 / _SAMPLES].T
_STEP = 1.07  # sticks, from one middle to the next
_FAINT = 0.3  # the finder's chance of a stick or a thing
_BESIDE, _WIDEST_JOINT = 0.12, 0.45  # sticks: across a run, and along it


def divided(seen: Survey, found: Sequence[Detection]) -> tuple[list[Detection], list[Detection]]:
    """The detections that lie along no such run, and as many sticks as fill each. One of plain sticks is left alone."""
    seeds, alone, sticks = seen.view.detections("stick")[: 3 * STICKS], [*found], list[Detection]()
    plain = seen.flat(np.reshape([one.outline for one in found if one.score > LIKELY], (-1, 2, 2)))
    while seeds:
        seed = seeds.pop(0)
        if len(run := _run(seen, seed)) > 1 and _farthest(_points(run), _points(plain)) > _WIDEST_JOINT / 2:
            seeds, alone = ([one for one in some if not _lies_along(seen, one, run)] for some in (seeds, alone))
            sticks += [Detection.at(ends, seed.score) for ends in seen.in_picture(run)]
    return alone, sticks


def _run(seen: Survey, seed: Detection) -> Array:
    """The ends, on the table, of each stick in the straight run that this lies along."""
    start, end = seen.flat(seed.outline)
    way = (end - start) / np.hypot(*(end - start))
    strip = (start + end) / 2 + _STRIP @ (way, way[::-1] * (-1, 1))
    covered = seen.view.at(seen.view.cover("stick") + seen.view.things, seen.in_picture(strip)) > _FAINT
    along = cv2.morphologyEx(covered.astype(np.uint8), cv2.MORPH_OPEN, np.ones((1, _SAMPLES // 2 + 1)))  # not across
    parts = cv2.connectedComponents(cv2.morphologyEx(along, cv2.MORPH_CLOSE, np.ones((3, _SAMPLES // 4 + 1))))[1]
    run = parts == (parts[_SAMPLES // 2, STICKS * _SAMPLES] or -1)
    spine = (strip * run[..., None]).sum(axis=0)[run.any(axis=0)] / run.sum(axis=0)[run.any(axis=0), None]
    sticks = np.array_split(spine, count) if (count := round(len(spine) / _SAMPLES / _STEP)) else []
    return np.array([geometry.scaled(stick[[_SAMPLES // 6, -1 - _SAMPLES // 6]], 4 / 3) for stick in sticks])


def _lies_along(seen: Survey, detection: Detection, run: Array) -> bool:
    return _farthest(seen.flat(geometry.scaled(detection.outline, 0.5)), _points(run)) < _BESIDE


def _points(lines: Array) -> Array:
    return np.linspace(lines[:, 0], lines[:, 1], _SAMPLES).reshape(-1, 2)


def _farthest(points: Array, others: Array) -> float:
    return float(geometry.distances(points, others).min(axis=1, initial=np.inf).max())
