"""Trains the namer, which tells taught pieces apart: `python -m calibration.train_namer`."""

from collections.abc import Iterator

import numpy as np
import timm
import torch
from torch import Tensor, nn
from torch.nn import functional

from calibration.training import episodes
from calibration.training.learning import train
from companion.vision.arrays import Array
from companion.vision.networks import levelled, namer

STEPS = 9000
_BOXES = 3  # in a batch
_HEADS = 0.5  # the weight of buds, backs and framing against naming


def build() -> nn.Module:
    """Four of ResNet-18's eight blocks, which learnt from real photographs, and one new layer."""
    resnet = timm.create_model("resnet18.a1_in1k", pretrained=True)
    resnet.conv1.weight.data = resnet.conv1.weight.data.flip(1)  # our pictures are BGR
    resnet.conv1.requires_grad_(False)  # the dearest layer to train, and the most general
    resnet.bn1.requires_grad_(False)
    stem = (resnet.conv1, resnet.bn1, resnet.act1, resnet.maxpool)
    return nn.Sequential(*stem, resnet.layer1[0], *resnet.layer2, resnet.layer3[0], nn.Conv2d(256, namer.CHANNELS, 1))


def batches(seed: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng(seed)
    while True:
        faces, truths = [], []
        for box in range(_BOXES):
            for face, truth in episodes.episode(rng):
                truth[episodes.PIECE] += 100 * box
                faces.append(face)
                truths.append(truth)
        yield levelled(np.array(faces)), np.array(truths, np.float32)


def losses(drawn: Tensor, truth: Tensor) -> dict[str, Tensor]:
    """Each face is named twice: with its own piece among those taught, and without, when it is a stranger."""
    embeddings, odds = functional.normalize(drawn[:, namer.EMBEDDING].flatten(1)), drawn.mean((2, 3))
    logits = namer.SHARPNESS * (embeddings @ embeddings.T - namer.EVEN)
    same = truth[:, episodes.PIECE, None] == truth[:, episodes.PIECE]
    rivals = functional.softplus(logits.masked_fill(same, -1e4).logsumexp(1))
    named = functional.softplus(rivals[:, None] - logits)[same & ~torch.eye(len(same), dtype=torch.bool)]
    said, wanted = odds[:, namer.BUDS.start :], truth[:, episodes.BUDS.start :]
    known = ~wanted.isnan()
    heads = functional.binary_cross_entropy_with_logits(said[known], wanted[known], reduction="sum") / len(said)
    return {"named": named.mean(), "strangers": 0.5 * rivals.mean(), "heads": _HEADS * heads}


if __name__ == "__main__":
    train("namer", build, batches, losses, STEPS)
