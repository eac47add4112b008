"""Each arm's trip over the table, and whether a mask shows one."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import Array

STIR_PIXELS = 3  # fewer are noise, and a rolling die is more
RIM_DEPTH = 0.06  # of the picture's longer side
SMALLEST_HAND = 0.005  # of the picture


def at_the_rim(mask: Array) -> bool:
    """Whether all of it is an elbow or a sleeve, which reaches nothing."""
    depth = round(RIM_DEPTH * max(mask.shape))
    return cv2.countNonZero(np.ascontiguousarray(mask[depth:-depth, depth:-depth], np.uint8)) < STIR_PIXELS


def shows_an_arm(mask: Array) -> bool:
    """Something in it is as large as a few fingers, and reaches past the rim."""
    if at_the_rim(mask):
        return False
    _, labels, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    depth = round(RIM_DEPTH * max(mask.shape))
    deep = np.unique(labels[depth:-depth, depth:-depth]).astype(int)
    return bool(np.any(stats[deep[deep > 0], cv2.CC_STAT_AREA] > SMALLEST_HAND * mask.size))


@dataclass(frozen=True, eq=False)
class Visit:
    """One arm's trip over the table. Points are pixels of the picture."""

    start: float
    end: float
    entry: Array  # where it crossed the rim
    tip: Array  # the farthest that it reached
    swept: Array  # a mask of everywhere it has been
    side: str  # the edge of the picture at which it came in: N, E, S or W
    bearing: float  # of its owner from the middle of the picture: degrees clockwise from the top
    deep_until: float = math.inf  # when it last hid anything beyond the rim
