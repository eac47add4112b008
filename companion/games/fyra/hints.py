"""The best places for a hand of Fyra tiles, and why."""

from collections.abc import Sequence

from companion.games.engine import Hint
from companion.games.fyra.rules import COST_OF_A_TILE_IN_HAND, DRAWS_BY_OVERLAP, State
from companion.games.fyra.rules.events import Place
from companion.games.fyra.rules.pile import Corners, Pile, Placement, footprint, placements, turns
from companion.games.fyra.view.words import describe_place
from companion.games.wording import listed, sentences, some

MOST_HINTS = 3
SHORTLIST = 60  # places that are looked at one move ahead, which bounds the time that a huge hand takes
WORTH_OF_A_FOUR_NEXT_TURN = 2  # points: half of what it saves, since a rival may be holding that tile's twin
NEARBY = [(right, down) for right in (-1, 0, 1) for down in (-1, 0, 1)]


def hints(state: State, seat: int | None = None, hand: Sequence[Corners] = ()) -> list[Hint]:
    if state.over or not state.pile:
        return []
    if not hand:
        return [
            Hint(
                "Look for four corners on the pile that look just like one of your tiles.",
                "Enter your tiles to see where they fit best.",
            )
        ]
    player = state.turn if seat is None else seat
    shortlist = sorted(placements(state.pile, tuple(hand)), key=lambda fit: _cost(state, player, fit))[:SHORTLIST]
    follows = {fit: _sets_up_a_four(state.pile, fit, hand) for fit in shortlist}
    shortlist.sort(key=lambda fit: _cost(state, player, fit) - WORTH_OF_A_FOUR_NEXT_TURN * follows[fit])
    return [_hint(state, player, fit, follows[fit]) for fit in shortlist[:MOST_HINTS]]


def _cost(state: State, player: int, fit: Placement) -> float:
    """Points that the move adds to the player's score, less those it adds to the average rival's."""
    new = _new_colours(state.pile, fit)
    drawn = COST_OF_A_TILE_IN_HAND * DRAWS_BY_OVERLAP[fit.overlap]
    if state.solo:
        return drawn + len(new)
    rivals = [state.colours[other] for other in state.still_in if other != player]
    return drawn + new.count(state.colours[player]) - sum(colour in rivals for colour in new) / (len(rivals) + 1)


def _new_colours(pile: Pile, fit: Placement) -> list[str]:
    return [colour for cell, colour in fit.cells.items() if cell not in pile]


def _sets_up_a_four(pile: Pile, fit: Placement, hand: Sequence[Corners]) -> bool:
    rest = list(hand)
    rest.remove(next(tile for tile in hand if fit.corners in turns(tile)))
    wanted = {way for tile in rest for way in turns(tile)}
    grown = {**pile, **fit.cells}
    squares = (footprint((fit.col + right, fit.row + down)) for right, down in NEARBY)
    new_squares = (square for square in squares if not all(cell in pile for cell in square))
    return any(tuple(grown.get(cell) for cell in square) in wanted for square in new_squares)


def _hint(state: State, player: int, fit: Placement, sets_up: bool) -> Hint:
    new = _new_colours(state.pile, fit)
    own = new.count(state.colours[player])
    if fit.overlap == 4:
        nudge, why = (
            "One of your tiles matches all four corners somewhere.",
            "It matches all four, so you draw nothing.",
        )
    elif fit.overlap:
        nudge, why = f"Try your tile with {listed(fit.corners)}.", f"It matches {some(fit.overlap, 'corner')}."
    else:
        nudge, why = "None of your tiles matches, so one goes beside the pile.", "Nothing matches, so you draw two."
    if new:
        why += f" The pile grows by {len(new)}." if state.solo else f" It adds {own or 'none'} of your colour."
    follow = "It also makes a place where another of your tiles matches all four." if sets_up else ""
    marks = tuple(
        {"kind": "cell", "place": list(cell), "role": "lay", "label": colour} for cell, colour in fit.cells.items()
    )
    return Hint(
        nudge, sentences(why, follow, describe_place(state.pile, fit, state.described_from)), (Place.of(fit),), marks
    )
