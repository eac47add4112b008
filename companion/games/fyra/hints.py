"""The best places for a hand of Fyra tiles, and why."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.fyra.messages import advice, colour_names
from companion.games.fyra.rules import State
from companion.games.fyra.rules.events import Event, Place
from companion.games.fyra.rules.pile import Corners, Pile, Placement
from companion.games.fyra.strategy import ADVISER, sets_up_a_four
from companion.games.fyra.view.words import describe_place, last_spot
from companion.games.interface.hints import GridMark, Hint
from companion.games.interface.search import Plan
from companion.words.message import Message, sentences

MOST_HINTS = 3


def hints(state: State, seat: int | None = None, hand: Sequence[Corners] = ()) -> list[Hint]:
    if state.over or not state.pile:
        return []
    if not hand:
        return [Hint(advice.LookForMatch(), advice.EnterTiles())]
    player = state.turn if seat is None else seat
    plans = ADVISER.plans(replace(state, turn=player), player, hand)[:MOST_HINTS]
    return [_hint(state, player, plan) for plan in plans]


def marks_of(fit: Placement) -> tuple[GridMark, ...]:
    return tuple(GridMark(cell, "lay", "cell", colour, art=f"cell:{colour}") for cell, colour in fit.cells.items())


def _new_colours(pile: Pile, fit: Placement) -> list[str]:
    return [colour for cell, colour in fit.cells.items() if cell not in pile]


def _hint(state: State, player: int, plan: Plan[State, Event, Corners]) -> Hint:
    (event,), laid = plan.events, plan.state.last
    assert isinstance(event, Place) and laid
    fit, sets_up = Placement(event.col, event.row, event.corners, laid.overlap), sets_up_a_four(plan.state, plan.hand)
    new = _new_colours(state.pile, fit)
    own = new.count(state.colours[player])
    nudge, why = _reasons(fit)
    cost: Message = advice.AddsOwn(own) if own else advice.AddsNone()
    if state.solo:
        cost = advice.PileGrows(len(new))
    follow = advice.SetsUpFour() if sets_up else None
    move = sentences(
        why, cost if new else None, follow, describe_place(state.pile, fit, state.described_from, last=last_spot(state))
    )
    return Hint(nudge, move, (event,), marks_of(fit))


def _reasons(fit: Placement) -> tuple[Message, Message]:
    """The nudge, and why the place is good."""
    if fit.overlap == 4:
        return advice.FourSomewhere(), advice.MatchesFour()
    if fit.overlap:
        return advice.TryYourTile(colour_names(fit.corners)), advice.ItMatches(fit.overlap)
    return advice.NoneMatches(), advice.DrawTwo()
