"""The one table that every screen shows. Its owner, a thread, takes commands in turn and holds the activities.

The owner never waits for anything slow. A picture is read by whoever sent it; a change of camera, which waits for a
reading to end, has a thread of its own, and so has an activity's slow work. Never ask the owner while holding a lock.
"""

import itertools
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial, wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

from msgspec.structs import asdict

from companion.errors import CompanionError
from companion.games.setup import make_setup
from companion.play import messages
from companion.play.activities.activity import Activity, Surroundings
from companion.play.activities.demo import DemoActivity
from companion.play.activities.game import GameActivity
from companion.play.activities.lesson import Lesson, LessonView
from companion.play.activities.look import LookActivity
from companion.play.activities.news import News
from companion.play.activities.puzzle import PuzzleActivity
from companion.play.activities.shown import OnTable
from companion.play.camera.choice import Cameras, Opener
from companion.play.camera.preview import Preview
from companion.play.changes import Changes
from companion.play.device import Device
from companion.play.events import Events
from companion.play.worker import Worker
from companion.scorekeeping.session import Session
from companion.storage.pack_store import PackStore
from companion.storage.store import Store
from companion.tracking.follower import Follower
from companion.words.catalogue import ENGLISH
from companion.words.message import Message

P = ParamSpec("P")
T = TypeVar("T")

REMEMBERED_ANNOUNCEMENTS = 5  # for a page that was a moment late
HELD_ASIDE = 8  # lessons, and puzzles
SETTLING_SECONDS = 2.0  # for which a screen is held back rather than shown a robot that is still thinking


class Busy(CompanionError):
    code = "busy"


class Announcement(News, kw_only=True):
    id: int


def command(method: Callable[Concatenate["Table", P], T]) -> Callable[Concatenate["Table", P], T]:
    """Any thread may call it, and the owner carries it out."""

    @wraps(method)
    def asking(table: "Table", /, *args: P.args, **named: P.kwargs) -> T:
        return table.ask(lambda: method(table, *args, **named))

    return asking


def _newest(held: dict[str, T], key: str, new: T) -> dict[str, T]:
    """A new dict, so that other threads may read the old one."""
    others = [item for item in held.items() if item[0] != key]
    return dict([*others, (key, new)][-HELD_ASIDE:])


class Table:
    """Where a command takes `careful`, it raises `Busy` rather than put away a game that is under way."""

    def __init__(self, data: Path, source: Opener | None = None) -> None:
        self.run = secrets.token_hex(4)
        self.data, self.store, self.packs = data, Store(data), PackStore(data / "packs")
        self.changes, self.events = Changes(), Events()
        self.store.when_caught_up(self.changes.announce)
        self.quitting = False  # a page has asked for the companion to stop
        self.said: deque[Announcement] = deque(maxlen=REMEMBERED_ANNOUNCEMENTS)
        self.history_edition = 0  # counts the changes to any game
        self._announcement_ids = itertools.count(1)
        self._owner, self._camera_worker, self._slow_worker = Worker("table"), Worker("camera"), Worker("slow work")
        self._camera_work: list[Future[Any]] = []  # that the present command has started
        self._turning: Future[None] | None = None  # the camera, to the newest activity
        self._slow_work: Future[None] | None = None
        self._failed_at: int | None = None  # the number of the change at which slow work last failed
        self._demo_speed = 1.0
        self.follower = Follower(self._refresh_soon)
        self.follower.on_line = lambda session, line: self.activity.camera_said(session, line)
        self.around = Surroundings(self.follower, self.packs, self.say, self.history_changed, self.events.add)
        self.activity: Activity[OnTable] = LookActivity(self.around, None)
        self.lessons: dict[str, Lesson] = {}  # by key, the oldest first
        self.puzzles: dict[str, PuzzleActivity] = {}  # beside a game, by the name of the device
        self.preview = Preview(self.follower)
        self.cameras = Cameras(self.follower, data / "camera.json", self.changes.announce, source)

    def ask(self, work: Callable[[], T]) -> T:
        """Has the owner do it, and then waits for whatever it has asked of the camera."""
        if self._owner.is_current:
            return work()

        def in_turn() -> tuple[T, list[Future[Any]]]:
            self._camera_work = []
            return work(), self._camera_work

        result, camera_work = self._owner.start(in_turn).result()
        for started in camera_work:
            started.result()
        return result

    def ask_camera(self, work: Callable[[], T], end_demo: bool = False) -> T:
        """In order with the changes of activity, and without holding up the owner."""

        def start() -> Future[T]:
            if end_demo:
                self.end_demo()
            return self._on_camera(work)

        return self.ask(start).result()

    def ask_settled(self, work: Callable[[], T]) -> T:
        """Like `ask`, once the activity has done what is due, or has had time enough."""
        deadline = time.monotonic() + SETTLING_SECONDS

        def attempt() -> Future[None] | tuple[T]:
            pending = self._advance()
            return pending if pending and time.monotonic() < deadline else (work(),)

        while isinstance(outcome := self.ask(attempt), Future):
            wait([outcome], max(0, deadline - time.monotonic()))
        return outcome[0]

    @command
    def ask_game(self, key: str | None, work: Callable[[GameActivity], T]) -> T:
        """Changes the game with this `key`; with None, whichever is being played."""
        result = work(self.playing(key))
        self.changes.announce()
        return result

    @command
    def open(self) -> None:
        """Picks up the game that was being played last time, and starts the camera."""
        session = self.store.resume()
        self._put_on(
            GameActivity(self.around, session) if session else LookActivity(self.around, None), start_camera=True
        )
        self._back_up_soon()

    def close(self) -> None:
        self._owner.close()
        self.activity.end()
        self._camera_worker.close()
        self._slow_worker.close()
        self.follower.close()
        self.store.back_up()
        self.store.close()

    @command
    def start(
        self,
        game: str,
        players: Sequence[str],
        options: Mapping[str, Any],
        seats: object = (),
        guided: bool = False,
        careful: bool = False,
        language: str = ENGLISH,
    ) -> None:
        self._check_free(careful)
        activity = GameActivity(
            self.around, self.store.start(game, make_setup(game, players, options, seats, language))
        )
        if guided:
            activity.guide.switch(on=True)
        self._put_on(activity)
        self._back_up_soon()

    @command
    def carry_on(self, id: int, careful: bool = False) -> None:
        if (session := self.stored(id)) is not self.activity.session:
            self._check_free(careful)
            self.store.resume(id)
            self._put_on(GameActivity(self.around, session))

    @command
    def look(self, game: str | None, careful: bool = False, if_free: bool = False) -> None:
        """Puts any game away into the history; but with `if_free`, neither an unfinished one nor the demo."""
        if if_free and (self.in_demo or self._game_goes_on):
            return
        self._check_free(careful)
        if type(self.activity) is not LookActivity or self.activity.game != game:
            self.store.put_away()
            self._put_on(LookActivity(self.around, game))

    def set_puzzle(self, game: str, player: str, level: int, seed: int, device: Device, replace: bool = False) -> None:
        """An unfinished game keeps the table, unless it is to be replaced: the puzzle is then this device's own."""

        def solved() -> None:
            if player:
                self.store.people.solved(player, game, level, seed)
            self.history_changed()

        def put_on() -> None:
            if self.in_demo:
                self.end_demo()
            puzzle.aside = self._game_goes_on and not replace
            if puzzle.aside:
                self.puzzles = _newest(self.puzzles, device.name, puzzle)
                self.changes.announce()
            else:
                self.puzzles = {name: one for name, one in self.puzzles.items() if name != device.name}
                self.store.put_away()
                self._put_on(puzzle)

        puzzle = PuzzleActivity(self.around, game, player, level, seed, solved)
        self.ask(put_on)

    def puzzle_of(self, device: Device) -> PuzzleActivity | None:
        activity = self.activity
        return self.puzzles.get(device.name) or (activity if isinstance(activity, PuzzleActivity) else None)

    def demonstrate(self, games: Sequence[str], speed: float | None = None, careful: bool = False) -> None:
        """Plays the games one after another."""
        self._check_free(careful)
        self._demo_speed = speed or self._demo_speed
        demo = self._demo_of(games)

        def put_on() -> None:
            self._check_free(careful)
            self._put_on(demo)

        self.ask(put_on)

    @command
    def end_demo(self) -> None:
        if self.in_demo:
            self.open()

    @command
    def begin_lesson(self, lesson: Lesson, device: Device) -> LessonView:
        self.lessons = _newest(self.lessons, lesson.key, lesson)
        lesson.begin()
        return lesson.shown(device)

    def delete(self, id: int) -> None:
        self._put_away(id)
        self.store.delete(id)  # slow, since the backups are rewritten
        self._put_away(id)  # in case it was carried on meanwhile
        self.history_changed()

    @command
    def reopen(self, ids: set[int]) -> None:
        """A backup has brought later moves of these games."""
        if (session := self.activity.session) and session.id and session.id in ids:
            self.look(None)
            self.carry_on(session.id)

    @command
    def pack_changed(self, game: str, read_again: bool = False) -> None:
        """A photo is read again after a lesson, but not after a correction, which must change only its own piece."""
        if self.activity.game == game and not self.in_demo:
            self._on_camera(lambda: self.follower.use_pack(self.packs.pack(game), read_again))
        self.changes.announce()

    @property
    def in_demo(self) -> bool:
        return isinstance(self.activity, DemoActivity)

    @property
    def _game_goes_on(self) -> bool:
        session = self.activity.session
        return bool(session and (session.under_way or not session.outcome))

    def playing(self, key: str | None = None) -> GameActivity:
        activity = self.activity
        if not isinstance(activity, GameActivity) or key not in (None, activity.key):
            raise CompanionError(messages.NoGame() if key is None else messages.GameGone())
        return activity

    def stored(self, id: int) -> Session:
        session = self.activity.session
        return session if session and session.id == id else self.store.open(id)

    def history_changed(self) -> None:
        def count() -> None:
            self.history_edition += 1
            self._refresh()

        self._owner.tell(count)

    def say(self, told: Message | News) -> None:
        news = told if isinstance(told, News) else News(text=told, happened=told)
        self._owner.tell(lambda: self.said.append(Announcement(id=next(self._announcement_ids), **asdict(news))))

    @command
    def _check_free(self, careful: bool) -> None:
        if careful and not self.in_demo and (session := self.activity.session) and session.under_way:
            raise Busy(messages.GameUnderWay(session.title))

    @command
    def _put_away(self, id: int) -> None:
        if self.activity.session and self.activity.session.id == id:
            self.look(None)

    def _put_on(self, activity: Activity[OnTable], start_camera: bool = False) -> None:
        last, self.activity = self.activity, activity
        last.end()
        activity.begin()
        self._turning = self._on_camera(partial(self._turn_camera, last, activity, start_camera))
        self.history_changed()

    def _turn_camera(self, last: Activity[OnTable], activity: Activity[OnTable], start: bool) -> None:
        last.followed = False
        if last.source or activity.source:
            self.follower.use_source(None)
        pack = self.packs.pack(activity.game) if activity.game and not activity.source else None
        self.follower.follow(activity.game, activity.session, pack, activity.through)
        self.follower.pause(False)
        if activity.source:
            self.follower.use_source(activity.source)
        elif start or last.source:
            self.cameras.start()
        else:
            self.cameras.rewind()
        activity.followed = True
        self._refresh_soon()

    def _on_camera(self, work: Callable[[], T]) -> Future[T]:
        self._camera_work.append(started := self._camera_worker.start(work))
        return started

    def _demo_of(self, games: Sequence[str]) -> DemoActivity:
        def go_on(after: str) -> None:
            demo = self._demo_of(games[1:])
            with suppress(CompanionError):  # the demo has been left meanwhile
                self.ask_game(after, lambda _: self._put_on(demo))

        return DemoActivity(self.around, games[0], self._demo_speed, go_on if games[1:] else None)

    def _advance(self) -> Future[None] | None:
        """Returns what the activity is waiting for, if anything."""
        if self._slow_work is None and (work := self.activity.advance()) and self._failed_at != self.changes.number:
            self._slow_work = self._slow_worker.start(partial(self._do_slowly, work))
        return self._slow_work or (self._turning if self._turning and not self._turning.done() else None)

    def _do_slowly(self, work: Callable[[], None]) -> None:
        """What fails is logged, and tried again only after the next change."""
        failure: Exception | None = None
        try:
            work()
        except Exception as error:
            failure = error

        def finish() -> None:
            self._slow_work = None
            if failure:
                self._failed_at = self.changes.number
                raise failure
            self._refresh()

        self._owner.tell(finish)

    def _refresh(self) -> None:
        self.changes.announce()
        self._advance()

    def _refresh_soon(self) -> None:
        self._owner.tell(self._refresh)

    def _back_up_soon(self) -> None:
        threading.Thread(target=self.store.back_up, name="backup", daemon=True).start()
