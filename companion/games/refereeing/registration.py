"""Laying one reading over another. A reader's origin and quarter turn are arbitrary; a game's must stay put."""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import TypeVar

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.games.grid import turn_cell
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE, sides

Point = tuple[int, int]
Label = TypeVar("Label", bound=Hashable)

OTHER_COLOUR = 0.18  # of the brightness: a difference that noise and a change of lamp do not leave
SAME_SHARE = 0.04  # of an outline; a thin stick, or one stroke of a card, is more
_PATCH = 24  # pixels across an outline, for comparing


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


def turn_of(homography: Array, point: ArrayLike) -> float:
    """Degrees clockwise by which it turns things at this point."""
    (east, west), (south, north) = sides(project(homography, point + SQUARE))
    return math.degrees(math.atan2(south - west, east + north))


def drift(grid: Array, earlier: Array, places: Iterable[Point]) -> float:
    """How far these places of the state's grid have moved between two pictures: the mean, in steps of the grid."""
    points = np.array(list(places), float)
    moved = fmean(map(math.dist, project(grid, points).tolist(), project(earlier, points).tolist()))
    return moved / unit(earlier, points.sum(axis=0) / len(points))


def looks_the_same(before: Picture, now: Picture, outline: Array, tolerance: float = OTHER_COLOUR) -> bool:
    """Whether an outline holds the same in two pictures from one camera, in whatever light."""
    if before.shape != now.shape:
        return False
    corners = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
    to_picture = cv2.getPerspectiveTransform((corners + 1) * _PATCH, outline.astype(np.float32))
    size, flags = (3 * _PATCH, 3 * _PATCH), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    old, new = (
        cv2.blur(cv2.warpPerspective(picture, to_picture, size, flags=flags), (3, 3)).astype(np.float32) + 10
        for picture in (before, now)
    )
    old *= np.median((new / old).reshape(-1, 3), axis=0)  # the light, judged with the table round about
    inside = (slice(_PATCH, 2 * _PATCH),) * 2
    differs = np.abs(new - old)[inside].max(axis=2) > tolerance * max(old.mean(), 60)
    return bool(differs.mean() < SAME_SHARE)
