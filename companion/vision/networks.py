"""Loading and running the small trained networks."""

from functools import cache
from pathlib import Path

import numpy as np

from companion.errors import CompanionError
from companion.vision import engines
from companion.vision.reading import Array, Picture

_PACKAGE = Path(__file__).resolve().parent.parent
_FOLDERS = (_PACKAGE / "weights", _PACKAGE.parent / "calibration" / "weights")  # installed, and in a checkout
_DARKEST = 40  # grey levels; a darker picture is not brightened further, since only its noise would grow


def levelled(picture: Picture) -> Array:
    """The picture as a network takes it: channels first, and a dim one brightened."""
    brightest = max(float(np.percentile(picture[::4, ::4].max(axis=2), 98)), _DARKEST)
    return np.asarray(picture.transpose(2, 0, 1), np.float32, order="C") * np.float32(4 / brightest) - np.float32(2)


@cache
def network(name: str) -> engines.Network:
    for folder in _FOLDERS:
        if (path := folder / f"{name}.onnx").exists():
            return engines.load(path.read_bytes())
    raise CompanionError(f"The file {name}.onnx is missing from this copy of Table Companion. Install it again.")


def run(name: str, pictures: list[Picture]) -> Array:
    """The network's output for each of some pictures of one size."""
    return network(name)(np.stack([levelled(picture) for picture in pictures]))
