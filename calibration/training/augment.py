"""Puts a clean practice picture under some lamp and through some camera, fast enough to do so at every step."""

from functools import cache

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging.lamps import any_lamp
from companion.vision.arrays import Array, Picture

_GRAIN = 1280  # pixels across the sheet of noise from which each picture's is cut
_GREY = np.tile(np.array([0.11, 0.59, 0.3]), (3, 1))
_SHADOWED, _GLARING, _DYED, _SHAKEN = 0.16, 0.14, 0.08, 0.07  # how often


@cache
def _grain() -> Array:
    noise = np.random.default_rng(0).standard_normal((_GRAIN, _GRAIN, 4), np.float32)
    return np.ascontiguousarray(0.85 * noise[..., :1] + 0.5 * noise[..., 1:])


def augment(picture: Picture, rng: Generator, softest: float = 1.5, harshness: float = 1.0) -> Picture:
    """`softest` is the most blur, in pixels."""
    picture = _through_lens(lit(picture, rng, harshness), rng, softest)
    top, left = rng.integers(0, _GRAIN - np.array(picture.shape[:2]))
    grain = _grain()[top : top + len(picture), left : left + picture.shape[1]]
    picture = cv2.addWeighted(picture, 1, grain, 8 * rng.random() ** 2, 0, dtype=cv2.CV_8U)
    return compressed(toned(picture, rng), rng)


def _across(picture: Picture, rng: Generator) -> Array:
    """Each pixel's distance from some line, in sides of the picture."""
    angle, (height, width) = rng.uniform(0, 2 * np.pi), picture.shape[:2]
    x, y = (np.linspace(0, 1, count, dtype=np.float32) - rng.random() for count in (width, height))
    return np.asarray(x * float(np.cos(angle)) + y[:, None] * float(np.sin(angle)))


def lit(picture: Picture, rng: Generator, harshness: float) -> Picture:
    picture = any_lamp(rng, harshness * rng.uniform(0.2, 1.15)).shine(picture)
    if rng.random() < _SHADOWED * harshness:  # of a phone or a head, with a sharp edge
        inside = np.clip((rng.uniform(0.15, 1) - np.abs(_across(picture, rng))) / rng.uniform(0.01, 0.15), 0, 1)
        picture = cv2.multiply(picture, cv2.merge([1 - rng.uniform(0.2, 0.55) * inside] * 3), dtype=cv2.CV_8U)
    if rng.random() < _GLARING * harshness:  # light adds up before the camera's tone curve
        veil = 255**2 * rng.uniform(0.1, 0.6) * np.exp(-((_across(picture, rng) / rng.uniform(0.15, 1)) ** 2))
        light = cv2.multiply(picture, picture, scale=0.9, dtype=cv2.CV_32F) + cv2.merge([veil] * 3)
        picture = cv2.convertScaleAbs(cv2.sqrt(light))
    if rng.random() < _DYED * harshness:  # a coloured bulb
        gains = rng.uniform(0.5, 1, 3)
        picture = cv2.transform(picture, np.diag(1.05 * gains / gains.max()))
    return picture


def _through_lens(picture: Picture, rng: Generator, softest: float) -> Picture:
    blur = softest * rng.random() ** 2
    if rng.random() < _SHAKEN:
        streak, (x, y) = np.zeros((9, 9), np.float32), rng.uniform(-1.6, 1.6, 2) * min(softest, 2)
        for along in np.linspace(-1, 1, 15):
            streak[round(4 + along * y), round(4 + along * x)] += 1 / 15
        return cv2.filter2D(picture, -1, streak)
    if blur > 0.3:
        picture = cv2.GaussianBlur(picture, (0, 0), blur * rng.uniform(0.7, 1.1), sigmaY=blur * rng.uniform(0.7, 1.1))
    return picture


def toned(picture: Picture, rng: Generator) -> Picture:
    if rng.random() < 0.6:
        haze, exposure = 0.2 * rng.random() ** 4, 1 + 0.5 * rng.random() ** 4
        curve = haze + (exposure - haze) * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.22))
        picture = cv2.LUT(picture, np.clip(255 * curve, 0, 255).astype(np.uint8))
    if rng.random() < 0.4:
        picture = cv2.transform(picture, _GREY + rng.uniform(0.65, 1.3) * (np.eye(3) - _GREY))
    return picture


def compressed(picture: Picture, rng: Generator) -> Picture:
    if rng.random() < 0.25:
        amount = rng.uniform(0.3, 1.3)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.GaussianBlur(picture, (5, 5), 0), -amount, 0)
    if rng.random() < 0.4:
        stored = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(50, 98))])[1]
        picture = np.asarray(cv2.imdecode(stored, cv2.IMREAD_COLOR))
    return picture
