"""The house deck, to print."""

from companion.games.refused import artwork
from companion.games.refused.rules import deck
from companion.staging.kit import Batch, Kit

MOST_PLAYERS = 4


def kit() -> Kit:
    cards = [(label, artwork.card(label)) for label in deck.CARDS]
    advice = "Print on matt card, and cut along the thin lines. Each player takes a round token for double points."
    return Kit("Re-Fused", advice, [Batch(cards), Batch([("token", artwork.token())] * MOST_PLAYERS, gap=4)])
