"""The house deck, to print."""

from companion.games.refused import artwork
from companion.games.refused.messages import teaching
from companion.games.refused.rules import deck
from companion.staging.kit import Batch, Kit

MOST_PLAYERS = 4


def kit() -> Kit:
    cards = [(label, artwork.card(label)) for label in deck.CARDS]
    advice = teaching.KitAdvice()
    return Kit("Re-Fused", advice, [Batch(cards), Batch([("token", artwork.token())] * MOST_PLAYERS, gap=4)])
