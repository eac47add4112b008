"""Made-up boxes of Grow Fairy Kingdoms, with real illustrations."""

from collections.abc import Callable
from functools import cache

import numpy as np
from numpy.random import Generator

from calibration.styles import fairy
from calibration.training import gallery
from calibration.training.boxes import KINDS, WHITE, Box, frame, scenery
from companion.games.fairy.artwork import HOUSE_LABELS
from companion.games.fairy.film.style import Style, house_style, turning
from companion.games.fairy.rules.plant import from_label
from companion.staging import paint
from companion.staging.paint import Sprite
from companion.staging.pieces import FACE

_TOWARDS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}
_BADGED = ("leaf", "thorn", "flower")
_CORNERS = np.array([(0.17, 0.17), (0.83, 0.17), (0.83, 0.83), (0.17, 0.83)]) * FACE


def _illustrated(rng: Generator, varied: bool) -> Callable[[], Style]:
    """Where drawings vary, a badge in a corner says what a tile is, and trinkets in the others mean nothing."""
    tint = paint.paper(rng) if rng.random() < 0.3 else paint.any_colour(rng)
    stalk = paint.hsv(rng.uniform(70, 150), rng.uniform(0.4, 0.9), rng.uniform(0.25, 0.8))
    if rng.random() < 0.25 or np.abs(np.subtract(stalk, tint)).sum() < 120:
        stalk = paint.against(rng, tint)
    sky = scenery(rng, FACE, FACE) if rng.random() < 0.1 else paint.blank(FACE, FACE, tint)
    width, wobble, mottling = FACE * rng.uniform(0.07, 0.18), FACE * rng.uniform(0, 0.06), rng.uniform(0, 0.08)
    families, corners = (*_BADGED, "stem", "base", "rot", "caterpillar"), rng.permutation(_CORNERS)
    emblems = {name: [gallery.any_drawing(rng) for _ in range(4 if varied else 1)] for name in families}
    badges, trinkets = {name: gallery.any_drawing(rng) for name in _BADGED}, [gallery.any_drawing(rng) for _ in "abcd"]
    badged, knotted, veined = varied or rng.random() < 0.5, rng.random() < 0.4 + 0.4 * varied, rng.random() < 0.5
    plate, badge = WHITE if rng.random() < 0.6 else paint.any_colour(rng), FACE * rng.uniform(0.1, 0.15)
    size, gold = FACE * rng.uniform(0.38, 0.68), paint.hsv(rng.uniform(40, 52), rng.uniform(0.6, 0.9), 0.93)
    trim, border, rounding = paint.any_colour(rng), int(rng.choice([0, 0, 0, 2, 4])), rng.uniform(0, 0.08)
    adorned, middle = varied and rng.random() < 0.85, np.full(2, (FACE - 1) / 2)

    def printed(kind: str, buds: str) -> Sprite:
        family = kind.removeprefix("golden_")
        face = frame(paint.mottled(rng, sky, mottling, int(rng.integers(3, 12))), trim, border)
        if kind != family:
            paint.disc(face, middle, max(FACE * 0.33, size * 0.6), gold)
        hub, colour = middle + rng.normal(0, wobble * varied * 0.7, 2), stalk if family != "rot" else (35, 45, 70)
        for side in buds:
            reach = np.array(_TOWARDS[side]) * FACE / 2
            path = [hub, middle + reach / 2 + rng.normal(0, wobble, 2), middle + reach * 0.88, middle + reach]
            paint.line(face, path, colour, width)
            if veined:
                paint.line(face, path, paint.shade(colour, 1.35), width / 3)
        drawings = emblems[family] if family in (*_BADGED, "stem") else emblems[family][:1]
        if family != "stem" or knotted:
            across = size * {"stem": 0.55, "base": 1.25}.get(family, 1) * rng.uniform(1 - 0.15 * varied, 1)
            gallery.stamp(face, drawings[rng.integers(len(drawings))], hub, across, rng.normal(0, 8) * varied)
        for corner in rng.permutation(corners[1:])[: rng.integers(0, 3) * adorned]:
            gallery.stamp(face, trinkets[rng.integers(4)], corner + rng.normal(0, 2, 2), FACE * rng.uniform(0.14, 0.22))
        if badged and family in _BADGED:
            paint.disc(face, corners[0], badge, plate)
            gallery.stamp(face, badges[family], corners[0], badge * 1.65)
        return paint.cut_out(face, rounding)

    return (lambda: turning(printed)) if varied else cache(lambda: turning(printed))


def any_printing(rng: Generator) -> Callable[[], Style]:
    """Each call gives the box's tiles again: the same ones, or other drawings of them."""
    choice, seed = rng.random(), int(rng.integers(2**31))
    if choice < 0.05:
        return house_style
    if choice < 0.22:
        return cache(lambda: fairy.any_style(seed))
    if choice < 0.42:
        return lambda: fairy.varied_style(seed, int(rng.integers(2**31)))
    return _illustrated(rng, varied=choice < 0.8)


def any_box(rng: Generator) -> Box:
    """Mostly tiles with the same buds, which only their kind tells apart."""
    printing, shape = any_printing(rng), rng.choice(["N", "NS", "NS", "NE"])
    tiles = [from_label(label) for label in rng.permutation(HOUSE_LABELS)]
    alike = [tile for tile in tiles if len(tile.buds) == len(shape) and (tile.buds == "NE") == (shape == "NE")]
    turn = int(rng.integers(4))
    chosen = [tile.turned(turn) for tile in alike[:5]] + [tile.turned(int(rng.integers(4))) for tile in tiles]
    chosen = list(dict.fromkeys(chosen))[:KINDS]
    return Box(lambda kind: printing()(chosen[kind].kind, chosen[kind].buds), [tile.buds for tile in chosen])
