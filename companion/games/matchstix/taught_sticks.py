"""Redraws the family's own sticks, found by their taught colour, as sticks that the finder knows."""

import cv2
import numpy as np

from companion.vision.geometry import Pyramid
from companion.vision.pack import Pack
from companion.vision.reading import Array, Picture

_TOLERANCE = 22  # distance in Lab colour, lightness counted at a third since lamps and shadows change it
_WEIGHTS = np.array((0.33, 1, 1), np.float32)
_SLIMNESS = 0.08  # width against length of a redrawn stick
_TABLE, _RED = np.array((190, 205, 215), np.float32), np.array((40, 35, 200), np.float32)


def redrawn(pyramid: Pyramid, pack: Pack) -> Picture:
    picture, _ = pyramid.level(float(pyramid.size.max()) / 900)
    colours, mask = _lab(cv2.medianBlur(picture, 3)), np.zeros(picture.shape[:2], np.uint8)
    for sample in pack.samples:
        height, width = sample.picture.shape[:2]
        own = np.median(_lab(sample.picture)[height // 3 : -height // 3, width // 3 : -width // 3], axis=(0, 1))
        mask |= np.linalg.norm(colours - own, axis=2) < _TOLERANCE
    depth = cv2.distanceTransform(cv2.medianBlur(mask, 3), cv2.DIST_L2, 5)
    half_width = float(np.percentile(depth[depth > 0], 92)) if depth.any() else 1.0
    slimness = np.median([min(sample.picture.shape[:2]) / max(sample.picture.shape[:2]) for sample in pack.samples])
    core = np.clip(depth - half_width * max(0, 1 - _SLIMNESS / slimness), 0, 1)[..., None]
    return cv2.resize((_TABLE + (_RED - _TABLE) * core).astype(np.uint8), pyramid.size.tolist())


def _lab(picture: Picture) -> Array:
    return np.asarray(cv2.cvtColor(picture, cv2.COLOR_BGR2LAB) * _WEIGHTS)
