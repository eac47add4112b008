"""The house deck, which the printable kit and the demo use. A boxed card's points are never taken from here."""

from dataclasses import dataclass
from functools import cache

from companion.games.matchstix.rules.atlas import shapes
from companion.games.matchstix.rules.layout import Pattern, pattern

CARDS_PER_SIZE = 16
POINTS_BY_SIZE = {4: 1, 5: 2, 6: 3}
LONGEST_SIDE = 3  # sticks; a longer pattern prints too small to read across a table


@dataclass(frozen=True)
class Card:
    sticks: Pattern
    points: int | None = None


@cache
def house_deck() -> tuple[Card, ...]:
    """No two cards are alike, even in a mirror."""
    deck = []
    for size, points in POINTS_BY_SIZE.items():
        different = sorted({pattern(shape, mirror=True) for shape in shapes(size)})
        compact = [shape for shape in different if max(map(max, shape)) <= LONGEST_SIDE]
        choice = compact if len(compact) >= CARDS_PER_SIZE else different
        deck += [Card(choice[index * len(choice) // CARDS_PER_SIZE], points) for index in range(CARDS_PER_SIZE)]
    return tuple(deck)
