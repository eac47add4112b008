"""Loading and running the small trained networks."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.errors import CompanionError
from companion.vision import messages
from companion.vision.arrays import Array, Picture
from companion.vision.networks import engines

_PACKAGE = Path(__file__).resolve().parents[2]
_FOLDERS = (_PACKAGE / "weights", _PACKAGE.parent / "calibration" / "weights")  # installed, and in a checkout
_BATCH = 32  # pictures; more at once take more memory, and no less time
_BRIGHT = 0.98  # the quantile of a picture that is brought to white
_DARKEST = 40  # grey levels; a darker picture is not brightened further, since only its noise would grow


def levelled(pictures: Picture) -> Array:
    """A picture, or several of one size, as a network takes them: channels first, and a dim one brightened."""
    sampled = pictures[..., ::4, ::4, :]
    lights = np.maximum(np.maximum(sampled[..., 0], sampled[..., 1]), sampled[..., 2])
    lights = np.sort(lights.reshape(*lights.shape[:-2], -1), kind="stable")  # for bytes, the quickest by far
    below, share = divmod(_BRIGHT * (lights.shape[-1] - 1), 1)
    brightest = np.maximum(lights[..., int(below) : int(below) + 2] @ (1 - share, share), _DARKEST)
    colours = cv2.split(pictures.reshape(-1, *pictures.shape[-2:]))  # several times quicker than moving the axis
    planes = np.stack([colour.reshape(pictures.shape[:-1]) for colour in colours], -3, dtype=np.float32)
    planes *= np.asarray(4 / brightest, np.float32)[..., None, None, None]
    planes -= 2
    return planes


def weights_file(name: str) -> Path:
    for folder in _FOLDERS:
        if (path := folder / name).exists():
            return path
    raise CompanionError(messages.MissingWeights(name))


@cache
def network(name: str) -> engines.Network:
    return engines.load(weights_file(f"{name}.onnx"))


def prepare(*names: str) -> None:
    """Loads these networks and those that every reader uses, so that the first picture is as quick as any."""
    for name in ("finder", "features", "hands", *names):
        network(name)


def run(name: str, pictures: Sequence[Picture] | Array) -> Array:
    """The network's output for each of some pictures of one size."""
    batches = (np.asarray(pictures[start : start + _BATCH]) for start in range(0, len(pictures), _BATCH))
    return np.concatenate([network(name)(levelled(batch)) for batch in batches])
