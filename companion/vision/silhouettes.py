"""Plain edge and colour work for teaching photos, in which pieces of any look lie apart on a bare table."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.staging.camera import rotation
from companion.vision import geometry
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array

_VIEW = 128  # pixels across a piece and its surroundings
_MARGIN = 1.3
_HALF = 40  # pixels across a piece in the wider search
_REACH = 4  # pixels that an edge may be moved
_SHADE = 6  # in Lab colour
_TABLE_SHADES = 12
_UNLIKE = (10, 30)  # distances from the nearest of them: surely table, and surely not
_SLIP = 0.07  # sides that an outline is likely to be off; any freer, and it settles on the artwork of a pale tile
_SMALLEST = 2e-4  # a piece's share of the picture


def on_bare_table(pyramid: Pyramid) -> list[Array]:
    """The outlines of alike things that differ in colour from the table."""
    picture, into = pyramid.level(float(pyramid.size.max()) / 800)
    colours = cv2.cvtColor(cv2.medianBlur(picture, 3), cv2.COLOR_BGR2LAB).astype(np.float32)
    table = np.median(colours[::8, ::8], axis=(0, 1))
    unlike = np.clip(np.linalg.norm((colours - table) * (0.4, 1, 1), axis=2) * 4, 0, 255).astype(np.uint8)
    level, mask = cv2.threshold(unlike, 0, 255, cv2.THRESH_OTSU)
    if level < 25:
        return []
    return _boxes(pyramid, mask, into, 0.6)


def lying_apart(edges: Pyramid) -> list[Array]:
    """The outlines of alike, cleanly cut things in a picture that was made by `against_table`."""
    picture, into = edges.level(float(edges.size.max()) / 800)
    mask = cv2.morphologyEx((picture[..., 3] > 30).astype(np.uint8), cv2.MORPH_OPEN, np.ones((3, 3)))
    return _boxes(edges, mask, into, 0.88)


def _boxes(pyramid: Pyramid, mask: Array, into: Array, least_filled: float) -> list[Array]:
    boxes = []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box, area = cv2.minAreaRect(contour), cv2.contourArea(contour)
        if area > _SMALLEST * mask.size and area > least_filled * box[1][0] * box[1][1]:
            boxes.append((area, geometry.carry(np.linalg.inv(into), cv2.boxPoints(box))))
    usual = np.median([area for area, _ in boxes for _ in range(round(area**0.5))]) if boxes else 1
    return [outline for area, outline in boxes if 0.5 < area / usual < 2 and pyramid.room(outline).min() > 1]


def against_table(pyramid: Pyramid, outlines: Array) -> Pyramid:
    """The picture, faint, with a fourth channel for all that is not table.

    In it a piece's own rim is a far stronger edge than a frame printed on the piece, or a seam of the table.
    """
    picture, into = pyramid.level(float(pyramid.size.max()) / 1400)
    colours = cv2.cvtColor(cv2.medianBlur(picture, 3), cv2.COLOR_BGR2LAB) * np.array((0.5, 1, 1), np.float32)
    middles, between = outlines.mean(axis=1, keepdims=True), np.zeros(picture.shape[:2], np.uint8)
    for reach, value in ((1.7, 1), (1.2, 0)):
        for outline in geometry.carry(into, middles + (outlines - middles) * reach):
            cv2.fillConvexPoly(between, np.rint(outline).astype(np.int32), value)
    bare = colours[between > 0] if between.any() else colours.reshape(-1, 3)
    steps, counts = np.unique(np.rint(bare[:: 1 + len(bare) // 4000] / _SHADE), axis=0, return_counts=True)
    unlike = np.full(picture.shape[:2], np.inf, np.float32)
    for step in np.argsort(-counts)[:_TABLE_SHADES]:
        if counts[step] > 0.1 * counts.max():
            apart = cv2.transform(np.abs(colours - steps[step] * _SHADE), np.ones((1, 3)))
            np.minimum(unlike, apart, out=unlike)
    piece = cv2.resize(np.interp(unlike, _UNLIKE, (0, 255)).astype(np.uint8), pyramid.size.tolist())
    return Pyramid(np.dstack([pyramid.levels[0] // 4, piece]))


def settled(pyramid: Pyramid, outline: Array, sizes: Sequence[float]) -> Array:
    """The outline moved and turned a little, and scaled by one of `sizes`, until all four sides lie best on edges."""
    best, to_picture = (-1.0, outline), geometry.onto(outline)
    for degrees in range(-4, 5, 2):
        turned = geometry.carry(to_picture, geometry.SQUARE @ rotation(degrees).T)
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
                best = float(score.max()), geometry.carry(geometry.onto(turned), corners)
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
    return geometry.carry(geometry.onto(outline), geometry.SQUARE + moves)
