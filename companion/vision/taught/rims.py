"""Moves tiles' outlines onto their rims, for faces that have no taught picture to be lined up with."""

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array
from companion.vision.taught import plane

_SIDE, _ROOM = 48, 10  # pixels across a tile, and round it
_ALONG = np.arange(-19, 20, 2)  # pixels from the middle of a side, short of rounded corners
_PLAIN_EDGE = 0.12  # in the logarithm of a colour; a stronger edge, such as a stalk's, counts for no more
_ROUNDS = ((7, 0.08), (5, 0.05), (3, 0.04))  # pixels by which a side may move, and the slope by which it may turn
_NEAR, _OFF_GRID, _PITCH = 2.0, 0.25, 1.02  # sides
_ASKEW = np.radians(15)
_PULL = 0.12  # of a plain edge, that a side gives up by moving as far as it may


def snapped(pyramid: Pyramid, outlines: Array, settled: Array) -> Array:
    """Between rounds the neighbours, `settled` ones among them, correct an outline that went astray."""
    for reach, slope in _ROUNDS:
        outlines = _in_line(np.concatenate([outlines, settled]))[: len(outlines)]
        faces = pyramid.faces(outlines, (_SIDE + 2 * _ROOM,) * 2, 1 + 2 * _ROOM / _SIDE)
        corners = [_rim_of(face, reach, slope) for face in faces]
        outlines = np.array(
            [geometry.project(geometry.onto(at), new) for at, new in zip(outlines, corners, strict=True)]
        )
    return plane.fit(np.concatenate([outlines, settled])).trued(outlines)


def _in_line(outlines: Array) -> Array:
    """Each in the shape that the perspective gives it, and where it and the tiles that touch it say that it lies."""
    table, centres = plane.fit(outlines), outlines.mean(axis=1)
    turns = np.exp(4j * table.angles(outlines))
    near = geometry.distances(centres, centres) < _NEAR * table.size
    near &= np.abs(np.angle(turns / turns[:, None])) < 4 * _ASKEW
    outlines = table.outlines(centres, np.angle(near @ turns) / 4)
    sides = geometry.sides(outlines)
    steps = (centres - centres[:, None]) @ geometry.inverses(sides).mT
    whole = np.rint(steps)
    touching = near & (np.abs(whole).max(axis=2) <= 1) & (np.abs(steps - whole).max(axis=2) < _OFF_GRID)
    misses = np.nanmedian(np.where(touching[..., None], steps - whole * _PITCH, np.nan), axis=1)
    return np.asarray(outlines + (sides @ misses[..., None]).mT)


def _rim_of(face: Array, reach: int, slope: float) -> Array:
    """The corners, in sides from the face's middle."""
    logs = np.log(cv2.GaussianBlur(face.astype(np.float32), (3, 3), 0.6) + 25)
    shifts, slopes = np.arange(-reach, reach + 1), np.linspace(-slope, slope, 5)
    rows = np.rint(_ROOM + shifts[:, None, None] + slopes[:, None] * _ALONG).astype(int).clip(1)
    scores = []
    for turn in range(4):
        top = np.rot90(logs, turn)[: 2 * _ROOM + 3]
        edges = np.minimum(np.abs(top - np.roll(top, 1, axis=0)).max(axis=2) / _PLAIN_EDGE, 1) ** 0.5
        scores.append(edges[rows, _ALONG + len(face) // 2].mean(axis=2) - _PULL * (shifts[:, None] / reach) ** 2)
    sides = np.array(scores)
    across, down = (sides[first::2].max(axis=1).sum(axis=0).argmax() for first in (0, 1))  # each pair's slope
    top, right, bottom, left = 0.5 - shifts[sides[range(4), :, [across, down] * 2].argmax(axis=1)] / _SIDE
    corners = np.array([(-left, -top), (right, -top), (right, bottom), (-left, bottom)])
    return np.asarray(corners @ np.array([(1, slopes[across]), (-slopes[down], 1)]))
