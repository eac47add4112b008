"""What differs between two miniatures of the table: things that move, and arms that lie still.

A mask is a small array of 0 and 1, stretched over the whole picture.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.masks import grown, square_kernel
from companion.vision.reading import Array

CHANGE_LEVELS = 10  # of 255: above what is left of sensor noise and video compression in a miniature
NOISE_MARGIN = 4.0  # times the median difference, for a camera noisier than that
TREMBLE = 0.25  # of an edge's contrast: what it changes by when the camera trembles a quarter of a pixel
LIGHT_SPAN = 21  # pixels: lamps and soft shadows vary over more than this, and the outline of an arm over less
ARM_WIDTH = 5  # pixels: a child's wrist seen from high above
FINGER_LENGTH = 8  # pixels
ARM_CONTRAST = 14  # levels against the bare table
SHADOW_TINT = 0.16  # a shadow dims the three colours alike, to within this share
SHADOW_RANGE = (0.35, 1.5)  # of the earlier brightness: from a deep shadow to one that has lifted
UPHEAVAL_SHARE = 0.3  # of the picture's rim: more than all the family's arms, so the camera or the light has changed
_BLACK = 4  # levels, added to keep ratios sane


def motion(now: Array, before: Array) -> Array:
    """Where something with an outline has moved. A lamp, a soft shadow and the camera's own exposure have none."""
    plain = _strongest(cv2.absdiff(now, before))
    if plain.max() <= CHANGE_LEVELS:
        return np.zeros(plain.shape, np.uint8)
    new, old = now.astype(np.float32), before.astype(np.float32)
    span = (LIGHT_SPAN, LIGHT_SPAN)
    relit = old * (cv2.blur(new, span) + 1) / (cv2.blur(old, span) + 1)
    change = np.minimum(plain, _strongest(cv2.absdiff(new, relit)))
    floor = max(CHANGE_LEVELS, NOISE_MARGIN * float(np.median(change[::4, ::4])))
    return np.asarray(change > floor + TREMBLE * np.minimum(_edges(now), _edges(before)), np.uint8)


def resting_arms(now: Array, tables: Sequence[Array]) -> tuple[Array, Array]:
    """What reaches in from the rim and is in none of the earlier `tables`: with its shadow, and without."""
    new = now.astype(np.float32) + _BLACK
    edges_now = _edges(now)
    differs = np.ones(now.shape[:2], bool)
    for table in tables:  # the newest comes last, and is the one that the rest goes by
        old, edges_before = table.astype(np.float32) + _BLACK, _edges(table)
        old *= np.median((new / old)[::4, ::4].reshape(-1, 3), axis=0)
        differs &= _strongest(cv2.absdiff(new, old)) > ARM_CONTRAST + TREMBLE * np.minimum(edges_now, edges_before)
    # On a striped cloth, every other stripe may have the arm's own colour.
    filled = cv2.morphologyEx(differs.astype(np.uint8), cv2.MORPH_CLOSE, square_kernel(ARM_WIDTH))
    thick = cv2.morphologyEx(filled, cv2.MORPH_OPEN, square_kernel(ARM_WIDTH))
    arms: Array = np.zeros_like(thick)
    if is_upheaval(thick):
        return arms, arms
    _, labels = cv2.connectedComponents(thick)
    for label in set(rim(labels).tolist()) - {0}:
        blob = (labels == label).astype(np.uint8)
        outline = cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, square_kernel(3)) > 0
        # An arm that has left differs from the old picture too, but its outline is in that picture and not in this.
        if outline.any() and edges_now[outline].mean() > edges_before[outline].mean():
            arms |= blob
    for _ in range(FINGER_LENGTH):
        arms = grown(arms, 1) & filled
    ratio = new / old
    most, least = _strongest(ratio), -_strongest(-ratio)
    shadow = (most - least < SHADOW_TINT * most) & (least > SHADOW_RANGE[0]) & (most < SHADOW_RANGE[1])
    return arms, cv2.morphologyEx((arms & ~shadow).astype(np.uint8), cv2.MORPH_OPEN, square_kernel(2))


def is_upheaval(mask: Array) -> bool:
    return bool(np.mean(rim(mask) > 0) > UPHEAVAL_SHARE)


def rim(mask: Array) -> Array:
    return np.concatenate([mask[0], mask[-1], mask[:, 0], mask[:, -1]])


def _strongest(channels: Array) -> Array:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def _edges(small: Array) -> Array:
    return _strongest(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square_kernel(3)))
