"""The shortest way to each card, the best use of a turn, and the cheapest way in a solo game."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from companion.games.engine import Hint, Json
from companion.games.matchstix import rules
from companion.games.matchstix.rules import atlas
from companion.games.matchstix.rules.deck import Card
from companion.games.matchstix.rules.events import Act
from companion.games.matchstix.rules.layout import Action, Layout, pattern
from companion.games.matchstix.rules.state import State
from companion.games.matchstix.view.words import describe_action
from companion.games.wording import sentences, some

LONGEST_WAY = 20  # actions; no cheapest way is as long, so this only guards the loop
FIRST_ACTIONS_TRIED = 6  # they are ranked by what they can score, so the rest would only cost time


@dataclass(frozen=True)
class Goal:
    number: int  # its place in the hand, from 1
    worth: int
    prices: dict[int | None, int]


def hints(state: State, seat: int | None = None, hand: Sequence[Card] = ()) -> list[Hint]:
    if state.over:
        return []
    cards = hand or [Card(card) for card in state.open_cards]
    if not cards:
        return [
            Hint(
                "Look for the card that shares most sticks with the shape.",
                "Show me your cards, and I'll find the way to each.",
            )
        ]
    free = state.free if state.solo else atlas.ALL_FREE
    goals = [
        Goal(number, _worth(state, card), atlas.prices_to(frozenset(card.sticks), state.mirror, free))
        for number, card in enumerate(cards, start=1)
    ]
    here = atlas.shape_number(state.layout)
    goals = sorted((goal for goal in goals if here in goal.prices), key=lambda goal: goal.prices[here])
    each = [_way_hint(state, goal, _way(state, goal, free), free) for goal in goals]
    on_turn = not state.solo and seat in (None, state.turn)
    return [_turn_hint(state, goals), *each] if on_turn and goals else each


def _worth(state: State, card: Card) -> int:
    """A card whose points nobody has told is taken to be worth one."""
    return card.points or state.known.get(pattern(card.sticks)) or 1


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
        return Hint("Look closely at your cards.", f"Card {goal.number} matches already.")
    paid = sum(atlas.is_paid(action.kind, free) for action in way)
    cost = f", at a cost of {some(paid, 'card')}" if paid else ", for free" if state.solo else ""
    return _hint(state, f"Card {goal.number} is {some(len(way), 'action')} away{cost}.", way)


def _turn_hint(state: State, goals: Sequence[Goal]) -> Hint:
    """Most points in what is left of the turn; among equals, the shape nearest to another card."""

    def merit(shapes: Sequence[int | None]) -> tuple[int, int]:
        reached = [goal for goal in goals if any(goal.prices[shape] == 0 for shape in shapes)]
        nearest = min((goal.prices[shapes[-1]] for goal in goals if goal not in reached), default=0)
        return sum(goal.worth for goal in reached), -nearest

    firsts = list(_steps(state.layout, state.previous))
    if state.actions:
        plans = [([action], [shape]) for action, _, shape in firsts]
    else:
        firsts.sort(key=lambda first: _promise(goals, first[2]), reverse=True)
        plans = [
            ([action, second], [shape, then])
            for action, after, shape in firsts[:FIRST_ACTIONS_TRIED]
            for second, _, then in _steps(after, state.layout)
        ]
    way, shapes = max(plans, key=lambda plan: merit(plan[1]))
    cards = sum(any(goal.prices[shape] == 0 for shape in shapes) for goal in goals)
    nudge = (
        f"You can score {some(cards, 'card')} this turn."
        if cards
        else "No card can be scored this turn, but you can get closer."
    )
    return _hint(state, nudge, way)


def _promise(goals: Sequence[Goal], shape: int | None) -> tuple[int, int]:
    """The most that a turn can score after a first action that leads to this shape, and how near the cards then are."""
    now = sum(goal.worth for goal in goals if goal.prices[shape] == 0)
    then = max((goal.worth for goal in goals if goal.prices[shape] == 1), default=0)
    return now + then, -min(goal.prices[shape] for goal in goals)


def _hint(state: State, nudge: str, way: Sequence[Action]) -> Hint:
    layout, words, marks = state.layout, [], list[Json]()
    for step, action in enumerate(way, start=1):
        words.append(describe_action(action, layout))
        roles = {"lift": action.lift, "lay": action.lay}
        marks += [
            {"kind": "stick", "place": list(stick), "role": role, "step": step}
            for role, stick in roles.items()
            if stick
        ]
        layout = action.after(layout)
    return Hint(nudge, sentences(*words), tuple(map(Act.of, way)), tuple(marks))
