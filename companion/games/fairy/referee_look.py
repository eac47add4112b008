"""Finds each of the game's plants in a reading, and lays it on that plant's own grid."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.games.fairy.plant import Plant, Tile, from_label
from companion.games.grid import Cell
from companion.games.refereeing import Sight
from companion.games.registration import Pose, drift, looks_the_same, project, square, unit
from companion.vision.geometry import scaled
from companion.vision.reading import UNKNOWN, Array, Picture, Piece

HAND_ROOM = 0.5  # tiles round a change that must be clear of arms: the tile may still be between the fingers
MIDDLE = 0.6  # of a tile's side: what is compared between pictures, so that a marker's corner doesn't count
COST_OF_A_SHIFT = 0.75  # in tiles that agree, for each tile's width that a plant has moved
FARTHEST_SHIFT = 4.0  # tiles; beyond this, where a plant lay says no more about which one it is
FIRST_SEAT = 90.0  # degrees clockwise from the top of the picture: the first player is guessed to sit just beyond


@dataclass(frozen=True, eq=False)
class Look:
    """One plant in one sight."""

    sight: Sight
    grid: Array
    tiles: Mapping[Cell, Tile]
    pieces: Mapping[Cell, Piece]  # the untaught ones too

    @cached_property
    def base(self) -> Cell:
        return base_of(self.tiles)

    @property
    def bearing(self) -> float:
        height, width = self.sight.reading.picture.shape[:2]
        x, y = project(self.grid, list(self.tiles)).mean(axis=0)
        return math.degrees(math.atan2(x - width / 2, height / 2 - y)) % 360

    def outline(self, cell: Cell) -> Array:
        return square(self.grid, cell)

    def on_grid(self, points: Array) -> Array:
        return project(self._from_picture, points)

    @cached_property
    def _from_picture(self) -> Array:
        return np.linalg.inv(self.grid)

    def in_picture(self, points: Array) -> Array:
        return project(self.grid, points)

    def near_arm(self, cell: Cell) -> bool:
        return self.sight.covered(self.outline(cell), HAND_ROOM * unit(self.grid, cell))

    def as_before(self, cell: Cell, before: Picture | None) -> bool:
        middle = scaled(self.outline(cell), MIDDLE)
        return before is not None and looks_the_same(before, self.sight.reading.picture, middle)

    def things_on(self, cell: Cell) -> list[Piece]:
        """Dice, markers, and tiles that the reader did not count with this plant."""
        pieces = [piece for piece in self.sight.reading.pieces if not piece.faint]
        apart = np.abs(self.on_grid(np.array([piece.centre for piece in pieces])) - cell).max(axis=1)
        return [piece for piece, tiles in zip(pieces, apart, strict=True) if tiles < 0.5]


def base_of(tiles: Mapping[Cell, Tile]) -> Cell:
    return next((cell for cell, tile in tiles.items() if tile.kind == "base"), (0, 0))


def first_looks(sight: Sight) -> list[Look]:
    """The plants as they were read, clockwise round the table."""
    looks = []
    for index, grid in enumerate(sight.reading.grids):
        pieces = {(p.place[0], p.place[1]): p for p in sight.reading.of_kind("tile") if p.grid == index}
        tiles = {cell: from_label(piece.label) for cell, piece in pieces.items() if piece.label != UNKNOWN}
        if any(tile.kind == "base" for tile in tiles.values()):
            looks.append(Look(sight, grid, tiles, pieces))
    return sorted(looks, key=lambda look: (look.bearing - FIRST_SEAT) % 360)


def next_looks(sight: Sight, known: Mapping[int, Plant], earlier: Mapping[int, Look]) -> dict[int, Look]:
    """Each plant that is in view, by its plot. Tiles that agree and the place on the table both count."""
    pairs = [
        (_fit(look, known[plot], earlier.get(plot), same_rank=rank == plot), rank, plot, look)
        for rank, read in enumerate(first_looks(sight))
        for plot in known
        for look in _turns(read, base_of(known[plot].tiles))
    ]
    found: dict[int, Look] = {}
    taken = set()
    for _, rank, plot, look in sorted(pairs, key=lambda pair: -pair[0]):
        if plot not in found and rank not in taken:
            found[plot] = look
            taken.add(rank)
    return found


def _turns(read: Look, base: Cell) -> Iterator[Look]:
    """A base never moves within its plant, so only the quarter turn is open."""
    for turns in range(4):
        col, row = Pose(turns)(read.base)
        pose = Pose(turns, (base[0] - col, base[1] - row))
        tiles = {pose(cell): tile.turned(turns) for cell, tile in read.tiles.items()}
        yield Look(read.sight, pose.grid(read.grid), tiles, {pose(cell): p for cell, p in read.pieces.items()})


def _fit(look: Look, known: Plant, earlier: Look | None, same_rank: bool) -> float:
    agreeing = sum(known.tiles.get(cell) == tile for cell, tile in look.tiles.items())
    if earlier is None or look.sight.photo:
        differing = len(known.tiles) - agreeing
        return agreeing - differing / 2 - COST_OF_A_SHIFT * FARTHEST_SHIFT / 2 + same_rank / 10
    col, row = look.base
    shift = drift(look.grid, earlier.grid, [(col, row), (col + 1, row), (col, row + 1)])
    return agreeing - COST_OF_A_SHIFT * min(shift, FARTHEST_SHIFT)
