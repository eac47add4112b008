"""Where a camera stands, and the homography from its picture to the table."""

from dataclasses import dataclass

import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array


@dataclass(frozen=True)
class Viewpoint:
    """A level camera: its picture's top edge is farthest away."""

    tilt: float  # degrees from straight down
    focal: float  # pixels
    size: tuple[int, int]

    @property
    def to_table(self) -> Array:
        """From picture pixels to the table, in heights of the camera, with the point below it at the origin."""
        return table_homographies(np.radians(self.tilt), np.array(self.focal), self.size)

    def row_at(self, degrees: float) -> float:
        """The row of the picture in which the table is seen at this angle from straight down."""
        return float(self.size[1] / 2 - self.focal * np.tan(np.radians(min(degrees - self.tilt, 85))))


def table_homographies(tilts: Array, focals: Array, size: tuple[int, int]) -> Array:
    cos, sin, focal = np.broadcast_arrays(np.cos(tilts), np.sin(tilts), focals)
    zero = 0 * cos
    rows = [(zero + 1, zero, zero), (zero, cos, -focal * sin), (zero, sin, focal * cos)]
    return np.asarray(np.moveaxis(np.array(rows), (0, 1), (-2, -1)) @ geometry.scaling(1, np.array(size) / -2))
