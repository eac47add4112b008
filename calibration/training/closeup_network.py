"""The small classifier behind the dice, digit and cell networks."""

from collections.abc import Callable, Iterable

import cv2
import numpy as np
from torch import Tensor, nn
from torch.nn import functional

from calibration.training.learning import Residual, layer
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid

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


def contrast(pyramid: Pyramid, outline: Array) -> float:
    """Of a face's marks. To label one that the light has washed out would teach that any blank patch is a piece."""
    face = cv2.blur(pyramid.face(outline, (16, 16), 0.75), (3, 3)).reshape(-1, 3)
    return float(np.ptp(face, axis=0).max() / (face.max() + 20.0))


def batch_of(closeups: Callable[[], Iterable[tuple[Array, int]]]) -> tuple[Array, Array]:
    """Calls for more close-ups, each with its value, until there are enough."""
    batch: list[tuple[Array, int]] = []
    while len(batch) < _BATCH:
        batch += closeups()
    pictures, values = zip(*batch[:_BATCH], strict=True)
    return np.stack(pictures), np.array(values)


def losses(scores: Tensor, values: Tensor) -> dict[str, Tensor]:
    return {"value": functional.cross_entropy(scores.flatten(1), values, label_smoothing=0.005)}
