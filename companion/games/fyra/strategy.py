"""What a Fyra player can do, and what a position is worth to them."""

from collections.abc import Sequence

from companion.games.fyra import rules, view
from companion.games.fyra.rules import COST_OF_A_TILE_IN_HAND, State
from companion.games.fyra.rules.events import Event, Place
from companion.games.fyra.rules.pile import Corners, counts, footprint, placements, turns
from companion.games.interface.search import Adviser

WORTH_OF_A_FOUR_NEXT_TURN = 3  # points: most of what it saves
WORTH_OF_THE_WIN = 50
NEARBY = [(right, down) for right in (-1, 0, 1) for down in (-1, 0, 1)]


def steps(state: State, seat: int, hand: tuple[Corners, ...]) -> list[tuple[Event, ...]]:
    return [(Place.of(fit),) for fit in placements(state.pile, hand)] if state.turn == seat and not state.over else []


def worth(state: State, seat: int, hand: tuple[Corners, ...]) -> float:
    own = COST_OF_A_TILE_IN_HAND * state.hands[seat] - WORTH_OF_A_FOUR_NEXT_TURN * sets_up_a_four(state, hand)
    if state.solo:
        return -own - len(state.pile)
    showing, outcome = counts(state.pile), rules.outcome(state)
    rivals = [showing[state.colours[other]] for other in state.still_in if other != seat]
    ending = WORTH_OF_THE_WIN * (1 if seat in outcome.winners else -1) if outcome else 0
    return sum(rivals) / max(len(rivals), 1) - showing[state.colours[seat]] - own + ending


def sets_up_a_four(state: State, hand: Sequence[Corners]) -> bool:
    """Whether the last tile has made a place where one of these matches all four corners."""
    last = state.last
    if last is None or last.col is None or last.row is None or last.overlap == 4:
        return False
    wanted = {way for tile in hand for way in turns(tile)}
    squares = (footprint((last.col + right, last.row + down)) for right, down in NEARBY)
    return any(tuple(state.pile.get(cell) for cell in square) in wanted for square in squares)


ADVISER = Adviser(rules, view, steps, worth, noticed=(3, 9))
