"""The one table that every screen shows: its game, its camera, and what has been said."""

import itertools
import secrets
import threading
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.games import load
from companion.games.engine import Json
from companion.games.setup import make_setup
from companion.play.guide import Guide
from companion.play.puzzle import PuzzleActivity
from companion.play.robot_spot import RobotSpot
from companion.play.robots import Robots
from companion.reports.draft import Draft
from companion.scorekeeping.session import Change, Session
from companion.storage.pack_store import PackStore
from companion.storage.store import Store
from companion.tracking.follower import Follower, Through
from companion.web.cameras import Cameras, Opener
from companion.web.changes import Changes
from companion.web.preview import Preview
from companion.web.quick_answers import Asked, Objection, Recent
from companion.web.seating import Seating
from companion.web.unknown_pieces import UnknownPieces

REMEMBERED_SENTENCES = 5  # for a page that was a moment late
DEMO_NAMES = ("Robin", "Wren", "Finch", "Lark", "Jay", "Swift")
DEMO_APPLAUSE_SECONDS = 10.0  # between one game of the demo and the next


@dataclass(frozen=True)
class Showing:
    """What is on the table. It is replaced whole, so that a request never sees half of a change of game."""

    key: str  # a tap names it, and so can't land in another game than the one it was meant for
    game: str | None = None
    session: Session | None = None  # None while the companion only looks at the pieces
    seating: Seating | None = None
    demo: tuple[str, ...] = ()  # the demo's games, beginning with this one
    robots: Robots | None = None  # with every session, like the guide
    guide: Guide | None = None
    puzzle: PuzzleActivity | None = None
    unknown_pieces: UnknownPieces = field(default_factory=UnknownPieces)


class Table:
    def __init__(self, data: Path, source: Opener | None = None) -> None:
        self.run = secrets.token_hex(4)
        self.data, self.store = data, Store(data)
        self.changes = Changes()
        self.store.when_caught_up(self.changes.announce)
        self.quitting = False  # a page has asked for the companion to stop
        self.packs = PackStore(data / "packs")
        self.showing = Showing(self.run)
        self.said: deque[Json] = deque(maxlen=REMEMBERED_SENTENCES)
        self.answers, self.objections, self.reports = Recent[Asked](), Recent[Objection](), Recent[Draft]()
        self.history_edition = 0  # counts the changes to any game
        self._sentence_ids = itertools.count(1)
        self._lock = threading.RLock()
        self._unsubscribe: Callable[[], None] = lambda: None
        self._next_demo: threading.Timer | None = None
        self._demo_speed = 1.0
        self._closed = False
        self.follower = Follower(self._camera_changed)
        self.preview = Preview(self.follower)
        self.cameras = Cameras(self.follower, data / "camera.json", self.changes.announce, source)

    def open(self) -> None:
        """Picks up the game that was being played last time, and starts the camera."""
        with self._lock:
            session = self.store.resume()
            self._show(session.game.name if session else None, session)
            self.cameras.start()
        self._back_up_soon()

    def close(self) -> None:
        with self._lock:
            self._closed = True
            self._cancel_next_demo()
        self.follower.close()
        self.store.back_up()
        self.store.close()

    def start(
        self, game: str, players: Sequence[str], options: Mapping[str, Any], seats: object = (), guided: bool = False
    ) -> None:
        setup = make_setup(game, players, options, seats)
        with self._lock:
            session = self.store.start(game, setup)
            if guided:
                Guide(session).switch(on=True)
            self._play(game, session)
        self._back_up_soon()

    def carry_on(self, id: int) -> None:
        with self._lock:
            session = self.stored(id)
            if session is not self.showing.session:
                self._play(session.game.name, self.store.resume(id))

    def look(self, game: str | None) -> None:
        """Puts any game away into the history, and only reads this game's pieces."""
        with self._lock:
            if self.showing.session or self.showing.puzzle or self.showing.game != game:
                self.store.put_away()
                self._play(game, None)

    def set_puzzle(self, game: str, player: str, level: int, seed: int) -> None:
        """Puts any game away into the history."""

        def solved() -> None:
            if player:
                self.store.people.solved(player, game, level, seed)
            self.history_changed()

        puzzle = PuzzleActivity(game, player, level, seed, solved)
        with self._lock:
            self.store.put_away()
            self._play(game, None, puzzle)

    def let_robots_act(self) -> None:
        if robots := self.showing.robots:
            robots.act()

    def stored(self, id: int) -> Session:
        session = self.showing.session
        return session if session and session.id == id else self.store.open(id)

    def delete(self, id: int) -> None:
        with self._lock:
            if self.showing.session and self.showing.session.id == id:
                self.look(None)
            self.store.delete(id)
            self.history_changed()

    def demonstrate(self, games: Sequence[str], speed: float | None = None) -> None:
        """Plays the games one after another. Nothing of them is stored, and the family's own game waits."""
        from companion.sources.demo import Demo

        with self._lock:
            self._demo_speed = speed or self._demo_speed
            source = Demo(games[0], self._demo_speed)
            session = Session(load(games[0]), make_setup(games[0], DEMO_NAMES[: source.players]))
            if source.opening:
                session.play(*source.opening)
            self.follower.use_source(None)
            self._show(games[0], session, tuple(games))
            self.follower.use_source(source)

    def end_demo(self) -> None:
        with self._lock:
            if self.showing.demo:
                self.follower.use_source(None)
                self.open()

    def pack_changed(self, game: str, read_again: bool = False) -> None:
        """A photo is read again after a lesson, but not after a correction, which must change only its own piece."""
        with self._lock:
            if self.showing.game == game and not self.showing.demo:
                self.follower.use_pack(self.packs.pack(game), read_again)
        self.changes.announce()

    def rewritten(self, session: Session) -> None:
        """After an undo, a redo or an edit: a correction teaches only for as long as it stands."""
        game, standing = session.game.name, {f"{session.id}:{move.version}" for move in session.moves}
        if session.id and self.packs.keep_corrections(game, f"{session.id}:", standing):
            self.pack_changed(game)

    def history_changed(self) -> None:
        self.history_edition += 1
        self.changes.announce()

    def say(self, text: str) -> None:
        self.said.append({"id": next(self._sentence_ids), "text": text})

    def playing(self, key: str) -> Session:
        showing = self.showing
        if showing.session is None or showing.key != key:
            raise CompanionError("That game is no longer on the table.")
        return showing.session

    def _back_up_soon(self) -> None:
        threading.Thread(target=self.store.back_up, name="backup", daemon=True).start()

    def _play(self, game: str | None, session: Session | None, puzzle: PuzzleActivity | None = None) -> None:
        after_demo = bool(self.showing.demo)
        if after_demo:
            self.follower.use_source(None)
        self._show(game, session, puzzle=puzzle)
        if after_demo:
            self.cameras.start()
        else:
            self.cameras.rewind()

    def _show(
        self,
        game: str | None,
        session: Session | None,
        demo: tuple[str, ...] = (),
        puzzle: PuzzleActivity | None = None,
    ) -> None:
        self._cancel_next_demo()
        self._unsubscribe()
        showing = Showing(secrets.token_hex(4), game, demo=demo, puzzle=puzzle)
        through: Through | None = puzzle
        if session:
            robots, guide = Robots(session, self.say), Guide(session)
            showing = replace(showing, session=session, seating=Seating(session), robots=robots, guide=guide)
            self._unsubscribe = session.subscribe(partial(self._game_changed, robots, guide))
            if session.setup.robots:
                through = RobotSpot(session, robots, partial(self.packs.pack, session.game.name))
        self.follower.follow(game, session, self.packs.pack(game) if game and not demo else None, through)
        self.follower.pause(False)
        self.showing = showing
        self.history_changed()

    def _game_changed(self, robots: Robots, guide: Guide, change: Change) -> None:
        if change.said:
            self.say(str(change.said))
        robots.changed(change)
        guide.changed(change)
        self.history_changed()

    def _camera_changed(self) -> None:
        self.let_robots_act()
        self.changes.announce()
        showing, source = self.showing, self.follower.source
        ended = bool(source and source.fault and source.fault.code == "ended")
        if showing.demo and (question := self.follower.status().question):  # its players can't be asked
            with suppress(CompanionError):
                self.follower.answer(question.id, 0)
        if ended and showing.session:
            with showing.session.lock:
                if showing.session.outcome and (closing := showing.session.view().closing):  # no more will be shown
                    showing.session.play(closing.event, source="camera")
        if ended and len(showing.demo) > 1 and not self._next_demo:
            self._next_demo = threading.Timer(DEMO_APPLAUSE_SECONDS / self._demo_speed, self._go_on, [showing])
            self._next_demo.daemon = True
            self._next_demo.start()

    def _go_on(self, finished: Showing) -> None:
        with self._lock:
            if self.showing is finished and not self._closed:
                self.demonstrate(finished.demo[1:])

    def _cancel_next_demo(self) -> None:
        if self._next_demo:
            self._next_demo.cancel()
        self._next_demo = None
