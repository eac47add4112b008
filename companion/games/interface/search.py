"""The one search behind the hints and the robot. It sees the state and one hand: what a player at the table sees."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Generic

from companion.games.common.rules import E, Rules
from companion.games.engine import Held, Illegal, State
from companion.games.interface.views import Views

AT_RANDOM, EASY, MEDIUM, HARD = range(4)  # the first is only there to measure the others against
MOST_STEPS = 300  # that are weighed in one position, which bounds the time that a huge hand takes


@dataclass(frozen=True)
class Plan(Generic[State, E, Held]):
    """Some steps of one turn, and where they lead."""

    state: State
    hand: tuple[Held, ...]
    steps: tuple[tuple[E, ...], ...] = ()
    worth: float = 0.0

    @property
    def events(self) -> tuple[E, ...]:
        return tuple(event for step in self.steps for event in step)


@dataclass(frozen=True)
class Adviser(Generic[State, E, Held]):
    """Each function takes a state, a seat and that seat's hand."""

    rules: Rules[State, E]
    views: Views[State, E, Held]
    steps: Callable[[State, int, tuple[Held, ...]], Sequence[tuple[E, ...]]]  # open to it now, the likeliest first
    worth: Callable[[State, int, tuple[Held, ...]], float]  # in points
    noticed: tuple[int, int]  # how many of the steps the easy and the medium robot look at
    duties: Callable[[State, int, tuple[Held, ...]], Sequence[E]] = lambda state, seat, hand: ()  # nobody leaves out
    depth: int = 1
    breadth: int = 3  # the best plans, which are taken a step further

    def plans(self, state: State, seat: int, hand: Sequence[Held]) -> list[Plan[State, E, Held]]:
        """The best plan that begins with each step, best first."""
        start = Plan[State, E, Held](state, tuple(hand))
        newest = self._grown(start, seat, self.steps(state, seat, start.hand))
        best = {plan.steps[0]: plan for plan in newest}
        for _ in range(self.depth - 1):
            hopeful = newest[: self.breadth]
            grown = (self._grown(plan, seat, self.steps(plan.state, seat, plan.hand)) for plan in hopeful)
            newest = _ranked([plan for plans in grown for plan in plans])
            best |= {plan.steps[0]: plan for plan in reversed(newest)}
        return _ranked(list(best.values()))

    def choice(self, state: State, seat: int, hand: Sequence[Held], level: int, rng: Random) -> tuple[E, ...]:
        """The next step, if any. A weaker robot overlooks steps, but never prefers a worse one that it sees."""
        if level == HARD:
            plans = self.plans(state, seat, hand)
        else:
            steps = list(self.steps(state, seat, tuple(hand)))
            rng.shuffle(steps)
            plans = self._grown(Plan(state, tuple(hand)), seat, steps, (1, *self.noticed)[level])
        return plans[0].steps[0] if plans else ()

    def _grown(
        self, plan: Plan[State, E, Held], seat: int, steps: Sequence[tuple[E, ...]], most: int = MOST_STEPS
    ) -> list[Plan[State, E, Held]]:
        plans: list[Plan[State, E, Held]] = []
        for step in steps:
            try:
                state, hand = self._after(plan.state, seat, plan.hand, step)
            except Illegal:
                continue
            while duties := self.duties(state, seat, hand):
                state, hand = self._after(state, seat, hand, duties)
            plans.append(Plan(state, hand, (*plan.steps, step), self.worth(state, seat, hand)))
            if len(plans) == most:
                break
        return _ranked(plans)

    def _after(
        self, state: State, seat: int, hand: tuple[Held, ...], events: Sequence[E]
    ) -> tuple[State, tuple[Held, ...]]:
        for event in events:
            before, state = state, self.rules.apply(state, event)
            hand = self.views.hand_after(hand, seat, before, event, state)
        return state, hand


def _ranked(plans: list[Plan[State, E, Held]]) -> list[Plan[State, E, Held]]:
    return sorted(plans, key=lambda plan: -plan.worth)
