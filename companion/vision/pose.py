"""How the camera looks at the table, worked out from pieces that are all of one size and have square corners."""

import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.reading import Reading
from companion.vision.viewpoint import Viewpoint, table_homographies

_TILTS = np.radians(np.arange(0, 77, 2))
_FOCALS = np.array([0.65, 0.8, 1.0, 1.3])  # against the picture's longer side: from a wide webcam to a phone
_TYPICAL_MISS = 0.06  # in the logarithm of a length, and in radians
_CARD = (np.log(1.42), 0.15)  # the usual proportions of a card, and how far they are trusted
_FEW_BACKS = 2
_MOST = 40  # pieces


def _outlines(reading: Reading, kind: str) -> Array:
    """A grid's spacing shows the perspective better than one piece's outline does."""
    return np.array(
        [
            geometry.project(reading.grids[piece.grid], piece.place + geometry.SQUARE)
            if piece.grid is not None and len(piece.place) == 2
            else piece.outline
            for piece in reading.of_kind(kind)
            if not piece.faint and (piece.grid is not None or kind in ("card", "stick") or not reading.grids)
        ][:_MOST]
    )


def _cost(misses: Array) -> Array:
    return np.asarray(np.log1p((misses / _TYPICAL_MISS) ** 2).reshape(len(misses), -1).sum(axis=1))


def _spread(logs: Array) -> Array:
    return _cost(logs - np.median(logs, axis=1, keepdims=True))


def viewpoint_of(reading: Reading) -> Viewpoint | None:
    """None if there are too few pieces to tell."""
    size = reading.picture.shape[1], reading.picture.shape[0]
    tilts, focals = (grid.ravel() for grid in np.meshgrid(_TILTS, _FOCALS * max(size), indexing="ij"))
    cameras, costs, seen = table_homographies(tilts, focals, size), np.zeros(len(tilts)), 0
    # Tiles that are too squashed to be named pass for backs.
    unnamed = ("back",) if len(_outlines(reading, "back")) > _FEW_BACKS and not reading.of_kind("card") else ()
    for kind in ("cell", "tile", "card", "stick", *unnamed):
        if not len(outlines := _outlines(reading, kind)):
            continue
        rays = cameras.swapaxes(0, 1) @ np.vstack([outlines.reshape(-1, 2).T, np.ones(outlines.size // 2)])
        east, south, ahead = rays.reshape(3, len(cameras), *outlines.shape[:2])
        costs[ahead.min(axis=(1, 2)) < 1] = np.inf  # beyond the horizon
        corners = (east + 1j * south) * (1 / np.maximum(ahead, 1))
        seen += outlines.shape[0] * outlines.shape[1]
        if kind == "stick":
            sticks = corners[..., 1] - corners[..., 0] + 1e-9
            turns = np.exp(4j * np.angle(sticks[:, [stick.grid == 0 for stick in reading.of_kind(kind)[:_MOST]]]))
            costs += _spread(np.log(np.abs(sticks))) + _cost(np.angle(turns / turns.sum(axis=1, keepdims=True)) / 4)
            continue
        across, down = np.moveaxis(corners @ geometry.SQUARE + 1e-9, -1, 0)
        proportions = np.abs(np.log(np.abs(across / down)))
        costs += _cost(np.cos(np.angle(across / down))) + _spread(np.log(np.abs(across * down)) / 2)
        costs += (
            _spread(proportions) + _CARD[1] * _cost(proportions - _CARD[0]) if kind == "card" else _cost(proportions)
        )
    best = int(costs.argmin())
    return Viewpoint(float(np.degrees(tilts[best])), float(focals[best]), size) if seen >= 8 else None
