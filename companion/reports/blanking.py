"""Paints over all that lies well away from the pieces, since a picture of a table also shows who sits at it."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture

MARGIN = 1.5  # times a piece's size: room for a neighbour that was missed
LEAST_MARGIN, MOST_MARGIN = 0.05, 0.1  # of the picture's longer side, for dice and for cards
FADING = 0.25  # the outer share of the margin, since a hard edge could be read as a piece's
MAP_SIDE = 480  # pixels; distances are worked out at this size


def blanked(picture: Picture, outlines: Sequence[Array], widening: float) -> Picture:
    """The same size, with the rest in the table's own colour. An outline may be a single point."""
    height, width = picture.shape[:2]
    scale = MAP_SIDE / max(height, width)
    outlines = [outline * scale for outline in outlines] or [np.array([[width, height]]) * scale / 2]
    away = np.ones((max(1, round(height * scale)), max(1, round(width * scale))), np.uint8)
    for outline in outlines:
        cv2.fillPoly(away, [np.rint(np.nan_to_num(outline).clip(-MAP_SIDE, 2 * MAP_SIDE)).astype(np.int32)], (0,))
    distance = cv2.distanceTransform(away, cv2.DIST_L2, 5) / (widening * _margin(outlines))
    small = cv2.resize(picture, away.shape[::-1], interpolation=cv2.INTER_AREA)
    rim = small[(distance > 1 - 2 * FADING) & (distance < 1)]
    cloth = np.full_like(picture, np.median(rim if len(rim) else small.reshape(-1, 3), axis=0))
    shown = cv2.resize(np.clip((1 - distance.clip(max=1)) / FADING, 0, 1).astype(np.float32), (width, height))
    return cv2.blendLinear(picture, cloth, shown, 1 - shown)


def _margin(outlines: Sequence[Array]) -> float:
    sizes = [np.ptp(outline, axis=0).max() for outline in outlines if len(outline) > 1]
    return float(np.clip(MARGIN * np.median(sizes or 0), LEAST_MARGIN * MAP_SIDE, MOST_MARGIN * MAP_SIDE))
