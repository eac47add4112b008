"""How Re-Fused cards are drawn in a scene."""

from collections.abc import Callable
from functools import cache

from companion.games.refused import artwork
from companion.staging.paint import Sprite

Style = Callable[[str], Sprite]  # from a card's label
CARD_PIXELS = 110  # pixels


@cache
def house_style() -> Style:
    return cache(lambda label: artwork.card(label).to_picture(2 * CARD_PIXELS))


CARD = 60.0  # millimetres across
