"""Turns a film's script into pictures, cheaply enough to be watched live: the table is redrawn only when it changes."""

from bisect import bisect_right
from collections.abc import Hashable, Iterator
from dataclasses import replace

import cv2
import numpy as np

from companion.staging.arms import Arm
from companion.staging.camera import Camera
from companion.staging.canvas import Canvas
from companion.staging.film import Film, Reach, Thing
from companion.staging.film.arm import ArmLayer, to_rim
from companion.staging.lamps import Lamp
from companion.vision.arrays import Array, Picture

LENS_BLUR = 0.6  # pixels
POINTING = (1.0, 0.3, 0.3, 0.3)  # how far each finger is stretched out
_SLACK = 64  # pixels by which the sheet of noise is larger than a frame


def frames(film: Film) -> Iterator[tuple[float, Picture]]:
    stage = film.stage
    table, grain = LitTable(film), Grain(stage.camera.size, stage.noise)
    layers: dict[Reach, ArmLayer] = {}
    for index in range(round(film.seconds * stage.rate)):
        time = index / stage.rate
        picture = table.at(time)
        layers = {
            reach: layers.get(reach) or _layer(film, reach, table.lamp)
            for reach in film.reaches
            if reach.times[0] < time < reach.times[-1]
        }
        if layers:
            picture = picture.copy()
        for reach, layer in layers.items():
            layer.draw(picture, _palm_at(reach, time))
        yield time, grain.over(picture)


class Grain:
    """Sensor noise. One sheet of it is made, and each frame gets another window on that sheet."""

    def __init__(self, size: tuple[int, int], level: float) -> None:
        self._rng = np.random.default_rng(0)
        grey = self._rng.standard_normal((size[1] + _SLACK, size[0] + _SLACK), np.float32)
        colour = cv2.merge([0.8 * grey + 0.6 * np.roll(grey, shift, 0) for shift in (5, 11, 17)])
        self._sheet = cv2.convertScaleAbs(colour, alpha=level, beta=128)

    def over(self, picture: Picture) -> Picture:
        top, left = self._rng.integers(_SLACK, size=2)
        window = self._sheet[top : top + picture.shape[0], left : left + picture.shape[1]]
        return cv2.addWeighted(picture, 1, window, 1, -128)


class LitTable:
    """The lit table with its things, for times that only go forward."""

    def __init__(self, film: Film) -> None:
        self._film = film
        self._changes = sorted(film.changes, key=lambda change: change[0])
        self._things: dict[Hashable, Thing] = {}
        self._done = 0
        self._camera: Camera | None = None
        self.lamp: Lamp = film.stage.lamp

    def at(self, time: float) -> Picture:
        film = self._film
        camera, lamp = (next(v for t, v in reversed(keys) if t <= time) for keys in (film.cameras, film.lamps))
        due = bisect_right(self._changes, time, key=lambda change: change[0])
        changes = [change for _, changes in self._changes[self._done : due] for change in changes.items()]
        self._done = due
        if not changes and camera is self._camera and lamp is self.lamp:
            return self._lit
        redraw = camera is not self._camera or any(name in self._things for name, _ in changes)
        for name, thing in changes:
            if thing is None:
                self._things.pop(name, None)
            else:
                self._things[name] = thing
        assert isinstance(camera, Camera) and isinstance(lamp, Lamp)
        if camera is not self._camera:
            self._bare = Canvas(camera, film.stage.table, film.stage.sun)
        if redraw:
            self._canvas = self._bare.copy()
        for thing in (self._things if redraw else dict(changes)).values():
            if thing:
                thing(self._canvas)
        self._camera, self.lamp = camera, lamp
        self._lit: Picture = cv2.GaussianBlur(lamp.shine(self._canvas.picture), (3, 3), LENS_BLUR)
        return self._lit


def _layer(film: Film, reach: Reach, lamp: Lamp) -> ArmLayer:
    camera = film.stage.camera
    arm: Arm = film.stage.arms[reach.player]
    length = max(to_rim(spot, reach.back, camera.size) for spot in reach.path[1:-1])
    arm = replace(arm, reach=POINTING) if reach.pointing else arm
    return ArmLayer(arm, reach.back, camera.scale, length, film.stage.sun, lamp.tint)


def _palm_at(reach: Reach, time: float) -> Array:
    """Eases from each key to the next, and trembles a little, as a hand does."""
    key = int(np.searchsorted(reach.times, time)) - 1
    share = (time - reach.times[key]) / (reach.times[key + 1] - reach.times[key])
    eased = share * share * (3 - 2 * share)
    tremble = np.sin(np.array([2.3, 3.1]) * time + reach.times[0]) * (1 + reach.player % 3)
    return np.asarray(reach.path[key] + eased * (reach.path[key + 1] - reach.path[key]) + tremble)
