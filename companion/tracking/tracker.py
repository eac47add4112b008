"""Frames in, moves out: watcher, reader and referee in a row. The live game and `companion replay` both run this."""

import math
from collections.abc import Callable
from dataclasses import replace

from companion.errors import CompanionError
from companion.games.engine import AnyGame, Json
from companion.play.session import Session
from companion.sources.source import Frame
from companion.tracking.desk import TrackerDesk
from companion.tracking.refereeing import COVERED_SHARE, Observation
from companion.tracking.watcher import StableFrame, Watcher
from companion.vision.masks import share_under
from companion.vision.reading import Array, Picture, Reading
from companion.vision.teaching.pack import Pack

QUICK_LOOKS = 5  # second looks that come as soon as the referee likes; after these each waits twice as long
LONGEST_WAIT = 8.0  # seconds between looks at a table that stays doubtful, which keeps an idle laptop cool
HELD_SECONDS = 1.2  # an arm over the pieces for longer is not making a move, and may be holding up a card
PAUSE_SECONDS = 0.45  # an arm that is still for less is only setting something down
BUSY_READ_SECONDS = 1.5  # between readings while something keeps moving, unless the referee asks for one


class Tracker:
    """With no session it only reads the table. One thread feeds it; the other methods are for any thread."""

    def __init__(
        self,
        game: AnyGame,
        session: Session | None = None,
        pack: Pack | None = None,
        *,
        on_report: Callable[[Json], None] = lambda line: None,
        on_reading: Callable[[], None] = lambda: None,
    ) -> None:
        self.game, self.session, self.pack = game, session, pack
        self.reading: Reading | None = None
        self.busy = False  # the reader is at work
        self._on_reading = on_reading
        self._watcher = Watcher()
        self._observation: Observation | None = None
        self._settled: Reading | None = None  # the last that was explained, with no hand on it: the reader builds on it
        self._covered = False
        self._covered_from = math.inf
        self._looks = 0
        self._read_at = -BUSY_READ_SECONDS
        if session:
            self._desk = TrackerDesk(session, on_report)
            self._referee = game.equipment.referee(self._desk)

    @property
    def hand_in_view(self) -> bool:
        return self._watcher.stirring or self._covered

    def feed(self, frame: Frame, player: int | None = None) -> None:
        if frame.photo:
            self._covered = False
            self._judge(Observation(self._read_picture(frame.picture, None), frame.time, photo=True, player=player))
            return
        was_stirring = self._watcher.stirring
        stable = self._watcher.watch(frame.picture, frame.time, frame.miniature)
        if self._watcher.stirring and not was_stirring:
            self._looks = 0
        if stable and stable.glimpse:
            self._glance(stable)
        elif stable:
            self._consider(stable)

    def start_afresh(self, moved: bool = False) -> None:
        """After a pause, a fault or a new pack; or, if the camera has `moved`, with the seats still to be learnt."""
        self._watcher, self._covered, self._looks, self._read_at = Watcher(), False, 0, -BUSY_READ_SECONDS
        self._settled = None
        if moved:
            self.reading = self._observation = None
            if self.session:
                with self.session.lock:
                    self._desk.seats.forget()

    def shown(self) -> Json:
        if not self.session:
            return {"question": None, "foul": None, "remark": None}
        with self.session.lock:
            return self._desk.shown()

    def grids(self) -> list[Array | None]:
        """From the state's grids to the picture; with no game, from the reading's."""
        if not self.session:
            return list(self.reading.grids) if self.reading else []
        with self.session.lock:
            return list(self._referee.grids())

    def answer(self, question: int, choice: int) -> None:
        with self._game().lock:
            self._desk.answer(question, choice)

    def accept(self, foul: int) -> None:
        with self._game().lock:
            self._desk.accept(foul)
            if self._observation:  # so that the referee takes this table as the one to compare with
                self._referee.see(replace(self._observation, visits=()))

    def carry_on(self) -> None:
        with self._game().lock, self._desk.for_the_family():
            if self._observation is None or self._observation.reading.status == "empty":
                raise CompanionError("The camera sees no pieces to carry on from. Point it at them, or take a photo.")
            if self._covered:
                raise CompanionError("A hand is over the pieces. Take it away, and try again.")
            self._referee.carry_on(self._observation)
            self._desk.all_clear()

    def result(self, last: Frame) -> Json:
        """The closing line of a replay. A move that the video ends on too soon to have rested still counts."""
        session = self._game()
        if self._observation is None or self.hand_in_view:
            self._judge(Observation(self._read_picture(last.picture, self._settled), last.time, looks=QUICK_LOOKS))
        assert self.reading is not None
        line = {"table": self._referee.table(self.reading), "scores": session.rules.scores(session.state)}
        outcome = session.outcome
        return {"event": "result"} | line | ({"winners": list(outcome.winners)} if outcome else {})

    def _glance(self, stable: StableFrame) -> None:
        """Moves made with no rest between are told apart best by the moment between them, if it is plain."""
        if self.session and not self._lies_on_pieces(stable):
            reading = self._read_picture(stable.picture, self._settled)
            if self._judge(Observation(reading, stable.time, stable.visits, stable.cover)) is None:
                self._watcher.settled(stable)

    def _consider(self, stable: StableFrame) -> None:
        self._covered = self._lies_on_pieces(stable)
        if self._covered:
            self._covered_from = min(self._covered_from, stable.time)
            due = max(self._covered_from, self._read_at) + HELD_SECONDS
        else:
            self._covered_from = math.inf
            due = self._read_at + BUSY_READ_SECONDS if self._watcher.stirring and not self._looks else stable.time
            if stable.cover.any() and not self._watcher.stirring:
                due = stable.time - stable.rested + PAUSE_SECONDS
        if stable.time < due:
            self._watcher.look_again(due - stable.time)
            return
        self._read_at = stable.time
        reading = self._read_picture(stable.picture, self._settled)
        hands = reading.hands is not None and bool(reading.hands.any())
        plain = reading.status == "ok" or not stable.visits  # a knock shifts the cloth's pattern, and no arm has come
        if plain and not hands and not self._watcher.stirring and stable.cover.any():
            stable, self._covered = self._watcher.sees_no_arm(stable), False
        self._covered |= reading.hidden and hands
        again = self._judge(Observation(reading, stable.time, stable.visits, stable.cover, self._looks))
        if again is None:
            self._looks = 0
            self._watcher.settled(stable)
            if not (reading.hidden and hands):
                self._settled = reading
        else:
            self._looks += 1
            slowing = 2 ** min(max(0, self._looks - QUICK_LOOKS), 10)
            self._watcher.look_again(min(LONGEST_WAIT, again * slowing))

    def _lies_on_pieces(self, stable: StableFrame) -> bool:
        if not self.session or not stable.cover.any():
            return False
        with self.session.lock:
            outlines = self._referee.watched()
        return any(share_under(stable.cover, outline, stable.picture.shape) > COVERED_SHARE for outline in outlines)

    def _read_picture(self, picture: Picture, earlier: Reading | None) -> Reading:
        self.busy = True
        self._on_reading()
        try:
            reading = self.game.equipment.reader.read(picture, self.pack, earlier)
        finally:
            self.busy = False
        self.reading = reading
        return reading

    def _judge(self, observation: Observation) -> float | None:
        """Returns the seconds after which the referee wants to look again, if it does."""
        if not self.session:
            return None
        with self.session.lock:
            self._observation, self._desk.picture, self._desk.again = observation, observation.reading.picture, None
            self._referee.see(observation)
            return self._desk.again

    def _game(self) -> Session:
        if not self.session:
            raise CompanionError("No game is being played.")
        return self.session
