"""Made-up boxes of cards and tiles, printed with real illustrations. Each holds near twins."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from calibration.training import gallery
from companion.staging import paint
from companion.staging.paint import Colour, Sprite
from companion.vision.arrays import Array

KINDS = 8  # of piece in a box
BLACK, WHITE = (25.0, 25.0, 25.0), (245.0, 245.0, 245.0)
_ANGLES = np.linspace(0, 2 * np.pi, 48, endpoint=False)


@dataclass(frozen=True)
class Box:
    draw: Callable[[int], Sprite]  # a piece of this kind; where drawings vary, another each time
    buds: Sequence[str] = ()  # of each kind, for a plant's tiles


def of(faces: Sequence[Array], rounding: float) -> Box:
    return Box([paint.cut_out(face, rounding) for face in faces].__getitem__)


def twins(rng: Generator, *choices: int, p: Sequence[float] | None = None) -> list[tuple[int, ...]]:
    """Different rows of attributes, each one away from an earlier row. `p` is how often each attribute differs."""
    rows = [tuple(int(rng.integers(count)) for count in choices)]
    while len(rows) < KINDS:
        row, changed = list(rows[rng.integers(len(rows))]), rng.choice(len(choices), p=p)
        row[changed] = int(rng.integers(choices[changed]))
        rows += [tuple(row)] * (tuple(row) not in rows)
    return rows


def inks(rng: Generator, count: int) -> list[Colour]:
    """As a printer would choose them: told apart by eye, though red may lie beside orange."""
    hues = rng.permutation([355, 22, 52, rng.uniform(85, 155), 205, 280])[:count] + rng.normal(0, 3, count)
    return [paint.hsv(hue, rng.uniform(0.65, 1), rng.uniform(0.8 if 10 < hue < 70 else 0.5, 1)) for hue in hues]


def symbols(rng: Generator, count: int) -> list[Array]:
    """Different outlines of about unit radius."""
    round_about = np.stack([np.cos(_ANGLES), np.sin(_ANGLES)], 1)
    square = round_about / np.abs(round_about).max(axis=1, keepdims=True)
    plain = [round_about, square * 0.85, round_about / np.abs(round_about).sum(axis=1, keepdims=True) * 1.1]
    plain.append(np.sign(round_about) * np.abs(round_about) ** 0.6 * (1, 0.6) + np.sin(square[:, :1] * 3.5) * (0, 0.4))
    for points in rng.permutation([3, 4, 4, 5, 6, 8])[:4]:
        phase = _ANGLES * points / 2 + (np.pi / 2 if points == 4 and len(plain) % 2 else 0)
        dip = np.abs(np.sin(phase)) ** rng.choice([0.6, 3])
        plain.append(round_about * (1.1 - rng.uniform(0.45, 0.7) * dip)[:, None])
    return [plain[at] for at in rng.permutation(len(plain))[:count]]


def scenery(rng: Generator, width: int, height: int) -> Array:
    """A photograph, or a sky over some ground."""
    if rng.random() < 0.2:
        return cv2.resize(gallery.any_crop(rng, max(width, height)), (width, height))
    sky = paint.hsv(rng.uniform(0, 360), rng.uniform(0, 0.7), rng.uniform(0.5, 1))
    column = np.linspace(sky, paint.blend(sky, paint.any_colour(rng), rng.random()), height).astype(np.uint8)
    face = np.repeat(column[:, None], width, axis=1)
    if rng.random() < 0.5:
        face[int(height * rng.uniform(0.55, 0.9)) :] = paint.any_colour(rng)
    return paint.mottled(rng, face, rng.uniform(0, 0.05), int(rng.integers(3, 20)))


def frame(face: Array, colour: Colour, width: int) -> Array:
    if width:
        face[:width] = face[-width:] = face[:, :width] = face[:, -width:] = colour
    return face


def any_back(rng: Generator, width: int, height: int) -> Sprite:
    ground, middle = paint.shade(paint.any_colour(rng), rng.uniform(0.5, 1)), (width / 2, height / 2)
    face = paint.mottled(rng, paint.blank(width, height, ground), rng.uniform(0, 0.05))
    ink = paint.blend(ground, paint.any_colour(rng), rng.uniform(0.2, 1))
    style, step = rng.random(), rng.uniform(0.1, 0.25) * width
    if style < 0.15:
        for start in np.arange(-height, width + height, step):
            for way in (-1, 1):
                paint.line(face, [(start, 0), (start + way * height, height)], ink, step / 6)
    elif style < 0.3:
        shape = paint.outline(rng, (0, 0), step * 0.3)
        for spot in np.mgrid[step / 2 : width : step, step / 2 : height : step].reshape(2, -1).T:
            paint.polygon(face, shape + spot, ink)
    elif style < 0.5:
        shape = paint.outline(rng, (0, 0), 1)
        for spot in rng.uniform(0.1, 0.9, (rng.integers(2, 9), 2)) * (width, height):
            paint.polygon(face, shape * width * rng.uniform(0.02, 0.08) + spot, paint.against(rng, ground))
    emblem = rng.random()
    if width == height and rng.random() < 0.45:  # with no stalk it is no face; but a card with a drawing may be one
        gallery.stamp(face, gallery.any_drawing(rng), middle, width * rng.uniform(0.3, 0.75))
    elif emblem < 0.25:
        paint.disc(face, middle, width * rng.uniform(0.1, 0.33), ink, rng.choice([0, width * 0.05]))
    elif emblem < 0.5:
        paint.motif(rng, face, middle, width * rng.uniform(0.12, 0.33), ink)
    elif emblem < 0.6:
        paint.write(rng, face, str(rng.choice(paint.WORDS)), middle, width * 0.15, paint.against(rng, ground))
    trim = paint.paper(rng) if rng.random() < 0.5 else ink
    return paint.cut_out(frame(face, trim, int(width * rng.uniform(0.02, 0.09)) * (rng.random() < 0.45)), 0.05)
