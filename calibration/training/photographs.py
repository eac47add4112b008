"""Real pixels for backgrounds and artwork: the openly licensed photographs that come with scikit-image."""

from functools import cache
from importlib.resources import files

import cv2
import numpy as np
from numpy.random import Generator

from companion.vision.arrays import Picture

_NAMES = ("brick.png", "grass.png", "gravel.png", "coffee.png", "chelsea.png", "rocket.jpg", "ihc.png", "moon.png")


@cache
def _photograph(name: str) -> Picture:
    return np.asarray(cv2.imread(str(files("skimage") / "data" / name)))


def any_crop(rng: Generator, side: int) -> Picture:
    """A square part of one, often in other colours."""
    whole = _photograph(_NAMES[rng.integers(len(_NAMES))])
    size = int(min(whole.shape[:2]) * rng.uniform(0.25, 1))
    top, left = rng.integers(0, np.array(whole.shape[:2]) - size + 1)
    crop = cv2.resize(whole[top : top + size, left : left + size], (side, side), interpolation=cv2.INTER_AREA)
    if rng.random() < 0.7:
        crop = cv2.transform(crop, np.eye(3)[rng.permutation(3)] * rng.uniform(0.5, 1.4, 3))
    return np.ascontiguousarray(np.rot90(crop, int(rng.integers(4))))
