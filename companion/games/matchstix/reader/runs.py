"""Sticks that touch end to end make one long line, in which the finder misplaces the joints."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.networks.finder import Detection, Heatmaps

_REACH = 6  # lengths either way from a detection, over which a run is followed
_SAMPLES = 20  # to a length
_ASIDE = 0.16  # lengths by which a stick may lie beside the line of its run
_PARALLEL = 0.95  # cosine
_COVERED = 0.25  # the finder's chance that a stick lies on a point
_JOINT = 0.35  # lengths: the longest gap within a run
_GAP = 0.06  # lengths between two sticks that seem to touch
_SPREAD = 1.5  # lengths of a run to each stick, beyond which one is missing
_OVERLONG = 1.25  # lengths: more than perspective makes of one stick
_IN_STEP = 0.15  # lengths by which a stick that the finder placed well may differ from its share of the run


@dataclass(frozen=True, eq=False)
class Run:
    ends: Array
    detections: list[Detection]

    @property
    def length(self) -> float:
        return float(np.hypot(*(self.ends[1] - self.ends[0])))

    def is_plain(self, length: float) -> bool:
        """Whether the finder's own detections are sticks of this length, with joints between them."""
        sizes = np.array([detection.size for detection in self.detections]) / length
        return bool(np.all(sizes < _OVERLONG) and len(sizes) <= self.holds(length) + 0.3 < len(sizes) * _SPREAD)

    def holds(self, length: float) -> float:
        """How many sticks of this length."""
        return (self.length / length + _GAP) / (1 + _GAP)

    def divided(self, count: int, score: float) -> list[Detection]:
        """The finder's own detections where they agree."""
        step = (self.ends[1] - self.ends[0]) / (count * (1 + _GAP) - _GAP)
        starts = self.ends[0] + np.outer(np.arange(count) * (1 + _GAP), step)
        shares = [replace(self.detections[0], score=score, outline=np.array([start, start + step])) for start in starts]
        return [
            next(
                (detection for detection in self.detections if detection.score > score and _fills(detection, share)),
                share,
            )
            for share in shares
        ]


def among(detections: Sequence[Detection], view: Heatmaps) -> list[Run]:
    """Every detection in one run, which may be no longer than itself. `detections` come best first."""
    runs, left, cover = [], list(detections), view.cover("stick")
    while left:
        ends = _followed(left[0].outline, left[0].size, view, cover)
        own = [left[0], *(detection for detection in left[1:] if _lies_along(detection, ends))]
        if len(own) > 1:  # one stick's own direction is too rough to follow far
            ends = _followed(_line_through(own), left[0].size, view, cover)
            own = [left[0], *(detection for detection in left[1:] if _lies_along(detection, ends))]
        runs.append(Run(ends, own))
        left = [detection for detection in left if detection not in own]
    return runs


def _line_through(detections: Sequence[Detection]) -> Array:
    """A stretch of it beside the first detection."""
    points = np.vstack([detection.outline for detection in detections])
    way = np.linalg.svd(points - points.mean(axis=0))[2][0]
    middle = points.mean(axis=0) + way * ((detections[0].centre - points.mean(axis=0)) @ way)
    return np.asarray(middle + np.outer((-0.5, 0.5), way * detections[0].size))


def _followed(ends: Array, length: float, view: Heatmaps, cover: Array) -> Array:
    """The ends of the covered line on which these lie."""
    middle, way = ends.mean(axis=0), (ends[1] - ends[0]) * length / np.hypot(*(ends[1] - ends[0]))
    along = np.linspace(-_REACH, _REACH, 2 * _REACH * _SAMPLES + 1)
    points = middle + along[:, None] * way + np.linspace(-_ASIDE, _ASIDE, 7)[:, None, None] * way[::-1] * (-1, 1)
    covered = cv2.remap(cover, view.to_map(points).astype(np.float32), None, cv2.INTER_LINEAR).max(axis=0) > _COVERED  # type: ignore[call-overload]
    hits = along[covered | (np.abs(along) < 0.3)]
    stretch = next(part for part in np.split(hits, np.flatnonzero(np.diff(hits) > _JOINT) + 1) if part[-1] > 0)
    return np.asarray(middle + np.outer(stretch[[0, -1]], way))


def _lies_along(detection: Detection, ends: Array) -> bool:
    length = float(np.hypot(*(ends[1] - ends[0])))
    way, offset = (ends[1] - ends[0]) / length, detection.centre - ends[0]
    parallel = abs((detection.outline[1] - detection.outline[0]) @ way) > _PARALLEL * detection.size
    return bool(
        parallel and 0 < offset @ way < length and abs(offset @ (way[::-1] * (-1, 1))) < _ASIDE * detection.size
    )


def _fills(detection: Detection, share: Detection) -> bool:
    return (
        max(np.hypot(*(detection.centre - share.centre)), abs(detection.size - share.size) / 1.5)
        < _IN_STEP * share.size
    )
