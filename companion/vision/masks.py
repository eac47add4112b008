"""Masks: small arrays of 0 and 1, stretched over a whole picture."""

import cv2
import numpy as np

from companion.vision.arrays import Array


def grown(mask: Array, pixels: int) -> Array:
    return cv2.dilate(mask, square_kernel(2 * pixels + 1))


def share_under(mask: Array, outline: Array, shape: tuple[int, ...], margin: float = 0.0) -> float:
    """How much of an outline lies under a mask. `outline` and `margin` are in pixels of a picture of this shape."""
    scale = np.array([mask.shape[1] / shape[1], mask.shape[0] / shape[0]])
    corners, room = np.rint(outline.reshape(-1, 2) * scale - 0.5).astype(np.int32), round(margin * scale[0])
    left, top, width, height = cv2.boundingRect(corners)
    right, bottom = max(left + width + room, 0), max(top + height + room, 0)
    left, top = max(left - room, 0), max(top - room, 0)
    if not (window := mask[top:bottom, left:right]).any():
        return 0.0
    drawn = cv2.fillConvexPoly(np.zeros(window.shape, np.uint8), corners - np.array([left, top], np.int32), 1)
    under = window[grown(drawn, room) > 0]
    return int(np.count_nonzero(under)) / max(under.size, 1)


def square_kernel(side: int) -> Array:
    return np.ones((side, side), np.uint8)
