"""How the table's perspective stretches equal pieces, so that a piece's shape follows from its place and angle."""

from dataclasses import dataclass

import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.networks import maps

_SLOPE_COST = 0.5  # a few pieces close together say little about the far side of the table
_TYPICAL_MISS = 0.05  # in the logarithm of a side; pieces that miss by much more are given little weight


@dataclass(frozen=True, eq=False)
class Plane:
    middle: Array
    size: float
    slopes: Array  # the stretch, as `maps.encode_shape` writes it, against (1, x, y)
    proportions: Array  # a piece's across and down sides, their product 1

    def outlines(self, centres: Array, angles: Array) -> Array:
        """Angles are radians clockwise on the table."""
        stretch = _terms(centres, self.middle, self.size) @ self.slopes
        squares = maps.decode_outlines(np.hstack([stretch, np.tile((1, 0), (len(centres), 1))]), line=False)
        turns = np.array([[np.cos(angles), -np.sin(angles)], [np.sin(angles), np.cos(angles)]]).transpose(2, 0, 1)
        sides = geometry.sides(squares) @ turns * self.proportions
        return np.asarray(centres[:, None] + geometry.SQUARE @ sides.transpose(0, 2, 1))

    def angles(self, outlines: Array) -> Array:
        centres = outlines.mean(axis=1)
        flat = geometry.sides(self.outlines(centres, np.zeros(len(centres)))) / self.proportions
        turns = np.linalg.solve(flat, geometry.sides(outlines) / self.proportions)
        return np.asarray(np.arctan2(turns[:, 1, 0] - turns[:, 0, 1], turns[:, 0, 0] + turns[:, 1, 1]))

    def trued(self, outlines: Array) -> Array:
        """Each in its own place and at its own angle, but in the shape that it must have there."""
        return self.outlines(outlines.mean(axis=1), self.angles(outlines))


def fit(outlines: Array, aspect: float = 1.0, weights: Array | float = 1.0) -> Plane:
    """`aspect` is a piece's height over its width; each outline starts at a corner from which it runs across."""
    centres, proportions = outlines.mean(axis=1), np.array([aspect**-0.5, aspect**0.5])
    stretches = maps.encode_shape(geometry.sides(outlines) / proportions)[:, :3]
    middle, size = centres.mean(axis=0), float(np.median([geometry.size_of(outline) for outline in outlines]))
    terms, slopes = _terms(centres, middle, size), np.vstack([np.median(stretches, axis=0), np.zeros((2, 3))])
    for leniency in (3, 1.5, 1):
        miss = np.linalg.norm(stretches - terms @ slopes, axis=1) / (_TYPICAL_MISS * leniency)
        weighted = terms.T * weights / (1 + miss**2)
        slopes = np.linalg.solve(weighted @ terms + np.diag([1e-9, _SLOPE_COST, _SLOPE_COST]), weighted @ stretches)
    return Plane(middle, size, slopes, proportions)


def _terms(centres: Array, middle: Array, size: float) -> Array:
    return np.hstack([np.ones((len(centres), 1)), (centres - middle) / size])
