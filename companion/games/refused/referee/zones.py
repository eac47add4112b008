"""Which part of the table a Re-Fused card lies in: somebody's area, the discard pile, or a stack of collected sets."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np

from companion.tracking.refereeing import Desk, Observation
from companion.vision.reading import Array, Piece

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


class Zones:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.discard_pile: Piece | None = None  # the last card that was seen on it

    def on_discard_pile(self, card: Piece, observation: Observation, in_areas: Iterable[Piece]) -> bool:
        if self.discard_pile and not observation.photo and widths_apart(card, self.discard_pile) < 2 * STACKED:
            return True
        if observation.player is not None or any(widths_apart(card, other) < SIDE_BY_SIDE * 0.9 for other in in_areas):
            return False
        if self.discard_pile and not observation.photo and self._pile_shows(observation):
            return False
        piles = [back for back in observation.reading.of_kind("back") if _outwards(back, observation) < WIDE_MIDDLE]
        beside = any(widths_apart(card, back) < BESIDE_THE_PILE for back in piles)
        return _outwards(card, observation) < (WIDE_MIDDLE if beside else MIDDLE)

    def actor(self, card: Piece, observation: Observation) -> int | None:
        """Whose arm reached for this card, where that is plain."""
        arms, seats, turn = observation.reached(card.outline), self._desk.seats, self._desk.state.turn
        if not arms:
            return None
        player, sure = seats.whose(arms[0].bearing)
        if player is None:
            return int(turn)
        return player if sure else None

    def area(self, card: Piece, observation: Observation, neighbours: Mapping[Piece, int]) -> int:
        """Whose area a card lies in, by the cards around it or else by the side of the table."""
        if observation.player is not None:
            return observation.player
        nearest = min(neighbours, key=lambda other: widths_apart(card, other), default=None)
        if nearest and widths_apart(card, nearest) < SIDE_BY_SIDE:
            return neighbours[nearest]
        player, _ = self._desk.seats.whose(bearing(card, observation))
        return int(self._desk.state.turn) if player is None else player

    def _pile_shows(self, observation: Observation) -> bool:
        pile = self.discard_pile
        return pile is not None and any(
            widths_apart(card, pile) < 2 * STACKED for card in observation.reading.of_kind("card")
        )


def bearing(card: Piece, observation: Observation) -> float:
    x, y = _from_middle(card, observation)
    return math.degrees(math.atan2(x, -y)) % 360


def _outwards(card: Piece, observation: Observation) -> float:
    return float(np.abs(_from_middle(card, observation)).max())


def _from_middle(card: Piece, observation: Observation) -> Array:
    """From -1 to 1 across the picture, and the same down it."""
    return np.asarray(card.centre / observation.reading.picture.shape[1::-1] * 2 - 1)
