"""Which part of the table a Re-Fused card lies in: somebody's area, the discard pile, or a stack of collected sets."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np

from companion.games.grid import reachable
from companion.games.refereeing.observation import Observation
from companion.vision.arrays import Array
from companion.vision.reading import Piece

STACKED = 0.6  # card widths between two middles, below which one card lies on the other
SIDE_BY_SIDE = 1.8  # card widths, within which two cards are parts of one picture or neighbours in an area
BESIDE_THE_PILE = 2.4  # card widths from the draw pile, within which the discard pile is looked for
MIDDLE = 0.3  # of the way from the middle of the picture to its rim: common ground, where the two piles lie
WIDE_MIDDLE = 0.55  # the same, for a draw pile that is plainly seen


def width(card: Piece) -> float:
    return float(
        min(np.linalg.norm(card.outline[1] - card.outline[0]), np.linalg.norm(card.outline[2] - card.outline[1]))
    )


def widths_apart(one: Piece, other: Piece) -> float:
    return float(np.linalg.norm(one.centre - other.centre)) / width(one)


def shifted(card: Piece, by: Array) -> Piece:
    return replace(card, outline=card.outline + by)


def on_discard_pile(card: Piece, top: Piece | None, observation: Observation, in_areas: Iterable[Piece]) -> bool:
    """`top` is the last card that was seen on it from this viewpoint."""
    reading = observation.reading
    if top and widths_apart(card, top) < 2 * STACKED:
        return True
    if observation.player is not None or any(widths_apart(card, other) < SIDE_BY_SIDE * 0.9 for other in in_areas):
        return False
    if top and any(widths_apart(other, top) < 2 * STACKED for other in reading.of_kind("card")):
        return False
    piles = [back for back in reading.of_kind("back") if _outwards(back, observation) < WIDE_MIDDLE]
    beside = any(widths_apart(card, back) < BESIDE_THE_PILE for back in piles)
    return _outwards(card, observation) < (WIDE_MIDDLE if beside else MIDDLE)


def neighbour(card: Piece, owners: Mapping[Piece, int]) -> int | None:
    """Whose area a card lies in, by the cards around it."""
    nearest = min(owners, key=lambda other: widths_apart(card, other), default=None)
    return owners[nearest] if nearest and widths_apart(card, nearest) < SIDE_BY_SIDE else None


def groups(cards: Sequence[Piece]) -> list[list[Piece]]:
    """Those that lie side by side."""
    left, found = list(cards), []
    while left:
        joined = reachable(
            left[:1], lambda card: (other for other in cards if widths_apart(card, other) < SIDE_BY_SIDE)
        )
        found.append([card for card in left if card in joined])
        left = [card for card in left if card not in joined]
    return found


def _outwards(card: Piece, observation: Observation) -> float:
    """From 0 in the middle of the picture to 1 at its rim."""
    return float(np.abs(card.centre / observation.picture.shape[1::-1] * 2 - 1).max())
