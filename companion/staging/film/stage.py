"""Where a film is shot: the camera, table and lamp, and who sits on which side."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from companion.staging.arms import Arm, any_arm
from companion.staging.camera import Camera
from companion.staging.canvas import Sun
from companion.staging.lamps import Lamp
from companion.staging.tables import Table
from companion.vision.arrays import Array

HOMELY = 0.5  # the harshness of a lamp that a family would play under
DEMO_TABLE = Table("wood", 2, (105, 150, 185), (150, 195, 225), 700, 4, 0.02)
DEMO_RATE = 10  # frames a second: all that the tracker looks at


@dataclass(frozen=True)
class Stage:
    camera: Camera
    table: Table
    sun: Sun
    lamp: Lamp
    noise: float  # grey levels
    rate: int
    arms: tuple[Arm, ...]  # one for each player
    seats: tuple[float, ...]  # degrees clockwise from the top of the picture

    def beside(self, player: int, share: float = 0.8, along: float = 0.0) -> Array:
        """A point of the table on a player's side: `share` of the way to the rim, `along` degrees to their left."""
        angle = np.radians(self.seats[player] + along)
        towards, half = np.array([np.sin(angle), -np.cos(angle)]), np.array(self.camera.size) / 2
        return self.camera.on_table(half + towards * share / np.max(np.abs(towards) / half))


StageFor = Callable[[int, Array], Stage]  # for so many players, with these points of the table in view


def demo_stage(rng: Generator, players: int, in_view: Array) -> Stage:
    """A plain table in good light."""
    camera, (seats, _) = framing((1280, 720), 14, 4, in_view), seated(rng, 180, players)
    return Stage(camera, DEMO_TABLE, Sun(), Lamp(), 1.5, DEMO_RATE, tuple(any_arm(rng) for _ in seats), seats)


def framing(size: tuple[int, int], tilt: float, turn: float, in_view: Array) -> Camera:
    """A camera that just takes in the points `in_view`, which are millimetres on the table."""
    middle = (in_view.min(axis=0) + in_view.max(axis=0)) / 2
    camera = Camera(size, 300, tilt, turn, (middle[0], middle[1]))
    while not np.all(np.abs(camera.project(in_view) / size - 0.5) < 0.45):
        camera = replace(camera, span=camera.span * 1.03)
    return camera


def seated(rng: Generator, first: float, players: int) -> tuple[tuple[float, ...], tuple[float, float]]:
    """Each player's side, and the way that the lamp throws their shadows."""
    seats = (first + (np.arange(players) + rng.uniform(-0.1, 0.1, players)) * 360 / players) % 360
    east, south = rng.normal(0, 0.5, 2)
    return tuple(seats.tolist()), (east, south)
