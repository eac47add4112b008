"""Made-up artwork for Re-Fused."""

from functools import cache
from zlib import crc32

import cv2
import numpy as np

from companion.games.refused.film.style import CARD_PIXELS, Style
from companion.staging import paint
from companion.staging.paint import Sprite


def any_style(seed: int) -> Style:
    deck = np.random.default_rng(seed)
    height, rounding = round(CARD_PIXELS * deck.uniform(1.3, 1.55)), deck.uniform(0.02, 0.09)
    border = int(deck.integers(4, 12)) * (deck.random() < 0.8)
    trim = paint.paper(deck) if deck.random() < 0.75 else paint.any_colour(deck)
    dot, own_dot = deck.uniform(4, 6), paint.vivid(deck)

    @cache
    def card(label: str) -> Sprite:
        name, _, part = label.partition(":")
        rng = np.random.default_rng([seed, crc32(name.encode())])
        if not part:
            ground = paint.vivid(rng)
            face = paint.blank(CARD_PIXELS, height, ground)
            paint.write(rng, face, name.upper(), (CARD_PIXELS / 2, height * 0.18), 11, paint.against(rng, ground, 250))
            paint.motif(rng, face, (CARD_PIXELS / 2, height * 0.58), CARD_PIXELS * 0.3, paint.against(rng, ground))
            return paint.cut_out(face, rounding)
        place, count = map(int, part.split("/"))
        runs = np.array([(1, 0), (0, 1)][rng.integers(2)])
        whole = paint.illustration(rng, *(np.array([CARD_PIXELS, height]) * (1 + runs * (count - 1))))
        face = np.split(whole, count, axis=runs[0])[place - 1].copy()
        own = np.random.default_rng([seed, crc32(label.encode())])
        for _ in range(own.integers(1, 4)):
            paint.motif(own, face, own.random(2) * (CARD_PIXELS, height), own.uniform(20, 75), paint.any_colour(own))
        if border:
            cv2.rectangle(face, (0, 0), (CARD_PIXELS - 1, height - 1), trim, border)
        for index in range(count):
            centre = 14 + runs * index * dot * 2.6
            paint.disc(face, centre, dot + 1, (40, 40, 40))
            paint.disc(face, centre, dot, own_dot if index == place - 1 else (245, 245, 245))
        return paint.cut_out(face, rounding)

    return card
