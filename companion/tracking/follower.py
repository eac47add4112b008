"""The live pipeline: one thread that feeds the newest frame of the chosen source to the tracker."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any

import cv2

from companion import memory
from companion.errors import CompanionError
from companion.games import load
from companion.games.engine import Json
from companion.scorekeeping.session import Session
from companion.sources.source import Frame, Source
from companion.tracking import messages
from companion.tracking.pipeline import Pipeline, Read
from companion.tracking.recording import Recorder, Take
from companion.tracking.status import Activity, FaultView, FollowerStatus, Notices, SourceView
from companion.tracking.tracker import Tracker
from companion.vision.arrays import Array, Picture
from companion.vision.reading import Reading
from companion.vision.teaching.pack import Pack
from companion.words.message import Message

log = logging.getLogger(__name__)

Through = Callable[[Read, Picture, Reading | None, bool], Reading]  # reads in its own way; the flag says it is a photo

POLL_SECONDS = 0.25  # how soon a source's fault is noticed when no frames come
CALM_SECONDS = 2.0  # between pictures of a table at rest
STOP_SECONDS = 5.0
STUMBLED = FaultView("reader", messages.PictureUnread())

ACTIVITY_WORDS: dict[Activity, Message] = {
    "off": messages.NoCamera(),
    "paused": messages.Paused(),
    "question": messages.NeedsAnswer(),
    "reading": messages.ReadingTable(),
    "hand": messages.HandInView(),
    "watching": messages.Watching(),
}


@dataclass
class _Following:
    game: str
    pack: Pack | None
    pipeline: Pipeline
    tracker: Tracker | None  # both None while the pieces are only read
    session: Session[Any, Any] | None
    recorder: Recorder | None
    through: Through | None


class Follower:
    """Safe to call from any thread, but not while holding a session's lock.

    `on_change` is called whenever `status()` or the reading has changed. It should only wake whoever draws the page.
    """

    def __init__(self, on_change: Callable[[], None] = lambda: None) -> None:
        self.on_line: Callable[[Session[Any, Any], Json], None] = lambda session, line: None  # each of a replay's
        self.source: Source | None = None
        self.mirrored = False
        self.paused = False
        self._on_change = on_change
        self._following: _Following | None = None
        self._busy = False  # a reader is at work
        self._photo: Frame | None = None
        self._photo_of: int | None = None  # the player whose pieces alone it shows
        self._stumbled = False
        self._told: tuple[FollowerStatus, Reading | None] | None = None
        self._feeding = threading.RLock()
        self._wake = threading.Event()
        self._closed = False
        self._thread = threading.Thread(target=self._run, name="follower", daemon=True)
        self._thread.start()

    def follow(
        self, game: str | None, session: Session | None = None, pack: Pack | None = None, through: Through | None = None
    ) -> None:
        """Referees a session; with none, just reads this game's pieces; with no game, only shows the picture."""
        with self._feeding:
            if self._following and self._following.game != game:
                memory.forget_last_game()
            tracker = Tracker(session, partial(self.on_line, session)) if session else None
            recorder = Recorder(tracker, session) if tracker and session else None
            pipeline = Pipeline(self._read, recorder)
            self._following = _Following(game, pack, pipeline, tracker, session, recorder, through) if game else None
        self._tell()

    def use_pack(self, pack: Pack | None, read_again: bool = False) -> None:
        with self._feeding:
            if self._following:
                self._following.pack = pack
                self._start_afresh(moved=False)
                if read_again and self._photo and self._following.pipeline.reading:  # it may make sense now
                    self._following.pipeline.feed(self._photo, self._photo_of)
        self._tell()

    def look_again(self) -> None:
        with self._feeding:
            self._start_afresh(moved=False)

    def use_source(self, source: Source | None) -> None:
        """Starts it, and stops the one before. The game is untouched."""
        with self._feeding:
            if source is self.source:
                return
            if self.source:
                self.source.stop()
            self.source, self._photo, self._stumbled = source, None, False
            self._start_afresh(moved=True)
            if source:
                source.start()
        self._wake.set()
        self._tell()

    def mirror(self, mirrored: bool) -> None:
        """Undoes the mirroring of a camera that shows left as right. Photos are left as they are."""
        with self._feeding:
            if mirrored != self.mirrored:
                self.mirrored = mirrored
                self._start_afresh(moved=True)
        self._tell()

    def pause(self, paused: bool = True) -> None:
        """Nothing is read meanwhile. A camera's picture stays live; a video or the demo waits."""
        with self._feeding:
            self.paused = paused
            self._start_afresh(moved=False)
        self._wake.set()
        self._tell()

    def photo(self, picture: Picture, player: int | None = None) -> Reading:
        """Reads and referees one photo, which takes the place of the source. `player` says whose pieces it shows."""
        with self._feeding:
            pipeline = self._current().pipeline
            if self.source:
                self.source.stop()
            self.source, self._photo = None, Frame(picture, time.monotonic(), photo=True)
            self._photo_of = player
            pipeline.feed(self._photo, player)
            reading = pipeline.reading
        memory.give_back()
        self._tell()
        assert reading is not None
        return reading

    def answer(self, question: int, choice: int) -> None:
        """`question` is the id in the status, and `choice` counts its answers from 0. Raises `Stale` if it is gone."""
        with self._tracking() as tracker:
            tracker.answer(question, choice)

    def accept(self, foul: int) -> None:
        """Lets the foul with this id stand."""
        with self._tracking() as tracker:
            tracker.accept(foul)

    def carry_on(self) -> None:
        """Makes the table, as it was last read, the state of the game."""
        if self._current().pipeline.covered:
            raise CompanionError(messages.HandOverPieces())
        with self._tracking() as tracker:
            tracker.carry_on()

    @property
    def frame(self) -> Frame | None:
        """The newest picture, unmirrored and steadied, as readings are. It keeps coming while the reader is at work."""
        source = self.source
        frame = source.newest if source else self._photo
        watcher = self._following.pipeline.watcher if self._following else None
        if frame is None or watcher is None or frame.photo:
            return frame and self._unmirrored(frame)
        return Frame(watcher.view.aligned(self._unmirrored(frame)), frame.time)

    @property
    def moment(self) -> float | None:
        """The time of `frame`; but while the table is watched and nothing stirs, it moves on only now and then."""
        source = self.source
        frame = source.newest if source else self._photo
        watcher = self._following.pipeline.watcher if self._following and not self.paused else None
        if frame is None or frame.photo or watcher is None or watcher.stirring or self._busy:
            return frame.time if frame else None
        return max(watcher.rested_from, frame.time - frame.time % CALM_SECONDS)

    @property
    def reading(self) -> Reading | None:
        following = self._following
        return following.pipeline.reading if following else None

    def takes(self) -> list[Take]:
        """The last few pictures that were refereed."""
        following = self._following
        return following.recorder.takes() if following and following.recorder else []

    def grids(self) -> list[Array | None]:
        """Homographies to the reading's picture, from the state's grids; with no game running, the reading's own."""
        following, reading = self._following, self.reading
        if following and following.tracker and following.session:
            with following.session.lock:
                return list(following.tracker.grids())
        return list(reading.grids) if reading else []

    def status(self) -> FollowerStatus:
        following, source, notices = self._following, self.source, Notices()
        if following and following.tracker and following.session:
            with following.session.lock:
                notices = following.tracker.shown()
        fault = STUMBLED if self._stumbled else None
        if source and (failed := source.fault):
            fault = FaultView(failed.code, failed.text)
        conditions: dict[Activity, object] = {
            "paused": self.paused,
            "question": notices.question or notices.foul,
            "fault": fault,
            "reading": self._busy,
            "off": source is None,
            "hand": following and following.pipeline.hand_in_view,
            "watching": True,
        }
        activity = next(name for name, holds in conditions.items() if holds)
        return FollowerStatus(
            notices.question,
            notices.foul,
            notices.remark,
            activity=activity,
            words=fault.text if fault and activity == "fault" else ACTIVITY_WORDS[activity],
            fault=fault,
            source=SourceView(source.id, source.kind, source.name) if source else None,
            mirrored=self.mirrored,
            paused=self.paused,
        )

    def close(self) -> None:
        self._closed = True
        self.use_source(None)
        self._wake.set()
        self._thread.join(STOP_SECONDS)

    def _run(self) -> None:
        while not self._closed:
            source = self.source
            if source is None or self.paused:
                self._wake.wait(POLL_SECONDS)
                self._wake.clear()
            elif frame := source.take(POLL_SECONDS):
                self._feed(source, frame)
            self._tell()

    def _feed(self, source: Source, frame: Frame) -> None:
        with self._feeding:
            if self._following is None or source is not self.source or self.paused:
                return
            pipeline = self._following.pipeline
            earlier = pipeline.reading
            try:
                pipeline.feed(self._unmirrored(frame))
            except Exception:  # one odd picture must not end the evening's game
                log.exception("a frame could not be followed")
                self._stumbled = True
            else:
                self._stumbled = self._stumbled and pipeline.reading is earlier
            if pipeline.reading is not earlier:
                memory.give_back()

    def _unmirrored(self, frame: Frame) -> Frame:
        return Frame(cv2.flip(frame.picture, 1), frame.time) if self.mirrored and not frame.photo else frame

    def _read(self, picture: Picture, earlier: Reading | None) -> Reading:
        following, self._busy = self._current(), True
        self._tell()

        def read(picture: Picture, earlier: Reading | None) -> Reading:
            return load(following.game).equipment.reader.read(picture, following.pack, earlier)

        try:
            photo = self._photo is not None and picture is self._photo.picture
            return following.through(read, picture, earlier, photo) if following.through else read(picture, earlier)
        finally:
            self._busy = False

    def _start_afresh(self, moved: bool) -> None:
        if self._following:
            self._following.pipeline.start_afresh()
            if moved:
                self._following.pipeline.reading = None

    def _current(self) -> _Following:
        if self._following is None:
            raise CompanionError(messages.NoGameChosen())
        return self._following

    @contextmanager
    def _tracking(self) -> Iterator[Tracker]:
        following = self._current()
        if following.tracker is None or following.session is None:
            raise CompanionError(messages.NoGamePlayed())
        with following.session.lock:
            yield following.tracker
        self._tell()

    def _tell(self) -> None:
        now = (self.status(), self.reading)
        if now != self._told:
            self._told = now
            try:
                self._on_change()
            except Exception:  # a broken page must not stop the camera
                log.exception("a listener failed")
