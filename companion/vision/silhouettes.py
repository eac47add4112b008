"""Plain edge and colour work for teaching photos, in which pieces of any look lie apart on a bare table."""

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array

_VIEW = 128  # pixels across a piece and its surroundings
_MARGIN = 1.3
_REACH = 7  # pixels that an edge may be moved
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
    boxes = []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        box, area = cv2.minAreaRect(contour), cv2.contourArea(contour)
        if area > _SMALLEST * mask.size and area > 0.6 * box[1][0] * box[1][1]:
            boxes.append((area, geometry.carry(np.linalg.inv(into), cv2.boxPoints(box))))
    usual = np.median([area for area, _ in boxes for _ in range(round(area**0.5))]) if boxes else 1
    return [outline for area, outline in boxes if 0.5 < area / usual < 2 and pyramid.room(outline).min() > 1]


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
