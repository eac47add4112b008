"""Made-up sets of square tiles."""

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles import countryside
from calibration.training import gallery
from calibration.training.boxes import BLACK, KINDS, WHITE, Box, frame, inks, of, scenery, symbols, twins
from companion.staging import paint
from companion.staging.paint import Sprite
from companion.staging.pieces import FACE


def _block(rng: Generator) -> paint.Colour:
    kind = rng.random()
    return paint.shade(WHITE, rng.uniform(0.04, 0.3)) if kind < 0.55 else paint.paper(rng)


def symbol_tiles(rng: Generator) -> Box:
    """A few bold symbols in a few colours, each printed a little off the middle."""
    ground, shapes, radius = _block(rng), symbols(rng, 5), FACE * rng.uniform(0.28, 0.42)
    colours, rows = [*inks(rng, 5), WHITE if max(ground) < 128 else BLACK], twins(rng, 5, 6)
    rounding, grain = rng.uniform(0, 0.1), rng.uniform(0, 0.15)

    def draw(kind: int) -> Sprite:
        face = paint.mottled(rng, paint.blank(FACE, FACE, ground), grain, 30)
        paint.polygon(face, shapes[rows[kind][0]] * radius + FACE / 2 + rng.normal(0, 1.5, 2), colours[rows[kind][1]])
        return paint.cut_out(face, rounding)

    return Box(draw)


def _lettered(rng: Generator) -> Box:
    """Letters, or numbers of one or two digits, in print or by hand."""
    ground, font = _block(rng) if rng.random() < 0.8 else paint.any_colour(rng), rng.integers(len(gallery.fonts()))
    ink = (WHITE if max(ground) < 128 else BLACK) if rng.random() < 0.8 else paint.against(rng, ground, 250)
    texts = [str(number) for number in range(1, 21) if number != 9] if rng.random() < 0.65 else gallery.GLYPHS[10:]
    size, shaky, apart, faces = FACE * rng.uniform(0.42, 0.78), rng.uniform(0, 4), FACE * rng.uniform(0.3, 0.5), []
    for text in rng.permutation(list(texts))[:KINDS]:
        face = paint.mottled(rng, paint.blank(FACE, FACE, ground), rng.uniform(0, 0.06), 5)
        for at, glyph in enumerate(text):
            centre = FACE / 2 + np.array([(at - (len(text) - 1) / 2) * apart, 0]) + rng.normal(0, shaky, 2)
            sprite = gallery.lettering(glyph, int(font), ink)
            gallery.stamp(face, sprite, centre, size * 0.7 ** (len(text) - 1), rng.normal(0, 2 * shaky))
        faces.append(face)
    return of(faces, rng.uniform(0, 0.08))


def _pictures(rng: Generator) -> Box:
    """As in a memory game."""
    ground = scenery(rng, FACE, FACE) if rng.random() < 0.5 else paint.blank(FACE, FACE, paint.paper(rng))
    own, trim, border, faces = rng.random() < 0.4, paint.any_colour(rng), int(rng.choice([0, 0, 3, 6])), []
    for _ in range(KINDS):
        face = scenery(rng, FACE, FACE) if own else ground.copy()
        gallery.stamp(face, gallery.any_drawing(rng), rng.normal(FACE / 2, 3, 2), FACE * rng.uniform(0.6, 1))
        faces.append(frame(face, trim, border))
    return of(faces, rng.uniform(0, 0.12))


def _terrains(rng: Generator) -> Box:
    """A kind is a sort of ground. What stands on it differs from tile to tile."""
    hues = rng.uniform(0, 360) + np.cumsum(rng.uniform(28, 60, KINDS))
    grounds = [paint.hsv(hue, rng.uniform(0.15, 0.95), rng.uniform(0.25, 0.9)) for hue in hues]
    grains = [(rng.uniform(0.02, 0.25), int(rng.integers(4, 30))) for _ in grounds]
    plants = [(gallery.any_drawing(rng), rng.choice([0, 3, 12]), rng.uniform(10, 30)) for _ in grounds]
    houses, rim = [gallery.any_drawing(rng) for _ in range(6)], rng.uniform(0.5, 1)

    def draw(kind: int) -> Sprite:
        ground = tuple(np.clip(np.multiply(grounds[kind], np.exp(rng.normal(0, 0.04, 3))), 0, 255))
        face, (plant, count, size) = paint.mottled(rng, paint.blank(FACE, FACE, ground), *grains[kind]), plants[kind]
        for _ in range(rng.integers(count // 2, count + 1)):
            gallery.stamp(face, plant, rng.uniform(0.05, 0.95, 2) * FACE, size)
        for _ in range(rng.choice([0, 0, 1, 1, 2])):
            gallery.stamp(face, houses[rng.integers(6)], rng.uniform(0.2, 0.8, 2) * FACE, rng.uniform(15, 56))
        return paint.cut_out(frame(face, paint.shade(ground, rim), 1), 0.03)

    return Box(draw)


def _joined(rng: Generator) -> Box:
    """Fields, roads and towns that run out to the edges, so that only a thin seam parts two tiles."""
    look, texture = countryside.any_countryside(rng), gallery.any_crop(rng, FACE)
    rows, rough = twins(rng, 3, 3, 3, 3, 2), rng.uniform(0, 0.3)

    def draw(kind: int) -> Sprite:
        edges = "".join("frt"[edge] for edge in rows[kind][:4])
        sprite = look.draw(rng, edges, bool(rows[kind][4]) and "t" in edges)
        sprite[..., :3] = cv2.addWeighted(sprite[..., :3], 1 - rough, texture, rough, 0)
        return sprite

    return Box(draw)


def any_set(rng: Generator) -> Box:
    sets = (symbol_tiles, _lettered, _pictures, _terrains, _joined)
    return sets[rng.choice(len(sets), p=(0.3, 0.36, 0.07, 0.22, 0.05))](rng)
