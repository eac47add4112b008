"""Follows a stalk over the edge of its tile. If it goes on, a tile lies there, whether or not it was read."""

import numpy as np

from companion.games.grid import SIDES
from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid

_PIXELS = 32  # across a tile
_DEPTH = slice(3, 6)  # pixels from the edge: past the seam and any border, and short of a picture
_BREADTH, _PLAY = 16, 3  # pixels along the edge
_GOES_ON = 0.75  # the difference across the edge, against the stalk's own contrast
_SHOWS = 0.5  # of that contrast, beyond the edge


def beyond(outline: Array, side: str) -> Array:
    """The strip just outside this side of a tile, which must be in view to know that the plant ends there."""
    strip = (
        np.array([(-0.2, -0.5), (0.2, -0.5), (0.2, -0.6), (-0.2, -0.6)]) @ geometry.rotation(90 * SIDES.index(side)).T
    )
    return geometry.project(geometry.onto(outline), strip)


def goes_on(pyramid: Pyramid, outline: Array, side: str) -> bool:
    face = np.rot90(pyramid.face(outline, (_PIXELS * 3 // 2,) * 2, 1.5), SIDES.index(side))
    edge, start = _PIXELS // 4, (len(face) - _BREADTH) // 2
    inside, outside = (np.log(part[_DEPTH].mean(axis=0) + 25) for part in (face[edge:], face[edge::-1]))
    stalk = inside[start : start + _BREADTH]
    shifted = [outside[start + shift : start + shift + _BREADTH] for shift in range(-_PLAY, _PLAY + 1)]
    nearest, profile = min(shifted, key=lambda other: np.abs(other - stalk).mean()), stalk - stalk.mean(axis=0)
    shows = (nearest * profile).sum() > _SHOWS * (profile**2).sum()  # or it is a table in the colour of the tiles
    return bool(shows and np.abs(nearest - stalk).mean() < _GOES_ON * stalk.std(axis=0).mean())
