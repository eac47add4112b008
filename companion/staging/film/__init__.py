"""A generated game on film: a script of who touches what and when, with its truth.

The table is a set of named things, each a function that lays it on a canvas. They are drawn in the order in which
their names first appeared.
"""

from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.staging.camera import Camera
from companion.staging.canvas import Canvas
from companion.staging.film.arm import PALM_OFFSET, shoulder, to_rim
from companion.staging.film.stage import HOMELY, Stage
from companion.staging.lamps import Lamp, any_lamp
from companion.vision.arrays import Array, Picture

Thing = Callable[[Canvas], None]
Changes = Mapping[Hashable, Thing | None]  # None takes a thing away
Json = dict[str, Any]

TRAVEL_SECONDS = (0.4, 0.65)
HOP_SECONDS = 0.35  # from one touch to the next
PAUSE_SECONDS = (0.8, 1.3)  # between one hand's leaving and the next one's coming
KNOCK_SECONDS = 0.25


@dataclass(frozen=True, eq=False)
class Touch:
    """A hand stops over a point of the table for a time, halfway through which things change."""

    point: ArrayLike
    changes: Changes = field(default_factory=dict)
    seconds: float = 0.3


@dataclass(frozen=True, eq=False)
class Reach:
    player: int
    times: Array
    path: Array  # the palm's place in the picture at each of those times
    back: Array
    pointing: bool


class Film:
    def __init__(self, stage: Stage, rng: Generator, things: Changes) -> None:
        self.stage = stage
        self.seconds = 1.0  # its length so far; the first second shows the table as it was set out
        self.changes: list[tuple[float, Changes]] = [(0.0, things)]
        self.cameras: list[tuple[float, Camera]] = [(0.0, stage.camera)]
        self.lamps: list[tuple[float, Lamp]] = [(0.0, stage.lamp)]
        self.reaches: list[Reach] = []
        self.events: list[Json] = []
        self.ending: Json = {}  # the truth's `table` and `scores`
        self.opening: list[Json] = []  # events for a session to play first, such as the short pile of a demo
        self.lesson: tuple[Picture, str] | None = None  # a teaching photo and its labels, unless the artwork is ours
        self._rng = rng
        self._together_from: float | None = None

    @property
    def players(self) -> int:
        return len(self.stage.seats)

    def wait(self, seconds: float) -> None:
        self.seconds += seconds

    def reach(
        self, player: int, *touches: Touch, events: Sequence[Json] = (), linger: float = 0.0, pause: float | None = None
    ) -> None:
        """An arm comes in, makes its touches and leaves; one that changes nothing points with a finger.

        `events` are the lines that a replay should print for it. It may `linger` for seconds on its way out.
        """
        camera = self.cameras[-1][1]
        spots = [camera.project(touch.point) for touch in touches]
        back = shoulder(camera.size, self.stage.seats[player]) - np.mean(spots, axis=0)
        back /= np.linalg.norm(back)
        way_in, way_out = (self._outside(spot, back) for spot in (spots[0], spots[-1]))
        start = self.seconds if self._together_from is None else self._together_from + self._rng.uniform(0, 0.4)
        keys, now = [(start, way_in)], start + self._rng.uniform(*TRAVEL_SECONDS) - HOP_SECONDS
        for touch, spot in zip(touches, spots, strict=True):
            now += HOP_SECONDS
            keys += [(now, spot), (now + touch.seconds, spot)]
            self.changes.append((now + touch.seconds / 2, touch.changes))
            now += touch.seconds
        if linger:
            rest = spots[-1] + back * 0.75 * to_rim(spots[-1], back, camera.size)
            keys += [(now + HOP_SECONDS, rest), (now + HOP_SECONDS + linger, rest)]
            now += linger
        left = now + self._rng.uniform(*TRAVEL_SECONDS)
        keys.append((left, way_out))
        times, path = np.array([time for time, _ in keys]), np.array([spot for _, spot in keys])
        self.reaches.append(Reach(player, times, path, back, not any(touch.changes for touch in touches)))
        shared_start = start if self._together_from is None else self._together_from  # so either may be told first
        self.events += [event | {"from": round(shared_start, 2), "left": round(left, 2)} for event in events]
        self.seconds = max(self.seconds, left + (self._rng.uniform(*PAUSE_SECONDS) if pause is None else pause))

    @contextmanager
    def together(self) -> Iterator[None]:
        """The reaches made inside this all start at about the same time."""
        self._together_from = self.seconds
        try:
            yield
        finally:
            self._together_from = None

    def cut(self, changes: Changes, at: float | None = None) -> None:
        """Things change with no hand on them, as a rolling die does: now, or `at` an earlier time."""
        self.changes.append((self.seconds if at is None else at, changes))

    def switch_lamp(self) -> None:
        self.lamps.append((self.seconds, any_lamp(self._rng, HOMELY)))
        self.wait(1.0)

    def knock(self) -> None:
        """The camera shakes, and comes to rest a little off."""
        camera = self.cameras[-1][1]
        for step, swing in enumerate((1.6, 0.5, 1.0)):
            x, y = camera.centre + self._rng.uniform(-1, 1, 2) * swing * 0.015 * camera.span
            turn, tilt = (camera.turn, camera.tilt) + self._rng.uniform(-2, 2, 2) * swing
            self.cameras.append(
                (self.seconds + step * KNOCK_SECONDS / 2, replace(camera, centre=(x, y), turn=turn, tilt=tilt))
            )
        self.wait(KNOCK_SECONDS + 1.0)

    def truth(self) -> Json:
        events = sorted(self.events, key=lambda event: event["from"])
        about = {"players": self.players, "seconds": round(self.seconds, 2), "height": self.stage.camera.size[1]}
        return about | {"events": events} | self.ending

    def _outside(self, spot: Array, back: Array) -> Array:
        """Where the palm is when the fingertips have just left the picture."""
        camera = self.cameras[-1][1]
        return np.asarray(spot + back * (to_rim(spot, back, camera.size) + 1.6 * PALM_OFFSET * camera.scale))
