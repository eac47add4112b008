"""Random tables of Fyra."""

from collections.abc import Collection

import numpy as np
from numpy.random import Generator

from calibration.styles.fyra import any_style
from companion.games.fyra.film.scenes import _CORNERS, CELL, Laid, jagged, lay_pile
from companion.games.fyra.film.style import Style, house_style
from companion.games.fyra.rules.pile import COLOURS
from companion.staging import paint
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas


def lay_loose_tiles(canvas: Canvas, rng: Generator, style: Style, count: int) -> None:
    """Team tiles, tiles of a hand and tiles face down, in the free places."""
    team = Style(lambda corners: jagged(style.tile(corners), 6), style.thickness, style.side)
    for _ in range(count):
        if (pose := canvas.free_pose(rng, CELL * 2.2)) is None:
            return
        kind, pose = rng.random(), pose.moved(-CELL / 2, -CELL / 2)
        if kind < 0.4:
            lay_pile(canvas, [(0, 0, [str(rng.choice(COLOURS))] * 4)], team, pose)
        elif kind < 0.7:
            lay_pile(canvas, [(0, 0, rng.choice(COLOURS, 4).tolist())], style, pose)
        else:
            back = paint.cut_out(paint.blank(32, 32, paint.shade((255, 255, 255), rng.uniform(0.05, 0.25))), 0.04)
            canvas.lay(back, pose.moved(CELL / 2, CELL / 2).rectangle(CELL * 2, CELL * 2), style.thickness)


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


def any_holes(rng: Generator) -> set[tuple[int, int]]:
    holes = {(col, row) for col, row in rng.integers(-6, 7, (rng.integers(0, 22), 2)).tolist()}
    return holes - {(col, row) for col in range(-2, 2) for row in range(2)}


def practice(canvas: Canvas, rng: Generator) -> None:
    """A table to train on."""
    style = house_style() if rng.random() < 0.08 else any_style(rng)
    x, y = rng.normal(0, canvas.camera.span * 0.12, 2)
    pose = Pose(x, y, rng.uniform(0, 360))
    most = int(np.clip((canvas.camera.span / CELL) ** 2 / 3, 6, 44))
    tiles = any_pile(rng, int(rng.integers(max(2, most // 3), most)), any_holes(rng))
    lay_pile(canvas, tiles, style, pose, int(rng.integers(9999)), rng.uniform(0, rng.choice([1.6, 1.6, 3.5])))
    lay_loose_tiles(canvas, rng, style, int(rng.integers(0, 4)))
