"""Finds the piece that a newly laid face-down tile touches."""

import math
from collections.abc import Hashable
from dataclasses import dataclass
from functools import partial

import numpy as np

from companion.games.refereeing.layouts import MARKER, Look, Place
from companion.tracking.observation import Observation
from companion.tracking.places.aligned import DOUBTFUL_THING, PLAIN_THING, Aligned, Found, new_place
from companion.tracking.places.grids import on_grid
from companion.tracking.places.registration import project
from companion.vision.arrays import Array, Picture
from companion.vision.changes import UNTOUCHED, likeness
from companion.vision.geometry import lone_face, overlap
from companion.vision.reading import Piece

TOUCH = 0.3  # tiles between a marker's corner and its target: a child's aim, and the reader's error
GAP_COST = 8.0  # nats for a whole tile of that
SAME_PLACE = 0.4  # tiles that a marker can seem to move while it lies still
SAME_THING = 0.6  # the likeness that a knocked camera leaves
SAME_SHADE = 0.07  # of the brightness: a back is never so like the table as this
UNCOVERED = 0.1  # of a new back: if so much of it lay under a piece that has left, it is the cloth's own pattern
FACE_UP, PLAINLY_FACE_UP = 0.5, 0.93  # confidence that a loose tile shows a face: as tiles lie, and as a marker does
ON_ITS_CORNER = 0.4  # the sine of its angle to the grid


@dataclass(frozen=True, eq=False)
class _Marker:
    grid: int
    corners: Array  # on that grid, so that neither a knock nor a shifted grid makes it new
    observation: Observation
    found: Found


class Touching(Aligned):
    def __init__(self, tiles: Aligned, earlier: Aligned | None, known: Look) -> None:
        super().__init__(now := tiles.observation)
        assert earlier is None or isinstance(earlier, Touching)
        self._tiles, self._places = tiles, [*{*known, *tiles.found}]
        backs = [p for p in now.reading.pieces if p.kind == "back" or (p.kind == "tile" and _may_be_a_back(p))]
        self.markers: dict[Place, _Marker] = {
            place: marker for place, marker in (earlier.markers.items() if earlier else ()) if self._lies(marker, backs)
        }
        for back in sorted(backs, key=lambda back: back.faint):
            marker = self._marker(back)
            if marker is None or any(self._is_at(old, back) for old in self.markers.values()):
                continue
            if earlier and earlier.is_cloth(back, marker, self):
                continue
            if now.covered(back.outline, math.dist(*back.outline[:2]) / 2) or (back.faint and now.arm_may_leave):
                self.waiting = True
            elif not back.faint or not any(old.observation is now for old in self.markers.values()):
                self.markers[new_place(MARKER)] = marker
        self.things = {place: marker.found for place, marker in self.markers.items()}
        outlines = (found.outline for found in (*tiles.found.values(), *self.things.values()))
        self.taken = [outline for outline in outlines if outline is not None]
        self.clear: tuple[Aligned, list[Array]] = (tiles, self.taken)  # when no arm was last in view
        if earlier and now.arm_in_view and now.lies_over(earlier.clear[0].observation):
            self.clear = earlier.clear

    def is_cloth(self, back: Piece, marker: _Marker, later: "Touching") -> bool:
        """It was there before, or only a piece's coming or going has changed it; or it is faint, and no arm came."""
        (tiles, taken), now = self.clear, later.observation
        reached = bool(now.reached(back.outline))
        alike = partial(likeness, tiles.observation.picture, now=now.picture, outline=back.outline)
        was = [project(tiles.grids[marker.grid], marker.corners)] if marker.grid in tiles.grids else []
        if not now.lies_over(tiles.observation):  # only its grid shows where to look in the other picture
            return back.faint and (not was or _is_square_on(marker.corners) or alike(was[0]) > SAME_THING)
        if back.faint and not reached:
            return True
        lying = [found.outline for found in later._tiles.found.values() if found.outline is not None]
        for these, those in ((taken, lying), (lying, taken)):
            under = [outline for outline in these if overlap(back.outline, outline) > UNCOVERED]
            if any(all(overlap(outline, other) < 0.5 for other in those) for outline in under):
                return True
        if _has_the_same_shade(tiles.observation.picture, now.picture, back.outline):
            return True
        return max(map(alike, [back.outline, *was])) > (UNTOUCHED if reached else SAME_THING)

    def _marker(self, back: Piece) -> _Marker | None:
        gaps: dict[Hashable, float] = {}
        on_grids = {number: on_grid(grid, back.outline) for number, grid in self._tiles.grids.items()}
        for place in self._places:
            corners = on_grids.get(place[1])
            if corners is not None and TOUCH < np.abs(corners.mean(axis=0) - place[2:]).max() < 2:
                gaps |= {place: gap} if (gap := _gap(corners, place[2:])) < TOUCH else {}
        if not gaps:
            return None
        nearest = min(gaps, key=gaps.__getitem__)
        assert isinstance(nearest, tuple)
        corners = on_grids[nearest[1]]
        # A plain back is rather like a plain face, but only a marker is set with its corner to the grid.
        if back.kind == "tile" and back.confidence >= FACE_UP and _is_square_on(corners):
            return None
        rivals = {place: GAP_COST * (gap - gaps[nearest]) for place, gap in gaps.items()}
        found = Found(nearest, back.outline, rivals=rivals, weight=DOUBTFUL_THING if back.faint else PLAIN_THING + 1)
        return _Marker(nearest[1], corners, self.observation, found)

    def _is_at(self, marker: _Marker, back: Piece) -> bool:
        grid = self._tiles.grids.get(marker.grid)
        return grid is not None and math.dist(on_grid(grid, back.centre)[0], marker.corners.mean(axis=0)) < SAME_PLACE

    def _lies(self, marker: _Marker, backs: list[Piece]) -> bool:
        now, was = self.observation, marker.found.outline
        if marker.grid not in self._tiles.grids or was is None or any(self._is_at(marker, back) for back in backs):
            return True
        outline = project(self._tiles.grids[marker.grid], marker.corners)
        least = UNTOUCHED if now.lies_over(marker.observation) else SAME_THING
        return now.covered(outline) or likeness(marker.observation.picture, was, now.picture, outline) > least


def _has_the_same_shade(before: Picture, now: Picture, outline: Array) -> bool:
    """In its middle, which a piece that has come beside it leaves alone, and in the light round about."""
    old, new = (lone_face(picture, outline, (15, 15), 3) + np.float32(10) for picture in (before, now))
    ratio = new / old / np.median(new / old, axis=(0, 1))
    return bool(np.abs(ratio[6:9, 6:9].mean(axis=(0, 1)) - 1).max() < SAME_SHADE)


def _is_square_on(corners: Array) -> bool:
    return bool(np.abs(corners[1] - corners[0]).min() < ON_ITS_CORNER)


def _may_be_a_back(tile: Piece) -> bool:
    return tile.grid is None and tile.confidence < PLAINLY_FACE_UP


def _gap(corners: Array, cell: tuple[int, ...]) -> float:
    """From the nearest corner to the tile's square; negative when the corner lies on the tile."""
    beyond = np.abs(corners - cell) - 0.5
    return float(np.min(np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0)))
