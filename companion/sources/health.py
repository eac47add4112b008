"""Frames that arrive but show nothing new: a covered lens, a driver that repeats itself."""

import numpy as np

from companion.vision.arrays import Array, Picture

BLACK_LEVEL = 20  # of 255: video black is 16, and even a dim room has something brighter
LIT_SHARE = 0.002  # of the picture: more than a few hot pixels, less than a few pieces on a black cloth
SAMPLES_ACROSS = 96


def sample(picture: Picture) -> Array:
    """A sparse grid of untouched pixels, so that sensor noise still shows in it."""
    step = max(1, picture.shape[1] // SAMPLES_ACROSS)
    return picture[::step, ::step].copy()


def is_black(picture: Picture) -> bool:
    return bool(np.mean(sample(picture) > BLACK_LEVEL) < LIT_SHARE)
