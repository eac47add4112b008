"""The small classifier behind the dice, digit and cell networks."""

from torch import Tensor, nn
from torch.nn import functional

from calibration.learning import Residual, layer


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


def losses(scores: Tensor, values: Tensor) -> dict[str, Tensor]:
    return {"value": functional.cross_entropy(scores.flatten(1), values, label_smoothing=0.005)}
