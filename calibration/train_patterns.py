"""Trains the network that reads the pattern on a Matchstix card: `python -m calibration.train_patterns`."""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from calibration.styles.matchstix import any_card
from calibration.training.augment import augment
from calibration.training.boxes import KINDS, any_back, cards
from calibration.training.closeup_network import batch_of
from calibration.training.learning import Residual, layer, train
from calibration.training.tables.matchstix import any_pattern, as_layout
from companion.games.matchstix.reader import patterns
from companion.games.matchstix.rules import atlas, layout
from companion.staging import paint
from companion.vision import geometry
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE, Pyramid, rotation
from companion.vision.networks import closeups, levelled

STEPS = 7000
_FRESH, _KEPT = 6, 5000  # photographs
_STEP_PIXELS = (7, 20, 48)  # along a stroke: the least, the likeliest and the most
_STEEPEST = 66  # degrees
_OTHER_CARD, _NO_PATTERN = 0.03, 0.08  # how often
_LONGER = 1.7  # times as often for each step of a pattern's length: long ones are few, and the hardest to count
_CLOSED = 7  # and for one with a loop, which decks have far more of than chance would give
_MISSED = (0.72, 0.22, 0.06)  # how often the finder overlooks none of the strokes, one and two
_IMAGINED = 0.08  # and how often it marks one too many


@dataclass(frozen=True)
class _Photo:
    picture: Picture
    strokes: Array  # their ends
    axes: Array
    sticks: layout.Layout  # as the axes have them


def build() -> nn.Module:
    return nn.Sequential(
        layer(3, 20, 2, 4),
        layer(20, 40, 2),
        Residual(40),
        layer(40, 64, 2),
        Residual(64),
        layer(64, 96, 2),
        layer(96, 96),
        layer(96, 160, 2),
        nn.Conv2d(160, patterns.catalogue().outputs.shape[1], 2),
    )


@cache
def _shapes(size: int) -> tuple[list[layout.Pattern], Array]:
    shapes = atlas.shapes(size)
    closed = [len({end for stick in shape for end in layout.ends(stick)}) <= size for shape in shapes]
    odds = np.array([_LONGER ** max(map(max, shape)) for shape in shapes]) * np.where(closed, _CLOSED, 1)
    return shapes, odds / odds.sum()


def any_sticks(rng: Generator) -> layout.Layout:
    """Now and then too few, too many or in two parts."""
    if rng.random() < _NO_PATTERN:
        grown = sorted(as_layout(any_pattern(rng, int(rng.choice([3, 4, 5, 6, 7, 7, 8])))))
        return frozenset(grown[at] for at in rng.permutation(len(grown))[int(3 < len(grown) < 7) :])
    shapes, chances = _shapes(int(rng.choice([4, 5, 6], p=(0.22, 0.33, 0.45))))
    return layout.turned(shapes[rng.choice(len(shapes), p=chances)], int(rng.integers(4)))


def _any_photo(rng: Generator) -> _Photo:
    card = any_card(int(rng.integers(2**31)), [*map(layout.ends, any_sticks(rng))], int(rng.integers(1, 10)))
    sprite, size = card.sprite, card.sprite.shape[1::-1]
    strokes = np.array([mark.outline for mark in card.marks if mark.kind == "stroke"]) * size - 0.5
    step = geometry.size_of(strokes[0])
    sticks = as_layout(np.rint((strokes - strokes.min(axis=(0, 1))) / step).astype(int).tolist())
    if rng.random() < _OTHER_CARD:
        other = cards.any_deck(rng).draw(int(rng.integers(KINDS))) if rng.random() < 0.7 else any_back(rng, 64, 90)
        sprite, sticks = cv2.resize(other, size), frozenset()
    squash = np.diag([1, np.cos(np.radians(_STEEPEST * rng.random() ** 1.3))])
    axes = squash @ rotation(rng.uniform(0, 360)) * np.exp(rng.triangular(*np.log(_STEP_PIXELS))) / step
    corners = SQUARE * size @ axes.T * 1.15
    frame = np.ptp(corners, axis=0).astype(int) + 4
    onto = np.column_stack([axes, frame / 2 - axes @ size / 2])
    face = cv2.GaussianBlur(sprite, (0, 0), max(0.3, 0.4 / np.linalg.norm(axes, 2)))
    laid = cv2.warpAffine(face, onto * [[1], [2]], (frame * (1, 2)).tolist())  # twice as many rows, against aliasing
    laid = cv2.resize(laid, frame.tolist(), interpolation=cv2.INTER_AREA)
    picture = np.where(laid[..., 3:] > 127, laid[..., :3], np.array(paint.any_colour(rng), np.uint8))
    return _Photo(augment(picture, rng, 1.3, 0.7), strokes @ axes.T + onto[:, 2], axes, sticks)


@cache
def _numbers() -> dict[layout.Pattern, int]:
    return {pattern: at for at, pattern in enumerate(patterns.catalogue().patterns)}


def _closeup(photo: _Photo, rng: Generator) -> Iterator[tuple[Array, int]]:
    """Cut as the reader would, with the finder's and the plane's mistakes."""
    step, turn, mirrored = geometry.size_of(photo.strokes[0]), int(rng.integers(4)), rng.random() < 0.5
    marked = rng.permutation(photo.strokes)[min(rng.choice(3, p=_MISSED), len(photo.strokes) - 2) :]
    if rng.random() < _IMAGINED:
        marked = np.vstack([marked, marked[:1] + rng.normal(0, step, 2)])
    stretch, shear = rng.normal(0, (0.03, 0.03)) * rng.choice([1, 2.5], p=(0.75, 0.25))
    axes = photo.axes @ rotation(rng.normal(0, 3.5)) @ [(1 + stretch, shear), (shear, 1 - stretch)]
    square = patterns.framed(marked + rng.normal(0, 0.06 * step, marked.shape), axes)
    square = geometry.scaled(square, np.exp(rng.normal(0, 0.08))) + rng.normal(0, 0.05 * step, (4, 2))
    (closeup,) = closeups.cut("patterns", Pyramid(photo.picture), [square])
    sticks = layout.turned(layout.mirrored(photo.sticks) if mirrored else photo.sticks, turn)
    closeup = np.rot90(closeup[:, ::-1] if mirrored else closeup, -turn)[..., rng.permutation(3)]
    yield levelled(np.ascontiguousarray(closeup)), _numbers().get(layout.at_origin(sticks), 0)


def batches(seed: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng(seed)
    kept = deque((_any_photo(rng) for _ in range(600)), _KEPT)
    while True:
        kept.extend(_any_photo(rng) for _ in range(_FRESH))
        yield batch_of(lambda: _closeup(kept[rng.integers(len(kept))], rng))


def losses(said: Tensor, numbers: Tensor) -> dict[str, Tensor]:
    scores = said.flatten(1) @ torch.from_numpy(patterns.catalogue().outputs).T
    return {"pattern": functional.cross_entropy(scores, numbers)}


if __name__ == "__main__":
    train("patterns", build, batches, losses, STEPS)
