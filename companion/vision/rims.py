"""Moves tiles' outlines onto their rims, for faces that have no taught picture to be lined up with."""

import cv2
import numpy as np

from companion.vision import geometry, plane
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid

_SIDE, _ROOM = 48, 10  # pixels across a tile, and round it
_ALONG = np.arange(-19, 20, 2)  # pixels from the middle of a side, short of rounded corners
_PLAIN_EDGE = 0.12  # in the logarithm of a colour; a stronger edge, such as a stalk's, counts for no more
_ROUNDS = ((7, 0.08), (5, 0.05), (3, 0.04))  # pixels by which a side may move, and the slope by which it may turn
_NEAR, _OFF_GRID, _PITCH = 2.0, 0.25, 1.02  # sides
_STEPS = (0.75, 1.45)  # sides, as the finder gives them, between two tiles that touch
_ASKEW = np.radians(15)
_PULL = 0.12  # of a plain edge, that a side gives up by moving as far as it may


def snapped(pyramid: Pyramid, outlines: Array, settled: Array) -> Array:
    """Between rounds the neighbours, `settled` ones among them, correct an outline that went astray."""
    for reach, slope in _ROUNDS:
        outlines = _in_line(np.concatenate([outlines, settled]))[: len(outlines)]
        faces = pyramid.faces(outlines, (_SIDE + 2 * _ROOM,) * 2, 1 + 2 * _ROOM / _SIDE)
        corners = _rims_of(faces, reach, slope)
        outlines = np.array(
            [geometry.project(geometry.onto(at), new) for at, new in zip(outlines, corners, strict=True)]
        )
    return plane.fit(np.concatenate([outlines, settled])).trued(outlines)


def at_their_pitch(outlines: Array) -> Array:
    """The finder places a tile's middle far better than its rim, so the steps between tiles show their size best."""
    outlines, centres = plane.fit(outlines).trued(outlines), outlines.mean(axis=1)
    steps = np.sort(np.abs((centres - centres[:, None]) @ geometry.inverses(geometry.sides(outlines)).mT), axis=2)
    pitches = steps[..., 1][(steps[..., 0] < _OFF_GRID) & (steps[..., 1] > _STEPS[0]) & (steps[..., 1] < _STEPS[1])]
    return geometry.scaled(outlines, float(np.median(pitches)) / _PITCH) if len(pitches) > 2 else outlines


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


def _rims_of(faces: Array, reach: int, slope: float) -> Array:
    """The corners, in sides from each face's middle."""
    depth, width = 2 * _ROOM + 3, faces.shape[1]
    tops = np.stack([np.rot90(faces, turn, (1, 2))[:, :depth] for turn in range(4)], axis=1).reshape(-1, width, 3)
    logs = cv2.log(cv2.GaussianBlur(tops.astype(np.float32) + 25, (3, 3), 0.6))
    steps = cv2.split(cv2.absdiff(logs, np.roll(logs, 1, axis=0)))
    edges = np.sqrt(np.minimum(np.maximum.reduce(steps) / _PLAIN_EDGE, 1)).reshape(len(faces), 4, -1)
    shifts, slopes = np.arange(-reach, reach + 1), np.linspace(-slope, slope, 5)
    rows = np.rint(_ROOM + shifts[:, None, None] + slopes[:, None] * _ALONG).astype(int).clip(1)
    scores = edges[..., rows * width + _ALONG + width // 2].mean(axis=-1) - _PULL * (shifts[:, None] / reach) ** 2
    corners = []
    for sides in scores:
        across, down = (sides[first::2].max(axis=1).sum(axis=0).argmax() for first in (0, 1))  # each pair's slope
        top, right, bottom, left = 0.5 - shifts[sides[range(4), :, [across, down] * 2].argmax(axis=1)] / _SIDE
        skew = np.array([(1, slopes[across]), (-slopes[down], 1)])
        corners.append(np.array([(-left, -top), (right, -top), (right, bottom), (-left, bottom)]) @ skew)
    return np.array(corners)
