"""Lets square pieces vote for grids. Each is placed from its nearest neighbours, so bends and heights don't add up."""

import heapq
import math
from dataclasses import dataclass, field, replace

import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array

Place = tuple[int, int]
_ASKEW = 0.42  # how far one piece's sides may differ from its neighbour's, as a share of a side
_CORNER_COST = 0.12  # sides added to a link across a corner, so that links along a side are trusted first
_LOOSELY = 0.7  # of the slack and the skew, for pieces that do not share a side
_NEIGHBOURHOOD = 3  # places
_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)])
_QUARTER = np.array([[0, -1], [1, 0]])
_CORNERS_FROM = (np.arange(4) + np.arange(4)[:, None]) % 4
_TURNS = np.array([np.linalg.matrix_power(_QUARTER, turn) for turn in range(4)])


@dataclass
class Grid:
    members: dict[Place, int] = field(default_factory=dict)  # an index into the outlines
    turns: dict[int, int] = field(default_factory=dict)  # which corner of each is its top left on this grid
    strain: dict[int, float] = field(default_factory=dict)  # how far each lies from its place beside another, in sides

    def outline(self, index: int, outlines: Array) -> Array:
        return np.asarray(outlines[index, _CORNERS_FROM[self.turns[index]]])

    def as_spaced(self, outlines: Array) -> Array:
        """The members' outlines as their spacing has them. Their own count only where they all lie in a line."""
        places = np.array(list(self.members), float)
        if np.linalg.matrix_rank(places - places[0]) < 2:
            return np.array([self.outline(index, outlines) for index in self.members.values()])
        whole = self.homography(outlines)
        seen = geometry.project(np.linalg.inv(whole), outlines[list(self.members.values())].mean(axis=1))
        mend = np.linalg.lstsq(np.column_stack([places, np.ones(len(places))]), seen, rcond=None)[0]
        return geometry.project(whole, (places[:, None] + geometry.SQUARE) @ mend[:2] + mend[2])

    def expected(self, place: Place, outlines: Array) -> Array | None:
        """The outline of a place by the members round it, if there are enough."""
        near = {at: index for at, index in self.members.items() if 0 < math.dist(at, place) < _NEIGHBOURHOOD}
        if len(near) < 3:
            return None
        return geometry.project(replace(self, members=near).homography(outlines), place + geometry.SQUARE)

    def homography(self, outlines: Array) -> Array:
        squared = np.array([self.outline(index, outlines) for index in self.members.values()])
        return geometry.fit_grid(np.array(list(self.members)), squared)


def grids(outlines: Array, slack: float, corners: bool = True, reach: int = 1) -> list[Grid]:
    """Every piece on some grid, the largest grid first.

    `slack` is how far from its place a piece may lie, in sides. With `corners`, touching by one is enough.
    """
    if not len(outlines):
        return []
    links, placed, found = _links(outlines, slack, corners, reach), set[int](), []
    for start in range(len(outlines)):
        grid = Grid()
        queue = [(0.0, start, (0, 0), 0, 0.0)]
        while queue:
            _, index, place, turn, strain = heapq.heappop(queue)
            if index in placed or place in grid.members:
                continue
            placed.add(index)
            grid.members[place], grid.turns[index], grid.strain[index] = index, turn, strain
            for cost, other, (east, south), twist, miss in links[index]:
                if other not in placed:
                    for _ in range(turn):
                        east, south = south, -east
                    heapq.heappush(queue, (cost, other, (place[0] + east, place[1] + south), (turn + twist) % 4, miss))
        if grid.members:
            found.append(_upright(grid, outlines))
    return sorted(found, key=lambda grid: -len(grid.members))


def places_beside(outlines: Array, corners: bool = False) -> Array:
    """The outlines of the empty places next to these pieces, each as its nearest neighbours would have it."""
    steps = _STEPS[: 8 if corners else 4] @ geometry.sides(outlines).transpose(0, 2, 1)
    places = (outlines[:, None] + steps[:, :, None]).reshape(-1, 4, 2)
    middles, back = places.mean(axis=1), np.linalg.inv(geometry.sides(places)).transpose(0, 2, 1)
    empty = np.maximum(*np.abs((outlines.mean(axis=1) - middles[:, None]) @ back).T).min(axis=0) > 0.6
    places, middles, back = places[empty], middles[empty], back[empty]
    same = np.abs((middles - middles[:, None]) @ back).max(axis=2) < 0.5
    places += (same @ middles / same.sum(axis=1, keepdims=True) - middles)[:, None]
    return np.asarray(places[~np.tril(same, -1).any(axis=1)])


def is_among(outline: Array, places: Array, parts: int) -> bool:
    """Whether it lies squarely at one of these places, to one of so many `parts` of a side."""
    misses = np.abs(geometry.turned_like(places, outline) - outline).max(axis=(1, 2)) if len(places) else np.inf
    return bool(np.min(misses) < geometry.size_of(outline) / parts)


def _links(
    outlines: Array, slack: float, corners: bool, reach: int
) -> list[list[tuple[float, int, Place, int, float]]]:
    """For each piece, its neighbours: the cost, which, the step along its own sides, the quarter turns, the miss."""
    centres, sides = outlines.mean(axis=1), geometry.sides(outlines)
    back = np.linalg.inv(sides)
    rough = (centres - centres[:, None]) @ back.transpose(0, 2, 1)
    across, down = np.abs(rough[..., 0]), np.abs(rough[..., 1])
    near = (np.maximum(across, down) < reach + 0.7) & (corners | (np.minimum(across, down) < 0.7))
    first, second = np.nonzero(near & (across + down > 0))
    ways = sides[second, None] @ _TURNS
    askew = np.abs(back[first, None] @ ways - np.eye(2)).max(axis=(2, 3))
    twist, each = askew.argmin(axis=1), np.arange(len(first))
    shared = (sides[first] + ways[each, twist]) / 2
    step = (np.linalg.inv(shared) @ (centres[second] - centres[first])[..., None])[..., 0]
    whole = np.rint(step).astype(int)
    miss, length = np.abs(step - whole).max(axis=1), np.abs(whole).sum(axis=1)
    give = np.where(length == 1, 1, _LOOSELY)
    good = (
        (askew[each, twist] < _ASKEW * give)
        & (miss < slack * give)
        & (length > 0)
        & (np.abs(whole).max(axis=1) <= reach)
    )
    cost = miss + _CORNER_COST * (length - 1)
    links: list[list[tuple[float, int, Place, int, float]]] = [[] for _ in outlines]
    kept = good & (corners | (length == 1))
    for one, price, other, (east, south), turn, off in zip(
        *(column[kept].tolist() for column in (first, cost, second, whole, twist, miss * (length == 1))), strict=True
    ):
        links[one].append((price, other, (east, south), turn, off))
    return links


def _upright(grid: Grid, outlines: Array) -> Grid:
    """Turned so that it lies as nearly as it can the way that the picture does, from (0, 0)."""
    sides = geometry.sides(np.array([grid.outline(index, outlines) for index in grid.turns])).sum(axis=0)
    turn = int(np.trace(sides @ _TURNS, axis1=1, axis2=2).argmax())
    places = np.array(list(grid.members)) @ _TURNS[turn]
    places -= places.min(axis=0)
    members = {(col, row): index for (col, row), index in zip(places.tolist(), grid.members.values(), strict=True)}
    return Grid(members, {index: (own + turn) % 4 for index, own in grid.turns.items()}, grid.strain)
