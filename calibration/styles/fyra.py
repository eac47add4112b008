"""How boxed Fyra tiles might look: the rules fix the colours and the marks, and nothing else."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.random import Generator

from companion.games.fyra.film.style import CELL_PIXELS, Style
from companion.staging import paint
from companion.staging.paint import Sprite, hsv
from companion.vision.arrays import Array

_DIAGONALS = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def any_style(rng: Generator) -> Style:
    inks = {
        "red": hsv(rng.uniform(-12, 10), rng.uniform(0.62, 0.95), rng.uniform(0.62, 0.98)),
        "blue": hsv(rng.uniform(198, 232), rng.uniform(0.5, 0.95), rng.uniform(0.5, 0.95)),
        "yellow": hsv(rng.uniform(40, 57), rng.uniform(0.62, 0.98), rng.uniform(0.82, 1)),
        "white": hsv(rng.uniform(30, 60), rng.uniform(0, 0.12), rng.uniform(0.85, 1)),
    }
    body = paint.shade((255, 255, 255), rng.triangular(0.04, 0.1, 0.48))
    if rng.random() < 0.12:
        body = hsv(rng.uniform(20, 45), rng.uniform(0, 0.45), rng.uniform(0.4, 0.7))
    style = rng.choice(["filled", "framed", "round", "marks"], p=[0.36, 0.28, 0.05, 0.31])
    inset = rng.uniform(0.02, 0.13) * CELL_PIXELS
    relief, light = rng.uniform(0.08, 0.8), rng.normal(0, 1, 2)
    tone = rng.choice([1.0, rng.uniform(0.85, 1.1), rng.uniform(0.15, 0.8)], p=[0.5, 0.3, 0.2])
    cells = {}
    for colour, mark in _marks(rng, bold=style == "marks").items():
        face = paint.blank(CELL_PIXELS, CELL_PIXELS, inks[colour] if style == "filled" else body)
        if style == "framed":
            paint.polygon(face, (CELL_PIXELS - 1) / 2 + _DIAGONALS * (CELL_PIXELS / 2 - inset), inks[colour])
        elif style == "round":
            paint.disc(face, ((CELL_PIXELS - 1) / 2,) * 2, CELL_PIXELS * 0.46, inks[colour])
        ink = paint.shade(inks[colour], 1.0 if style == "marks" else tone)
        face = cv2.blendLinear(face, paint.blank(CELL_PIXELS, CELL_PIXELS, ink), 1 - mark, mark)
        cells[colour] = paint.scaled(face, _embossed(mark, light, relief))
    rounding, rim = rng.uniform(0, 0.07), rng.uniform(0.6, 1)

    def tile(corners: Sequence[str]) -> Sprite:
        a, b, c, d = (cells[colour] for colour in corners)
        face = np.vstack([np.hstack([a, b]), np.hstack([d, c])])
        face[[0, -1]] = face[[0, -1]] * rim
        face[:, [0, -1]] = face[:, [0, -1]] * rim
        return paint.cut_out(face, rounding)

    return Style(tile, rng.uniform(1.2, 4.2), body if rng.random() < 0.8 else (150, 155, 160))


def _marks(rng: Generator, bold: bool) -> dict[str, Array]:
    middle, ink = np.full(2, (CELL_PIXELS - 1) / 2), (255,)
    radius = CELL_PIXELS * (rng.uniform(0.26, 0.39) if bold else rng.uniform(0.2, 0.34))
    stroke = radius * rng.uniform(0.22, 0.5)
    cross, square, dots, ring = np.zeros((4, CELL_PIXELS, CELL_PIXELS), np.uint8)
    for corner in _DIAGONALS[:2] * radius * 0.8:
        paint.line(cross, [middle + corner, middle - corner], ink, stroke)
    if rng.random() < 0.65:
        paint.polygon(square, middle + _DIAGONALS * radius * rng.uniform(0.7, 0.9), ink)
    else:
        paint.line(square, middle + _DIAGONALS * radius * 0.75, ink, stroke * 0.8, closed=True)
    apart, dot = radius * rng.uniform(0.5, 0.68), radius * rng.uniform(0.26, 0.42)
    for corner in _DIAGONALS if rng.random() < 0.9 else np.array([(0, 1), (1, 0), (0, -1), (-1, 0)]) * 1.35:
        paint.disc(dots, middle + corner * apart, dot, ink)
    paint.disc(ring, middle, radius - stroke / 3, ink, stroke)
    marks = {"red": cross, "blue": square, "yellow": dots, "white": ring}
    return {colour: mark.astype(np.float32) / 255 for colour, mark in marks.items()}


def _embossed(mark: Array, light: Array, relief: float) -> Array:
    down, across = np.gradient(cv2.GaussianBlur(mark, (0, 0), 1.1))
    facing = (across * light[0] + down * light[1]) / np.hypot(*light)
    return np.asarray(1 + relief * (np.minimum(facing, facing * 0.7) * 1.6 - 0.7 * np.hypot(across, down)), np.float32)
