"""The small classifier behind the dice, digit and cell networks."""

from collections.abc import Callable, Iterable

import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from calibration.training.learning import Residual, layer
from companion.vision.arrays import Array

_BATCH = 64


def classifier(pixels: int, values: int, width: int) -> nn.Module:
    return nn.Sequential(
        layer(3, width, 2, 4),
        layer(width, width),
        layer(width, 2 * width, 2),
        Residual(2 * width),
        layer(2 * width, 3 * width, 2),
        layer(3 * width, 3 * width),
        layer(3 * width, 4 * width, 2),
        nn.Conv2d(4 * width, values, pixels // 16),
    )


def batch_of(closeups: Callable[[], Iterable[tuple[Array, int]]]) -> tuple[Array, Array]:
    """Calls for more close-ups, each with its value, until there are enough."""
    batch: list[tuple[Array, int]] = []
    while len(batch) < _BATCH:
        batch += closeups()
    pictures, values = zip(*batch[:_BATCH], strict=True)
    return np.stack(pictures), np.array(values)


def losses(scores: Tensor, values: Tensor) -> dict[str, Tensor]:
    return {"value": functional.cross_entropy(scores.flatten(1), values, label_smoothing=0.005)}
