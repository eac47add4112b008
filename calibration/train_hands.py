"""Trains the network that marks hands, on top of `features.onnx`: `python -m calibration.train_hands`."""

from collections import deque
from collections.abc import Iterator
from copy import copy

import cv2
import numpy as np
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from calibration.styles.hands import any_hand
from calibration.training.augment import augment
from calibration.training.learning import Residual, layer, train
from calibration.training.practice import reach_into, whole_table
from companion.staging.arms import any_arm
from companion.staging.canvas import Canvas
from companion.vision.arrays import Array, Picture
from companion.vision.networks import hands

STEPS = 5000
_SIDE = 160  # pixels
_BATCH, _FRESH, _KEPT, _TABLES = 16, 4, 8000, 500
_HAND_WEIGHT = 1.5  # a missed hand does more harm than an imagined one


class Head(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = layer(384, 48, size=1)
        self.middle = nn.Sequential(layer(48, 64, 2), Residual(64))
        self.coarse = nn.Sequential(layer(64, 64, 2), Residual(64))
        self.up = layer(64, 48)
        self.last = nn.Sequential(layer(48, 32), nn.Conv2d(32, 1, 1))

    def forward(self, features: Tensor) -> Tensor:
        middle = self.middle(fine := self.fine(features))
        middle = middle + functional.interpolate(self.coarse(middle), scale_factor=2.0)
        return self.last(fine + functional.interpolate(self.up(middle), scale_factor=2.0))


def _in_any_light(picture: Picture, rng: Generator) -> Picture:
    """So that no colour is skin's own."""
    if rng.random() < 0.3:
        gains = np.exp(rng.normal(0, 0.3, 3))
        order = rng.permutation(3) if rng.random() < 0.2 else np.arange(3)
        picture = cv2.transform(picture, np.diag(gains / gains.max())[order])
    return augment(picture, rng, 1.2)


def _example(table: Canvas, rng: Generator) -> tuple[Array, Array]:
    canvas = copy(table)
    canvas.picture, canvas.hands = table.picture.copy(), table.hands.copy()
    for _ in range(rng.choice([0, 1, 2], p=(0.4, 0.48, 0.12))):
        reach_into(canvas, rng, any_arm(rng) if rng.random() < 0.2 else any_hand(rng))
    truth = cv2.resize(canvas.hands, (_SIDE // hands.STRIDE,) * 2, interpolation=cv2.INTER_AREA) / np.float32(255)
    return hands.features_of(_in_any_light(canvas.picture, rng)[None])[0].astype(np.float16), truth[None]


def batches(seed: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng(seed)
    tables = deque((whole_table(rng, _SIDE) for _ in range(200)), _TABLES)
    kept = deque((_example(table, rng) for table in tables), _KEPT)
    while True:
        tables.append(whole_table(rng, _SIDE))
        kept.extend(_example(tables[index], rng) for index in rng.integers(len(tables), size=_FRESH))
        features, truth = zip(*(kept[index] for index in rng.integers(len(kept), size=_BATCH)), strict=True)
        yield np.stack(features, dtype=np.float32), np.stack(truth)


def losses(scores: Tensor, truth: Tensor) -> dict[str, Tensor]:
    return {"hands": functional.binary_cross_entropy_with_logits(scores, truth, 1 + (_HAND_WEIGHT - 1) * truth)}


if __name__ == "__main__":
    train("hands", Head, batches, losses, STEPS)
