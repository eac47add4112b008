"""Made-up tiles of other games, and the backs of tiles and cards."""

import cv2
from numpy.random import Generator

from companion.staging import paint
from companion.staging.paint import Sprite
from companion.staging.pieces import FACE


def any_places(rng: Generator, count: int, diagonal: float = 0.0) -> list[tuple[int, int]]:
    """A straggling group of places; `diagonal` is the share that touch only by a corner."""
    places, step = [(0, 0)], (1, 0)
    while len(places) < count:
        start = places[-1]
        if rng.random() < 0.45:
            start, step = places[rng.integers(len(places))], ((1, 0), (0, 1), (-1, 0), (0, -1))[rng.integers(4)]
            step = (step[0] - step[1], step[0] + step[1]) if rng.random() < diagonal else step
        if (place := (start[0] + step[0], start[1] + step[1])) not in places:
            places.append(place)
    return places


def symbol_tiles(rng: Generator, count: int) -> list[Sprite]:
    """A set with one ground, and a few symbols in a few colours."""
    ground = paint.shade((255, 255, 255), rng.uniform(0.05, 0.25)) if rng.random() < 0.5 else paint.any_colour(rng)
    radius, rounding = FACE * rng.uniform(0.26, 0.44), rng.uniform(0, 0.12)
    shapes = [paint.outline(rng, (FACE / 2, FACE / 2), radius) for _ in range(count)]
    faces = []
    for shape in shapes:
        face = paint.blank(FACE, FACE, paint.shade(ground, rng.uniform(0.92, 1.08)))
        paint.polygon(face, shape, paint.against(rng, ground))
        faces.append(paint.cut_out(face, rounding))
    return faces


def card_back(rng: Generator, width: int, height: int) -> Sprite:
    ground = paint.any_colour(rng)
    face = paint.blank(width, height, ground)
    if rng.random() < 0.6:
        paint.motif(rng, face, (width / 2, height / 2), width * rng.uniform(0.15, 0.35), paint.any_colour(rng))
    if rng.random() < 0.5:
        cv2.rectangle(face, (0, 0), (width - 1, height - 1), paint.any_colour(rng), int(rng.integers(3, 12)))
    return paint.cut_out(face, 0.05)
