"""The house set, to print."""

from companion.games.fairy import artwork
from companion.games.fairy.messages import teaching
from companion.games.fairy.rules.plant import house_set
from companion.staging.kit import Batch, Kit

MOST_PLAYERS = 6


def kit() -> Kit:
    # Paper has no printed back, so each player gets a moon tile to stand for a tile lying face down.
    names = ["base:N"] * MOST_PLAYERS + [tile.label for tile in house_set()] + ["back"] * MOST_PLAYERS
    advice = teaching.KitAdvice()
    return Kit("Grow Fairy Kingdoms", advice, [Batch([(name, artwork.piece(name)) for name in names])])
