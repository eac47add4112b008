"""Lays every grid that could hold a card's pattern over its print, and keeps the one that explains it best.

The finder sees where the print runs far better than where one stroke ends and the next begins. A grid's steps are
equal, and square, so they count the strokes of a straight run.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

import cv2
import numpy as np

from companion.games.matchstix.rules.layout import STICKS, Layout, in_one_piece
from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.networks import fitted
from companion.vision.networks.finder import Detection, Heatmaps

FEWEST = 4  # strokes on a card
_SIDE = 80  # pixels across the card in the map of its print
_PRINT = 0.42  # the finder's chance that a stroke covers a point
_INKED = 0.25  # from the ink towards the paper: an edge so like it is a stroke, marked or not
_PAPER = 0.65  # the same, for an edge that is none, marked or not
_BEGUN, _WIDEST = 0.15, 0.75  # the share of a blot of ink that must be marked, and of the card that it may span
_CAP = 0.016  # of a card's side, by which that cover reaches beyond a grid point
_FORESHORTENED = 0.72  # the most that a camera's tilt squashes the picture's height, short of its being redrawn
# What a true grid usually misses by, and the most that a miss costs: a stroke's line, its middle, and squareness.
_LINE, _MIDDLE, _SQUARE = (0.04, 16), (0.09, 4), (0.11, 12)
_ALONG, _ASIDE = np.linspace(0.3, 0.7, 11), np.arange(-2, 2.1, 0.5)  # steps, and pixels: where an edge's ink is judged
_UNEXPLAINED, _BROKEN = 30, 25  # the costs of all the print being off the grid, and of a clean gap within an edge


@dataclass(frozen=True)
class Fit:
    pattern: Layout
    cost: float  # roughly, less the logarithm of its likelihood


def _axes(card: Array, strokes: Sequence[Detection]) -> Array:
    """The card's sides, turned to lie along its strokes: those are the truer."""
    sides = geometry.sides(card)
    ways = np.array([stroke.outline[1] - stroke.outline[0] for stroke in strokes]) @ np.linalg.inv(sides).T
    own = np.abs(ways).argmax(axis=1)
    slopes = ways[range(len(ways)), 1 - own] / ways[range(len(ways)), own] * np.where(own, -1, 1)
    across, down = ((slopes[own == axis].sum() + slopes.mean()) / (np.sum(own == axis) + 1) for axis in (0, 1))
    return np.asarray(sides @ np.array([(1, -down), (across, 1)]))


def _print(views: Sequence[Heatmaps], to_picture: Array, lines: Array, scores: Array) -> Array:
    """The cover of these strokes, and of whatever joins them."""
    maps = [(view.cover("stroke"), np.linalg.inv(to_picture) @ view.to_picture) for view in views]
    cover = np.mean([cv2.warpPerspective(drawn, onto, (_SIDE, _SIDE)) for drawn, onto in maps], axis=0)
    for (start, end), score in zip(np.rint(lines * 16).astype(int).tolist(), scores.tolist(), strict=True):
        cover = np.maximum(cover, cv2.line(np.zeros_like(cover), start, end, 0.15 + score, 2, shift=4))
    _, parts = cv2.connectedComponents((cover > _PRINT / 2).astype(np.uint8))
    cols, rows = np.rint(lines.mean(axis=1)).astype(int).clip(0, _SIDE - 1).T
    return np.asarray(cover * np.isin(parts, parts[rows, cols]) * (parts > 0))


def _with_the_ink(cover: Array, unlike: Array) -> Array:
    """Where the finder has seen only the start of a stroke, its ink shows the rest."""
    inked = (cv2.erode(unlike, np.ones((2, 2)))[1::2, 1::2] < _INKED).astype(np.uint8)
    _, parts, stats, _ = cv2.connectedComponentsWithStats(inked)
    marked = np.bincount(parts.ravel(), cover.ravel() > _PRINT) / stats[:, cv2.CC_STAT_AREA].clip(1)
    own = (marked > _BEGUN) & (stats[:, 2:4].max(axis=1) < _WIDEST * _SIDE)
    return np.asarray(np.maximum(cover, own[parts] * inked * np.float32(2 * _PRINT)))


def _cost(misses: Array, usual: float, most: float) -> Array:
    return np.asarray(np.minimum((misses / usual) ** 2 / 2, most))


def _rulings(low: float, high: float, lines: Array) -> Iterator[tuple[int, float, float]]:
    """Along one axis: the number of steps, the first line and the step. `lines` are where strokes cross it."""
    if high - low < 0.09 * _SIDE:
        yield 0, (low + high) / 2, 0.0
        return
    seen, weights = np.r_[low, high, lines], np.r_[0.25, 0.25, np.ones(len(lines))] / (len(lines) + 0.5)
    places = np.rint((seen - low) / (high - low) * np.arange(1, STICKS + 1)[:, None])
    about = places - (places @ weights)[:, None]
    steps = about * seen @ weights / (about**2 @ weights)  # by least squares
    yield from zip(range(1, STICKS + 1), seen @ weights - steps * (places @ weights), steps, strict=True)


@cache
def _edges(across: int, down: int) -> Array:
    points = product(range(across + 1), range(down + 1))
    edges = np.array([(x, y, x + east, y + 1 - east) for x, y in points for east in (0, 1)])
    return np.asarray(edges[(edges[:, 2] <= across) & (edges[:, 3] <= down)])


def _unsquareness(steps: Array) -> float:
    """Of a grid with these steps in the picture, under the tilt that suits it best."""
    lengths = np.linalg.norm(np.array([steps, steps / [[1], [_FORESHORTENED]]]), axis=1)
    ratios = np.log(lengths[:, 0] / lengths[:, 1])
    return float(max(ratios.min(), -ratios.max(), 0))


def _unlike_the_ink(pyramid: Pyramid, to_picture: Array, lines: Array) -> Array:
    """From 0 on a stroke to 1 on the paper. The gaps, dots and match heads at the joints show in it."""
    face = pyramid.view(to_picture @ geometry.scaling(0.5, -0.25), (2 * _SIDE, 2 * _SIDE)).astype(np.float32)
    paper = np.median(face[_SIDE // 2 : -_SIDE // 2 : 4, _SIDE // 2 : -_SIDE // 2 : 4], axis=(0, 1))
    near = cv2.polylines(
        np.zeros(face.shape[:2], np.uint8), np.rint(2 * geometry.scaled(lines, 0.5)).astype(np.int32), False, (1,), 7
    )
    colours = face[near > 0]
    depths = np.linalg.norm(colours - paper, axis=1)
    ink = np.median(colours[depths >= np.percentile(depths, 75)], axis=0)
    # Each pixel's distance from the ink. NumPy is slow along an axis of three.
    apart = np.sqrt(cv2.transform(np.square(cv2.transform(face, np.c_[np.eye(3), -ink])), np.ones((1, 3))))
    return np.asarray(np.minimum(apart / (np.linalg.norm(ink - paper) + 5), 1), np.float32)


def _along(unlike: Array, ends: Array) -> Array:
    """How unlike the ink each edge is, point by point."""
    # As complex numbers, so that `1j *` turns a way aside.
    starts, ways = (ends[:, 0] @ (1, 1j))[:, None], ((ends[:, 1] - ends[:, 0]) @ (1, 1j))[:, None]
    points = 2 * (starts + (_ALONG * ways + 1j * _ASIDE[:, None, None] * ways / np.abs(ways))) + (0.5 + 0.5j)
    places = points.astype(np.complex64).view(np.float32).reshape(len(_ASIDE), -1, 2)
    found = cv2.remap(unlike, places, None, cv2.INTER_NEAREST, borderMode=cv2.BORDER_REPLICATE)
    return np.asarray(found.min(axis=0).reshape(len(ends), -1))


def fits(pyramid: Pyramid, card: Array, strokes: Sequence[Detection], views: Sequence[Heatmaps]) -> list[Fit]:
    """The best first."""
    to_picture = np.vstack([np.column_stack([_axes(card, strokes), card.mean(axis=0)]), (0, 0, 1)])
    to_picture = to_picture @ geometry.unit_of((_SIDE, _SIDE))
    lines = geometry.project(np.linalg.inv(to_picture), np.array([stroke.outline for stroke in strokes]))
    middles, spans = lines.mean(axis=1), np.abs(lines[:, 1] - lines[:, 0])
    scores, own = np.array([stroke.score for stroke in strokes]), spans.argmax(axis=1)
    unlike = _unlike_the_ink(pyramid, to_picture, lines)
    counted = fitted.log_odds(np.pad(scores, (0, STICKS))[:STICKS].clip(0.25))  # that there are so many strokes
    cover = _with_the_ink(_print(views, to_picture, lines, scores), unlike)
    if not len(inked := np.argwhere(cover > _PRINT)[:, ::-1]):
        return []
    low, high = inked.min(axis=0) + _CAP * _SIDE - 0.5, inked.max(axis=0) - _CAP * _SIDE + 0.5
    spread, found, each = cv2.dilate(cover, np.ones((3, 3))), [], np.arange(len(strokes))
    for ruling in product(*(_rulings(low[axis], high[axis], middles[own != axis, axis]) for axis in (0, 1))):
        if not 1 < ruling[0][0] + ruling[1][0] <= STICKS:
            continue
        counts, origin, steps = np.transpose(ruling)
        steps, edges = np.where(counts, steps, steps.max()), _edges(*counts.astype(int))
        ends = edges.reshape(-1, 2, 2) * steps + origin
        cols, rows = np.rint([(0.7, 0.3), (0.5, 0.5), (0.3, 0.7)] @ ends).astype(int).clip(0, _SIDE - 1).T
        along = _along(unlike, ends)
        marked = (spread[rows, cols].mean(axis=0) > _PRINT + 0.1) & (2 * (along < _PAPER).sum(axis=1) > len(_ALONG))
        on = marked | (along.max(axis=1) < _INKED)
        pattern = frozenset(map(tuple, edges[on].tolist()))
        if not FEWEST <= len(pattern) <= STICKS or not in_one_piece(pattern):
            continue
        on_grid, places = (middles - origin) / steps, (inked - origin) / steps
        apart = np.maximum(edges[on, None, :2] - places, places - edges[on, None, 2:]).max(axis=2).min(axis=0)
        cost = scores @ _cost((on_grid[each, 1 - own] + 0.5) % 1 - 0.5, *_LINE)
        cost += scores @ _cost(on_grid[each, own] % 1 - 0.5, *_MIDDLE)
        cost += _cost(np.array(_unsquareness(to_picture[:2, :2] * steps)), *_SQUARE) if counts.all() else 0
        cost += _UNEXPLAINED * np.mean(apart > 0.12 + 3 / steps.min())
        cost += np.maximum(np.where(np.arange(STICKS) < len(pattern), -counted, counted), 0).sum()
        cost += _BROKEN * max(np.ptp(along[on], axis=1).max() - 0.1, 0)  # an edge that spans two strokes
        found.append(Fit(pattern, float(cost)))
    return sorted(found, key=lambda fit: fit.cost)
