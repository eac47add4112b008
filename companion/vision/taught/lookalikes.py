"""Searches the whole table for the colours of the taught faces. On a rug or a tartan the finder misses pieces."""

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.taught.steps import Search
from companion.vision.teaching.library import SIDE

_PIXELS = 9  # across a piece in the picture that is searched
_WINDOWS = (3, 7)  # pixels across the middle of a piece, and across most of it
_BLACK = 12  # levels, added to keep ratios sane
_BRIGHTNESS_WEIGHT = 0.35  # against hue, since shadows change it
_ALIKE = 0.6  # of the difference between a piece and the table
_MOST = 10


def _described(colours: Array) -> Array:
    logs = np.log(colours + np.float32(_BLACK))
    return np.asarray(logs - (1 - _BRIGHTNESS_WEIGHT) * logs.mean(axis=-1, keepdims=True))


def _of_faces(faces: Array) -> Array:
    squares = faces.reshape(-1, SIDE, SIDE, 3)
    rims = [round(SIDE * (1 - window / _PIXELS) / 2) for window in _WINDOWS]
    return _described(np.hstack([squares[:, rim:-rim, rim:-rim].mean(axis=(1, 2)) for rim in rims]))


def places(search: Search) -> Array:
    """The middles of the free places that are most like some piece, the likeliest first."""
    matches = [piece.match for piece in search.found if piece.match and piece.strength >= search.poor_threshold]
    if not matches:
        return np.zeros((0, 2))
    taught, seen = _of_faces(search.library.faces[::4]), _of_faces(np.array([match.face for match in matches]))
    wanted = taught + np.median(seen - taught[[match.template // 4 for match in matches]], axis=0)
    scale = _PIXELS / search.size
    level, into = search.pyramid.level(1 / scale)
    small = cv2.resize(level, None, fx=scale / into[0, 0], fy=scale / into[0, 0], interpolation=cv2.INTER_AREA)
    colours = _described(np.dstack([cv2.blur(small.astype(np.float32), (side, side)) for side in _WINDOWS]))
    rows, wanted = colours.reshape(-1, 6), np.vstack([wanted, seen]).astype(np.float32)
    squares = (np.vecdot(wanted, wanted) - 2 * rows @ wanted.T).min(axis=1) + np.vecdot(rows, rows)
    unlike = np.sqrt(squares.clip(0)).reshape(small.shape[:2])
    least = _ALIKE * np.median(unlike)
    for outline in search.outlines:
        cv2.fillConvexPoly(unlike, np.rint(geometry.scaled(outline, 1.6) * scale).astype(np.int32), (float(least),))
    best = (unlike == cv2.erode(unlike, np.ones((_PIXELS, _PIXELS)))) & (unlike < least)
    return np.asarray((np.argwhere(best)[np.argsort(unlike[best])][:_MOST, ::-1] + 0.5) / scale - 0.5)
