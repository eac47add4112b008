"""Redraws what shows only by its colour as the finder knows it best: red sticks on a plain table."""

import cv2
import numpy as np

from companion.vision import cloth
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid
from companion.vision.teaching.pack import Pack

_TOLERANCE = 22  # distance in Lab colour, lightness counted at a third since lamps and shadows change it
_WEIGHTS = np.array((0.33, 1, 1), np.float32)
_SLIMNESS = 0.08  # width against length of a redrawn stick
_TABLE, _RED = np.array((190, 205, 215), np.float32), np.array((40, 35, 200), np.float32)


def without_cloth(pyramid: Pyramid) -> Picture:
    return _painted(cloth.foreign(pyramid))


def as_taught(pyramid: Pyramid, pack: Pack) -> Picture:
    picture, _ = pyramid.level(float(pyramid.size.max()) / 900)
    colours, mask = _lab(cv2.medianBlur(picture, 3)), np.zeros(picture.shape[:2], np.uint8)
    for sample in pack.samples:
        height, width = sample.picture.shape[:2]
        own = np.median(_lab(sample.picture)[height // 3 : -height // 3, width // 3 : -width // 3], axis=(0, 1))
        mask |= np.linalg.norm(colours - own, axis=2) < _TOLERANCE
    depth = cv2.distanceTransform(cv2.medianBlur(mask, 3), cv2.DIST_L2, 5)
    half_width = float(np.percentile(depth[depth > 0], 92)) if depth.any() else 1.0
    slimness = np.median([min(sample.picture.shape[:2]) / max(sample.picture.shape[:2]) for sample in pack.samples])
    pared = half_width * max(0, 1 - _SLIMNESS / slimness)
    core = _lengthened(np.clip(depth - pared, 0, 1), pared + half_width / 2)
    return cv2.resize(_painted(core), pyramid.size.tolist())


def _painted(core: Array) -> Picture:
    shades = np.linspace(_TABLE, _RED, 256).astype(np.uint8)[:, None]
    return cv2.applyColorMap(cv2.convertScaleAbs(core, alpha=255), shades)


def _lengthened(core: Array, by: float) -> Array:
    """Paring a thick stick shortens it too, which would open its joints."""
    for contour in cv2.findContours((core > 0.5).astype(np.uint8), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        middle, sides, angle = cv2.minAreaRect(contour)
        if max(sides) > 4 * min(sides) > 0:
            across, down = (side + 2 * by * (side == max(sides)) for side in sides)
            cv2.fillConvexPoly(core, np.rint(cv2.boxPoints((middle, (across, down), angle))).astype(np.int32), 1.0)
    return core


def _lab(picture: Picture) -> Array:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2LAB) * _WEIGHTS)
