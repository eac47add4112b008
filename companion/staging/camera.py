"""A pinhole camera over the table. The table is measured in millimetres: x right, y down, z up."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from companion.vision.arrays import Array
from companion.vision.geometry import rotation


@dataclass(frozen=True)
class Pose:
    """Where something lies on the table."""

    x: float = 0.0
    y: float = 0.0
    turn: float = 0.0  # degrees clockwise

    def place(self, points: ArrayLike) -> Array:
        return np.asarray(points, float) @ rotation(self.turn).T + (self.x, self.y)

    def moved(self, x: float, y: float, turn: float = 0.0) -> "Pose":
        """This pose shifted along its own axes."""
        east, south = self.place((x, y))
        return Pose(east, south, self.turn + turn)

    def rectangle(self, width: float, height: float) -> Array:
        return self.place(np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) * (width / 2, height / 2))


@dataclass(frozen=True)
class Camera:
    size: tuple[int, int] = (1280, 720)  # pixels across and down
    span: float = 600.0  # millimetres of table across the middle of the picture
    tilt: float = 0.0  # degrees from straight down; the camera stands at the bottom of the picture
    turn: float = 0.0
    centre: tuple[float, float] = (0.0, 0.0)
    view_angle: float = 55.0  # degrees across the picture

    @cached_property
    def matrix(self) -> Array:
        """The 3x4 projection."""
        width, height = self.size
        focal = width / 2 / math.tan(math.radians(self.view_angle / 2))
        cos, sin = math.cos(math.radians(self.tilt)), math.sin(math.radians(self.tilt))
        turned = np.eye(4)
        turned[:2, :2] = rotation(self.turn)
        turned[:2, 3] = -rotation(self.turn) @ self.centre
        tilted = np.array([[1, 0, 0, 0], [0, cos, -sin, 0], [0, -sin, -cos, self.span * focal / width]])
        lens = np.array([[focal, 0, (width - 1) / 2], [0, focal, (height - 1) / 2], [0, 0, 1]])
        return np.asarray(lens @ tilted @ turned)

    @property
    def scale(self) -> float:
        """Pixels to a millimetre in the middle of the picture."""
        return self.size[0] / self.span

    @property
    def homography(self) -> Array:
        """From the table top to the picture."""
        return self.matrix[:, [0, 1, 3]]

    @cached_property
    def position(self) -> Array:
        return np.asarray(-np.linalg.solve(self.matrix[:, :3], self.matrix[:, 3]))

    def project(self, points: ArrayLike, height: float | Array = 0.0) -> Array:
        matrix = self.matrix
        seen = np.asarray(points, float) @ matrix[:, :2].T + np.multiply.outer(height, matrix[:, 2]) + matrix[:, 3]
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 1.0))

    def on_table(self, pixels: ArrayLike) -> Array:
        back = np.linalg.inv(self.homography)
        found = np.asarray(pixels, float) @ back[:, :2].T + back[:, 2]
        return np.asarray(found[..., :2] / found[..., 2:])
