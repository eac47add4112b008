"""Trains the network that says what lies at one place of a Fyra pile: `python -m calibration.train_cells`.

Its hard cases are holes and notches in a pile on a cloth of a tile's own colour, so those are what it is shown most.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from calibration.training import decoys
from calibration.training.augment import augment
from calibration.training.closeup_network import batch_of, classifier, contrast, losses
from calibration.training.learning import train
from calibration.training.practice import PILE, stage
from companion.vision import geometry
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import rotation
from companion.vision.networks import closeups, levelled, maps

STEPS = 9000
_SIDE = 224  # pixels
_PILE = replace(PILE, pixels=(12, 28, 42), steepest=64)
_DECOYS = replace(_PILE, lay=lambda canvas, rng: decoys.strew(canvas, rng, 6), pixels=(8, 20, 42), busy=0.2)
_FROM_A_TABLE = (6, 5)  # cells, and empty places
_KEPT = 2000
_FAINTEST = 0.035  # a mark's contrast
_EMPTY = 0.62  # sides from the nearest cell, beyond which a place is empty
_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])


@dataclass(frozen=True)
class _Table:
    picture: Picture
    cells: Array  # outlines
    values: Array
    gaps: Array  # outlines of empty places
    odds: Array  # of each gap being shown


def _any_table(rng: Generator) -> _Table:
    canvas = stage(rng, _PILE if rng.random() < 0.92 else _DECOYS, _SIDE)
    marks = [mark for mark in canvas.marks if mark.kind == "cell"]
    cells = np.array([mark.outline for mark in marks]).reshape(-1, 4, 2)
    values = np.array([maps.COLOURS.index(mark.label) + 1 for mark in marks], int)
    if marks:
        gaps = (cells[:, None] + (_STEPS @ geometry.sides(cells).transpose(0, 2, 1))[:, :, None]).reshape(-1, 4, 2)
        apart = (cells.mean(axis=1) - gaps.mean(axis=1)[:, None]) @ np.linalg.inv(geometry.sides(gaps)).transpose(
            0, 2, 1
        )
        distances = np.abs(apart).max(axis=2)
        odds = (distances.min(axis=1) > _EMPTY) * (distances < 1.4).sum(axis=1) ** 1.5
    else:
        gaps = rng.uniform(0.2, 0.8, (30, 1, 2)) * _SIDE + geometry.SQUARE * rng.uniform(16, 42, (30, 1, 1))
        odds = np.ones(len(gaps))
    pyramid = geometry.Pyramid(canvas.picture)
    whole = pyramid.room(cells).min(axis=1) > 3
    return _Table(canvas.picture, cells[whole], values[whole], gaps, odds * (pyramid.room(gaps).min(axis=1) > 3))


def _closeups(table: _Table, rng: Generator) -> Iterator[tuple[Array, int]]:
    pyramid, chosen = geometry.Pyramid(augment(table.picture, rng, 1.4)), []
    if len(table.cells):
        drawn = rng.integers(len(table.cells), size=_FROM_A_TABLE[0])
        chosen += [
            (table.cells[at], table.values[at]) for at in drawn if contrast(pyramid, table.cells[at]) > _FAINTEST
        ]
    if table.odds.any():
        chosen += [(gap, 0) for gap in rng.choice(table.gaps, _FROM_A_TABLE[1], p=table.odds / table.odds.sum())]
    for outline, value in chosen:
        turn = rotation(90 * rng.integers(4) + rng.normal(0, 5))
        slip = geometry.SQUARE @ turn * np.exp(rng.normal(0, 0.06) + rng.normal(0, 0.04, 2)) + rng.normal(0, 0.075, 2)
        (closeup,) = closeups.cut("cells", pyramid, [outline.mean(axis=0) + slip @ geometry.sides(outline).T])
        yield levelled(closeup[:, :: rng.choice([-1, 1])]), value


def batches(seed: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng(seed)
    kept = deque((_any_table(rng) for _ in range(200)), _KEPT)
    while True:
        kept.append(_any_table(rng))
        yield batch_of(lambda: _closeups(kept[rng.integers(len(kept))], rng))


if __name__ == "__main__":
    train("cells", lambda: classifier(closeups.PIXELS["cells"], 1 + len(maps.COLOURS), 16), batches, losses, STEPS)
