"""The maps that the finder network draws, and how a piece's shape is written in them.

A piece is a parallelogram whose sides are the columns of `stretch @ turn`. The logarithm of the symmetric
stretch, and four times the angle of the turn, change smoothly however the piece lies, so a network can learn them.
"""

import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array

KINDS = ("cell", "tile", "card", "pattern", "stick", "stroke", "digit", "die")
# Cards and tiles are easily taken for each other, so a reader that knows the faces asks for them all.
GROUPS: dict[str, tuple[str, ...]] = {kind: (kind,) for kind in KINDS}
GROUPS |= dict.fromkeys(("card", "tile"), ("card", "tile", "pattern"))
GROUPS |= {"square": ("cell", "tile"), "oblong": ("card", "pattern")}
LINES = ("stick", "stroke")  # these have two ends rather than four corners
COLOURS = ("red", "blue", "yellow", "white")
STRIDE = 4  # picture pixels to a map pixel
BLOCK = 32  # a picture's sides must be multiples of this

CENTRES = slice(0, 8)  # for each kind, how near a piece's middle is
COVER = slice(8, 16)  # for each kind, whether a piece is here
THING = 16  # something lies here that is no piece
COLOUR = slice(17, 21)
# Each block of figures is the offset to a piece's middle, in map pixels, and then its shape. What is printed on a
# card has a block of its own, since it lies in the same place as the card.
FIGURES = (slice(21, 28), slice(28, 35))
OFFSET, SHAPE = slice(0, 2), slice(2, 7)  # within a block
HIDDEN = 35  # a piece goes on here, under something or beyond the picture's edge
JOINT, CROSSING = 36, 37  # how near a point is at which sticks meet end to end, or lie across each other
CHANNELS = 38

_USUAL_SIZE = 32.0  # pixels
_LINE_ASPECT = 4.0  # a line is written as a rectangle this much longer than wide


def block_of(kind: str) -> int:
    return int(kind in ("stroke", "digit"))


def sides_of(outline: Array) -> Array:
    """The across and down sides, as columns."""
    if len(outline) == 2:
        x, y = outline[1] - outline[0]
        return np.array([[x, -y / _LINE_ASPECT], [y, x / _LINE_ASPECT]])
    return geometry.sides(outline)


def encode_shape(sides: Array) -> Array:
    """For one piece's sides, or for many."""
    left, lengths, right = np.linalg.svd(sides)
    stretch, turn = left * np.log(lengths / _USUAL_SIZE)[..., None, :] @ np.swapaxes(left, -1, -2), left @ right
    angle = 4 * np.arctan2(turn[..., 1, 0], turn[..., 0, 0])
    xx, xy, yy = stretch[..., 0, 0], stretch[..., 0, 1], stretch[..., 1, 1]
    return np.stack([(xx + yy) / 2, (xx - yy) / 2, xy, np.cos(angle), np.sin(angle)], axis=-1)


def decode_outlines(shapes: Array, line: bool) -> Array:
    """Corners, or ends, about each piece's middle."""
    size, wide, slant, cos, sin = shapes.T
    size, amount = _USUAL_SIZE * np.exp(size), np.hypot(wide, slant) + 1e-9
    if line:
        angle = np.arctan2(slant, wide) / 2
        half = np.stack([np.cos(angle), np.sin(angle)], 1) * (size * _LINE_ASPECT**0.5 / 2)[:, None]
        return np.stack([-half, half], 1)
    even, odd, angle = np.cosh(amount), np.sinh(amount) / amount, np.arctan2(sin, cos) / 4
    stretch = size * np.array([[even + odd * wide, odd * slant], [odd * slant, even - odd * wide]])
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    return np.asarray(np.einsum("ijn,jkn,ck->nci", stretch, turn, geometry.SQUARE))
