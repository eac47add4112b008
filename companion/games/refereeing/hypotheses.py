"""One account of the game so far: its moves, who sits where, and how badly it fits what the camera has seen.

A hypothesis is a frozen value. A game's referee is given one and an observation, and gives back each that may
follow. Costs are in nats: one that costs 1 more is e times less likely.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Protocol, Self, TypeVar

from companion.games.common.events import forcing
from companion.games.common.rules import E, Rules
from companion.games.engine import Illegal, Json, State
from companion.games.refereeing.arms import Visit
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Foul, Question, Remark
from companion.games.refereeing.seats import Seats
from companion.vision.arrays import Array
from companion.vision.reading import Reading

Seen = TypeVar("Seen")  # a game's own memory of the table

UNWITNESSED = 2.0  # a change that no arm was seen to make
DOUBTED = 5.0  # a change that the reader is not sure of
OUT_OF_TURN = 4.5
FOUL = 7.0
BEAM_MARGIN = 6.0  # above the best of its kind


@dataclass(frozen=True, eq=False)
class Step(Generic[State, E]):
    """Events that are played, and taken back, together."""

    events: tuple[E, ...]
    before: State
    after: State
    lines: tuple[Json, ...] = ()  # as `companion replay` prints them
    tapped: bool = False  # the family's word, which the camera never takes back
    questions: tuple[Question, ...] = ()
    seen: Any = None  # the table before it; kept for the newest step alone, since it holds pictures


@dataclass(frozen=True, eq=False)
class Hypothesis(Generic[State, E, Seen]):
    rules: Rules[State, E]
    state: State
    seats: Seats
    steps: tuple[Step[State, E], ...] = ()
    seen: Seen | None = None  # the table as it has explained it; only what changes from this reaches the game
    cost: float = 0.0
    foul: Foul | None = None
    # From the newest observation alone:
    news: tuple[Json | Question | Remark, ...] = ()
    parent: int = 0  # the hypothesis that it grew from
    pending: bool = False  # a hand is in the way of some of it

    @property
    def events(self) -> list[E]:
        return [event for step in self.steps for event in step.events]

    @property
    def taps(self) -> list[E]:
        return [event for step in self.steps if step.tapped for event in step.events]

    @property
    def robots(self) -> list[int]:
        return self.state.setup.robots  # type: ignore[attr-defined,no-any-return]

    @property
    def last(self) -> Step[State, E] | None:
        """The step that may be taken back: none unless it was the camera's."""
        return self.steps[-1] if self.steps and not self.steps[-1].tapped else None

    def objection(self, event: E) -> Illegal | None:
        try:
            self.rules.apply(self.state, event)
        except Illegal as error:
            return error
        return None

    def played(self, *events: E) -> Self:
        """They happened on the table, so one that breaks a rule is forced. Raises `Illegal` if even that fails."""
        state, made = self.state, []
        for event in events:
            try:
                state = self.rules.apply(state, event)
            except Illegal:
                state = self.rules.apply(state, event := forcing(event))
            made.append(event)
        earlier = [replace(step, seen=None) for step in self.steps[-1:]]
        step = Step(tuple(made), self.state, state, seen=self.seen)
        return replace(self, state=state, steps=(*self.steps[:-1], *earlier, step))

    def amended(self, *events: E) -> Self:
        """The last step turns out to have been these events. What was reported of it stands."""
        last = self.steps[-1]
        again = replace(self, state=last.before, steps=self.steps[:-1]).played(*events)
        return again._with_last(lines=last.lines)

    def taken_back(self) -> Self:
        return replace(self, state=self.steps[-1].before, steps=self.steps[:-1]).with_passing_line("takeback")

    def with_move_line(self, event: str, **fields: Any) -> Self:
        line = {"event": event, **fields}
        return replace(self._with_last(lines=(*self.steps[-1].lines, line)), news=(*self.news, line))

    def with_passing_line(self, event: str, **fields: Any) -> Self:
        """A line that no step stands behind, and so is never mended."""
        return replace(self, news=(*self.news, {"event": event, **fields}))

    def with_question(self, question: Question) -> Self:
        """An answer that is played `instead` takes the place of the last step."""
        about = any(answer.instead for answer in question.answers)
        asked = self._with_last(questions=(*self.steps[-1].questions, question)) if about else self
        return replace(asked, news=(*self.news, question))

    def with_remark(self, remark: Remark) -> Self:
        return replace(self, news=(*self.news, remark))

    def with_cost(self, cost: float) -> Self:
        return replace(self, cost=self.cost + cost)

    def with_seen(self, seen: Seen) -> Self:
        return replace(self, seen=seen)

    def with_pending(self, pending: bool = True) -> Self:
        return replace(self, pending=self.pending or pending)

    def with_foul(self, foul: Foul | None) -> Self:
        """A foul that stands is paid for once."""
        return replace(self.with_cost(FOUL * (foul is not None and self.foul is None)), foul=foul)

    def with_standing_foul(self, standing: Foul | None, unsure: bool) -> Self:
        """For a referee that cleared the `standing` foul before looking for any: it is not paid for twice."""
        refund = FOUL * bool(standing and self.foul)
        return replace(self.with_cost(-refund), foul=self.foul or (standing if unsure else None))

    def with_seat(self, player: int, bearing: float) -> Self:
        return self if player in self.robots else replace(self, seats=self.seats.learnt(player, bearing))

    def movers(self, arm: Visit | None, on_turn: int, players: Iterable[int]) -> Iterator[tuple[int, Self]]:
        """Each player whose arm this may have been, with the hypothesis in which it was."""
        if arm is None or on_turn in self.robots:  # anyone may move for a robot, from any side
            yield on_turn, self
            return
        players = [player for player in players if player not in self.robots]
        costs = {player: self.seats.cost(player, arm.bearing) + OUT_OF_TURN * (player != on_turn) for player in players}
        for player, cost in costs.items():
            if cost < min(costs.values()) + OUT_OF_TURN - 1:
                yield player, self.with_cost(cost).with_seat(player, arm.bearing)

    def _with_last(self, **changes: Any) -> Self:
        return replace(self, steps=(*self.steps[:-1], replace(self.steps[-1], **changes)))


class Referee(Protocol[State, E, Seen]):
    """A game's `referee` module. It keeps nothing: whatever it needs to remember is in a hypothesis's `seen`."""

    def explain(
        self, hypotheses: Sequence[Hypothesis[State, E, Seen]], observation: Observation
    ) -> Iterable[Hypothesis[State, E, Seen]]:
        """Each way in which these hypotheses, best first, may have gone on. With none, the picture is passed over."""

    def carry_on(self, hypothesis: Hypothesis[State, E, Seen], observation: Observation) -> Hypothesis[State, E, Seen]:
        """The family's word that the game goes on from this table, whatever came before."""

    def worth_asking(self, state: State) -> Hashable:
        """What is worth asking about, if two likely hypotheses differ in it."""

    def watched(self, seen: Seen) -> Sequence[Array]:
        """Outlines in the last picture. While an arm lies on one, pictures are seldom read."""

    def grids(self, state: State, seen: Seen) -> Sequence[Array | None]:
        """Homographies from the state's grids to the last picture: one, or one for each player."""

    def table(self, state: State, seen: Seen, reading: Reading) -> Json:
        """The table as `scan` gives it, for the end of a replay. `reading` is of the last picture."""
