"""Trains the network that reads a die's top face: `python -m calibration.train_dice`."""

from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import cv2
import numpy as np
from numpy.random import Generator

from calibration.training import decoys
from calibration.training.augment import augment
from calibration.training.closeup_network import batch_of, classifier, contrast, losses
from calibration.training.learning import train
from calibration.training.practice import Subject, any_scene, stage, throw_dice
from calibration.training.targets import UPRIGHT
from companion.staging.canvas import Canvas
from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import rotation
from companion.vision.networks import closeups, levelled

STEPS = 21000
_SIDE = 144  # pixels
_THROW = Subject(lambda canvas, rng: throw_dice(canvas, rng, 12), 1, 16, (14, 30, 42), 70, busy=0.1)
_LOW_THROW = replace(_THROW, least_tilt=48, steepest=66, busy=0)
_DECOY = Subject(lambda canvas, rng: decoys.one_in_the_middle(canvas, rng, 25), 1, 25, (18, 45, 150), 40, busy=0.2)
_BARE = replace(_DECOY, lay=lambda canvas, rng: None, busy=0)
_KEPT = 5000
_SMALLEST, _FAINTEST = 12, 0.16  # pixels across a die, and its pips' contrast against its brightness
_MISS = 0.55  # sides from a die's middle, beyond which a close-up is not of that die
_SAG = (40, 60), (0, 0.52)  # from a low camera, the finder may outline the whole die: its middle is so much lower


def _is_no_die(place: Array, dice: list[tuple[Array, int]], sag: float) -> bool:
    offsets = [(place - square).mean(axis=0) / geometry.size_of(square) for square, _ in dice]
    return all(np.hypot(across, down - 0.3 * sag) > _MISS for across, down in offsets)


def _is_legible(pyramid: geometry.Pyramid, square: Array) -> bool:
    plain = contrast(pyramid, square) > _FAINTEST
    return bool(plain and geometry.size_of(square) > _SMALLEST and (pyramid.room(square) > 0).all())


def _closeups(canvas: Canvas, rng: Generator) -> Iterator[tuple[Array, int]]:
    picture, spot = canvas.picture.copy(), rng.uniform(0.2, 0.8, 2) * len(canvas.picture)
    anywhere = spot + geometry.SQUARE * rng.uniform(10, 50)
    if not canvas.marks and rng.random() < 0.5:
        decoys.fleck(picture, rng, spot)
    pyramid = geometry.Pyramid(augment(picture, rng, min(1.3, 0.6 * canvas.camera.scale)))
    sag = float(np.interp(canvas.camera.tilt, *_SAG))
    squares = [(closeups.upright_square(mark.outline), mark) for mark in canvas.marks if len(mark.outline) == 4]
    dice = [(square, int(mark.label)) for square, mark in squares if mark.kind == "die"]
    chosen = [die for die in dice[:7] if _is_legible(pyramid, die[0]) and not canvas.hands.any()]
    chosen += [(anywhere, 0)] * (_is_no_die(anywhere, dice, sag) and (not dice or rng.random() < 0.3))
    things = [
        canvas.camera.project((x, y)) + geometry.SQUARE * 1.3 * radius * canvas.camera.scale
        for x, y, radius in canvas.taken
    ]
    things = [square for square in things if not dice and (pyramid.room(square) > 0).all()]
    near = [square for square, _ in squares if pyramid.room(square.mean(axis=0)) > 0] + things + [anywhere]
    for index in rng.integers(len(near), size=1 if len(dice) > 2 else 2 if dice else 4):
        size = geometry.size_of(near[index])
        other = near[index] + rng.normal(0, size * rng.choice([0.03, 0.1, 0.6]), 2)
        if _is_no_die(other, dice, sag):
            chosen.append((other, 0))
    for square, _ in dice[:1] if rng.random() < 0.25 else ():  # a part of a die is no die
        middle, size = square.mean(axis=0), geometry.size_of(square)
        chosen.append((middle + rng.normal(0, 0.22 * size, 2) + geometry.SQUARE * size * rng.uniform(0.25, 0.45), 0))
    for square, _ in dice[-1:] if canvas.camera.tilt > 25 else ():  # and nor is its side
        size, down = geometry.size_of(square), rotation(rng.normal(0, 30)) @ (0, rng.uniform(0.65, 1))
        if _is_no_die(side := square + down * size, dice, sag):
            chosen.append((side, 0))
    for square, value in chosen:
        size = geometry.size_of(square)
        slip = (
            geometry.SQUARE @ rotation(rng.normal(0, 14)) * size * np.exp(rng.normal(0, 0.14) + rng.normal(0, 0.03, 2))
        )
        slip += (0, size * rng.uniform(0, sag) * (value and rng.random() < 0.5))
        (closeup,) = closeups.cut("dice", pyramid, [square.mean(axis=0) + slip + rng.normal(0, 0.07 * size, 2)])
        turns = int(rng.integers(4)) * (canvas.camera.tilt < UPRIGHT)  # a photo may lie on its side
        yield levelled(np.ascontiguousarray(np.rot90(closeup[:, :: rng.choice([-1, 1])], turns))), value


def batches(seed: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng(seed)

    def table() -> Canvas:
        kind = rng.random()
        subject = _THROW if kind < 0.6 else _LOW_THROW if kind < 0.72 else _DECOY if kind < 0.84 else _BARE
        canvas = stage(rng, subject, _SIDE) if kind < 0.92 else any_scene(rng, _SIDE)
        if not canvas.taken and rng.random() < 0.6:  # paper, or a tray
            canvas.picture = cv2.GaussianBlur(canvas.picture, (0, 0), 30)
        return canvas

    kept = deque((table() for _ in range(200)), _KEPT)
    while True:
        kept.extend((table(), table()))
        yield batch_of(lambda: _closeups(kept[rng.integers(len(kept))], rng))


build = partial(classifier, closeups.PIXELS["dice"], 7, 32)

if __name__ == "__main__":
    train("dice", build, batches, losses, STEPS)
