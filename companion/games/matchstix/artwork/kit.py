"""The house deck and the sticks, to print."""

from companion.games.matchstix import artwork
from companion.games.matchstix.messages import teaching
from companion.games.matchstix.rules.deck import house_deck
from companion.staging.kit import Batch, Kit

STICKS = 6


def kit() -> Kit:
    names = [artwork.card_name(card.sticks, card.points) for card in house_deck()]
    cards = [(name, artwork.piece(name)) for name in names]
    advice = teaching.KitAdvice()
    return Kit("Matchstix", advice, [Batch([("stick", artwork.stick())] * STICKS, gap=4), Batch(cards)])
