"""Trains the network that reads a die's top face: `python -m calibration.train_dice`."""

from collections import deque
from collections.abc import Iterator

import numpy as np
from numpy.random import Generator

from calibration.closeup_network import classifier, losses
from calibration.learning import train
from calibration.practice import Subject, any_scene, develop, stage, throw_dice
from companion.staging.camera import rotation
from companion.staging.canvas import Canvas
from companion.vision import closeups, geometry
from companion.vision.networks import levelled
from companion.vision.reading import Array

STEPS = 5000
_SIDE = 144  # pixels
_THROW = Subject(lambda canvas, rng: throw_dice(canvas, rng, 12), 1, 16, (12, 28, 40), 58)
_BATCH = 64
_KEPT = 2000
_MISS = 0.55  # sides from a die's middle, beyond which a close-up is not of that die


def _closeups(canvas: Canvas, rng: Generator) -> Iterator[tuple[Array, int]]:
    pyramid = geometry.Pyramid(develop(canvas.picture, rng, 1.2))
    squares = [(closeups.upright_square(mark.outline), mark) for mark in canvas.marks if len(mark.outline) == 4]
    dice = [(square, int(mark.label)) for square, mark in squares if mark.kind == "die"]
    chosen = [die for die in dice if (pyramid.room(die[0]) > 0).all() and not canvas.hands.any()][:6]
    anywhere = rng.uniform(0.2, 0.8, 2) * pyramid.size + geometry.SQUARE * rng.uniform(10, 50)
    near = [square for square, _ in squares] + [anywhere]
    for index in rng.integers(len(near), size=1 if len(dice) > 2 else 3):
        size = geometry.size_of(near[index])
        other = near[index] + rng.normal(0, size * rng.choice([0.03, 0.6]), 2)
        if all(np.hypot(*(other - square).mean(axis=0)) > _MISS * geometry.size_of(square) for square, _ in dice):
            chosen.append((other, 0))
    for square, value in chosen:
        size = geometry.size_of(square)
        slip = (
            geometry.SQUARE @ rotation(rng.normal(0, 14)) * size * np.exp(rng.normal(0, 0.13) + rng.normal(0, 0.03, 2))
        )
        closeup = closeups.cut("dice", pyramid, square.mean(axis=0) + slip + rng.normal(0, 0.07 * size, 2))
        yield levelled(closeup[:, :: rng.choice([-1, 1])]), value


def batches(seed: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng(seed)

    def table() -> Canvas:
        return stage(rng, _THROW, _SIDE) if rng.random() < 0.8 else any_scene(rng, _SIDE)

    kept = deque((table() for _ in range(200)), _KEPT)
    while True:
        kept.append(table())
        batch: list[tuple[Array, int]] = []
        while len(batch) < _BATCH:
            batch += _closeups(kept[rng.integers(len(kept))], rng)
        pictures, values = zip(*batch[:_BATCH], strict=True)
        yield np.stack(pictures), np.array(values)


if __name__ == "__main__":
    train("dice", lambda: classifier(closeups.PIXELS["dice"], 7, 24), batches, losses, STEPS)
