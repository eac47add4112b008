"""Made-up decks."""

from zlib import crc32

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles import refused
from calibration.training import gallery
from calibration.training.boxes import BLACK, KINDS, WHITE, Box, frame, inks, of, scenery, symbols, twins
from companion.games.refused.film.style import house_style
from companion.games.refused.rules.deck import LABELS
from companion.staging import paint
from companion.vision.arrays import Array

_WIDTH = 100  # pixels
_LOOKALIKES = ("0356892", "0356892", "0123456789", "O0QCGD8B", "17TIJL4")


def _height(rng: Generator) -> int:
    return round(_WIDTH * rng.uniform(1.25, 1.62))


def panoramas(rng: Generator) -> Box:
    """Pictures that run over several cards, with a line of dots. Some cards show little but sky."""
    height, faces = _height(rng), list[Array]()
    trim, border = paint.paper(rng) if rng.random() < 0.8 else paint.any_colour(rng), int(rng.integers(0, 8))
    dot, own, spare, sky = rng.uniform(3, 5.5), paint.vivid(rng), WHITE, int(rng.integers(2**31))
    while len(faces) < KINDS:
        count, runs = int(rng.integers(2, 5)), np.array([(1, 0), (0, 1)][rng.integers(2)])
        size = np.array([_WIDTH, height]) * (1 + runs * (count - 1))
        whole = scenery(np.random.default_rng(sky) if rng.random() < 0.5 else rng, *size)
        drawing = cv2.resize(gallery.any_drawing(rng), (size * rng.uniform(0.7, 1, 2)).astype(int).tolist())
        gallery.stamp(whole, drawing, size / 2, max(drawing.shape[:2]))
        if rng.random() < 0.35:  # a belly or a road, as pale and as straight as a card's rim
            start, across = int(rng.uniform(0.2, 0.7) * size[runs[0]]), whole.swapaxes(0, runs[1])
            across[start : start + rng.integers(4, 35)] = paint.shade(trim, rng.uniform(0.75, 1))
        for place, part in enumerate(np.split(whole, count, axis=runs[0])):
            face = frame(part.copy(), trim, border)
            for index in range(count):
                centre = 8 + border + runs * index * dot * 2.6
                paint.disc(face, centre, dot + 0.8, BLACK)
                paint.disc(face, centre, dot, own if index == place else spare)
            faces.append(face)
    return of(faces[:KINDS], rng.uniform(0.02, 0.09))


def _counted(rng: Generator) -> Box:
    """So many of a symbol, in some ink, and solid, shaded or hollow."""
    height, colours, shapes = _height(rng), inks(rng, 3), symbols(rng, 3)
    ground = paint.blend(WHITE, paint.paper(rng), rng.random()) if rng.random() < 0.85 else BLACK
    reach, line = (rng.uniform(18, 36), height * rng.uniform(0.085, 0.125)), rng.uniform(1, 2.8)
    hatch, shade, faces = int(rng.integers(2, 6)), rng.uniform(0.14, 0.42), []
    for count, ink, shape, fill in twins(rng, 3, 3, 3, 3, p=(0.14, 0.34, 0.18, 0.34)):
        face, within = paint.blank(_WIDTH, height, ground), np.zeros((height, _WIDTH), np.uint8)
        middles = [(_WIDTH / 2, height / 2 + (at - count / 2) * reach[1] * 2.5) for at in range(count + 1)]
        for middle in middles:
            paint.polygon(within, shapes[shape] * reach + middle, (255,))
        stripes = np.full(_WIDTH, shade) if hatch < 4 else (np.arange(_WIDTH) % hatch == 0) * min(1, shade * hatch)
        share = (within / 255 * (0, stripes, 1)[fill]).astype(np.float32)
        face = cv2.blendLinear(face, paint.blank(_WIDTH, height, colours[ink]), 1 - share, share)
        for middle in middles:
            paint.line(face, shapes[shape] * reach + middle, colours[ink], line, closed=True)
        faces.append(face)
    return of(faces, rng.uniform(0.04, 0.12))


def _numbered(rng: Generator) -> Box:
    """One layout in a few colours, with a large figure that is repeated in the corners."""
    height, colours, font = (
        _height(rng),
        rng.permutation([*inks(rng, 4), BLACK]).tolist(),
        int(rng.integers(len(gallery.fonts()))),
    )
    glyphs = rng.permutation(list(rng.choice([*_LOOKALIKES, gallery.GLYPHS])))[:6]
    middle, border, size = np.array([_WIDTH, height]) / 2, int(rng.integers(0, 10)), rng.uniform(30, 58)
    panel = symbols(rng, 1)[0] if rng.random() < 0.4 else paint.outline(rng, (0, 0), 1)
    if rng.random() < 0.5:
        panel = np.array(cv2.ellipse2Poly((0, 0), (70, 100), int(rng.integers(-40, 40)), 0, 360, 12)) / 90
    panel, style, pale, faces = panel * middle * rng.uniform(0.6, 0.85) + middle, rng.integers(3), rng.random(), []
    for glyph, ink in twins(rng, 6, 2):
        ground, text = (WHITE, colours[ink]) if pale < 0.25 else (colours[ink], WHITE)
        face = frame(paint.blank(_WIDTH, height, ground), WHITE, border)
        if style == 1:
            paint.line(face, panel, text, 3, closed=True)
        elif style == 2:
            paint.polygon(face, panel, text)
        gallery.stamp(face, gallery.lettering(glyphs[glyph], font, BLACK), middle + 1.5, size * 1.05)
        gallery.stamp(face, gallery.lettering(glyphs[glyph], font, ground if style == 2 else text), middle, size)
        small = gallery.lettering(glyphs[glyph], font, text)
        gallery.stamp(face, small, (border + 11, border + 13), 16)
        gallery.stamp(face, small, 2 * middle - (border + 11, border + 13), 16, 180)
        faces.append(face)
    return of(faces, rng.uniform(0.04, 0.12))


def _portraits(rng: Generator) -> Box:
    """A figure in a frame, a title, and lines of small print."""
    height, colours, border = _height(rng), inks(rng, 3), int(rng.integers(0, 9))
    drawings, trim, faces = [gallery.any_drawing(rng) for _ in range(5)], paint.any_colour(rng), []
    ground = scenery(rng, _WIDTH, height) if rng.random() < 0.5 else paint.blank(_WIDTH, height, paint.paper(rng))
    band, words, size = int(height * rng.uniform(0.15, 0.4)), rng.choice(paint.WORDS, 5), rng.uniform(50, 95)
    for drawing, ink in twins(rng, 5, 3):
        face = ground.copy()
        face[-band:] = colours[ink]
        gallery.stamp(face, drawings[drawing], (_WIDTH / 2, (height - band) / 2 + 4), size)
        for row in range(height - band + 10, height - border - 5, 14):
            paint.write(np.random.default_rng(row), face, words[drawing], (_WIDTH / 2, row), 9, BLACK)
        faces.append(frame(face, trim, border))
    return of(faces, rng.uniform(0.02, 0.1))


def _drawn(rng: Generator) -> Box:
    style = house_style() if rng.random() < 0.3 else refused.any_style(crc32(rng.bytes(4)))
    labels = np.roll(list(dict.fromkeys(LABELS)), rng.integers(len(LABELS)))[:KINDS].tolist()
    return Box(lambda kind: style(labels[kind]))


def any_deck(rng: Generator) -> Box:
    decks = (panoramas, _counted, _numbered, _portraits, _drawn)
    return decks[rng.choice(len(decks), p=(0.19, 0.37, 0.33, 0.04, 0.07))](rng)
