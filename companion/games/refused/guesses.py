"""Made-up artwork for Re-Fused, since that of the boxed game is not known."""

from collections.abc import Callable
from functools import cache
from zlib import crc32

import cv2
import numpy as np

from companion.games.refused import artwork
from companion.staging import paint
from companion.staging.paint import Sprite

Look = Callable[[str], Sprite]  # from a card's label
_WIDTH = 110  # pixels


@cache
def house_look() -> Look:
    return cache(lambda label: artwork.card(label).to_picture(2 * _WIDTH))


def any_look(seed: int) -> Look:
    deck = np.random.default_rng(seed)
    height, rounding = round(_WIDTH * deck.uniform(1.3, 1.55)), deck.uniform(0.02, 0.09)
    border = int(deck.integers(4, 12)) * (deck.random() < 0.8)
    trim = paint.paper(deck) if deck.random() < 0.75 else paint.any_colour(deck)
    dot, own_dot = deck.uniform(4, 6), paint.vivid(deck)

    @cache
    def card(label: str) -> Sprite:
        name, _, part = label.partition(":")
        rng = np.random.default_rng([seed, crc32(name.encode())])
        if not part:
            ground = paint.vivid(rng)
            face = paint.blank(_WIDTH, height, ground)
            paint.write(rng, face, name.upper(), (_WIDTH / 2, height * 0.18), 11, paint.against(rng, ground, 250))
            paint.motif(rng, face, (_WIDTH / 2, height * 0.58), _WIDTH * 0.3, paint.against(rng, ground))
            return paint.cut_out(face, rounding)
        place, count = map(int, part.split("/"))
        runs = np.array([(1, 0), (0, 1)][rng.integers(2)])
        whole = paint.illustration(rng, *(np.array([_WIDTH, height]) * (1 + runs * (count - 1))))
        face = np.split(whole, count, axis=runs[0])[place - 1].copy()
        own = np.random.default_rng([seed, crc32(label.encode())])
        for _ in range(own.integers(1, 4)):
            paint.motif(own, face, own.random(2) * (_WIDTH, height), own.uniform(20, 75), paint.any_colour(own))
        if border:
            cv2.rectangle(face, (0, 0), (_WIDTH - 1, height - 1), trim, border)
        for index in range(count):
            centre = 14 + runs * index * dot * 2.6
            paint.disc(face, centre, dot + 1, (40, 40, 40))
            paint.disc(face, centre, dot, own_dot if index == place - 1 else (245, 245, 245))
        return paint.cut_out(face, rounding)

    return card
