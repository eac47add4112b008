"""Trains the finder, which marks the pieces in a picture: `python -m calibration.train_finder`."""

from collections import deque
from collections.abc import Iterator

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from calibration.training.augment import augment
from calibration.training.learning import Residual, layer, train
from calibration.training.practice import any_scene
from calibration.training.targets import WEIGHT, example_of
from companion.vision.arrays import Array
from companion.vision.networks import levelled, maps

STEPS = 23000
_SIDE = 256  # pixels
_BATCH = 10
_FRESH = 2  # new tables in a batch; the others come again, turned and under another lamp
_KEPT = 4000
_RARITY = (0.9, 1.2, 1.8, 1.8, 3.0, 2.5, 1.0, 3.0)  # for each kind, so that the many cells don't drown the few dice
_COVER_WEIGHTS = (0.025, 0.025, 0.03, 0.025, 0.1, 0.1, 0.025, 0.05, 0.025)  # for each kind, and then for things
_HIDDEN_WEIGHT, _POINT_WEIGHT = 0.1, 1.0
_PEAKS = [*range(maps.CENTRES.stop), maps.JOINT, maps.CROSSING]
_AREAS = [*range(maps.COVER.start, maps.COVER.stop), maps.THING, maps.HIDDEN]
_FIGURE_WEIGHTS = (1, 1, 6, 6, 6, 2.5, 2.5)


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                nn.Sequential(layer(3, 16, 2, 4), layer(16, 32, 2)),
                nn.Sequential(layer(32, 64, 2), Residual(64)),
                nn.Sequential(layer(64, 96, 2), Residual(96)),
                nn.Sequential(layer(96, 128, 2), Residual(128), Residual(128)),
            ]
        )
        self.up = nn.ModuleList(
            [
                layer(128, 96, size=1),
                nn.Sequential(layer(96, 96), Residual(96), layer(96, 64, size=1)),
                nn.Sequential(layer(64, 64), layer(64, 32, size=1)),
            ]
        )
        self.head = nn.Sequential(layer(32, 48), nn.Conv2d(48, maps.CHANNELS, 1))
        with torch.no_grad():
            self.head[1].weight *= 0.2
            self.head[1].bias[: maps.THING + 1] = self.head[1].bias[maps.HIDDEN :] = -4.5  # most is bare table

    def forward(self, features: Tensor) -> Tensor:
        levels = []
        for block in self.down:
            features = block(features)
            levels.append(features)
        for block, finer in zip(self.up, levels[-2::-1], strict=True):
            features = finer + functional.interpolate(block(features), scale_factor=2.0)
        return self.head(features)


def batches(seed: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng(seed)
    kept = deque((example_of(any_scene(rng, _SIDE)) for _ in range(300)), _KEPT)
    while True:
        kept.extend(example_of(any_scene(rng, _SIDE)) for _ in range(_FRESH))
        chosen = [kept[index].turned(rng) for index in rng.integers(len(kept), size=_BATCH)]
        pictures = [levelled(augment(example.picture, rng, harshness=0.9)) for example in chosen]
        yield np.stack(pictures), np.stack([example.truth for example in chosen])


def losses(drawn: Tensor, truth: Tensor) -> dict[str, Tensor]:
    drawn, truth = drawn.contiguous(), truth.float()
    peaks, areas, rest = drawn[:, _PEAKS], drawn[:, _AREAS], drawn[:, : maps.HIDDEN].permute(0, 2, 3, 1)
    surprise = (peaks.detach().sigmoid() - truth[:, _PEAKS]).abs() + 0.01
    missed = functional.binary_cross_entropy_with_logits(peaks, truth[:, _PEAKS], surprise, reduction="none")
    covered = functional.binary_cross_entropy_with_logits(areas, truth[:, _AREAS], reduction="none")
    parts = {
        "centres": missed.sum((0, 2, 3)) @ torch.tensor([*_RARITY, _POINT_WEIGHT, _POINT_WEIGHT]),
        "cover": covered.sum((0, 2, 3)) @ torch.tensor([*_COVER_WEIGHTS, _HIDDEN_WEIGHT]),
    }
    for index, block in enumerate(maps.FIGURES):
        asked = truth[:, WEIGHT + index] > 0
        got, wanted = rest[asked], truth.permute(0, 2, 3, 1)[asked]
        weight = wanted[:, WEIGHT + index, None]
        misses = functional.smooth_l1_loss(got[:, block], wanted[:, block], reduction="none", beta=0.04)
        parts[f"figures{index}"] = (misses * weight * torch.tensor(_FIGURE_WEIGHTS)).sum()
        if index == maps.block_of("cell"):
            parts["colour"] = -5 * (got[:, maps.COLOUR].log_softmax(1) * wanted[:, maps.COLOUR] * weight).sum()
    return {name: total / len(drawn) for name, total in parts.items()}


if __name__ == "__main__":
    train("finder", Finder, batches, losses, STEPS)
