"""Finds labelled tiles whose art joins up and hides their rims: the labels give the outline of the whole."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision import geometry, lattice, rims
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.lattice import Place
from companion.vision.teaching import silhouettes

_PIXELS, _MARGIN = 12, 2  # across a tile in the plan, and tiles round it
_BLURS = (1.2, 0.6, 0.25, 0.1)  # sides: the plan is laid over the picture roughly, and then ever more exactly
_WIDEST = 60  # tiles
_COVERED = 0.55  # of a labelled place, and the least that is bare of one beside it
_SEEN = 0.15  # of the tiles: the finder must agree, since a rectangle's outline doesn't show how many it holds
_OFF = 0.22  # sides
_INVERSE = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 60, 1e-5)


def outlines_of(pyramid: Pyramid, places: Sequence[Place], glimpsed: Array) -> Array | None:
    """`glimpsed` holds the finder's outlines, of which many may be wrong. None if the labels don't fit the picture."""
    cells = np.array(places) - np.min(places, axis=0) + _MARGIN
    if not len(glimpsed) or cells.max() > _WIDEST:
        return None
    step = float(np.median([geometry.size_of(outline) for outline in glimpsed])) / _PIXELS
    size, to_picture = np.ceil(pyramid.size / step).astype(int).tolist(), geometry.scaling(step, (step - 1) / 2)
    plan = np.zeros(cells.max(axis=0)[::-1] + _MARGIN + 1, np.float32)
    plan[cells[:, 1], cells[:, 0]] = 1
    outlines = glimpsed
    for first in (True, False):  # the second time, with the colours learnt from better outlines
        colours = silhouettes.against_table(pyramid, outlines, joined=first).view(to_picture, size)[..., 3]
        seen = _patch_at(colours > 100, outlines.mean(axis=1) / step)
        if (to_seen := _laid_over(np.kron(plan, np.ones((_PIXELS, _PIXELS), np.float32)), seen)) is None:
            return None
        back = cv2.warpPerspective(seen, to_seen, np.multiply(plan.shape[::-1], _PIXELS).tolist(), flags=_INVERSE)
        whole = to_picture @ to_seen @ geometry.scaling(_PIXELS, (_PIXELS - 1) / 2)
        outlines = geometry.project(whole, cells[:, None] + geometry.SQUARE)
    covered = cv2.resize(back, plan.shape[::-1], interpolation=cv2.INTER_AREA)
    beside = np.array([*lattice.around({(col, row) for col, row in cells.tolist()})])
    if min(covered[plan > 0].min(), 1 - covered[beside[:, 1], beside[:, 0]].max()) < _COVERED:
        return None
    on_plan = geometry.project(np.linalg.inv(whole), glimpsed)
    squares = np.rint(on_plan.mean(axis=1))[:, None] + geometry.SQUARE
    misses = np.abs(geometry.turned_like(on_plan, geometry.SQUARE) - squares).max(axis=(1, 2))
    if (misses < _OFF).sum() < _SEEN * len(places):
        return None
    return geometry.turned_like(rims.snapped(pyramid, outlines, outlines[:0]), outlines[0])


def _patch_at(mask: Array, points: Array) -> Array:
    """The one that holds most of the points, without the gaps that pale roads and glare make in it."""
    closed = cv2.morphologyEx(mask.astype(np.uint8), cv2.MORPH_CLOSE, np.ones((_PIXELS // 3 | 1,) * 2))
    _, parts = cv2.connectedComponents(closed)
    cols, rows = points.astype(int).clip(0, np.array(mask.shape[::-1]) - 1).T
    return np.asarray(parts == 1 + np.bincount(parts[rows, cols], minlength=2)[1:].argmax(), np.float32)


def _laid_over(plan: Array, seen: Array) -> Array | None:
    """The homography from one mask to the other, which lies the same way up."""
    if not seen.any():
        return None
    own, other = (np.argwhere(mask)[:, ::-1] for mask in (plan, seen))
    scale = other.std(axis=0) / own.std(axis=0)
    warp = geometry.scaling(scale, other.mean(axis=0) - scale * own.mean(axis=0)).astype(np.float32)
    try:
        for blur in _BLURS:
            soft = [cv2.GaussianBlur(mask, (0, 0), blur * _PIXELS, borderType=0) for mask in (plan, seen)]
            warp = np.asarray(cv2.findTransformECC(soft[0], soft[1], warp, cv2.MOTION_HOMOGRAPHY, _STOP)[1])
    except cv2.error:  # it does not converge
        return None
    return warp
