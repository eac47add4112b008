"""Puts a clean practice picture under some lamp and through some camera, fast enough to do so at every step."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging.lamps import any_lamp
from companion.vision.arrays import Array, Picture

_GRAIN = 512  # pixels across the sheet of noise from which each picture's is cut
_GREY = np.tile(np.array([0.11, 0.59, 0.3]), (3, 1))


@cache
def _grain() -> Array:
    noise = np.random.default_rng(0).standard_normal((_GRAIN, _GRAIN, 4), np.float32)
    return np.ascontiguousarray(0.85 * noise[..., :1] + 0.5 * noise[..., 1:])


def augment(picture: Picture, rng: Generator, softest: float = 1.5) -> Picture:
    """`softest` is the most blur, in pixels."""
    picture = any_lamp(rng, rng.uniform(0.2, 1.15)).shine(picture)
    picture = _through_lens(picture, rng, softest)
    top, left = rng.integers(0, _GRAIN - np.array(picture.shape[:2]))
    grain = _grain()[top : top + len(picture), left : left + picture.shape[1]]
    picture = cv2.addWeighted(picture, 1, grain, 7 * rng.random() ** 2, 0, dtype=cv2.CV_8U)
    return _processed(picture, rng)


def _through_lens(picture: Picture, rng: Generator, softest: float) -> Picture:
    blur = softest * rng.random() ** 2
    if blur > 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), blur * rng.uniform(0.7, 1.1), sigmaY=blur * rng.uniform(0.7, 1.1))
    return picture


def _processed(picture: Picture, rng: Generator) -> Picture:
    """What a camera does before it hands a picture over: tone, saturation, sharpening and compression."""
    if rng.random() < 0.6:
        haze, exposure = 0.2 * rng.random() ** 4, 1 + 0.5 * rng.random() ** 4
        curve = haze + (exposure - haze) * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.22))
        picture = cv2.LUT(picture, np.clip(255 * curve, 0, 255).astype(np.uint8))
    if rng.random() < 0.4:
        picture = cv2.transform(picture, _GREY + rng.uniform(0.65, 1.3) * (np.eye(3) - _GREY))
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (5, 5), 0), -amount, 0)
    if rng.random() < 0.4:
        stored = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(55, 98))])[1]
        picture = np.asarray(cv2.imdecode(stored, cv2.IMREAD_COLOR))
    return picture
