"""Generated Fyra tables."""

from collections.abc import Collection, Sequence

import numpy as np
from numpy.random import Generator

from companion.games.fyra.guesses import Look, any_look, house_look, jagged
from companion.games.fyra.pile import COLOURS
from companion.staging import paint
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas

CELL = 22.0  # millimetres
Laid = tuple[int, int, Sequence[str]]  # a tile's top left cell, and its corners clockwise from there
_CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))
_HIGHEST = 5  # tiles; a pile settles, however many lie on it


def lay_pile(canvas: Canvas, tiles: Sequence[Laid], look: Look, pose: Pose, seed: int = 0, crooked: float = 1) -> None:
    """Tiles in the order played, the middle of cell (0, 0) at `pose`. With one `seed`, earlier tiles never move."""
    showing: dict[tuple[int, int], tuple[float, Pose, str]] = {}
    for index, (col, row, corners) in enumerate(tiles):
        rng = np.random.default_rng([seed, index])
        slip = rng.uniform(-1, 1, 3) * crooked
        where = pose.moved((col + 0.5 + slip[0] * 0.05) * CELL, (row + 0.5 + slip[1] * 0.05) * CELL, slip[2] * 2.2)
        places = [(col + east, row + south) for east, south in _CORNERS]
        under = np.array([showing[place][0] if place in showing else 0.0 for place in places])
        lift = np.minimum(under.max() + (under - under.max()) * rng.uniform(0, 0.7), _HIGHEST * look.thickness)
        outline, drop = where.rectangle(CELL * 1.98, CELL * 1.98), float((lift - under).mean())
        canvas.lay(look.tile(corners), outline, look.thickness, lift, look.side, max(drop, 0))
        for place, (east, south), height, colour in zip(places, _CORNERS, lift, corners, strict=True):
            middle = where.moved((east - 0.5) * CELL, (south - 0.5) * CELL)
            showing[place] = ((height + lift.mean()) / 2 + look.thickness, middle, colour)
    for height, middle, colour in showing.values():
        canvas.mark("cell", middle.rectangle(CELL, CELL), height, colour)


def lay_loose_tiles(canvas: Canvas, rng: Generator, look: Look, count: int) -> None:
    """Team tiles, tiles of a hand and tiles face down, in the free places."""
    team = Look(lambda corners: jagged(look.tile(corners), 6), look.thickness, look.side)
    for _ in range(count):
        if (pose := canvas.free_pose(rng, CELL * 2.2)) is None:
            return
        kind, pose = rng.random(), pose.moved(-CELL / 2, -CELL / 2)
        if kind < 0.4:
            lay_pile(canvas, [(0, 0, [str(rng.choice(COLOURS))] * 4)], team, pose)
        elif kind < 0.7:
            lay_pile(canvas, [(0, 0, rng.choice(COLOURS, 4).tolist())], look, pose)
        else:
            back = paint.cut_out(paint.blank(32, 32, paint.shade((255, 255, 255), rng.uniform(0.05, 0.25))), 0.04)
            canvas.lay(back, pose.moved(CELL / 2, CELL / 2).rectangle(CELL * 2, CELL * 2), look.thickness)


def any_pile(rng: Generator, count: int, holes: Collection[tuple[int, int]] = ()) -> list[Laid]:
    """Tiles that match wherever they overlap, each touching the pile. None but the first two covers any of `holes`."""
    colours: dict[tuple[int, int], str] = {}
    tiles: list[Laid] = []
    spots, compact = [(-2, 0), (0, 0)], rng.random()
    while len(tiles) < count:
        if len(tiles) < 2:
            col, row = spots[len(tiles)]
        else:
            start = tiles[rng.integers(len(tiles)) if rng.random() < compact else -1]
            east, south = rng.integers(-2, 3, 2).tolist()
            if abs(east) == abs(south) == 2:
                continue
            col, row = start[0] + east, start[1] + south
        places = [(col + east, row + south) for east, south in _CORNERS]
        if len(tiles) >= 2 and any(place in holes for place in places):
            continue
        if len(tiles) < 2 or sum(place in colours for place in places) < 3 or rng.random() < 0.25:
            tiles.append((col, row, [colours.setdefault(place, COLOURS[rng.integers(4)]) for place in places]))
    return tiles


def showing(tiles: Sequence[Laid]) -> dict[tuple[int, int], str]:
    return {
        (col + east, row + south): colour
        for col, row, corners in tiles
        for (east, south), colour in zip(_CORNERS, corners, strict=True)
    }


def practice(canvas: Canvas, rng: Generator) -> None:
    """A table to train on."""
    look = house_look() if rng.random() < 0.08 else any_look(rng)
    x, y = rng.normal(0, canvas.camera.span * 0.12, 2)
    pose = Pose(x, y, rng.uniform(0, 360))
    most = int(np.clip((canvas.camera.span / CELL) ** 2 / 3, 6, 44))
    holes = {(col, row) for col, row in rng.integers(-6, 7, (rng.integers(0, 22), 2)).tolist()}
    holes -= {(col, row) for col in range(-2, 2) for row in range(2)}
    tiles = any_pile(rng, int(rng.integers(max(2, most // 3), most)), holes)
    lay_pile(canvas, tiles, look, pose, int(rng.integers(9999)), rng.uniform(0, 1.6))
    lay_loose_tiles(canvas, rng, look, int(rng.integers(0, 4)))
