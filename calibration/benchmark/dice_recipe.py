"""The usual OpenCV recipe for dice, to measure ours against: threshold, find round blobs, and cluster them."""

import cv2
import numpy as np

from companion.vision.arrays import Picture

WIDTH = 1280  # pixels; the blob sizes below are for this
PIP_AREAS = (12, 2500)  # square pixels
NEIGHBOUR_DISTANCE = 2.6  # pip diameters; takes in the diagonal of a two and the side of a four on most dice


def read(picture: Picture) -> list[int]:
    scale = WIDTH / max(picture.shape[:2])
    grey = cv2.resize(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    grey = cv2.medianBlur(grey, 3)
    pips = max(_blobs(grey), _blobs(255 - grey), key=len)  # dark pips, or light ones
    if not pips:
        return []
    points = np.array([pip.pt for pip in pips])
    reach = NEIGHBOUR_DISTANCE * np.median([pip.size for pip in pips])
    near = np.linalg.norm(points[:, None] - points, axis=2) <= reach
    clusters = np.arange(len(pips))
    while not np.array_equal(clusters, joined := np.where(near, clusters, len(pips)).min(axis=1)):
        clusters = joined
    return sorted(count for count in np.bincount(clusters).tolist() if 1 <= count <= 6)


def _blobs(grey: Picture) -> list[cv2.KeyPoint]:
    """The detector thresholds at many levels, and keeps the dark blobs that recur."""
    settings = cv2.SimpleBlobDetector.Params()
    settings.minArea, settings.maxArea = PIP_AREAS
    settings.minDistBetweenBlobs = 4
    settings.minInertiaRatio = 0.5
    settings.minConvexity = 0.9
    return list(cv2.SimpleBlobDetector.create(settings).detect(grey))
