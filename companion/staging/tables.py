"""Table tops and cloths."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging import paint
from companion.staging.camera import Camera
from companion.staging.paint import Colour, clouds, hsv
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import rotation

SIDE = 512  # pixels in a weave
VARIANTS = 24  # weaves of each kind; colours, size and angle vary freely on top
_SIZE = (SIDE, SIDE)
_RAMP = np.arange(SIDE, dtype=np.float32) / SIDE


def _wood(rng: Generator) -> Array:
    rings = _RAMP[:, None] * rng.uniform(15, 70) + clouds(rng, _SIZE, (4, 10)) * rng.uniform(0.2, 2)
    grain = 0.5 + (rings % 1 - 0.5) * rng.uniform(0.1, 0.5) + 0.1 * clouds(rng, _SIZE, (10, 250))
    planks = cv2.resize(rng.normal(0, rng.uniform(0, 0.2), (7, rng.integers(1, 4))), _SIZE, interpolation=0)
    if rng.random() < 0.3:
        grain[np.diff(planks, axis=0, prepend=0) != 0] = -0.5
    return np.asarray(grain + planks)


def _plain(rng: Generator) -> Array:
    return 0.5 + 0.12 * clouds(rng, _SIZE, (6, 6))


def _towel(rng: Generator) -> Array:
    pile = 0.65 + rng.uniform(0.04, 0.14) * clouds(rng, _SIZE, (260, 260)) + 0.04 * clouds(rng, _SIZE, (8, 8))
    for start in rng.integers(0, SIDE, 2):
        pile[start : start + rng.integers(4, 22)] -= 0.45
    return pile


def _checks(rng: Generator) -> Array:
    bands = (rng.choice([0.5, 0.5, 0.25]) > _RAMP * 8 % 1).astype(np.float32)
    return np.abs(bands - bands[:, None]) if rng.random() < 0.2 else (bands + bands[:, None]) / 2


def _stripes(rng: Generator) -> Array:
    return np.tile(rng.uniform(0.08, 0.5) < _RAMP * 8 % 1, (SIDE, 1)).astype(np.float32)


def _spots(rng: Generator) -> Array:
    stagger = (_RAMP[:, None] * 8 // 1 % 2) * rng.choice([0, 0.5, 0.5])
    return (np.hypot((_RAMP * 8 + stagger) % 1 - 0.5, _RAMP[:, None] * 8 % 1 - 0.5) > rng.uniform(0.08, 0.25)) * 1.0


def _stone(rng: Generator) -> Array:
    return np.asarray(0.5 + sum(rng.uniform(0, 0.16) * clouds(rng, _SIZE, (n, n)) for n in (5, 14, 40, 110, 250)))


def _knit(rng: Generator) -> Array:
    threads = np.sin(_RAMP[:, None] * 2 * np.pi * rng.integers(30, 90))
    return np.asarray(0.4 + 0.3 * threads * (1 + clouds(rng, _SIZE, (120, 90))))


def _print(rng: Generator) -> Array:
    cloth = np.full(_SIZE, 255, np.uint8)
    for _ in range(rng.integers(20, 120)):
        paint.polygon(cloth, paint.outline(rng, rng.random(2) * SIDE, rng.uniform(6, 35)), (rng.uniform(0, 200),))
    return cloth / 255


def _mat(rng: Generator) -> Array:
    """A ruled mat or a printed board: squares that are not tiles."""
    board = paint.blank(SIDE, SIDE, (255, 255, 255))
    step, rule = SIDE // 8, int(rng.integers(1, 5))
    for col, row in rng.integers(0, 8, (rng.integers(0, 16), 2)) * step:
        paint.write(rng, board, str(rng.integers(1, 9)), (col + step / 2, row + step / 2), step * 0.5, (0, 0, 0))
        if rng.random() < 0.5:
            cv2.rectangle(board, (col + 3, row + 3), (col + step - 2, row + step - 2), (70, 70, 70), 4)
    ruled = np.arange(SIDE) % step < rule
    board[ruled] = board[:, ruled] = 60
    return board[..., 0] / 255


WEAVES: dict[str, Callable[[Generator], Array]] = {
    "wood": _wood,
    "plain": _plain,
    "towel": _towel,
    "checks": _checks,
    "stripes": _stripes,
    "spots": _spots,
    "stone": _stone,
    "knit": _knit,
    "print": _print,
    "mat": _mat,
}
_SHARES = (0.22, 0.17, 0.12, 0.14, 0.08, 0.08, 0.06, 0.04, 0.04, 0.05)
_REPEATING = ("checks", "stripes", "spots", "mat")


@lru_cache(maxsize=len(WEAVES) * VARIANTS)
def _weave(kind: str, variant: int) -> Array:
    return np.clip(WEAVES[kind](np.random.default_rng(variant)) * 255, 0, 255).astype(np.uint8)


@dataclass(frozen=True)
class Table:
    kind: str
    variant: int
    ink: Colour
    ground: Colour
    repeat: float  # millimetres that one weave covers
    turn: float
    grain: float  # depth of the fine texture, as a share of the brightness

    def seen_by(self, camera: Camera) -> Picture:
        palette = np.linspace(self.ink, self.ground, 256).astype(np.uint8)[:, None]
        edge = cv2.BORDER_WRAP if self.kind in _REPEATING else cv2.BORDER_REFLECT
        top = cv2.applyColorMap(self._spread(_weave(self.kind, self.variant), self.repeat, camera, edge), palette)
        fibres = self._spread(_weave("stone", 1), 150, camera, cv2.BORDER_REFLECT).astype(np.float32)
        return paint.scaled(top, 1 + (fibres - 128) * (self.grain / 40))

    def _spread(self, weave: Array, repeat: float, camera: Camera, edge: int) -> Array:
        while len(weave) > max(32, 1.4 * repeat * camera.scale):
            weave = cv2.resize(weave, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        to_table = np.eye(3)
        to_table[:2, :2] = rotation(self.turn) * repeat / len(weave)
        to_table[:2, 2] = -repeat / 3, self.turn
        return cv2.warpPerspective(weave, camera.homography @ to_table, camera.size, borderMode=edge)


def any_table(rng: Generator, kind: str | None = None, colour: Colour | None = None) -> Table:
    """`colour` is that of a cloth; wood keeps its own."""
    kind = kind or str(rng.choice(list(WEAVES), p=_SHARES))
    dye = hsv(rng.normal(0, 8), rng.uniform(0.6, 0.9), rng.uniform(0.45, 0.9))
    if rng.random() > 0.22:  # red cloths are the hard case for red sticks and red corners
        dye = paint.any_colour(rng) if rng.random() < 0.8 else paint.paper(rng)
    dye = colour or dye
    ink, ground, repeat = paint.shade(dye, rng.uniform(0.5, 0.8)), dye, rng.uniform(300, 900)
    if kind == "wood":
        ground = hsv(rng.uniform(6, 40), rng.uniform(0.25, 0.8), rng.uniform(0.3, 0.95))
        ink = paint.shade(ground, rng.uniform(0.4, 0.8))
    elif kind == "plain":
        ink = paint.shade(dye, 0.85)
    elif kind == "knit":
        ink = paint.shade(dye, rng.uniform(0.15, 0.7))
    elif kind in (*_REPEATING, "print"):
        ink, ground = dye, paint.paper(rng) if rng.random() < 0.85 else paint.any_colour(rng)
        if rng.random() < (0.8 if kind == "spots" else 0.2):
            ink, ground = ground, ink
        repeat = 8 * rng.uniform(14, 65)
    return Table(kind, int(rng.integers(VARIANTS)), ink, ground, repeat, rng.uniform(0, 360), rng.uniform(0, 0.06))
