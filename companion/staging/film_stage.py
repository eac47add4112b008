"""Where a film is shot: the camera, table and lamp, and who sits on which side."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from companion.staging.arms import Arm, any_arm
from companion.staging.camera import Camera
from companion.staging.canvas import Sun
from companion.staging.lamps import Lamp, any_lamp
from companion.staging.tables import Table, any_table
from companion.vision.reading import Array

HOMELY = 0.5  # the harshness of a lamp that a family would play under
DEMO_TABLE = Table("wood", 2, (105, 150, 185), (150, 195, 225), 700, 4, 0.02)
DEMO_RATE = 10  # frames a second: all that the tracker looks at


@dataclass(frozen=True)
class Shoot:
    """What is asked of a game's `film`."""

    seed: int = 0
    height: int = 720
    rate: int = 15  # frames a second
    short: bool = False  # the demo: house artwork, a kind table, no mishaps, and a winner within a minute


DEMO = Shoot(rate=DEMO_RATE, short=True)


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


def any_stage(rng: Generator, shoot: Shoot, players: int, in_view: Array) -> Stage:
    """A stage whose camera just takes in the points `in_view`, which are millimetres on the table."""
    kind = shoot.short
    size = (shoot.height * 16 // 9 // 2 * 2, shoot.height)
    middle = (in_view.min(axis=0) + in_view.max(axis=0)) / 2
    tilt, turn = (14, 4) if kind else (rng.uniform(0, 32), rng.uniform(-12, 12))
    camera = Camera(size, 300, tilt, turn, (middle[0], middle[1]))
    while not np.all(np.abs(camera.project(in_view) / size - 0.5) < 0.45):
        camera = replace(camera, span=camera.span * 1.03)
    first = 180 if kind else rng.uniform(0, 360)
    seats = (first + (np.arange(players) + rng.uniform(-0.1, 0.1, players)) * 360 / players) % 360
    east, south = rng.normal(0, 0.5, 2)
    return Stage(
        camera,
        DEMO_TABLE if kind else any_table(rng),
        Sun() if kind else Sun((east, south), rng.uniform(0.2, 0.5), rng.uniform(0.1, 0.4)),
        Lamp() if kind else any_lamp(rng, HOMELY),
        1.5 if kind else rng.uniform(2, 5),
        shoot.rate,
        tuple(any_arm(rng) for _ in range(players)),
        tuple(seats.tolist()),
    )
