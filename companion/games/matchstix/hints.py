"""The shortest way to each card, the best use of a turn, and the cheapest way in a solo game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, repeat

from companion.games.common import messages as shared
from companion.games.engine import put
from companion.games.interface.hints import GridMark, Hint
from companion.games.matchstix import rules
from companion.games.matchstix.messages import advice
from companion.games.matchstix.rules import atlas
from companion.games.matchstix.rules.deck import Card
from companion.games.matchstix.rules.events import Act
from companion.games.matchstix.rules.layout import Action, Layout
from companion.games.matchstix.rules.state import State
from companion.games.matchstix.strategy import ADVISER
from companion.games.matchstix.view.words import describe_action
from companion.words.message import Message, sentences

LONGEST_WAY = 20  # actions; no cheapest way is as long, so this only guards the loop


@dataclass(frozen=True)
class Goal:
    number: int  # its place in the hand, from 1
    prices: dict[int | None, int]


def hints(state: State, seat: int | None = None, hand: Sequence[Card] = ()) -> list[Hint]:
    if state.over:
        return []
    cards = hand or [Card(card) for card in state.open_cards]
    if not cards:
        return [Hint(advice.LookForShared(), advice.ShowCards())]
    free = state.free if state.solo else atlas.ALL_FREE
    goals = [
        Goal(number, atlas.prices_to(frozenset(card.sticks), state.mirror, free))
        for number, card in enumerate(cards, start=1)
    ]
    here = atlas.shape_number(state.layout)
    goals = sorted((goal for goal in goals if here in goal.prices), key=lambda goal: goal.prices[here])
    each = [_way_hint(state, goal, _way(state, goal, free), free) for goal in goals]
    on_turn = not state.solo and seat in (None, state.turn)
    return [_turn_hint(state, cards), *each] if on_turn and goals else each


def _steps(layout: Layout, previous: Layout | None) -> Iterator[tuple[Action, Layout, int | None]]:
    for action in rules.legal_actions(layout, previous):
        after = action.after(layout)
        yield action, after, atlas.shape_number(after)


def _way(state: State, goal: Goal, free: frozenset[str]) -> list[Action]:
    layout, previous, way = state.layout, state.previous, list[Action]()
    while goal.prices[atlas.shape_number(layout)] and len(way) < LONGEST_WAY:
        action, after, _ = min(
            _steps(layout, previous), key=lambda step: atlas.price(step[0].kind, free) + goal.prices[step[2]]
        )
        way.append(action)
        layout, previous = after, layout
    return way


def _way_hint(state: State, goal: Goal, way: list[Action], free: frozenset[str]) -> Hint:
    if not way:
        return Hint(advice.LookClosely(), advice.MatchesAlready(goal.number))
    paid = sum(atlas.is_paid(action.kind, free) for action in way)
    if paid:
        return _hint(state, advice.AwayAtACost(goal.number, len(way), shared.Cards(paid)), way)
    away = advice.AwayForFree if state.solo else advice.Away
    return _hint(state, away(goal.number, len(way)), way)


def _turn_hint(state: State, hand: Sequence[Card]) -> Hint:
    """The hand may have been entered in any order, so all its cards are taken to count."""
    holding = replace(state, hands=put(state.hands, state.turn, len(hand)))
    plan = max(
        ADVISER.plans(holding, state.turn, hand)[:3], key=lambda plan: (plan.state.turn != state.turn, plan.worth)
    )
    way, cards = [event.action for event in plan.events if isinstance(event, Act)], len(hand) - len(plan.hand)
    nudge = advice.CanScore(cards) if cards else advice.GetCloser()
    return _hint(state, nudge, way)


def _hint(state: State, nudge: Message, way: Sequence[Action]) -> Hint:
    layouts = accumulate(way, lambda layout, action: action.after(layout), initial=state.layout)
    return Hint(
        nudge,
        sentences(*map(describe_action, way, layouts, repeat(state.turned))),
        tuple(map(Act.of, way)),
        marks_of(way),
    )


def marks_of(way: Sequence[Action]) -> tuple[GridMark, ...]:
    marks = []
    for step, action in enumerate(way, start=1):
        if action.lift:
            marks.append(GridMark(action.lift, "lift", "stick", step=step))
        if action.lay:
            marks.append(GridMark(action.lay, "lay", "stick", step=step))
    return tuple(marks)
