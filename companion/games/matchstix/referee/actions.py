"""Which actions, in which order, turn one layout into another."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from companion.games.matchstix.referee.cards import Cards
from companion.games.matchstix.referee.observed import ObservedSticks
from companion.games.matchstix.rules import State
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.events import Act, Event, MidTurn
from companion.games.matchstix.rules.layout import STICKS, Action, Layout
from companion.games.refereeing.arms import Visit
from companion.games.refereeing.hypotheses import Hypothesis
from companion.games.refereeing.registration import unit
from companion.vision.arrays import Array

MOST_ACTIONS = 4  # two whole turns that nobody saw
OUT_OF_REACH = 3.0  # stick lengths: counts against an action that no arm was seen to make
PIVOT_ODDS = 0.3  # stick lengths: of two ways, the one with a pivot is likelier than that with a chance move
REACH_COST = 2.0  # nats for each stick length
MOST_READINGS = 3  # of which arm made which action

Way = tuple[Action, ...]
ArmAssignment = list[tuple[Action, Visit | None]]


@dataclass(frozen=True, eq=False)
class Scene:
    sticks: ObservedSticks | None = None  # as they were last explained
    cards: Cards = field(default_factory=Cards)
    side: tuple[Array, ...] = ()  # places in the picture where spare sticks have lain
    stick_away: bool = False  # the last action removed a stick that has not turned up at the side
    begun: bool = False


MatchstixHypothesis = Hypothesis[State, Event, Scene]


def ways(before: Layout, after: Layout, most: int = MOST_ACTIONS) -> list[Way]:
    """The shortest runs of actions that keep the layout in one piece and move no stick twice."""
    least = max(len(before - after), len(after - before))
    for count in range(least, most + 1) if least else ():
        if found := list(_runs(before, after, count)):
            return found
    return []


def made(
    hypothesis: MatchstixHypothesis, found: Sequence[Way], observed: ObservedSticks, in_turn: bool = False
) -> Iterator[MatchstixHypothesis]:
    """The likeliest of the legal ways, by each player who may have made them."""
    arm_assignments = [
        assignment for way in found if _is_legal(hypothesis, way) for assignment in _arm_assignments(way, observed)
    ]
    fits = sorted(
        ((_misfit(assignment, observed), assignment) for assignment in arm_assignments), key=lambda fit: fit[0]
    )
    for misfit, assignment in fits[:MOST_READINGS]:
        yield from _acted(hypothesis.with_cost(REACH_COST * (misfit - fits[0][0])), assignment, in_turn)


def _is_legal(hypothesis: MatchstixHypothesis, way: Way) -> bool:
    for action in way:
        if hypothesis.objection(Act.of(action)):
            return False
        hypothesis = hypothesis.played(Act.of(action))
    return True


def _arm_assignments(way: Way, observed: ObservedSticks) -> Iterator[ArmAssignment]:
    """Others may have pointed at the same place, so a lone action may be any arm's."""
    if len(way) == 1:
        yield from ([(way[0], arm)] for arm in arms_of(way[0], observed)[::-1] or (None,))
        return
    assignment: ArmAssignment = []
    arms = list(observed.observation.visits)
    for action in way:
        arm = min(arms, key=lambda arm: _reach(action, arm, observed), default=None)
        arm = arm if _reach(action, arm, observed) < OUT_OF_REACH else None
        assignment.append((action, arm))
        arms = arms[arms.index(arm) :] if arm else arms  # the next action is the same arm's, or a later one's
    yield assignment


def _misfit(assignment: ArmAssignment, observed: ObservedSticks) -> float:
    reach = sum(_reach(action, arm, observed) for action, arm in assignment) * (1 if len(assignment) > 1 else 0.2)
    return reach - PIVOT_ODDS * sum(action.kind == "pivot" for action, _ in assignment)


def _acted(
    hypothesis: MatchstixHypothesis, assignment: ArmAssignment, in_turn: bool = False
) -> Iterator[MatchstixHypothesis]:
    if not assignment:
        yield hypothesis
        return
    (action, arm), state = assignment[0], hypothesis.state
    for player, moved in hypothesis.movers(arm, state.turn, [state.turn] if in_turn else range(len(state.hands))):
        events = [MidTurn(player)] * (player != state.turn)
        yield from _acted(
            moved.played(*events, Act.of(action)).with_move_line(action.kind, player=player), assignment[1:]
        )


def arms_of(action: Action, observed: ObservedSticks) -> list[Visit]:
    return [arm for arm in observed.observation.visits if _reach(action, arm, observed) < OUT_OF_REACH]


def _runs(layout: Layout, after: Layout, count: int) -> Iterator[Way]:
    if max(len(layout - after), len(after - layout)) > count:
        return
    if not count:
        yield ()
        return
    for lift in (*sorted(layout - after), None):
        for lay in (*sorted(after - layout), None):
            action = Action(lift, lay)
            then = action.after(layout)
            if (lift or lay) and len(then) <= STICKS and sticks.in_one_piece(then):
                yield from ((action, *rest) for rest in _runs(then, after, count - 1))


def _reach(action: Action, arm: Visit | None, observed: ObservedSticks) -> float:
    """Stick lengths between the action and the farthest that an arm got."""
    touched = [stick for stick in (action.lift, action.lay) if stick]
    if arm is None or not any(observed.observation.passed_over(arm, observed.outline(stick)) for stick in touched):
        return OUT_OF_REACH
    nearest = min(math.dist(arm.tip, np.mean(observed.ends(stick), axis=0)) for stick in touched)
    return min(OUT_OF_REACH - 0.5, nearest / unit(observed.grid, touched[0][:2]))
