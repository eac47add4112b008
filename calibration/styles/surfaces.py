"""Table tops of many colours, on which pieces are easily missed and hands are easily imagined."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.hands import any_skin
from companion.staging import paint
from companion.staging.camera import Camera
from companion.staging.paint import clouds, hsv
from companion.vision.arrays import Picture
from companion.vision.geometry import rotation

_SIDE = 512
_SIZE = (_SIDE, _SIDE)
_VARIANTS = 60


def _tartan(rng: Generator) -> Picture:
    dyes = [paint.shade(paint.any_colour(rng), rng.uniform(0.4, 1)) for _ in range(rng.integers(2, 5))]
    widths = [rng.integers(1, 5) if rng.random() < 0.4 else rng.integers(8, 40) for _ in range(rng.integers(3, 8))]
    sett = np.repeat([dyes[index % len(dyes)] for index in range(len(widths))], widths, axis=0)
    threads = np.resize(np.vstack([sett, sett[::-1]]), (_SIDE, 3))
    return np.asarray((threads + threads[:, None]) / 2, np.uint8)


def _rug(rng: Generator) -> Picture:
    side, dyes = int(rng.choice([32, 64, 128])), [paint.any_colour(rng) for _ in range(rng.integers(2, 6))]
    motif = paint.blank(side, side, dyes[0])
    for _ in range(rng.integers(2, 12)):
        centre = rng.choice([0, 0.5, 1, rng.random()], 2) * side
        shape = paint.outline(rng, centre, side * rng.uniform(0.06, 0.45))
        paint.polygon(motif, shape, dyes[rng.integers(len(dyes))])
    rug = cv2.copyMakeBorder(motif, 0, _SIDE - side, 0, _SIDE - side, int(rng.choice([2, 3])))
    return paint.mottled(rng, rug, rng.uniform(0, 0.15), 256)


def _marble(rng: Generator) -> Picture:
    ground = (paint.paper(rng), any_skin(rng), paint.any_colour(rng))[rng.integers(3)]
    swirl = sum(clouds(rng, _SIZE, (lumps, lumps)) * 3 / lumps for lumps in (3, 7, 16, 40))
    veins = np.abs(np.sin(np.arange(_SIDE) * rng.uniform(0, 0.04) + rng.uniform(1, 3) * swirl)) ** rng.uniform(0.15, 1)
    depth = rng.uniform(0.1, 0.6)
    return paint.scaled(paint.blank(*_SIZE, ground), (1 - depth + depth * veins).astype(np.float32))


def _blocks(rng: Generator) -> Picture:
    """Beech and oak strips have the colour and the width of an arm."""
    timber = any_skin(rng) if rng.random() < 0.6 else hsv(rng.uniform(15, 40), rng.uniform(0.2, 0.6), 0.85)
    top, width = paint.blank(*_SIZE, timber), int(rng.integers(12, 60))
    for row in range(0, _SIDE, width):
        for start in np.sort(np.append(rng.integers(0, _SIDE, rng.integers(0, 4)), 0)):
            shade = np.exp(rng.normal(0, 0.08) + rng.normal(0, 0.035) * np.array([1, 0.4, -0.3]))
            top[row : row + width, start:] = np.minimum(timber * shade, 255)
    return paint.scaled(top, 1 + rng.uniform(0.01, 0.07) * clouds(rng, _SIZE, (12, 240)))


def _leather(rng: Generator) -> Picture:
    return paint.mottled(rng, paint.mottled(rng, paint.blank(*_SIZE, any_skin(rng)), 0.08, 7), 0.04, 200)


SURFACES: dict[str, Callable[[Generator], Picture]] = {
    "tartan": _tartan,
    "rug": _rug,
    "marble": _marble,
    "blocks": _blocks,
    "leather": _leather,
}


@dataclass(frozen=True, eq=False)
class Surface:
    pattern: Picture
    repeat: float  # millimetres that the pattern covers
    turn: float

    def seen_by(self, camera: Camera) -> Picture:
        pattern = self.pattern
        while len(pattern) > max(32, 1.4 * self.repeat * camera.scale):
            pattern = cv2.resize(pattern, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        to_table = np.eye(3)
        to_table[:2, :2] = rotation(self.turn) * self.repeat / len(pattern)
        to_table[:2, 2] = -self.repeat / 3, self.turn
        return cv2.warpPerspective(pattern, camera.homography @ to_table, camera.size, borderMode=cv2.BORDER_REFLECT)


@lru_cache(maxsize=len(SURFACES) * _VARIANTS)
def _pattern(kind: str, variant: int) -> Picture:
    return SURFACES[kind](np.random.default_rng(variant))


def any_surface(rng: Generator, kind: str | None = None) -> Surface:
    kind = kind or str(rng.choice(list(SURFACES), p=(0.3, 0.3, 0.17, 0.17, 0.06)))
    pattern = _pattern(kind, int(rng.integers(_VARIANTS)))
    if kind in ("tartan", "rug"):
        pattern = np.ascontiguousarray(pattern[..., rng.permutation(3)])
    return Surface(pattern, rng.uniform(300, 1100), rng.uniform(0, 360))
