"""What differs between two miniatures of the table: things that move, and arms that lie still.

A mask is a small array of 0 and 1, stretched over the whole picture.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture
from companion.vision.geometry import scaling
from companion.vision.masks import grown, square_kernel

CHANGE_LEVELS = 10  # of 255: above what is left of sensor noise and video compression in a miniature
NOISE_MARGIN = 4.0  # times the median difference, for a camera noisier than that
TREMBLE = 0.25  # of an edge's contrast: what it changes by when the camera trembles a quarter of a pixel
LIGHT_SPAN = 21  # pixels: lamps and soft shadows vary over more than this, and the outline of an arm over less
ARM_WIDTH = 5  # pixels: a child's wrist seen from high above
FINGER_LENGTH = 8  # pixels
ARM_CONTRAST = 14  # levels against the bare table
SHADOW_TINT = 0.16  # a shadow dims the three colours alike, to within this share
SHADOW_EDGE = 3  # pixels over which a shadow's edge is smooth, and an arm's is not
SHADOW_SLACK = 0.12  # of a shadow's depth: how far its tint and its edge may stray from that
SHADOW_RANGE = (0.35, 1.5)  # of the earlier brightness: from a deep shadow to one that has lifted
PATTERN_SPAN, SAME_PATTERN = (7, 7), 0.6  # pixels, and a correlation
ONLY_LIGHT = 0.9
VACATED_SHARE = 0.6  # of the outline that a place had: with less, an arm has left it rather than come
UPHEAVAL_SHARE = 0.3  # of the picture's rim: more than all the family's arms, so the camera or the light has changed
_BLACK = 4  # levels, added to keep ratios sane


def miniature(thumbnail: Picture, boost: float = 1.0, transform: Array | None = None) -> Array:
    """A third of the size, 192 pixels across: a finger and a die are each about four."""
    calm = cv2.blur(thumbnail if boost == 1 else cv2.convertScaleAbs(thumbnail, alpha=boost), (3, 3))
    size = (calm.shape[1] // 3, calm.shape[0] // 3)
    if transform is None:
        return cv2.resize(calm, size, interpolation=cv2.INTER_NEAREST_EXACT)  # INTER_AREA is slower
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(calm, transform @ scaling(3, (1, 1)), size, None, flags, cv2.BORDER_REPLICATE)


def unchanged(now: Array, before: Array) -> bool:
    return bool(cv2.norm(now, before, cv2.NORM_INF) <= CHANGE_LEVELS)


def motion(now: Array, before: Array, noise: float = 1.0, shaken: bool = False) -> tuple[Array, Array]:
    """Where anything with an outline has moved, and the part of that which can't be the edge of a shadow.

    `noise` is how much noisier than usual the pictures are. While the camera is `shaken`, parallax and a
    rolling shutter leave an edge up to a pixel from where it was.
    """
    plain = _strongest(cv2.max(_beyond(now, before), _beyond(before, now)) if shaken else cv2.absdiff(now, before))
    if plain.max() <= CHANGE_LEVELS:
        return np.zeros(plain.shape, np.uint8), np.zeros(plain.shape, np.uint8)
    new, old = now.astype(np.float32) + _BLACK, before.astype(np.float32) + _BLACK
    span = (LIGHT_SPAN, LIGHT_SPAN)
    change = np.minimum(plain, _strongest(cv2.absdiff(new, old * cv2.blur(new, span) / cv2.blur(old, span))))
    least = max(CHANGE_LEVELS * noise, NOISE_MARGIN * float(np.median(change[::4, ::4])))
    floor = least + TREMBLE * np.minimum(_edges(now), _edges(before))
    moved = change > floor
    return moved.astype(np.uint8), (moved & (_unlike_shade(new, old) > floor)).astype(np.uint8)


def _unlike_shade(new: Array, old: Array) -> Array:
    """What is left of a change, in levels, when the most that a shadow could account for is taken off."""
    shade = cv2.blur(_grey(new) / _grey(old), (SHADOW_EDGE, SHADOW_EDGE))
    shaded = old * cv2.merge([np.clip(shade, SHADOW_RANGE[0], 1 / SHADOW_RANGE[0])] * 3)
    allowed = SHADOW_SLACK * cv2.dilate(_strongest(cv2.absdiff(new, old)), square_kernel(SHADOW_EDGE))
    return np.asarray(_strongest(cv2.absdiff(new, shaded)) - allowed)


def _beyond(now: Array, before: Array) -> Array:
    """How far each pixel lies outside the range of those round it in the other picture."""
    near = square_kernel(3)
    return cv2.max(cv2.subtract(now, cv2.dilate(before, near)), cv2.subtract(cv2.erode(before, near), now))


def _grey(picture: Array) -> Array:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def resting_arms(now: Array, tables: Sequence[Array], beyond: Array, noise: float = 1.0) -> tuple[Array, Array]:
    """What reaches in from the rim and is in none of the earlier `tables`: with its shadow, and without."""
    new = now.astype(np.float32) + _BLACK
    edges_now = _edges(now)
    differs = beyond == 0
    for table in tables:  # the newest comes last, and is the one that the rest goes by
        old, edges_before = table.astype(np.float32) + _BLACK, _edges(table)
        old *= np.median((new[::6, ::6] / old[::6, ::6]).reshape(-1, 3), axis=0)
        differs &= _strongest(cv2.absdiff(new, old)) > ARM_CONTRAST * noise + TREMBLE * np.minimum(
            edges_now, edges_before
        )
    # On a striped cloth, every other stripe may have the arm's own colour.
    filled = cv2.morphologyEx(differs.astype(np.uint8), cv2.MORPH_CLOSE, square_kernel(ARM_WIDTH))
    thick = cv2.morphologyEx(filled, cv2.MORPH_OPEN, square_kernel(ARM_WIDTH))
    arms: Array = np.zeros_like(thick)
    if is_upheaval(thick) or not thick.any():
        return arms, arms
    _, labels = cv2.connectedComponents(thick)
    for label in set(labels[edge_of_view(beyond) > 0].tolist()) - {0}:
        blob = (labels == label).astype(np.uint8)
        outline = cv2.morphologyEx(blob, cv2.MORPH_GRADIENT, square_kernel(3)) > 0
        # An arm that has left differs from the old picture too, but its outline is in that picture and not in this.
        if outline.any() and edges_now[outline].mean() > VACATED_SHARE * edges_before[outline].mean():
            arms |= blob
    for _ in range(FINGER_LENGTH):
        arms = grown(arms, 1) & filled
    if not arms.any():
        return arms, arms
    # A sleeve that dims the table as a shadow would still hides its pattern, and has an outline.
    unlike = cv2.morphologyEx(
        (_unlike_shade(new, old) > CHANGE_LEVELS * noise).astype(np.uint8), cv2.MORPH_CLOSE, square_kernel(ARM_WIDTH)
    )
    ratio = new / old
    most, least = _strongest(ratio), -_strongest(-ratio)
    shadow = (most - least < SHADOW_TINT * most) & (least > SHADOW_RANGE[0]) & (most < SHADOW_RANGE[1]) & (unlike == 0)
    return arms, cv2.morphologyEx((arms & ~shadow).astype(np.uint8), cv2.MORPH_OPEN, square_kernel(2))


def shows_through(now: Array, table: Array) -> Array:
    """Where the table's own pattern is still to be seen. Light of any colour leaves it, and an arm hides it."""
    new, old = (cv2.log(_grey(picture).astype(np.float32) + _BLACK) for picture in (now, table))
    new, old = (picture - cv2.blur(picture, (5, 5)) for picture in (new, old))
    both, of_new, of_old = (cv2.blur(product, PATTERN_SPAN) for product in (new * old, new * new, old * old))
    return grown((both > SAME_PATTERN * np.sqrt(abs(of_new * of_old))).astype(np.uint8), 1)


def without_light(arms: Array, now: Array, table: Array) -> Array:
    """Leaves out each shape through which nearly all of the table shows."""
    if not arms.any():
        return arms
    count, labels = cv2.connectedComponents(arms)
    showing = np.bincount(labels.ravel(), shows_through(now, table).ravel(), count) / np.bincount(
        labels.ravel(), None, count
    ).clip(1)
    return np.asarray(arms & (showing < ONLY_LIGHT)[labels])


def is_upheaval(mask: Array) -> bool:
    """An arm close to the camera, with its shadow, may take up as much of the rim, but not on every side."""
    sides = (mask[0], mask[-1], mask[:, 0], mask[:, -1])
    return bool(np.mean(np.concatenate(sides) > 0) > UPHEAVAL_SHARE) and all(side.any() for side in sides)


def edge_of_view(beyond: Array) -> Array:
    edge = grown(beyond, 1)
    edge[[0, -1]] = edge[:, [0, -1]] = 1
    return edge


def _strongest(channels: Array) -> Array:
    blue, green, red = cv2.split(channels)
    return cv2.max(cv2.max(blue, green), red)


def _edges(small: Array) -> Array:
    return _strongest(cv2.morphologyEx(small, cv2.MORPH_GRADIENT, square_kernel(3)))
