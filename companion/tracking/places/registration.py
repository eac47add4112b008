"""Laying one reading over another. A reader's origin and quarter turn are arbitrary; a game's must stay put."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

import cv2
import numpy as np

from companion.games.grid import turn_cell
from companion.vision.arrays import Array, Picture
from companion.vision.changes import MIDDLE, MIDDLE_NOISE, UNTOUCHED, resemblance
from companion.vision.geometry import scaled
from companion.vision.reading import Reading

Point = tuple[int, int]
Label = TypeVar("Label", bound=Hashable)


@dataclass(frozen=True)
class Pose:
    """Quarter turns clockwise about the origin, then a shift: from a reading's grid to the state's."""

    turns: int = 0
    shift: Point = (0, 0)

    def __call__(self, point: Iterable[int]) -> Point:
        x, y = point
        x, y = turn_cell((x, y), self.turns)
        return x + self.shift[0], y + self.shift[1]

    def grid(self, read_grid: Array) -> Array:
        """The homography from the state's grid to the picture, given the reading's."""
        back = Pose(-self.turns % 4)
        (a, c), (b, d), (x, y) = back((1, 0)), back((0, 1)), back(self.shift)
        return np.asarray(read_grid @ np.array([(a, b, -x), (c, d, -y), (0, 0, 1)], float))


def poses(
    read: Mapping[Point, Label],
    known: Mapping[Point, Label],
    turned: Callable[[Label, int], Label] = lambda label, turns: label,
    slack: int = 0,
) -> list[tuple[Pose, int]]:
    """The poses under which most labels agree, with how many do, best first; also those up to `slack` worse.

    `turned` gives a label after so many quarter turns, for pieces that have a direction.
    """
    places: dict[Label, list[Point]] = defaultdict(list)
    for place, label in known.items():
        places[label].append(place)
    votes: Counter[tuple[int, int, int]] = Counter()
    for turns in range(4):
        turn = Pose(turns)
        for place, label in read.items():
            x, y = turn(place)
            votes.update((turns, col - x, row - y) for col, row in places.get(turned(label, turns), ()))
    least = max(votes.values(), default=0) - slack
    best = sorted((vote for vote in votes.items() if vote[1] >= least), key=lambda vote: -vote[1])
    return [(Pose(turns, (dx, dy)), count) for (turns, dx, dy), count in best]


def project(homography: Array, points: object) -> Array:
    flat = np.asarray(points, np.float64).reshape(-1, 1, 2)
    return cv2.perspectiveTransform(flat, np.asarray(homography, np.float64)).reshape(-1, 2)


def square(grid: Array, place: Point, side: int = 1) -> Array:
    """The outline in the picture of `side` by `side` cells, of which `place` is the top left."""
    corners = np.array([(0, 0), (side, 0), (side, side), (0, side)]) - 0.5
    return project(grid, corners + place)


def unit(grid: Array, place: Iterable[float]) -> float:
    """Pixels to one step of the grid, at this place."""
    x, y = place
    here, right, down = project(grid, [(x, y), (x + 1, y), (x, y + 1)]).tolist()
    return (math.dist(right, here) + math.dist(down, here)) / 2


def drift(grid: Array, earlier: Array, places: Iterable[Point]) -> float:
    """How far these places of the state's grid have moved between two pictures: the mean, in steps of the grid."""
    points = np.array(list(places), float)
    moved = fmean(map(math.dist, project(grid, points).tolist(), project(earlier, points).tolist()))
    return moved / unit(earlier, points.sum(axis=0) / len(points))


def flattening(reading: Reading) -> Array:
    """The homography from the picture to the table seen from straight above, at some scale."""
    return np.eye(3) if reading.plane is None else reading.plane.to_table


def similarity(points: Array, onto: Array) -> Array:
    """The turn, scale and shift that bring these points nearest to the others, as a homography."""
    old, new = (np.reshape(each, (-1, 2)) @ (1, 1j) for each in (points, onto))
    spread = old - old.mean()
    turn = np.vdot(spread, new) / np.vdot(spread, spread)
    shift = new.mean() - turn * old.mean()
    return np.array([(turn.real, -turn.imag, shift.real), (turn.imag, turn.real, shift.imag), (0, 0, 1)])


def still_shows(before: Picture, now: Picture, outline: Array) -> bool:
    """Whether a piece's own print is still there, whatever has come or gone beside it. A blank one tells nothing."""
    own = scaled(outline, MIDDLE)
    printed = resemblance(before, own, np.zeros((8, 8, 3), np.uint8), own) < 0.5
    return printed and resemblance(before, own, now, own) + MIDDLE_NOISE > UNTOUCHED
