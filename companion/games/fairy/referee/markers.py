"""Finds the tile that a newly laid face-down tile touches."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from companion.games.fairy.referee.observed import MIDDLE, ObservedPlant
from companion.games.fairy.rules.plant import Plant
from companion.games.grid import Cell
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.registration import looks_the_same, project
from companion.vision.arrays import Array
from companion.vision.changes import UNTOUCHED, resemblance
from companion.vision.geometry import inverses, overlap, scaled, sides
from companion.vision.reading import Piece

TOUCH = 0.3  # tiles between a marker's corner and its target: a child's aim, and the reader's error
LEGAL_HEAD_START = 0.15  # tiles by which a legal target may be further off than another tile, and still be meant
SAME_PLACE = 0.3  # tiles that a marker can seem to move while it lies still
SAME_THING = 0.6  # the resemblance that a knocked camera leaves
SAME_SHADE = 0.07  # of the brightness: a back is never so like the table as this
UNCOVERED = 0.1  # of a new back: if so much of it lay under a piece that has left, it is the cloth's own pattern
FACE_UP = 0.5  # confidence above which a loose tile really shows a face, and so marks nothing
PLAINLY_FACE_UP = 0.93  # the same, for one that lies as a marker does
ON_ITS_CORNER = 0.4  # the sine of its angle to the plant

Plants = Mapping[int, ObservedPlant]  # those in view, by plot


@dataclass(frozen=True, eq=False)
class _Lying:
    plot: int
    corners: Array  # on that plant's grid, so that neither a knock nor a shifted plant makes it new
    observation: Observation
    outline: Array  # in its picture
    marks: bool  # it named a target, and didn't just happen to lie there

    def is_at(self, back: Piece, plants: Plants) -> bool:
        return (
            self.plot in plants
            and math.dist(plants[self.plot].on_grid(back.centre)[0], self.corners.mean(axis=0)) < SAME_PLACE
        )


@dataclass(frozen=True, eq=False)
class Markers:
    lying: tuple[_Lying, ...]
    before: Observation  # the last with no arm in it
    grids: Mapping[int, Array]  # of the plants then
    covered: list[Array]  # the outlines of their tiles and of the marker

    @staticmethod
    def first(observation: Observation, plants: Plants) -> "Markers":
        lying = tuple(
            _Lying(touched[0], plants[touched[0]].on_grid(back.outline), observation, back.outline, marks=False)
            for back in _backs(observation)
            if (touched := _touched(back, plants, {plot: Plant(plant.tiles) for plot, plant in plants.items()}))
        )
        return Markers(lying, observation, {plot: plant.grid for plot, plant in plants.items()}, _tiles(observation))

    @property
    def in_use(self) -> bool:
        return any(marker.marks for marker in self.lying)

    def still_lying(self, now: Observation, plants: Plants) -> "Markers":
        def lies(marker: _Lying) -> bool:
            if marker.plot not in plants or any(marker.is_at(back, plants) for back in _backs(now)):
                return True
            outline = plants[marker.plot].in_picture(marker.corners)
            return (
                now.covered(outline)
                or resemblance(marker.observation.picture, marker.outline, now.picture, outline) > UNTOUCHED
            )

        return replace(self, lying=tuple(filter(lies, self.lying)))

    def arrived(self, now: Observation, plants: Plants, known: Mapping[int, Plant]) -> list[tuple[Piece, int, Cell]]:
        """Each new back that touches a tile, with that tile's plot and place; the plainest first."""
        return [
            (back, *touched)
            for back in sorted(_backs(now), key=lambda back: back.faint)
            if (touched := _touched(back, plants, known))
            and not any(marker.is_at(back, plants) for marker in self.lying)
            if not _is_face_up(back, plants[touched[0]]) and not self._is_cloth(back, touched[0], plants[touched[0]])
        ]

    def marking(self, back: Piece, plot: int, plant: ObservedPlant) -> "Markers":
        marker = _Lying(plot, plant.on_grid(back.outline), plant.observation, back.outline, marks=True)
        return replace(self, lying=(*(old for old in self.lying if not old.marks), marker))

    def after(self, now: Observation, plants: Plants) -> "Markers":
        """With all that lies there now taken as known."""
        if now.arm_in_view and now.lies_over(self.before):
            return self
        markers = [plants[m.plot].in_picture(m.corners) for m in self.lying if m.marks and m.plot in plants]
        return Markers(self.lying, now, {plot: plant.grid for plot, plant in plants.items()}, markers + _tiles(now))

    def _is_cloth(self, back: Piece, plot: int, plant: ObservedPlant) -> bool:
        """It was there before, or only a tile's coming or going has changed it; or it is faint, and no arm came."""
        now, before = plant.observation, self.before.picture
        reached, tiles = bool(now.reached(back.outline)), _tiles(now)
        if now.photo or (back.faint and not reached):
            return back.faint
        places = [project(self.grids[plot], plant.on_grid(back.outline))] if plot in self.grids else []  # after a knock
        if now.lies_over(self.before):
            moved = _not_among(self.covered, tiles) + _not_among(tiles, self.covered)
            if any(overlap(back.outline, outline) > UNCOVERED for outline in moved) or looks_the_same(
                before, now.picture, scaled(back.outline, MIDDLE), SAME_SHADE
            ):
                return True
            places.append(back.outline)
        return any(
            resemblance(before, was, now.picture, back.outline) > (UNTOUCHED if reached else SAME_THING)
            for was in places
        )


def _is_face_up(piece: Piece, plant: ObservedPlant) -> bool:
    """A plain back is rather like a plain face, but only a marker is set with its corner to the plant."""
    across, down = np.abs(np.diff(plant.on_grid(piece.outline[:2]), axis=0)[0])
    return piece.kind == "tile" and piece.confidence >= FACE_UP and min(across, down) < ON_ITS_CORNER


def _touched(back: Piece, plants: Plants, known: Mapping[int, Plant]) -> tuple[int, Cell] | None:
    gaps = []
    for plot, observed in plants.items():
        plant, corners = known[plot], observed.on_grid(back.outline)
        x, y = corners.mean(axis=0).tolist()
        near = [cell for cell in plant.tiles if SAME_PLACE < max(abs(cell[0] - x), abs(cell[1] - y)) < 2]
        gaps += [
            (gap - LEGAL_HEAD_START * (cell in plant.targets()), plot, cell)
            for cell in near
            if (gap := _gap(corners, cell)) < TOUCH
        ]
    return min(gaps)[1:] if gaps else None


def _backs(observation: Observation) -> list[Piece]:
    return [
        piece
        for piece in observation.reading.pieces
        if piece.kind == "back" or (piece.kind == "tile" and piece.grid is None and piece.confidence < PLAINLY_FACE_UP)
    ]


def _tiles(observation: Observation) -> list[Array]:
    return [tile.outline for tile in observation.reading.of_kind("tile") if tile.grid is not None]


def _not_among(outlines: list[Array], others: list[Array]) -> list[Array]:
    tiles = np.array(outlines).reshape(-1, 4, 2)
    apart = np.array(others).reshape(-1, 4, 2).mean(axis=1) - tiles.mean(axis=1, keepdims=True)
    within = np.abs(apart @ inverses(sides(tiles)).transpose(0, 2, 1)).max(axis=2) <= 0.5
    return list(tiles[~within.any(axis=1)])


def _gap(corners: Array, cell: Cell) -> float:
    """From the nearest corner to the tile's square; negative when the corner lies on the tile."""
    beyond = np.abs(corners - cell) - 0.5
    return float(np.min(np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0)))
