"""How Matchstix sticks and cards might look."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from companion.games.matchstix.film.style import Card, Edge, StickStyle
from companion.staging import paint
from companion.staging.camera import Pose
from companion.staging.canvas import Mark
from companion.staging.paint import Colour, hsv
from companion.vision.arrays import Array

CARD_PIXELS = 150  # pixels across


def any_sticks(rng: Generator) -> StickStyle:
    colour = hsv(rng.normal(-2, 6), rng.uniform(0.65, 0.95), rng.uniform(0.5, 0.95))
    if rng.random() < 0.45:
        colour = hsv(36, rng.uniform(0.2, 0.5), rng.uniform(0.7, 0.95)) if rng.random() < 0.3 else paint.any_colour(rng)
    match = rng.random() < 0.4
    return StickStyle(
        colour,
        paint.vivid(rng) if match and rng.random() < 0.3 else colour,
        rng.uniform(0.04, 0.13),
        rng.uniform(1.1, 1.55) if match else 1.0,
        1.0 if rng.random() < 0.6 else rng.uniform(0.1, 0.5),
        rng.uniform(0.4, 0.9) if rng.random() < 0.9 else 0.05,
        rng.uniform(0, 0.3),
        rng.uniform(0.01, 0.22),
    )


def any_card(deck: int, sticks: Sequence[Edge], points: int, bold: bool = False) -> Card:
    """All cards with one `deck` seed look alike. `bold` print is large, with gaps at the joints, and shows on video."""
    rng = np.random.default_rng(deck)
    size = np.array([CARD_PIXELS, round(CARD_PIXELS * (rng.uniform(1.2, 1.56) if rng.random() < 0.75 else 1))])
    ground = paint.paper(rng) if rng.random() < 0.55 else paint.any_colour(rng)
    face = paint.mottled(rng, paint.blank(size[0], size[1], ground), rng.uniform(0, 0.04))
    trim, ink = paint.against(rng, ground), paint.against(rng, ground, 210)
    ink = (40, 35, 190) if rng.random() < 0.2 and min(ground) > 150 else ink
    if rng.random() < 0.8:
        frame = Pose(*(size - 1) / 2).rectangle(*size - rng.choice([2, rng.uniform(2, 18)]))
        paint.line(face, frame, trim, rng.uniform(2, 11), closed=True)
    for _ in range(rng.integers(0, 12) * (rng.random() < 0.25)):
        ornament = paint.outline(rng, rng.random(2) * size, rng.uniform(2, 14))
        paint.polygon(face, ornament, paint.blend(ground, trim, rng.uniform(0.1, 0.4)))
    if rng.random() < 0.7:
        where = (size[0] / 2, size[1] * rng.choice([0.1, 0.9]))
        paint.write(rng, face, str(rng.choice(paint.WORDS)), where, rng.uniform(6, 12), trim)
    number = _number(rng, face, str(points), trim, ground)

    ends = np.array(sticks, float)
    ends -= (ends.min(axis=(0, 1)) + ends.max(axis=(0, 1))) / 2
    if np.ptp(ends[..., 0]) > np.ptp(ends[..., 1]) and rng.random() < 0.7:
        ends = ends[..., ::-1] * (-1, 1)
    fitted = (size * rng.uniform(0.55, 0.72) / np.maximum(np.ptp(ends, axis=(0, 1)), 1)).min()
    step = min(fitted, CARD_PIXELS * rng.uniform(0.25 if bold else 0.13, 0.42))
    ends = ends * step + size / 2 + rng.normal(0, 2, 2)
    _rule(rng, face, ends, step, paint.blend(ground, ink, rng.uniform(0.08, 0.35)))
    _draw_pattern(rng, face, ends, step, ink, bold)
    marks = [Mark("stroke", (stroke + 0.5) / size) for stroke in ends] + [Mark("digit", number / size, str(points))]
    return Card(paint.cut_out(face, rng.uniform(0.01, 0.08)), tuple(marks))


def _number(rng: Generator, face: Array, text: str, trim: Colour, ground: Colour) -> Array:
    height = rng.uniform(11, 24)
    margin = height * 0.8 + rng.uniform(3, 7)
    where = np.where(rng.random(2) < 0.65, margin, np.array(face.shape[1::-1]) - margin)
    badge = rng.random()
    if badge < 0.7:
        paint.disc(face, where, height * 0.85, trim, 0 if badge < 0.55 else 2)
    paint.write(rng, face, text, where, height, paint.against(rng, trim, 300) if badge < 0.55 else trim)
    return Pose(*where + 0.5).rectangle(height, height)


def _rule(rng: Generator, face: Array, ends: Array, step: float, faint: Colour) -> None:
    """Some decks print the grid behind the pattern, as lines or as dots."""
    style, beyond = rng.random(), int(rng.integers(0, 2))
    low, high = ends.min(axis=(0, 1)) - beyond * step, ends.max(axis=(0, 1)) + (beyond + 0.5) * step
    xs, ys = np.arange(low[0], high[0], step), np.arange(low[1], high[1], step)
    for x in xs:
        for y in ys:
            if style < 0.18:
                paint.disc(face, (x, y), step * 0.06, faint)
            elif style < 0.33:
                paint.line(face, [(xs[0], y), (x, y), (x, ys[0])], faint, 1)


def _draw_pattern(rng: Generator, face: Array, ends: Array, step: float, ink: Colour, bold: bool) -> None:
    width, head = step * rng.uniform(0.11 if bold else 0.06, 0.21), rng.random() < 0.4
    gap = rng.uniform(0.06, 0.17) if rng.random() < 0.88 or bold else 0.0
    tip, square = paint.vivid(rng) if rng.random() < 0.7 else ink, rng.random() < 0.4
    for stroke in ends:
        start, end = stroke[:: rng.choice([-1, 1])]
        along = end - start
        start, end = start + along * gap, end - along * gap
        if square:
            across = along[::-1] / step * max(width - 1, 0.5) / 2
            paint.polygon(face, [start - across, start + across, end + across, end - across], ink)
        else:
            cap = along / step * width * 0.3 * bool(gap)
            paint.line(face, [start + cap, end - cap], ink, width)
        if head:
            paint.disc(face, end - along * 0.05, width * 0.75, tip)
        elif not gap and square:
            for joint in (start, end):
                paint.disc(face, joint, width * 0.9, tip)
