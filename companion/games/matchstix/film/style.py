"""How Matchstix sticks and cards are drawn in a scene."""

from collections.abc import Sequence
from dataclasses import dataclass

from companion.games.matchstix import artwork
from companion.games.matchstix.rules.layout import Pattern
from companion.staging.canvas import Mark
from companion.staging.paint import Colour, Sprite

Edge = Sequence[Sequence[int]]  # a stick's two ends on the grid


@dataclass(frozen=True)
class StickStyle:
    colour: Colour = (40, 35, 200)
    head: Colour = (40, 35, 200)
    width: float = 0.08  # share of the length
    bulb: float = 1.0  # the head's width against the shaft's
    roundness: float = 1.0  # towards 0 for a square stick
    height: float = 0.6  # share of the width; 0 for a strip of paper
    gloss: float = 0.15
    gap: float = 0.12  # share of the grid's step left free at the joints


@dataclass(frozen=True)
class Card:
    sprite: Sprite
    marks: tuple[Mark, ...]  # its strokes and its number, from (0, 0) at the top left to (1, 1)


def house_card(pattern: Pattern, points: int) -> Card:
    return Card(artwork.card(pattern, points).to_picture(200), ())
