"""Runs the finder network over views of a picture, and turns its maps into detections where pieces may lie."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from companion.vision import geometry, networks
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid, project, rotation, scaling
from companion.vision.networks import fitted, maps
from companion.vision.networks.fitted import chance

FAINT = 0.12  # the least score worth a closer look
_FIRST_AREA = 250_000  # pixels in the first view of a picture
_CLOSER_AREA = 420_000  # and at most in a closer one
_LARGEST = 0.7  # a piece against the picture: from afar, a whole cloth passes for a tile
_MOST_DETECTIONS = 400
_SAME = 0.4  # piece sizes between two detections that are one piece
_SAME_LINE = 0.2  # the same for lines, which may lie closely side by side
_NEIGHBOURS = np.ones((3, 3), np.uint8)
_DOWN, _ACROSS = np.mgrid[-1:2, -1:2].reshape(2, 9)  # from a peak to itself and its neighbours
_FROM_MAP = scaling(maps.STRIDE, (maps.STRIDE - 1) / 2)


@dataclass(frozen=True, eq=False)
class Detection:
    score: float
    outline: Array  # picture pixels
    colours: Array  # the chance of each Fyra colour

    @classmethod
    def at(cls, outline: Array, score: float = 0.0) -> "Detection":
        """One that something other than the finder proposes."""
        return cls(score, outline, np.ones(len(maps.COLOURS)))

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.outline.sum(axis=0) / len(self.outline))

    @cached_property
    def size(self) -> float:
        return geometry.size_of(self.outline)


@dataclass(frozen=True, eq=False)
class Heatmaps:
    """The network's maps of one view."""

    drawn: Array
    to_picture: Array  # from map pixels
    _detections: dict[str, tuple[float, list[Detection]]] = field(default_factory=dict)  # down to which score
    _covers: dict[str, Array] = field(default_factory=dict)

    def _chance(self, kind: str, channels: slice) -> Array:
        logits = (self.drawn[channels][maps.KINDS.index(one)] for one in maps.GROUPS[kind])
        return np.asarray(sum(map(chance, logits)))

    def centres(self, kind: str) -> Array:
        return self._chance(kind, maps.CENTRES)

    def cover(self, kind: str) -> Array:
        if kind not in self._covers:
            self._covers[kind] = self._chance(kind, maps.COVER)
        return self._covers[kind]

    @cached_property
    def things(self) -> Array:
        return chance(self.drawn[maps.THING])

    @cached_property
    def hidden(self) -> Array:
        return chance(self.drawn[maps.HIDDEN])

    def points(self, channel: int) -> Array:
        """The chance of a joint or a crossing, at or next to each pixel."""
        return cv2.dilate(chance(self.drawn[channel]), _NEIGHBOURS)

    def at(self, drawn: Array, points: Array) -> Array:
        """What one of its maps says at these points of the picture: nothing, where it does not show them."""
        places = self.to_map(points).astype(np.float32).reshape(-1, 1, 2)
        return cv2.remap(drawn, places, None, cv2.INTER_LINEAR).reshape(points.shape[:-1])  # type: ignore[call-overload]

    def patches(self, drawn: Array, explained: Sequence[Array], side: float) -> list[tuple[Array, float]]:
        """Where one of its maps is likely, away from these outlines: each middle, and its area in `side` squares."""
        left = (drawn > 0.5).astype(np.uint8)
        for points in (np.rint(self.to_map(outline) * 16).astype(np.int32) for outline in explained):
            cv2.fillPoly(left, [points], (0,), shift=4)
            cv2.polylines(left, [points], True, (0,), max(3, round(side / 4)), shift=4)
        _, _, stats, middles = cv2.connectedComponentsWithStats(left)
        areas = stats[1:, cv2.CC_STAT_AREA] / side**2
        return list(zip(project(self.to_picture, middles[1:]), areas.tolist(), strict=True))

    @property
    def pixel(self) -> float:
        """Picture pixels to one of the view's."""
        return geometry.size_of(project(self.to_picture, geometry.SQUARE)) / maps.STRIDE

    def to_map(self, points: Array) -> Array:
        return project(np.linalg.inv(self.to_picture), points)

    def shows(self, points: Array) -> Array:
        found = self.to_map(points)
        return np.asarray(((found > -1) & (found < self.drawn.shape[:0:-1])).all(axis=-1))

    def detections(self, kind: str, least: float = FAINT) -> list[Detection]:
        """Best first."""
        if kind not in self._detections or self._detections[kind][0] > least:
            self._detections[kind] = least, self._marked(kind, least)
        return [detection for detection in self._detections[kind][1] if detection.score >= least]

    def _marked(self, kind: str, least: float) -> list[Detection]:
        heat = self.centres(kind)
        peaks = np.flatnonzero(heat >= np.maximum(cv2.dilate(heat, _NEIGHBOURS), least))
        if not len(peaks):
            return []
        rows, cols = np.divmod(peaks[np.argsort(-heat.flat[peaks])[:_MOST_DETECTIONS]], heat.shape[1])
        ys = np.minimum(np.maximum(rows[:, None] + _DOWN, 0), heat.shape[0] - 1)
        xs = np.minimum(np.maximum(cols[:, None] + _ACROSS, 0), heat.shape[1] - 1)
        weights = heat[ys, xs] ** 2
        weights /= weights.sum(axis=1, keepdims=True)
        said = (self.drawn[:, ys, xs] * weights).sum(axis=2)
        figures = said[maps.FIGURES[maps.block_of(kind)]].T
        middles = figures[:, maps.OFFSET] + ((xs, ys) * weights).sum(axis=2).T
        outlines = maps.decode_outlines(figures[:, maps.SHAPE], kind in maps.LINES) / maps.STRIDE
        outlines = project(self.to_picture, outlines + middles[:, None])
        odds = np.exp(said[maps.COLOUR] - said[maps.COLOUR].max(axis=0))
        return distinct(list(map(Detection, heat[rows, cols].tolist(), outlines, (odds / odds.sum(axis=0)).T)))


def heatmaps_of(pyramid: Pyramid, views: Sequence[Array], size: tuple[int, int]) -> list[Heatmaps]:
    """Each view is a homography from its own pixels to the picture's."""
    pictures = [pyramid.view(view, size, fill=True) for view in views]
    return [
        Heatmaps(drawn, view @ _FROM_MAP) for drawn, view in zip(networks.run("finder", pictures), views, strict=True)
    ]


def heatmaps(pyramid: Pyramid, area: float = _FIRST_AREA) -> Heatmaps:
    """The whole picture, at about `area` pixels."""
    size = in_blocks(np.minimum(pyramid.size * np.sqrt(area / pyramid.size.prod()), 4 * np.sqrt(area)))
    across, down = pyramid.size / size
    return heatmaps_of(pyramid, [scaling((across, down), ((across - 1) / 2, (down - 1) / 2))], size)[0]


def at_every_size(pyramid: Pyramid, area: float = _FIRST_AREA) -> list[Heatmaps]:
    """The whole picture three times, the closest first, so that one shows pieces at a size that the finder knows."""
    return [heatmaps(pyramid, area / shrink) for shrink in (1, 4.5, 20)]


def clarity(detections: Sequence[Detection]) -> float:
    """Weighted by size, because a view that is too close takes the details of a piece for many small ones."""
    return sum(detection.score**4 * detection.size**0.5 for detection in detections)


def clearest(views: Sequence[Heatmaps], kind: str) -> Heatmaps:
    if kind in maps.LINES:  # here size counts for nothing: from too far, a straight run is one long stick
        return max(views, key=lambda view: sum(one.score**4 for one in view.detections(kind)))
    largest = _LARGEST * np.sqrt(views[0].drawn[0].size) * maps.STRIDE * views[0].pixel
    return max(views, key=lambda view: clarity([one for one in view.detections(kind) if one.size < largest]))


def closer(
    pyramid: Pyramid, detections: Sequence[Detection], pixels: float, margin: float, turn: float = 0.0
) -> Heatmaps:
    """A view of the detections with `margin` pieces' room around them, in which a piece is `pixels` across."""
    typical = float(np.median([detection.size for detection in detections]))
    axes = rotation(turn) * typical / pixels
    middles = np.array([detection.centre for detection in detections])
    reach = (middles[:, None] + geometry.SQUARE * (1 + 2 * margin) * typical).reshape(-1, 2)
    seen = np.clip(reach, 0, pyramid.size) @ np.linalg.inv(axes).T
    shrink = max(1.0, float(np.sqrt(np.ptp(seen, axis=0).prod() / _CLOSER_AREA)))
    size = in_blocks(np.ptp(seen, axis=0) / shrink + maps.BLOCK / 2)
    view = np.eye(3)
    view[:2, :2] = axes * shrink
    view[:2, 2] = axes @ ((seen.min(axis=0) + seen.max(axis=0)) / 2 - shrink * (np.array(size) - 1) / 2)
    return heatmaps_of(pyramid, [view], size)[0]


def presence(model: str, detections: Sequence[Detection], *measures: Array) -> Array:
    """The log odds that each is a piece, by its score and these other measures of it."""
    return fitted.odds(model, measured(detections, *measures))


def measured(detections: Sequence[Detection], *measures: Array) -> Array:
    return np.column_stack([fitted.log_odds([one.score for one in detections]), *measures])


def agreed(views: Sequence[Heatmaps], kind: str) -> list[Detection]:
    """What several views say together, best first. A view that shows a place but no piece there votes against."""
    found = sorted(
        (detection for view in views for detection in view.detections(kind, FAINT / 2)),
        key=lambda detection: -detection.score,
    )
    if not found:
        return []
    witnesses = sum(view.shows(np.array([detection.centre for detection in found])).astype(int) for view in views)
    detections = []
    for group in _same_pieces(found):
        votes = [found[index] for index in group[: len(views)]]
        weights = np.array([vote.score for vote in votes])
        score = float(weights.sum() / max(np.asarray(witnesses)[group[0]], len(votes)))
        if score >= FAINT:
            outlines = geometry.turned_like(np.array([vote.outline for vote in votes]), votes[0].outline)
            outline = outlines.transpose(1, 2, 0) @ weights**2 / (weights @ weights)
            detections.append(Detection(score, outline, weights @ [vote.colours for vote in votes] / weights.sum()))
    return sorted(detections, key=lambda detection: -detection.score)


def distinct(detections: Sequence[Detection]) -> list[Detection]:
    """The first detection of each piece."""
    return [detections[group[0]] for group in _same_pieces(detections)]


def in_blocks(size: Array) -> tuple[int, int]:
    across, down = (np.maximum(np.rint(size / maps.BLOCK), 2) * maps.BLOCK).astype(int).tolist()
    return across, down


def _same_pieces(detections: Sequence[Detection]) -> list[list[int]]:
    """Groups of detections that are one piece, given the best first."""
    if not detections:
        return []
    outlines, sizes = (
        np.array([detection.outline for detection in detections]),
        np.array([detection.size for detection in detections]),
    )
    middles = outlines.mean(axis=1)
    if outlines.shape[1] == 2:
        apart = middles - middles[:, None]
        along = (outlines[:, 1] - outlines[:, 0]) / sizes[:, None]
        ahead = np.abs(np.einsum("ijk,ik->ij", apart, along))
        aside = np.abs(np.einsum("ijk,ik->ij", apart, along[:, ::-1] * (1, -1)))
        same = (ahead < 2 * _SAME_LINE * sizes[:, None]) & (aside < 0.35 * _SAME_LINE * sizes[:, None])
        same &= np.abs(along @ along.T) > 0.8
    else:
        same = geometry.distances(middles, middles) < _SAME * np.maximum(sizes, sizes[:, None])
    groups: dict[int, list[int]] = {}
    taken = set()
    for first, other in np.argwhere(same).tolist():
        if other not in taken and (first in groups or first not in taken):
            groups.setdefault(first, []).append(other)
            taken.add(other)
    return list(groups.values())
