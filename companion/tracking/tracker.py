"""Weighs the few best hypotheses of a game against each observation, and keeps the game at the best of them."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.games.refereeing.hypotheses import BEAM_MARGIN, DOUBTED, UNWITNESSED, Hypothesis, Step
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Answer, Question, Remark, instead
from companion.games.refereeing.registration import turn_of
from companion.games.refereeing.seats import Seats, apart
from companion.scorekeeping.session import Session
from companion.tracking import messages
from companion.tracking.publisher import Publisher, shared_steps
from companion.tracking.status import Notices
from companion.vision.arrays import Array
from companion.vision.reading import Reading
from companion.words.message import Message, first_sentence, sentences

AnyHypothesis = Hypothesis[Any, Any, Any]

MOST_HYPOTHESES = 8
MENDABLE_STEPS = 4  # older ones are frozen
AMBIGUOUS_WITHIN = 1.6  # nats between two hypotheses that the tracker can't tell apart
SWITCH_MARGIN = 0.3  # nats by which another hypothesis must win before the shown one is mended
MOST_ANSWERS = 4
SECOND_LOOK, HAND_LOOK = 0.2, 0.4  # seconds until the next look at a surprise, and at a hand in the way
TURNED = 25.0  # degrees by which the pieces turn in the picture before the seats may have turned too
SEATS_LOST = 1.5  # nats: from a new viewpoint, the seats have to be learnt again
NO_SECOND_LOOK = 99


class Tracker:
    """Hold the session's lock to use it."""

    def __init__(self, session: Session[Any, Any], on_report: Callable[[Json], None] = lambda line: None) -> None:
        self._session, self._report = session, on_report
        self._referee = session.game.equipment.referee  # first, since stored questions need its messages
        self.publisher = Publisher(session)
        self._hypotheses: list[AnyHypothesis] = [Hypothesis(session.rules, session.state, self.publisher.seats)]
        self._version = -1  # of the game, when the hypotheses were last in step with it
        self._asked_until = 0  # steps
        self._observation: Observation | None = None

    @property
    def best(self) -> AnyHypothesis:
        """Any tap is the family's word on all that came before it, so the other hypotheses go."""
        if self._version != self._session.version:
            best, self._version = self._hypotheses[0], self._session.version
            steps = self.publisher.steps()
            self._hypotheses = [
                replace(best, state=self._session.state, steps=steps, seats=self.publisher.seats, cost=0)
            ]
            self._asked_until = len(steps)
        return self._hypotheses[0]

    def see(self, observation: Observation) -> float | None:
        """Returns the seconds after which to look again, if the observation has not settled everything."""
        with self._session.lock:
            shown = self.best
            parents = [
                replace(h, news=(), pending=False, parent=at) for at, h in enumerate(self._reseated(observation))
            ]
            self._observation = observation
            children = self._weighed(parents, list(self._referee.explain(parents, observation)))
            if not children:
                return None
            children.sort(
                key=lambda child: child.cost + SWITCH_MARGIN * (_lines(parents[child.parent]) != _lines(shown))
            )
            best = children[0]
            # A surprise is read again before it is believed, and a great one twice.
            surprise = best.cost - parents[best.parent].cost
            if not observation.photo and observation.looks < (surprise >= UNWITNESSED) + (surprise >= DOUBTED):
                return SECOND_LOOK
            self._hypotheses = _pruned(children)
            self._show(shown, parents[best.parent], observation)
            return HAND_LOOK if best.pending else None

    def watched(self) -> Sequence[Array]:
        seen = self._hypotheses[0].seen
        return [] if seen is None else self._referee.watched(seen)

    def grids(self) -> Sequence[Array | None]:
        seen = self.best.seen
        return [] if seen is None else self._referee.grids(self.best.state, seen)

    def shown(self) -> Notices:
        return self.publisher.shown(self.best.foul)

    def answer(self, question: int, choice: int) -> None:
        self.publisher.answer(question, choice)
        self._version = -1
        self._see_again()

    def accept(self, foul: int) -> None:
        self.publisher.accept(self.best.foul, foul)
        self._hypotheses = [replace(self.best, foul=None)]
        self._see_again()

    def carry_on(self) -> None:
        if self._observation is None or self._observation.reading.status == "empty":
            raise CompanionError(messages.NothingToCarryOn())
        shown = self.best
        carried = self._referee.carry_on(replace(shown, news=()), self._observation)
        self.publisher.write(shown.steps, carried.steps, self._observation.picture, "tap")
        self._hypotheses = [replace(carried, foul=None)]

    def result(self, reading: Reading) -> Json:
        best, outcome = self.best, self._session.outcome
        table = reading.table if best.seen is None or best.foul else self._referee.table(best.state, best.seen, reading)
        line = {"table": table, "scores": self._session.rules.scores(best.state)}
        return line | ({"winners": list(outcome.winners)} if outcome else {})

    def _weighed(self, parents: Sequence[AnyHypothesis], children: list[AnyHypothesis]) -> list[AnyHypothesis]:
        """A game that is over explains nothing more, so it pays for every move that the others go on to find."""
        over = [self._session.rules.outcome(parent.state) is not None for parent in parents]
        going_on = min(
            (child for child in children if not over[child.parent]), key=lambda child: child.cost, default=None
        )
        if going_on is None or len(_lines(going_on)) <= len(_lines(parents[going_on.parent])):
            return children
        penalty = going_on.cost - parents[going_on.parent].cost + DOUBTED
        return [child.with_cost(penalty * over[child.parent]) for child in children]

    def _see_again(self) -> None:
        """So that the table as it lies is the one to compare with, and the next question comes."""
        if self._observation:
            self.see(replace(self._observation, visits=(), looks=NO_SECOND_LOOK, carried=None))

    def _reseated(self, observation: Observation) -> list[AnyHypothesis]:
        """The seats go with the camera. Where nobody knows how far it has turned, they may have to be learnt anew."""
        earlier = self._observation
        if observation.photo or (earlier and observation.lies_over(earlier)):
            return self._hypotheses
        if observation.carried is not None:
            turn = turn_of(observation.carried, np.array(observation.picture.shape[1::-1]) / 2)
            self._hypotheses = [replace(h, seats=h.seats.turned(turn)) for h in self._hypotheses]
        elif any((best := self._hypotheses[0]).seats.arms):
            self._hypotheses.append(replace(best.with_cost(SEATS_LOST), seats=Seats.unknown(len(best.seats.arms))))
        return self._hypotheses

    def _show(self, shown: AnyHypothesis, parent: AnyHypothesis, observation: Observation) -> None:
        best = self._hypotheses[0]
        mend = list(_mend(_lines(shown), _lines(parent)))
        self.publisher.write(shown.steps, best.steps, observation.picture, "camera")
        self._version = self._session.version
        foul = [{"event": "illegal", "why": best.foul.why}] if best.foul and not shown.foul else []
        for line in (*mend, *(news for news in best.news if isinstance(news, dict)), *foul):
            self._report(line)
        for news in best.news:
            if isinstance(news, Remark):
                self.publisher.tell(news)
            elif isinstance(news, Question):
                self._ask(news, next((at for at, step in enumerate(best.steps) if news in step.questions), None), 1)
        if mend:
            moves = self._announced(best.steps[_shared(shown, best) :])
            self.publisher.tell(Remark(sentences(messages.Mended(), moves)))
        if not best.pending:
            self._ask_between()
        self._turn_seats(shown, best)
        self.publisher.keep(best.seats)
        self.publisher.face(_facing(self._referee.grids(best.state, best.seen)) if best.seen else None)

    def _turn_seats(self, shown: AnyHypothesis, best: AnyHypothesis) -> None:
        """Pieces that have turned in the picture were turned by hand, or else the camera was."""
        turns = [_facing(self._referee.grids(h.state, h.seen)) if h.seen else None for h in (shown, best)]
        if turns[0] is None or turns[1] is None or not self._observation or self._observation.carried is not None:
            return
        if apart(turns[0], turns[1]) > TURNED and not self._observation.photo:
            carried = [replace(h, seats=h.seats.turned(turns[1] - turns[0])) for h in self._hypotheses]
            self._hypotheses = carried + [h.with_cost(SWITCH_MARGIN) for h in self._hypotheses]

    def _ask(self, question: Question, first: int | None, count: int) -> None:
        about = () if first is None else self.publisher.versions()[first : first + count]
        if self.publisher.ask(msgspec.structs.replace(question, about=about)) and question.reported:
            self._report({"event": "question", "why": question.text})

    def _ask_between(self) -> None:
        """Once for each place at which likely hypotheses part, if they then differ in something that matters."""
        best, *others = self._hypotheses
        rivals: dict[Hashable, AnyHypothesis] = {self._referee.worth_asking(best.state): best}
        for other in others:
            if (
                other.cost < best.cost + AMBIGUOUS_WITHIN
                and not other.foul
                and _shared(best, other) >= self._asked_until
            ):
                rivals.setdefault(self._referee.worth_asking(other.state), other)
        if len(rivals) == 1 or best.foul:
            return
        choices = list(rivals.values())[:MOST_ANSWERS]
        first = min(_shared(best, other) for other in choices)
        answers = [Answer(self._announced(best.steps[first:]))]
        for other in choices[1:]:
            events = [event for step in other.steps[first:] for event in step.events]
            answers.append(instead(self._announced(other.steps[first:]), *events))
        self._asked_until = max(len(choice.steps) for choice in choices)
        self._ask(
            Question(messages.WhatHappened(), tuple(answers), lasting=len(best.steps) > first), first, len(best.steps)
        )

    def _announced(self, steps: Sequence[Step[Any, Any]]) -> Message:
        """The first sentence of what each step announces."""
        announce = self._session.game.views.announce
        said = (announce(step.before, step.events[-1], step.after) for step in steps)
        return sentences(*map(first_sentence, said)) or messages.NoMoveMade()


def _lines(hypothesis: AnyHypothesis) -> list[Json]:
    return [line for step in hypothesis.steps for line in step.lines]


def _shared(one: AnyHypothesis, other: AnyHypothesis) -> int:
    return shared_steps(one.steps, other.steps)


def _mend(shown: Sequence[Json], wanted: Sequence[Json]) -> Iterator[Json]:
    """The lines that take a script from one list of moves to another."""
    kept = next(
        (at for at, (a, b) in enumerate(zip(shown, wanted, strict=False)) if a != b), min(len(shown), len(wanted))
    )
    yield from ({"event": "takeback", "mended": True} for line in shown[kept:] if line["event"] != "out")
    yield from (line | {"mended": True} for line in wanted[kept:])


def _pruned(ranked: Sequence[AnyHypothesis]) -> list[AnyHypothesis]:
    """The best few that differ from each other, and from the best only in their last steps."""
    best, kept = ranked[0], list[AnyHypothesis]()
    for hypothesis in ranked:
        recent = _shared(best, hypothesis) >= len(best.steps) - MENDABLE_STEPS
        if (
            recent
            and hypothesis.cost < best.cost + BEAM_MARGIN
            and not any(_alike(hypothesis, other) for other in kept)
        ):
            kept.append(hypothesis)
    return kept[:MOST_HYPOTHESES]


def _alike(one: AnyHypothesis, other: AnyHypothesis) -> bool:
    seats = ((one.seats.seat(player), other.seats.seat(player)) for player in range(len(one.seats.arms)))
    same_seats = all(a == b if a is None or b is None else apart(a, b) < TURNED for a, b in seats)
    return same_seats and bool(one.foul) == bool(other.foul) and _lines(one) == _lines(other)


def _facing(grids: Sequence[Array | None]) -> float | None:
    return next((turn_of(grid, (0, 0)) for grid in grids if grid is not None), None)
