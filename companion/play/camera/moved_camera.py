"""Finds a part of the table again after the camera has been moved."""

from collections.abc import Callable

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture
from companion.vision.geometry import project
from companion.vision.spots import Spot

LONG_SIDE = 640  # pixels
RATIO = 0.75  # by which a keypoint's best match must beat its second
LEAST_MATCHES = 10  # that agree on the way that the camera went
SLACK = 4.0  # pixels, within which they agree
UNMOVED = 0.02  # of the picture: a spot that has gone less far stays as it was marked
LEAST_IN_VIEW = 0.6  # of a spot's area


def remembered(picture: Picture) -> Picture:
    scale = LONG_SIDE / max(picture.shape[:2])
    return np.asarray(cv2.cvtColor(cv2.resize(picture, None, fx=scale, fy=scale), cv2.COLOR_BGR2GRAY), np.uint8)


def carrying(before: Picture, after: Picture) -> Callable[[Spot], Spot | None]:
    """From one `remembered` picture to another. It gives None for a spot that is lost, or mostly out of view."""
    way = _way(before, after)

    def moved(spot: Spot) -> Spot | None:
        if way is None:
            return None
        left, top, right, bottom = spot
        corners = np.array([(left, top), (right, top), (right, bottom), (left, bottom)]) * before.shape[::-1]
        shares = project(way, corners) / after.shape[::-1]
        box = np.concatenate([shares.min(axis=0), shares.max(axis=0)])
        if abs(box - spot).max() < UNMOVED:
            return spot
        left, top, right, bottom = box.clip(0, 1).tolist()
        in_view = (right - left) * (bottom - top) > LEAST_IN_VIEW * np.ptp(shares, axis=0).prod()
        return (left, top, right, bottom) if in_view else None

    return moved


def _way(before: Picture, after: Picture) -> Array | None:
    sift = cv2.SIFT.create(contrastThreshold=0.02)
    (old, old_looks), (new, new_looks) = (sift.detectAndCompute(picture, None) for picture in (before, after))
    if min(len(old), len(new)) < LEAST_MATCHES:
        # A bare table looks the same from anywhere.
        return np.eye(3) if max(len(old), len(new)) < LEAST_MATCHES else None
    pairs = cv2.BFMatcher().knnMatch(old_looks, new_looks, k=2)
    matches = [(old[a.queryIdx].pt, new[a.trainIdx].pt) for a, b in pairs if a.distance < RATIO * b.distance]
    if len(matches) < LEAST_MATCHES:
        return None
    points = np.array(matches, np.float32)
    way, agreeing = cv2.estimateAffinePartial2D(points[:, 0].copy(), points[:, 1].copy(), ransacReprojThreshold=SLACK)
    return None if way is None or agreeing.sum() < LEAST_MATCHES else np.vstack([way, (0, 0, 1)])
