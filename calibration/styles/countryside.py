"""A made-up set of tiles whose fields, roads and towns join up. No two are drawn alike."""

from dataclasses import dataclass
from itertools import product

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.tiles import any_places
from companion.staging import paint
from companion.staging.paint import Colour, Sprite
from companion.staging.pieces import FACE

Place = tuple[int, int]
_MIDDLES = np.array([(0.5, 0), (1, 0.5), (0.5, 1), (0, 0.5)]) * FACE
_STEPS = ((0, -1), (1, 0), (0, 1), (-1, 0))


def _least_turn(edges: str) -> str:
    return min(edges[turn:] + edges[:turn] for turn in range(4))


_SHAPES = sorted({_least_turn("".join(edges)) for edges in product("frt", repeat=4)})  # field, road or town
LABELS = _SHAPES + [f"{edges}_flag" for edges in _SHAPES if edges.count("t") > 1][::2]


@dataclass(frozen=True)
class Countryside:
    field: Colour
    town: Colour
    road: Colour
    flag: Colour

    def draw(self, rng: Generator, edges: str, flag: bool) -> Sprite:
        face = paint.mottled(rng, paint.blank(FACE, FACE, self.field), 0.07, 14)
        for _ in range(rng.integers(1, 4)):
            paint.motif(rng, face, rng.uniform(0.27, 0.73, 2) * FACE, rng.uniform(4, 9), paint.shade(self.field, 0.6))
        hub, built = FACE / 2 + rng.normal(0, 5, 2), np.zeros((FACE, FACE), np.uint8)
        for middle, edge in zip(_MIDDLES, edges, strict=True):
            if edge == "r":
                paint.line(face, [middle, middle * 0.65 + FACE * 0.175, hub], self.road, 6)
            elif edge == "t":
                paint.disc(built, middle * 1.6 - FACE * 0.3, FACE * rng.uniform(0.57, 0.63), (255,))
        cv2.copyTo(paint.mottled(rng, paint.blank(FACE, FACE, self.town), 0.2, 24), built, face)
        if flag:
            at = _MIDDLES[rng.choice([side for side in range(4) if edges[side] == "t"])] * 0.56 + FACE * 0.22
            paint.disc(face, at, 8, (240, 240, 240))
            paint.disc(face, at, 5, self.flag)
        cv2.rectangle(face, (0, 0), (FACE - 1, FACE - 1), paint.shade(cv2.mean(face)[:3], 0.7), 1)
        return paint.cut_out(face, 0.02)

    def game(self, rng: Generator, count: int) -> dict[Place, tuple[str, Sprite]]:
        """Tiles whose edges all join, each with its label."""
        between: dict[Place, str] = {}
        tiles = {}
        for col, row in any_places(rng, count):
            sides = [(2 * col + east, 2 * row + south) for east, south in _STEPS]
            edges = "".join(between.setdefault(side, str(rng.choice(list("ffrt")))) for side in sides)
            flag = f"{_least_turn(edges)}_flag" in LABELS and rng.random() < 0.5
            tiles[col, row] = _least_turn(edges) + "_flag" * flag, self.draw(rng, edges, flag)
        return tiles


def any_countryside(rng: Generator) -> Countryside:
    hue = rng.uniform(0, 360)
    field = paint.hsv(hue, rng.uniform(0.4, 0.8), rng.uniform(0.45, 0.7))
    town = paint.hsv(hue + rng.uniform(70, 290), rng.uniform(0.4, 0.7), rng.uniform(0.5, 0.8))
    return Countryside(field, town, paint.paper(rng), paint.vivid(rng))
