"""Finds each of the game's plants in a reading, and lays it on that plant's own grid."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.games.fairy.rules.plant import Plant, Tile, from_label
from companion.games.grid import Cell
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.registration import Pose, drift, looks_the_same, project, square, unit
from companion.vision.arrays import Array
from companion.vision.geometry import scaled
from companion.vision.reading import Piece
from companion.vision.teaching.labels import UNKNOWN

HAND_ROOM = 0.5  # tiles round a change that must be clear of arms: the tile may still be between the fingers
MIDDLE = 0.6  # of a tile's side: what is compared between pictures, so that a marker's corner doesn't count
COST_OF_A_SHIFT = 0.75  # in tiles that agree, for each tile's width that a plant has moved
FARTHEST_SHIFT = 4.0  # tiles; beyond this, where a plant lay says no more about which one it is
FIRST_SEAT = 90.0  # degrees clockwise from the top of the picture: the first player is guessed to sit just beyond


@dataclass(frozen=True, eq=False)
class ObservedPlant:
    """One plant in one sight."""

    observation: Observation
    grid: Array
    tiles: Mapping[Cell, Tile]
    pieces: Mapping[Cell, Piece]  # the untaught ones too

    @cached_property
    def base(self) -> Cell:
        return base_of(self.tiles)

    @property
    def bearing(self) -> float:
        return self.observation.bearing(project(self.grid, list(self.tiles)).mean(axis=0))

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
        return self.observation.covered(self.outline(cell), HAND_ROOM * unit(self.grid, cell))

    def as_before(self, cell: Cell, before: Observation | None) -> bool:
        middle = scaled(self.outline(cell), MIDDLE)
        return (
            before is not None
            and self.observation.lies_over(before)
            and looks_the_same(before.picture, self.observation.picture, middle)
        )

    def things_on(self, cell: Cell) -> list[Piece]:
        """Dice, markers, and tiles that the reader did not count with this plant."""
        pieces = [piece for piece in self.observation.reading.pieces if not piece.faint]
        apart = np.abs(self.on_grid(np.array([piece.centre for piece in pieces])) - cell).max(axis=1)
        return [piece for piece, tiles in zip(pieces, apart, strict=True) if tiles < 0.5]


def base_of(tiles: Mapping[Cell, Tile]) -> Cell:
    return next((cell for cell, tile in tiles.items() if tile.kind == "base"), (0, 0))


def observe_first(observation: Observation) -> list[ObservedPlant]:
    """The plants as they were read, clockwise round the table."""
    looks = []
    for index, grid in enumerate(observation.reading.grids):
        pieces = {(p.place[0], p.place[1]): p for p in observation.reading.of_kind("tile") if p.grid == index}
        tiles = {cell: from_label(piece.label) for cell, piece in pieces.items() if piece.label != UNKNOWN}
        if any(tile.kind == "base" for tile in tiles.values()):
            looks.append(ObservedPlant(observation, grid, tiles, pieces))
    return sorted(looks, key=lambda observed: (observed.bearing - FIRST_SEAT) % 360)


def observe_next(
    observation: Observation, known: Mapping[int, Plant], earlier: Mapping[int, ObservedPlant]
) -> dict[int, ObservedPlant]:
    """Each plant that is in view, by its plot. Tiles that agree and the place on the table both count."""
    pairs = [
        (_fit(observed, known[plot], earlier.get(plot), same_rank=rank == plot), rank, plot, observed)
        for rank, read in enumerate(observe_first(observation))
        for plot in known
        for observed in _turns(read, base_of(known[plot].tiles))
    ]
    found: dict[int, ObservedPlant] = {}
    taken = set()
    for _, rank, plot, observed in sorted(pairs, key=lambda pair: -pair[0]):
        if plot not in found and rank not in taken:
            found[plot] = observed
            taken.add(rank)
    return found


def _turns(read: ObservedPlant, base: Cell) -> Iterator[ObservedPlant]:
    """A base never moves within its plant, so only the quarter turn is open."""
    for turns in range(4):
        col, row = Pose(turns)(read.base)
        pose = Pose(turns, (base[0] - col, base[1] - row))
        tiles = {pose(cell): tile.turned(turns) for cell, tile in read.tiles.items()}
        yield ObservedPlant(
            read.observation, pose.grid(read.grid), tiles, {pose(cell): p for cell, p in read.pieces.items()}
        )


def _fit(observed: ObservedPlant, known: Plant, earlier: ObservedPlant | None, same_rank: bool) -> float:
    agreeing = sum(known.tiles.get(cell) == tile for cell, tile in observed.tiles.items())
    now = observed.observation
    if earlier is None or (now.carried is None and not now.lies_over(earlier.observation)):
        differing = len(known.tiles) - agreeing
        return agreeing - differing / 2 - COST_OF_A_SHIFT * FARTHEST_SHIFT / 2 + same_rank / 10
    col, row = observed.base
    was = earlier.grid if now.carried is None else now.carried @ earlier.grid
    shift = drift(observed.grid, was, [(col, row), (col + 1, row), (col, row + 1)])
    return agreeing - COST_OF_A_SHIFT * min(shift, FARTHEST_SHIFT)
