"""A picture of a table, onto which things are laid from the bottom up."""

import copy
from dataclasses import dataclass, field
from typing import Protocol

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging.camera import Camera, Pose
from companion.staging.paint import Colour, Sprite, scaled
from companion.vision.arrays import Array, Picture

Window = tuple[slice, slice]


class TableTop(Protocol):
    def seen_by(self, camera: Camera) -> Picture: ...


@dataclass(frozen=True)
class Sun:
    """The main light, as far as shadows go."""

    reach: tuple[float, float] = (0.4, 0.5)  # how far a shadow falls for each millimetre of height
    depth: float = 0.4  # the share of the light that a shadow takes away
    softness: float = 0.25  # blur for each millimetre of height

    @property
    def direction(self) -> Array:
        """The unit vector towards the light."""
        towards = np.array([-self.reach[0], -self.reach[1], 1.0])
        return towards / np.linalg.norm(towards)


def any_sun(rng: Generator) -> Sun:
    east, south = rng.normal(0, 0.6, 2)
    return Sun((east, south), rng.uniform(0.15, 0.75), rng.uniform(0.03, 0.45))


@dataclass(frozen=True, eq=False)
class Mark:
    """The truth about one thing that was drawn, for training and for tests."""

    kind: str
    outline: Array  # picture pixels: four corners clockwise, or the two ends of a stick or stroke
    label: str = ""


@dataclass
class Canvas:
    camera: Camera
    table: TableTop
    sun: Sun = field(default_factory=Sun)

    def __post_init__(self) -> None:
        self.picture: Picture = self.table.seen_by(self.camera)
        self.hands = np.zeros(self.picture.shape[:2], np.uint8)
        self.marks: list[Mark] = []
        self.taken: list[tuple[float, float, float]] = []  # circles of table that hold something

    def copy(self) -> "Canvas":
        twin = copy.copy(self)
        twin.picture, twin.hands = self.picture.copy(), self.hands.copy()
        twin.marks, twin.taken = [*self.marks], [*self.taken]
        return twin

    def mark(self, kind: str, points: Array, height: float = 0.0, label: str = "") -> None:
        self.marks.append(Mark(kind, self.camera.project(points, height), label))

    def free_pose(self, rng: Generator, radius: float, whole: bool = False) -> Pose | None:
        """Somewhere in view with nothing within `radius`; with `whole`, clear of the picture's edge too."""
        size = np.array(self.camera.size)
        spots = self.camera.on_table(rng.random((60, 2)) * size)
        free = np.ones(len(spots), bool)
        if self.taken:
            taken = np.array(self.taken)
            free = (np.linalg.norm(spots[:, None] - taken[:, :2], axis=2) > taken[:, 2] + radius).all(axis=1)
        if whole:
            seen = self.camera.project(spots[:, None] + Pose().rectangle(2.2 * radius, 2.2 * radius))
            free &= ((seen > 0) & (seen < size)).all(axis=(1, 2))
        if not free.any():
            return None
        x, y = spots[free.argmax()]
        return Pose(x, y, rng.uniform(0, 360))

    def lay(
        self,
        sprite: Sprite,
        corners: Array,
        thickness: float = 0.4,
        lift: float | Array = 0.0,
        side: Colour = (70, 75, 80),
        drop: float | None = None,
        hand: bool = False,
    ) -> None:
        """Lays a flat thing, its underside `lift` above the table and `drop` above whatever catches its shadow."""
        middle, height = corners.mean(axis=0), float(np.mean(lift)) + thickness
        fall = height if drop is None else drop + thickness
        if not hand:
            self._take(corners)
        seen, top = self.camera.project(corners, lift + thickness), self.camera.project(middle, height)
        foot = self.camera.project(middle, height - thickness) - top
        cast = self.camera.project(middle + fall * np.array(self.sun.reach), height - fall) - top
        blur = 0.5 + fall * self.sun.softness * self.camera.scale
        window = self.window(np.vstack([seen, seen + foot, seen + cast]), 2 + 2 * blur)
        if window is None:
            return
        layer = _warp(sprite, seen, window)
        cover = layer[..., 3].copy()
        self.darken(window, _shifted(cover, cast) if hand else _swept(cover, foot, cast), blur)
        if np.abs(foot).max() > 0.3:
            walls = cv2.merge([_swept(cover, np.zeros(2), foot)] * 4)
            self.paste(window, cv2.multiply(walls, (*side, 255), scale=1 / 255))  # type: ignore[call-overload]
        self.paste(window, layer)
        if hand:
            np.maximum(self.hands[window], cover, out=self.hands[window])

    def window(self, points: Array, margin: float) -> Window | None:
        left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.minimum(points.max(axis=0) + margin + 1, self.camera.size).astype(int)
        return (slice(top, bottom), slice(left, right)) if right > left + 1 and bottom > top + 1 else None

    def darken(self, window: Window, shadow: Array, blur: float) -> None:
        width = 2 * round(blur * 1.2) + 1
        soft = cv2.blur(cv2.blur(shadow, (width, width)), (width, width)).astype(np.float32)
        self.picture[window] = scaled(self.picture[window], 1 - soft * (self.sun.depth / 255))

    def paste(self, window: Window, layer: Array) -> None:
        """`layer` is BGRA, its colours already multiplied by its alpha."""
        clear = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2BGR)
        under = cv2.multiply(self.picture[window], clear, scale=1 / 255)
        self.picture[window] = cv2.add(under, cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))

    def _take(self, corners: Array) -> None:
        """Covers a long thing with a row of circles, so that others may lie close beside it."""
        across, down = corners[1] - corners[0], corners[3] - corners[0]
        short, long = sorted((across, down), key=lambda side: float(side @ side))
        width, length = float(np.hypot(*short)), float(np.hypot(*long))
        count = min(6, round(length / width))
        for step in range(count):
            x, y = corners.mean(axis=0) + long * ((step + 0.5) / count - 0.5)
            self.taken.append((x, y, float(np.hypot(width, length / count)) / 2))


def _warp(sprite: Sprite, seen: Array, window: Window) -> Array:
    sprite = cv2.cvtColor(sprite, cv2.COLOR_RGBA2mRGBA)
    wanted = np.maximum(np.linalg.norm(seen[[1, 3]] - seen[0], axis=1) * 1.3, 2).astype(int)
    if wanted[0] < sprite.shape[1] and wanted[1] < sprite.shape[0]:
        sprite = cv2.resize(sprite, wanted.tolist(), interpolation=cv2.INTER_AREA)
    height, width = sprite.shape[:2]
    source = np.array([(0, 0), (width, 0), (width, height), (0, height)], np.float32) - 0.5
    rows, cols = window
    matrix = cv2.getPerspectiveTransform(source, (seen - (cols.start, rows.start)).astype(np.float32))
    return cv2.warpPerspective(sprite, matrix, (cols.stop - cols.start, rows.stop - rows.start))


def _shifted(cover: Array, by: Array) -> Array:
    return cv2.warpAffine(cover, np.array([[1, 0, by[0]], [0, 1, by[1]]]), cover.shape[::-1])


def _swept(cover: Array, start: Array, end: Array) -> Array:
    """Everything that `cover` passes over on its way from one shift to another."""
    swept, step = _shifted(cover, start), (end - start) / 2
    while True:
        swept = np.maximum(swept, _shifted(swept, step))
        if np.abs(step).max() < 1.5:
            return np.maximum(swept, _shifted(swept, step))
        step = step / 2
