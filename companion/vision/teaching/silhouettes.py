"""Plain edge and colour work for teaching photos, in which pieces of any look lie apart on a bare table."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid, rotation

_VIEW, _MARGIN = 128, 1.3  # pixels across a piece and its surroundings, and sides
_REACH = 4  # pixels that an edge may be moved
_HALF = 40  # pixels across a piece in the search for its edges
_SHADE = np.array((6, 2, 2), np.uint8)  # steps of Lab colour; shadows change the lightness most
_RARE = 2e-5  # of the pixels: a shade that is less common on the table is not the table's
_SHADOWS, _IN_SHADOW = range(1, 9), 0.1  # steps of lightness by which a piece darkens the table, and how much of it
_PEAK = 20  # pixels across a piece in the search for them
_FAINTEST = 0.55  # of the usual piece's contrast with the table round it
_SLIP = 0.07  # sides that an outline is likely to be off; any freer, and it settles on the artwork of a pale tile


def against_table(pyramid: Pyramid, outlines: Array) -> Pyramid:
    """The picture, faint, with a fourth channel for the chance that a pixel's colour is a piece's and not the table's.

    Most of the `outlines` must be right. In it a piece's own rim is a far stronger edge than a frame printed on the
    piece, or a seam of the table.
    """
    picture, into = pyramid.level(float(pyramid.size.max()) / 1400)
    steps = cv2.cvtColor(cv2.medianBlur(picture, 3), cv2.COLOR_BGR2LAB) // _SHADE
    counts = tuple((255 // _SHADE.astype(int) + 1).tolist())
    shades = np.asarray(np.ravel_multi_index(tuple(steps.transpose(2, 0, 1)), counts))
    zones = np.zeros(picture.shape[:2], np.uint8)
    for reach, zone in ((1.7, 1), (1.2, 0), (0.96, 2)):
        for outline in geometry.project(into, geometry.scaled(outlines, reach)):
            cv2.fillConvexPoly(zones, np.rint(outline).astype(np.int32), zone)
    table, pieces = (_shares(shades[zones == zone], counts) for zone in (1, 2))
    table = np.max([table, *(_IN_SHADOW * np.roll(table, -darker * counts[1] * counts[2]) for darker in _SHADOWS)], 0)
    chances = np.interp((pieces + _RARE) / (pieces + table + _RARE), (0.25, 0.85), (0, 255)).astype(np.uint8)
    own = cv2.erode(chances[shades], np.ones((3, 3)))  # the blur at a piece's rim is no colour of the table's either
    return Pyramid(np.dstack([pyramid.levels[0] // 4, cv2.resize(own, pyramid.size.tolist())]))


def _shares(shades: Array, counts: tuple[int, ...]) -> Array:
    """Of each shade, spread a little to its neighbours."""
    shares = np.bincount(shades, minlength=np.prod(counts)).reshape(counts) / max(len(shades), 1)
    for axis in range(3):
        shares = (2 * shares + np.roll(shares, 1, axis) + np.roll(shares, -1, axis)) / 4
    return shares.ravel()


def lying_apart(edges: Pyramid, sides: Array) -> list[Array]:
    """Wherever a piece with these sides stands out from the table, in a picture made by `against_table`. Best first."""
    to_picture = np.eye(3)
    to_picture[:2, :2] = sides / _PEAK
    corners = geometry.project(np.linalg.inv(to_picture), (geometry.SQUARE + 0.5) * edges.size)
    to_picture = to_picture @ geometry.scaling(1, corners.min(axis=0))
    across, down = np.ptp(corners, axis=0).astype(int).tolist()
    view = edges.view(to_picture, (across, down))[..., 3].astype(np.float32)
    inner, outer, far = (round(_PEAK * share) | 1 for share in (0.9, 1.05, 1.35))
    sums = [cv2.boxFilter(view, -1, (side, side), normalize=False) for side in (inner, outer, far)]
    contrast = sums[0] / inner**2 - (sums[2] - sums[1]) / (far**2 - outer**2)
    peaks = np.argwhere((contrast == cv2.dilate(contrast, np.ones((_PEAK, _PEAK)))) & (contrast > 0))
    peaks = peaks[np.argsort(-contrast[tuple(peaks.T)])]
    kept: list[Array] = []
    for peak in peaks:
        usual = np.median(contrast[tuple(np.transpose(kept or [peak]))])
        clear = all(np.abs(peak - other).max() > 0.9 * _PEAK for other in kept)
        if clear and contrast[tuple(peak)] > _FAINTEST * usual:
            kept.append(peak)
    outlines = [geometry.project(to_picture, peak[::-1] + geometry.SQUARE * _PEAK) for peak in kept]
    return [outline for outline in outlines if edges.room(outline).min() > 1]


def settled(pyramid: Pyramid, outline: Array, sizes: Sequence[float], turns: Sequence[float]) -> Array:
    """The outline moved a little, and scaled and turned by one of each, until all four sides lie best on edges."""
    best, to_picture = (-1.0, outline), geometry.onto(outline)
    for degrees in turns:
        turned = geometry.project(to_picture, geometry.SQUARE @ rotation(degrees).T)
        view = cv2.GaussianBlur(pyramid.face(turned, (2 * _HALF, 2 * _HALF), 2.0).astype(np.float32), (3, 3), 0)
        down, across = (np.sqrt(np.linalg.norm(change, axis=2)) for change in np.gradient(view, axis=(0, 1)))
        for size in sizes:
            side = round(_HALF * size)
            rows, cols = cv2.blur(down, (side, 1), anchor=(0, 0)), cv2.blur(across, (1, side), anchor=(0, 0))
            score = (rows[:-side, :-side] * rows[side:, :-side] * cols[:-side, :-side] * cols[:-side, side:]) ** 0.25
            middles = (np.arange(len(score)) + side / 2 + 0.5) / _HALF - 1
            score *= np.exp(-(middles**2 + middles[:, None] ** 2) / (2 * _SLIP**2))
            if score.max() > best[0]:
                row, col = np.unravel_index(score.argmax(), score.shape)
                corners = geometry.SQUARE * side / _HALF + (middles[col], middles[row])
                best = float(score.max()), geometry.project(geometry.onto(turned), corners)
    return best[1]


def snapped(pyramid: Pyramid, outline: Array) -> Array:
    """The outline moved onto the strongest straight edges close by."""
    view = pyramid.face(outline, (_VIEW, _VIEW), _MARGIN).astype(np.float32)
    rim = (_VIEW - 1) / 2 - _VIEW / _MARGIN / 2
    along, shifts = np.arange(round(rim) + 8, _VIEW - round(rim) - 8), np.arange(-_REACH, _REACH + 0.5, 0.5)
    share = (along - rim) / (_VIEW - 1 - 2 * rim)
    rows = np.rint(rim + shifts[:, None, None] * (1 - share) + shifts[:, None] * share).astype(int)
    moves = np.zeros((4, 2))
    for side in range(4):
        change = np.gradient(np.rot90(view, side), axis=0)
        strength = np.sqrt(np.linalg.norm(change, axis=2))[rows, along].mean(axis=2)
        strength *= 1 - 0.15 * (shifts**2 + shifts[:, None] ** 2) / _REACH**2
        ends = np.unravel_index(strength.argmax(), strength.shape)
        inward = -(geometry.SQUARE[side] + geometry.SQUARE[(side + 1) % 4])
        for corner, end in zip((side, (side + 1) % 4), ends, strict=True):
            moves[corner] += inward * shifts[end] * _MARGIN / _VIEW
    return geometry.project(geometry.onto(outline), geometry.SQUARE + moves)
