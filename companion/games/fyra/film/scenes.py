"""Generated Fyra tables."""

from collections.abc import Sequence

import numpy as np

from companion.games.fyra.film.style import Style
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.paint import Sprite

CELL = 22.0  # millimetres
Laid = tuple[int, int, Sequence[str]]  # a tile's top left cell, and its corners clockwise from there
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
_HIGHEST = 5  # tiles; a pile settles, however many lie on it


def lay_pile(
    canvas: Canvas, tiles: Sequence[Laid], style: Style, pose: Pose, seed: int = 0, crooked: float = 1
) -> None:
    """Tiles in the order played, the middle of cell (0, 0) at `pose`. With one `seed`, earlier tiles never move."""
    showing: dict[tuple[int, int], tuple[float, Pose, str]] = {}
    for index, (col, row, corners) in enumerate(tiles):
        rng = np.random.default_rng([seed, index])
        slip = rng.uniform(-1, 1, 3) * crooked
        where = pose.moved((col + 0.5 + slip[0] * 0.05) * CELL, (row + 0.5 + slip[1] * 0.05) * CELL, slip[2] * 2.2)
        places = [(col + east, row + south) for east, south in _CORNERS]
        under = np.array([showing[place][0] if place in showing else 0.0 for place in places])
        lift = np.minimum(under.max() + (under - under.max()) * rng.uniform(0, 0.7), _HIGHEST * style.thickness)
        outline, drop = where.rectangle(CELL * 1.98, CELL * 1.98), float((lift - under).mean())
        canvas.lay(style.tile(corners), outline, style.thickness, lift, style.side, max(drop, 0))
        for place, (east, south), height, colour in zip(places, _CORNERS, lift, corners, strict=True):
            middle = where.moved((east - 0.5) * CELL, (south - 0.5) * CELL)
            showing[place] = ((height + lift.mean()) / 2 + style.thickness, middle, colour)
    for height, middle, colour in showing.values():
        canvas.mark("cell", middle.rectangle(CELL, CELL), height, colour)


def showing(tiles: Sequence[Laid]) -> dict[tuple[int, int], str]:
    return {
        (col + east, row + south): colour
        for col, row, corners in tiles
        for (east, south), colour in zip(_CORNERS, corners, strict=True)
    }


def jagged(sprite: Sprite, teeth: int) -> Sprite:
    """A team tile, cut from a whole one."""
    side = len(sprite)
    bite = np.abs(np.arange(side) * teeth / side % 1 - 0.5) * side * 0.14
    keep = np.minimum(np.arange(side), np.arange(side)[::-1])[:, None] >= bite
    return np.dstack([sprite[..., :3], sprite[..., 3] * (keep & keep.T)])
