"""Loading and running the small trained networks."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from companion.errors import CompanionError
from companion.vision.reading import Array, Picture

_PACKAGE = Path(__file__).resolve().parent.parent
_FOLDERS = (_PACKAGE / "weights", _PACKAGE.parent / "calibration" / "weights")  # installed, and in a checkout
_DARKEST = 40  # grey levels; a darker picture is not brightened further, since only its noise would grow
_lock = threading.Lock()  # a cv2.dnn network holds its input, so only one thread may use it at a time


def levelled(picture: Picture) -> Array:
    """The picture as a network takes it: channels first, and a dim one brightened."""
    brightest = max(float(np.percentile(picture[::4, ::4].max(axis=2), 98)), _DARKEST)
    return np.asarray(picture.transpose(2, 0, 1), np.float32, order="C") * np.float32(4 / brightest) - np.float32(2)


@cache
def network(name: str) -> cv2.dnn.Net:
    for folder in _FOLDERS:
        if (path := folder / f"{name}.onnx").exists():
            # From bytes, because OpenCV can't open every path on Windows.
            return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
    raise CompanionError(f"The file {name}.onnx is missing from this copy of Table Companion. Install it again.")


def run(name: str, pictures: list[Picture]) -> Array:
    """The network's output for each of some pictures of one size."""
    batch = np.stack([levelled(picture) for picture in pictures])
    with _lock:
        net = network(name)
        net.setInput(batch)
        return np.array(net.forward())
