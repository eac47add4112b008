"""Made-up artwork for Grow Fairy Kingdoms."""

import numpy as np

from companion.games.fairy.film.style import _PRINTED, Style, turning
from companion.staging import paint
from companion.staging.paint import Sprite, hsv
from companion.staging.pieces import FACE

_TOWARDS = {"N": (0, -1), "E": (1, 0), "S": (0, 1), "W": (-1, 0)}

_HALO = 1.25  # a golden disc against the emblem on it, which must not hide it

_FAMILIES = ("base", "stem", "leaf", "thorn", "flower", "rot", "caterpillar")


def any_style(seed: int) -> Style:
    rng = np.random.default_rng(seed)
    ground = paint.paper(rng) if rng.random() < 0.25 else paint.any_colour(rng)
    stalk = hsv(rng.uniform(70, 150), rng.uniform(0.4, 0.9), rng.uniform(0.25, 0.9))
    if rng.random() < 0.2 or np.abs(np.subtract(stalk, ground)).sum() < 110:
        stalk = paint.against(rng, ground)
    width, wobble, mottling = FACE * rng.uniform(0.07, 0.22), FACE * rng.uniform(0, 0.05), rng.uniform(0, 0.07)
    border, badge, knot, vein, scenery = rng.random(5) < (0.25, 0.55, 0.4, 0.5, 0.15)
    trim, rounding, emblem = paint.any_colour(rng), rng.uniform(0, 0.09), FACE * rng.uniform(0.22, 0.42)
    middle = np.full(2, (FACE - 1) / 2)

    def printed(kind: str, buds: str) -> Sprite:
        family = kind.removeprefix("golden_")
        own = np.random.default_rng([seed, _FAMILIES.index(family), _PRINTED.index(buds)])
        face = paint.mottled(own, paint.blank(FACE, FACE, ground), mottling, int(own.integers(4, 12)))
        for _ in range(6 * scenery):
            paint.polygon(face, paint.outline(own, own.random(2) * FACE, 12), paint.blend(ground, trim, 0.3))
        if border:
            paint.line(face, middle + middle * [(-1, -1), (1, -1), (1, 1), (-1, 1)], trim, 5, closed=True)
        if kind != family:
            paint.disc(face, middle, max(FACE * 0.36, emblem * _HALO), hsv(46, 0.75, 0.95))
        for side in buds:
            reach = np.array(_TOWARDS[side]) * FACE / 2
            path = [middle, middle + reach / 2 + own.normal(0, wobble, 2), middle + reach]
            paint.line(face, path, stalk, width)
            if vein:
                paint.line(face, path, paint.shade(stalk, 1.35), width / 3)
        shared = np.random.default_rng([seed, _FAMILIES.index(family)])
        if family != "stem":
            paint.motif(shared, face, middle, emblem, paint.against(shared, ground, 130))
        elif knot:
            paint.disc(face, middle, width * 0.4, trim)
        if badge and family in ("leaf", "thorn", "flower"):
            paint.disc(face, (FACE * 0.17, FACE * 0.83), FACE * 0.11, (235, 240, 240))
            paint.motif(shared, face, (FACE * 0.17, FACE * 0.83), FACE * 0.07, paint.vivid(shared))
        return paint.cut_out(face, rounding)

    return turning(printed)


def varied_style(seed: int, drawing: int = 0) -> Style:
    """An illustrator's set: each `drawing` of a tile is another. A badge in a corner says what it is."""
    rng = np.random.default_rng(seed)
    ground = paint.paper(rng) if rng.random() < 0.3 else paint.any_colour(rng)
    stalk, width = paint.against(rng, ground, 200), FACE * rng.uniform(0.09, 0.17)
    badge, corner = paint.against(rng, ground), np.array([(0.18, 0.82), (0.18, 0.18), (0.82, 0.82)][rng.integers(3)])
    middle, rng = np.full(2, (FACE - 1) / 2), np.random.default_rng([seed, drawing])

    def printed(kind: str, buds: str) -> Sprite:
        family = kind.removeprefix("golden_")
        shared = np.random.default_rng([seed, _FAMILIES.index(family)])
        face = paint.mottled(rng, paint.blank(FACE, FACE, ground), 0.06, 4)
        if kind != family:
            paint.disc(face, middle, FACE * 0.34, hsv(46, 0.75, 0.95))
        hub = middle + rng.normal(0, FACE * 0.04, 2)
        for side in buds:
            reach = np.array(_TOWARDS[side]) * FACE / 2
            path = [hub, middle + reach / 2 + rng.normal(0, FACE * 0.04, 2), middle + reach * 0.85, middle + reach]
            paint.line(face, path, stalk, width)
        ornament = (1 - corner if rng.random() < 0.5 else np.array([1 - corner[0], corner[1]])) * FACE
        paint.motif(rng, face, ornament + rng.normal(0, 2, 2), FACE * 0.08, paint.vivid(rng))
        if family in ("base", "rot", "caterpillar"):
            paint.motif(shared, face, hub, FACE * 0.3, paint.against(shared, ground))
        else:
            paint.motif(rng, face, hub, FACE * (0.12 if family == "stem" else 0.24), paint.against(rng, ground))
        if family in ("leaf", "thorn", "flower"):
            paint.disc(face, corner * FACE, FACE * 0.13, badge)
            paint.motif(shared, face, corner * FACE, FACE * 0.1, paint.against(shared, badge, 220))
        return paint.cut_out(face, 0.04)

    return turning(printed)
