"""Which actions, in which order, turn one layout into another."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from companion.games.matchstix.referee.observed import ObservedSticks
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import STICKS, Action, Layout
from companion.tracking.arms import Visit
from companion.tracking.registration import unit

MOST_ACTIONS = 4  # two whole turns that nobody saw
OUT_OF_REACH = 3.0  # stick lengths: counts against an action that no arm was seen to make
PIVOT_ODDS = 0.3  # stick lengths: of two ways, the one with a pivot is likelier than that with a chance move

Way = tuple[Action, ...]


def ways(before: Layout, after: Layout, most: int = MOST_ACTIONS) -> list[Way]:
    """The shortest runs of actions that keep the layout in one piece and move no stick twice."""
    least = max(len(before - after), len(after - before))
    for count in range(least, most + 1) if least else ():
        if found := list(_runs(before, after, count)):
            return found
    return []


def likeliest(found: Sequence[Way], observed: ObservedSticks) -> list[tuple[Action, Visit | None]]:
    """Each action of the way that best fits where the arms went, with the arm that made it."""

    def cast(way: Way) -> list[tuple[Action, Visit | None]]:
        made: list[tuple[Action, Visit | None]] = []
        arms = list(observed.observation.visits)
        for action in way:
            arm = min(arms, key=lambda arm: _reach(action, arm, observed), default=None)
            if arm is None or _reach(action, arm, observed) >= OUT_OF_REACH:
                made.append((action, None))
            else:
                made.append((action, arm))
                arms = arms[arms.index(arm) :]  # the next action is the same arm's, or a later one's
        return made

    def misfit(made: list[tuple[Action, Visit | None]]) -> float:
        return sum(_reach(action, arm, observed) - PIVOT_ODDS * (action.kind == "pivot") for action, arm in made)

    return min(map(cast, found), key=misfit)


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
