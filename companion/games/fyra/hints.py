"""The best places for a hand of Fyra tiles, and why."""

from collections.abc import Sequence
from dataclasses import replace

from companion.games.common.wording import listed, sentences, some
from companion.games.engine import Json
from companion.games.fyra.rules import State
from companion.games.fyra.rules.events import Event, Place
from companion.games.fyra.rules.pile import Corners, Pile, Placement
from companion.games.fyra.strategy import ADVISER, sets_up_a_four
from companion.games.fyra.view.words import describe_place
from companion.games.interface.hints import Hint
from companion.games.interface.search import Plan

MOST_HINTS = 3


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
    plans = ADVISER.plans(replace(state, turn=player), player, hand)[:MOST_HINTS]
    return [_hint(state, player, plan) for plan in plans]


def marks_of(fit: Placement) -> tuple[Json, ...]:
    return tuple(
        {"kind": "cell", "place": list(cell), "role": "lay", "label": colour, "art": f"cell:{colour}"}
        for cell, colour in fit.cells.items()
    )


def _new_colours(pile: Pile, fit: Placement) -> list[str]:
    return [colour for cell, colour in fit.cells.items() if cell not in pile]


def _hint(state: State, player: int, plan: Plan[State, Event, Corners]) -> Hint:
    (event,), laid = plan.events, plan.state.last
    assert isinstance(event, Place) and laid
    fit, sets_up = Placement(event.col, event.row, event.corners, laid.overlap), sets_up_a_four(plan.state, plan.hand)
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
    return Hint(
        nudge, sentences(why, follow, describe_place(state.pile, fit, state.described_from)), (event,), marks_of(fit)
    )
