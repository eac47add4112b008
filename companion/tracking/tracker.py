"""Weighs the few best histories of a game against each observation, and keeps the game at the best of them."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.games.refereeing.questions import Question, Remark
from companion.scorekeeping.session import Session
from companion.tracking import asking, messages, taps
from companion.tracking.history import History, shared_steps
from companion.tracking.observation import Observation
from companion.tracking.places.sight import Sight, sights
from companion.tracking.publisher import Publisher
from companion.tracking.search import BEAM_MARGIN, TAKE_BACK, Search
from companion.tracking.seats import Seats, apart
from companion.tracking.status import Notices
from companion.vision.arrays import Array
from companion.vision.geometry import turn_of
from companion.vision.reading import Reading
from companion.words.message import sentences

MOST_HISTORIES = 8
MENDABLE_STEPS = 4  # older ones are frozen
SWITCH_MARGIN = 0.3  # nats by which another history must win before the shown one is mended
SECOND_LOOK, HAND_LOOK = 0.2, 0.4  # seconds until the next look at a surprise, and at a hand in the way
TURNED = 25.0  # degrees by which the pieces turn in the picture before the seats may have turned too
SEATS_LOST = 1.5  # nats: from a new viewpoint, the seats have to be learnt again


class Tracker:
    """Hold the session's lock to use it."""

    def __init__(self, session: Session[Any, Any], on_report: Callable[[Json], None] = lambda line: None) -> None:
        self._session, self._report = session, on_report
        self._referee = session.game.equipment.referee  # first, since stored questions need its messages
        self.publisher = Publisher(session)
        self._histories = [self.publisher.resumed()]
        self._version = session.version  # of the game, when the histories were last in step with it
        self._asked_until = len(self._histories[0].steps)
        self._observation: Observation | None = None
        self._facing: float | None = None  # how the pieces were last seen to be turned in the picture

    @property
    def best(self) -> History:
        """Any tap is the family's word on all that came before it, so the other histories go."""
        if self._version != self._session.version:
            self._version = self._session.version
            self._histories = [taps.heeded(self._session.game, self._histories[0], self.publisher.steps())]
            self._asked_until = len(self._histories[0].steps)
            self.publisher.keep(self._histories[0])
        return self._histories[0]

    def see(self, observation: Observation) -> float | None:
        """Returns the seconds after which to look again, if the observation has not settled everything."""
        with self._session.lock:
            shown = self.best
            parents = [replace(h, news=(), wary=0, parent=at) for at, h in enumerate(self._reseated(observation))]
            self._observation = observation
            children = self._children(parents, observation)
            if not children:
                return HAND_LOOK if observation.arm_may_leave else None
            lines = shown.lines
            children.sort(key=lambda h: h.total + SWITCH_MARGIN * (parents[h.parent].lines != lines))
            best = children[0]
            if observation.looks < min(best.wary, observation.priors.patience):
                return SECOND_LOOK
            self._histories = self._pruned(children)
            self._show(shown, parents[best.parent], observation)
            return HAND_LOOK if best.waiting else None

    def watched(self) -> Sequence[Array]:
        sight = self._histories[0].sight
        return [] if sight is None else sight.parts[0].watched()

    def grids(self) -> Sequence[Array | None]:
        return self._grids(self.best)

    def shown(self) -> Notices:
        return self.publisher.shown(self.best.foul)

    def answer(self, question: int, choice: int) -> None:
        seats, answer = self.best.seats, self.publisher.answer(question, choice)
        self._version = -1
        self._histories = [replace(self.best, seats=seats.corrected(*answer.seat) if answer.seat else seats)]
        self._look_afresh()

    def accept(self, foul: int) -> None:
        fouled = self.best.fouled & (self.best.sight.things if self.best.sight else {}).keys()
        self.publisher.accept(self.best.foul, foul)
        self._histories = [replace(self.best, foul=None, fouled=frozenset(), settled=self.best.settled | fouled)]
        self._look_afresh()

    def carry_on(self) -> None:
        shown, now = self.best, self._observation
        search = self._search(self._opening_sight(shown, now)) if now and now.reading.status != "empty" else None
        move = search and self._referee.join(shown.state, search.scene(shown, begun=False))
        if not (now and search and move):
            raise CompanionError(messages.NothingToCarryOn())
        carried = search.joined(replace(shown, news=()), move)
        self.publisher.write(shown.steps, carried.steps, now.picture, "tap")
        self._histories = [replace(carried, settled=frozenset(search.scene(carried).unused))]
        self._tell(carried)

    def result(self, reading: Reading) -> Json:
        best, outcome, table = self.best, self._session.outcome, reading.table
        if best.sight and not best.foul:
            table = self._referee.table(best.state, self._search(best.sight).scene(best), table, reading.status == "ok")
        line = {"table": table, "scores": self._session.rules.scores(best.state)}
        return line | ({"winners": list(outcome.winners)} if outcome else {})

    def _search(self, sight: Sight) -> Search:
        return Search(self._session.game, sight)

    def _sights(self, history: History, now: Observation, earlier: Sight | None, opening: bool = False) -> list[Sight]:
        look, players = self._referee.look(history.state), len(history.seats.arms)
        return [*sights(self._referee.layouts, now, earlier, look, players, opening)]

    def _opening_sight(self, history: History, now: Observation) -> Sight:
        return self._sights(history, now, None, opening=True)[0]

    def _children(self, parents: Sequence[History], now: Observation) -> list[History]:
        if not self._has_begun(parents[0]):
            return self._begun(parents[0], now)
        aligned: dict[Sight | None, list[Sight]] = {}  # histories that share a sight are aligned as the best of them
        children: list[History] = []
        for parent in parents:
            if parent.sight not in aligned:
                aligned[parent.sight] = self._sights(parent, now, parent.sight)
            for sight in aligned[parent.sight]:
                resumed = parent if parent.sight else replace(parent, settled=self.publisher.old_things(sight))
                children += self._search(sight).children(resumed, min((c.total for c in children), default=math.inf))
        return children

    def _has_begun(self, history: History) -> bool:
        if history.sight:
            return history.opening is None
        start = self._referee.look(self._session.rules.start(self._session.setup))
        return any(self._referee.look(step.after) != start for step in reversed(history.steps))

    def _begun(self, history: History, now: Observation) -> list[History]:
        """The first picture says how the table stands, and is never a foul."""
        if now.reading.hidden and now.arm_in_view:
            return []
        search = self._search(sight := self._opening_sight(history, now))
        scene = search.scene(history, begun=False)
        move = self._referee.join(history.state, scene)
        if move and not (move.unproven and now.priors.watched):  # to take a photo is to give one's word
            joined = search.joined(history.costing(0, wary=2 * (now.reading.status == "unsure")), move)
            return search.children(replace(joined, settled=self.publisher.old_things(sight)))
        if move and history.opening and history.sight and now.visits:
            joined = self._search(history.sight).joined(history, history.opening)
            played_on = min(self._children([joined], now), key=lambda child: child.total)
            if played_on.lines:
                return [played_on]
        waits = history.saying(*self._referee.notices(history.state, scene))
        return [replace(waits, sight=sight if move else None, opening=move)]

    def _look_afresh(self) -> None:
        """After an answer: what was left unexplained may make sense now, and the next question comes."""
        shown = self.best
        if shown.sight and self._has_begun(shown):
            parent = replace(shown, news=(), parent=0)
            children = self._search(shown.sight).children(parent)
            self._histories = [min(children, key=lambda child: child.total)]
            self._show(shown, parent, shown.sight.observation)
        self.publisher.keep(self._histories[0])

    def _reseated(self, observation: Observation) -> list[History]:
        """The seats go with the camera. Where nobody knows how far it has turned, they may have to be learnt anew."""
        earlier = self._observation
        if not observation.priors.watched or (earlier and observation.lies_over(earlier)):
            return self._histories
        if observation.carried is not None:
            turn = turn_of(observation.carried, np.array(observation.picture.shape[1::-1]) / 2)
            self._histories = [replace(h, seats=h.seats.turned(turn)) for h in self._histories]
        elif any((best := self._histories[0]).seats.arms):
            self._histories.append(replace(best.costing(SEATS_LOST), seats=Seats.unknown(len(best.seats.arms))))
        return self._histories

    def _pruned(self, ranked: Sequence[History]) -> list[History]:
        """The best few that differ from each other, and from the best only in their last steps."""
        best, kept = ranked[0], list[History]()
        frozen = len(best.steps) - max(MENDABLE_STEPS, sum(isinstance(news, dict) for news in best.news))
        for history in ranked:
            likely = history.total < best.total + BEAM_MARGIN and history.unpaid <= best.unpaid  # or it only lags
            if likely and len(kept) < MOST_HISTORIES and shared_steps(best.steps, history.steps) >= frozen:
                kept += [] if any(self._alike(history, other) for other in kept) else [history]
        return kept

    def _alike(self, one: History, other: History) -> bool:
        seats = ((one.seats.seat(player), other.seats.seat(player)) for player in range(len(one.seats.arms)))
        same_seats = all(a == b if a is None or b is None else apart(a, b) < TURNED for a, b in seats)
        same_stakes = self._referee.stakes(one.state) == self._referee.stakes(other.state)
        return same_seats and same_stakes and bool(one.foul) == bool(other.foul) and one.lines == other.lines

    def _show(self, shown: History, parent: History, observation: Observation) -> None:
        best, game = self._histories[0], self._session.game
        mend = list(_mend(shown.lines, parent.lines))
        self.publisher.write(shown.steps, best.steps, observation.picture, "camera")
        foul = [{"event": "illegal", "why": best.foul.why}] if best.foul and not shown.foul else []
        for line in (*mend, *(news for news in best.news if isinstance(news, dict)), *foul):
            self._report(line)
        self._tell(best)
        if mend:
            moves = asking.announced(game, best.steps[shared_steps(shown.steps, best.steps) :])
            self.publisher.tell(Remark(sentences(messages.Mended(), moves)))
        if not best.waiting and (choices := asking.rivals(game, self._histories, observation, self._asked_until))[1:]:
            self._asked_until = max(len(choice.steps) for choice in choices)
            self._ask(asking.question(game, choices), asking.parting(choices), len(best.steps))
            if not observation.priors.watched and asking.own_choices(choices):  # no arm will ever tell them apart
                self._histories = [history for history in self._histories if history not in choices[1:]]
        # A take-back is announced at once or never: a mend could not say what was lifted.
        self._histories = [best, *(other for other in self._histories[1:] if TAKE_BACK not in other.news)]
        self._turn_seats(best, observation)
        self.publisher.keep(best)
        self.publisher.face(self._facing)

    def _tell(self, best: History) -> None:
        self._version = self._session.version
        scene = self._search(best.sight).scene(best) if best.sight and self._has_begun(best) else None
        for news in (*(self._referee.notices(best.state, scene) if scene else ()), *best.news):
            if isinstance(news, Remark):
                self.publisher.tell(news)
            elif isinstance(news, Question):
                about = [at for at, step in enumerate(best.steps) if news in step.move.questions]
                self._ask(news, about[-1] if about and any(answer.instead for answer in news.answers) else None, 1)
        self.publisher.keep(best)

    def _grids(self, history: History) -> list[Array | None]:
        return [history.sight.grids.get(n) for n in self._referee.grids(history.state)] if history.sight else []

    def _turn_seats(self, best: History, now: Observation) -> None:
        """Pieces that have turned in the picture were turned by hand, or else the camera was."""
        was, facing = self._facing, _facing(self._grids(best))
        self._facing = was if facing is None else facing
        if was is None or facing is None or now.carried is not None or not any(best.seats.arms):
            return
        if apart(was, facing) > TURNED and now.priors.watched:
            carried = [replace(h, seats=h.seats.turned(facing - was)) for h in self._histories]
            self._histories = carried + [h.costing(SWITCH_MARGIN) for h in self._histories]

    def _ask(self, question: Question, first: int | None, count: int) -> None:
        about = () if first is None else self.publisher.versions()[first : first + count]
        if self.publisher.ask(msgspec.structs.replace(question, about=about)) and question.reported:
            self._report({"event": "question", "why": question.text})


def _mend(shown: Sequence[Json], wanted: Sequence[Json]) -> Iterator[Json]:
    """The lines that take a script from one list of moves to another."""
    pairs = enumerate(zip(shown, wanted, strict=False))
    kept = next((at for at, (a, b) in pairs if a != b), min(len(shown), len(wanted)))
    yield from ({"event": "takeback", "mended": True} for line in shown[kept:] if line["event"] != "out")
    yield from (line | {"mended": True} for line in wanted[kept:])


def _facing(grids: Sequence[Array | None]) -> float | None:
    return next((turn_of(grid, (0, 0)) for grid in grids if grid is not None), None)
