"""Square things that have come or gone between two pictures from one camera, whatever they look like."""

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.reading import Array, Picture

_PIXELS = 22  # across such a thing in the pictures that are compared
_BLACK = 25  # levels, added to keep ratios sane
_CHANGED = 0.09  # in the logarithm of a colour
_UPHEAVAL = 0.15  # of the picture: the camera has moved, or the light
_SIZES = (0.65, 1.6)  # against the expected one; a shadow adds to it
_FILLED = 0.7  # of its four-cornered outline


def squares(before: Picture, now: Picture, size: float) -> list[Array]:
    """The outline of each changed patch that is about `size` pixels across."""
    if before.shape != now.shape:
        return []
    scale = min(1.0, _PIXELS / size)
    old, new = (_small(picture, scale) for picture in (before, now))
    ratio = cv2.log(new / old)
    light = cv2.medianBlur(cv2.resize(ratio, None, fx=1 / _PIXELS, fy=1 / _PIXELS, interpolation=cv2.INTER_AREA), 5)
    blue, green, red = cv2.split(cv2.absdiff(ratio, cv2.resize(light, ratio.shape[1::-1])))
    changed = (cv2.max(cv2.max(blue, green), red) > _CHANGED).astype(np.uint8)
    if changed.mean() > _UPHEAVAL:
        return []
    changed = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((3, 3)))
    outlines = []
    for contour in cv2.findContours(changed, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        side = cv2.contourArea(contour) ** 0.5
        if _SIZES[0] < side / (size * scale) < _SIZES[1] and len(hull := cv2.convexHull(contour)) >= 4:
            corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2).astype(float)
            if len(corners) == 4 and side**2 > _FILLED * geometry.size_of(corners) ** 2:
                clockwise = corners if np.linalg.det(geometry.sides(corners)) > 0 else corners[::-1]
                outlines.append((clockwise + 0.5) / scale - 0.5)
    return outlines


def _small(picture: Picture, scale: float) -> Array:
    twice = cv2.resize(picture, None, fx=2 * scale, fy=2 * scale, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(twice, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) + np.float32(_BLACK)
