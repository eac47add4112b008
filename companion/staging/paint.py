"""Small brushes for making up the look of pieces: colours, noise, motifs and lettering."""

import colorsys
from functools import cache

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike

from companion.vision.arrays import Array

Colour = tuple[float, ...]  # BGR, 0 to 255
Sprite = Array  # height x width x BGRA, 8 bits
SUBPIXEL_BITS = 4
WORDS = ("Scores", "GAME", "points", "Family", "12 7 9", "4 11 6", "PLAY", "Tea", "night", "BOX", "level", "Milk 2")


def hsv(hue: float, saturation: float, value: float) -> Colour:
    """Hue in degrees, the others from 0 to 1."""
    return tuple(255 * part for part in colorsys.hsv_to_rgb(hue / 360 % 1, saturation, value)[::-1])


def any_colour(rng: Generator) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0, 0.15) if rng.random() < 0.25 else rng.random(), rng.uniform(0.08, 1))


def vivid(rng: Generator) -> Colour:
    return hsv(rng.uniform(0, 360), rng.uniform(0.5, 1), rng.uniform(0.5, 1))


def paper(rng: Generator) -> Colour:
    return hsv(rng.uniform(20, 70), rng.uniform(0, 0.22), rng.uniform(0.82, 1))


def shade(colour: Colour, factor: float) -> Colour:
    return tuple(min(255.0, part * factor) for part in colour)


def blend(first: Colour, second: Colour, share: float) -> Colour:
    return tuple(a + (b - a) * share for a, b in zip(first, second, strict=True))


def against(rng: Generator, ground: Colour, contrast: float = 170) -> Colour:
    """A colour that stands out from `ground`."""
    while True:
        colour = any_colour(rng)
        if sum(abs(a - b) for a, b in zip(colour, ground, strict=True)) > contrast:
            return colour


def clouds(rng: Generator, size: tuple[int, int], lumps: tuple[int, int]) -> Array:
    """Smooth noise of about unit spread, with so many lumps across and down."""
    return cv2.resize(rng.standard_normal(lumps[::-1], np.float32), size, interpolation=cv2.INTER_CUBIC)


def scaled(picture: Array, factor: Array) -> Array:
    """The picture with each pixel's brightness multiplied."""
    return cv2.multiply(picture, cv2.merge([factor] * 3), dtype=cv2.CV_8U)


def blank(width: int, height: int, colour: Colour) -> Array:
    return cv2.rectangle(np.empty((height, width, 3), np.uint8), (0, 0), (width, height), colour, -1)


def mottled(rng: Generator, face: Array, depth: float, lumps: int = 6) -> Array:
    return scaled(face, 1 + depth * clouds(rng, face.shape[1::-1], (lumps, lumps)))


def _fixed(points: ArrayLike) -> Array:
    return np.rint(np.asarray(points) * 2**SUBPIXEL_BITS).astype(np.int32)


def polygon(face: Array, points: ArrayLike, colour: Colour) -> None:
    cv2.fillPoly(face, [_fixed(points)], colour, cv2.LINE_AA, SUBPIXEL_BITS)


def line(face: Array, points: ArrayLike, colour: Colour, width: float, closed: bool = False) -> None:
    cv2.polylines(face, [_fixed(points)], closed, colour, max(1, round(width - 0.5)), cv2.LINE_AA, SUBPIXEL_BITS)


def disc(face: Array, centre: ArrayLike, radius: float, colour: Colour, ring: float = 0) -> None:
    width = max(1, round(ring)) if ring else -1
    cv2.circle(face, _fixed(centre).tolist(), int(_fixed(radius)), colour, width, cv2.LINE_AA, SUBPIXEL_BITS)


def outline(rng: Generator, centre: ArrayLike, radius: float) -> Array:
    """A made-up symbol: a polygon, a star, a flower or a blob."""
    kind, points = rng.integers(4), int(rng.integers(3, 9))
    angles = np.linspace(0, 2 * np.pi, (points, 2 * points, 48, 48)[kind], endpoint=False)
    reach = np.ones_like(angles)
    if kind == 1:
        reach[1::2] = rng.uniform(0.3, 0.6)
    elif kind == 2:
        reach -= rng.uniform(0, 0.3) * (1 - np.cos(points * angles))
    elif kind == 3:
        reach = (
            0.75 + sum(rng.normal(0, 0.12) * np.cos(wave * angles + rng.uniform(0, 6)) for wave in (2, 3, 5)) * reach
        )
    angles = angles + rng.choice([0, np.pi / 4, rng.uniform(0, 6)])
    return np.asarray(np.asarray(centre) + radius * reach[:, None] * np.stack([np.cos(angles), np.sin(angles)], 1))


def motif(rng: Generator, face: Array, centre: ArrayLike, radius: float, colour: Colour) -> None:
    """A made-up little illustration."""
    shape = outline(rng, centre, radius)
    polygon(face, shape, colour)
    if rng.random() < 0.3:
        _markings(rng, face, shape, shade(colour, rng.uniform(0.1, 0.7)) if rng.random() < 0.6 else any_colour(rng))
    for _ in range(rng.integers(0, 5)):
        detail = vivid(rng) if rng.random() < 0.5 else shade(colour, rng.uniform(0.4, 1.6))
        spot = np.asarray(centre) + rng.normal(0, radius * 0.3, 2)
        if rng.random() < 0.7:
            polygon(face, outline(rng, spot, radius * rng.uniform(0.12, 0.55)), detail)
        else:
            line(face, spot + rng.normal(0, radius * 0.4, (3, 2)), detail, radius * 0.1)


def _markings(rng: Generator, face: Array, shape: Array, colour: Colour) -> None:
    """Stripes or blotches within a shape, as on an animal's coat."""
    within = np.zeros(face.shape[:2], np.uint8)
    polygon(within, shape, (255,))
    across, down = rng.integers(2, 18, 2).tolist()
    face[(within > 127) & (clouds(rng, face.shape[1::-1], (across, down)) > rng.uniform(0, 0.8))] = colour


def illustration(rng: Generator, width: int, height: int) -> Array:
    """A picture that fills its frame."""
    share = np.linspace(0, rng.uniform(0, 0.7), height)[:, None, None]
    ground = any_colour(rng) if rng.random() < 0.4 else hsv(rng.uniform(0, 360), rng.uniform(0.2, 0.8), 0.85)
    column = (np.array(ground) * (1 - share) + np.array(any_colour(rng)) * share).astype(np.uint8)
    face = mottled(rng, np.repeat(column, width, axis=1), rng.uniform(0, 0.08), int(rng.integers(3, 20)))
    for _ in range(rng.integers(1, 5)):
        motif(rng, face, rng.uniform(0.1, 0.9, 2) * (width, height), width * rng.uniform(0.15, 0.8), any_colour(rng))
    speck = any_colour(rng)
    for _ in range(rng.integers(0, 8)):
        disc(face, rng.random(2) * (width, height), width * rng.uniform(0.01, 0.04), speck)
    return face


@cache
def _lettering(text: str, font: str, weight: int) -> Array:
    sheet = np.zeros((80, 48 * len(text) + 20), np.uint8)
    cv2.putText(sheet, text, (8, 58), (255,), cv2.FontFace(font), 48, weight)
    x, y, width, height = cv2.boundingRect(sheet)
    return sheet[y : y + height, x : x + width]


def write(rng: Generator, face: Array, text: str, centre: ArrayLike, height: float, colour: Colour) -> None:
    ink = _lettering(text, str(rng.choice(["sans", "sans", "uni", "italic"])), int(rng.choice([400, 600, 800])))
    size = (max(1, round(ink.shape[1] * height / ink.shape[0] * rng.uniform(0.85, 1.2))), max(1, round(height)))
    ink = cv2.resize(ink, size, interpolation=cv2.INTER_AREA)
    left, top = np.asarray(centre) - (np.array(size) - 1) / 2
    cover = cv2.warpAffine(ink, np.array([[1, 0, left], [0, 1, top]]), face.shape[1::-1]).astype(np.float32) / 255
    face[:] = cv2.blendLinear(face, blank(face.shape[1], face.shape[0], colour), 1 - cover, cover)


@cache
def _rounded(width: int, height: int, radius: int) -> Array:
    x = np.maximum(np.abs(np.arange(width) - (width - 1) / 2) - (width / 2 - radius), 0)
    y = np.maximum(np.abs(np.arange(height) - (height - 1) / 2) - (height / 2 - radius), 0)
    return np.asarray(255 * np.clip(radius + 0.5 - np.hypot(x, y[:, None]), 0, 1), np.uint8)


def cut_out(face: Array, rounding: float = 0.0) -> Sprite:
    """A sprite of the face, its corners rounded by this share of its width."""
    height, width = face.shape[:2]
    return np.dstack([face, _rounded(width, height, max(1, round(rounding * width)))])
