"""How the table lies before the camera, worked out from pieces that are of one size and have square corners."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array

LOW, GRAZING = 47, 77  # degrees from straight down; beyond the second, too few pixels fall on a piece
# Tilt, the way that the camera leans, and its focal length in the picture's longer sides. Most cameras are level, with
# the picture's top edge farthest away; a phone may be held any way up.
_CAMERAS = np.array(
    [(tilt, 0, focal) for tilt in range(0, 75, 3) for focal in (0.7, 1, 1.5)]
    + [(tilt, lean, 1) for tilt in range(12, 61, 12) for lean in range(45, 360, 45)]
)
_PRIOR = _CAMERAS[:, 0] / 22 + 2 * (_CAMERAS[:, 1] > 0)  # as a cost
_TYPICAL_MISS = 0.06  # in the logarithm of a length, and in radians
_ROUGHER = 1.6  # for sticks, which are laid by hand and hard to tell the ends of
_OBLONG = ("card", "pattern")
_MOST = 24  # pieces of a kind


@dataclass(frozen=True)
class Plane:
    size: tuple[int, int]  # of the picture
    tilt: float = 0  # degrees from straight down
    lean: float = 0  # degrees clockwise from the picture's top to its farthest edge
    focal: float = 1

    @cached_property
    def to_table(self) -> Array:
        """From picture pixels to the table, in heights of the camera, with the point below it at the origin."""
        lean, tilt = np.eye(3), np.eye(3)
        lean[:2, :2], tilt[1:, 1:] = geometry.rotation(self.lean), geometry.rotation(self.tilt)
        rays = geometry.scaling(1 / (self.focal * max(self.size)))
        return np.asarray(lean @ tilt @ lean.T @ rays @ geometry.scaling(1, np.array(self.size) / -2))

    def flat(self, points: Array) -> Array:
        return geometry.project(self.to_table, points)

    def slant_at(self, points: Array) -> Array:
        """The degrees from straight down at which the table is seen there."""
        rays = points @ self.to_table[:, :2].T + self.to_table[:, 2]
        return np.degrees(np.arctan2(np.hypot(rays[..., 0], rays[..., 1]), rays[..., 2]))


@lru_cache(maxsize=4)
def _planes(size: tuple[int, int]) -> tuple[list[Plane], Array]:
    planes = [Plane(size, *camera) for camera in _CAMERAS.tolist()]
    return planes, np.array([plane.to_table for plane in planes])


def _cost(misses: Array) -> Array:
    return np.asarray(np.log1p((misses / _TYPICAL_MISS) ** 2).sum(axis=1))


def _spread(logs: Array) -> Array:
    return _cost(logs - np.median(logs, axis=1, keepdims=True))


def fit(size: tuple[int, int], pieces: Mapping[str, Array]) -> Plane:
    """`pieces` holds outlines by kind, the surest first."""
    (planes, homographies), costs = _planes(size), _PRIOR.copy()
    for kind, every in pieces.items():
        if not len(outlines := every[:_MOST]):
            continue
        rays = homographies.swapaxes(0, 1) @ np.vstack([outlines.reshape(-1, 2).T, np.ones(outlines.size // 2)])
        east, south, ahead = rays.reshape(3, len(planes), *outlines.shape[:2])
        horizon = np.cos(np.radians(GRAZING + 5))
        costs[ahead.min(axis=(1, 2)) < horizon] = np.inf
        corners = (east + 1j * south) / np.maximum(ahead, horizon)
        if kind == "stick":
            sticks = corners[..., 1] - corners[..., 0]
            turns = np.exp(4j * np.angle(sticks))
            askew = np.angle(turns * turns.sum(axis=1)[:, None].conj()) / 4
            costs += _spread(np.log(np.abs(sticks)) / _ROUGHER) + _cost(askew / _ROUGHER)
            continue
        across, down = np.moveaxis(corners @ geometry.SQUARE, -1, 0)
        proportions = np.abs(np.log(np.abs(across / down)))
        costs += _cost(np.cos(np.angle(across / down))) + _spread(np.log(np.abs(across * down)) / 2)
        costs += _spread(proportions) if kind in _OBLONG else _cost(proportions)
    return planes[int(costs.argmin())]
