"""A game being played, with its seats, its robots and its guide."""

from collections.abc import Callable
from functools import partial
from typing import Any

from companion.games.engine import Json
from companion.play import messages
from companion.play.activities.activity import Activity, SlowWork, Surroundings
from companion.play.activities.guide import Guide
from companion.play.activities.news import news_of
from companion.play.activities.robot_spot import RobotSpot
from companion.play.activities.robots import Robots
from companion.play.activities.seating import Seating
from companion.play.activities.shown import OnTable
from companion.play.activities.untaught import UntaughtGuard
from companion.play.device import Device
from companion.play.events import Commentary
from companion.scorekeeping.session import Change, Session, Stale
from companion.tracking.follower import Follower
from companion.tracking.publisher import snapshot
from companion.vision.reading import Reading
from companion.words.message import NOTHING


class GameActivity(Activity[OnTable]):
    session: Session[Any, Any]

    def __init__(self, around: Surroundings, session: Session[Any, Any]) -> None:
        super().__init__(around, session.game.name)
        self.session = session
        self.seating, self.robots, self.guide = Seating(session), Robots(session, around.say), Guide(session)
        pack = partial(around.packs.pack, session.game.name)
        spot = RobotSpot(session, self.robots, pack) if session.setup.robots else None
        self.through = UntaughtGuard(session, pack, spot)
        last = next((move for move in reversed(session.moves) if move.said), None)
        self._happened = news_of(session.game, last.said, last.state).happened if last else NOTHING
        self._unsubscribe: Callable[[], None] = lambda: None
        self._commentary: Commentary | None = None
        self._pictured: Reading | None = None

    @property
    def follower(self) -> Follower:
        """For settling its questions and fouls, which until it has turned to this game are another's."""
        if not self.followed:
            raise Stale(messages.CameraNotReady())
        return self._around.follower

    def begin(self) -> None:
        self._unsubscribe = self.session.subscribe(self._changed)
        self._commentary = Commentary(self.session, self._around.add_event)
        self.session.camera = self._snapshot

    def advance(self) -> SlowWork | None:
        self.robots.act()
        if self._recording_ended:
            self._close_scoring()
        return None if self.robots.decided else self.robots.think

    def shown(self, device: Device) -> OnTable:
        return OnTable(
            view=self.session.view(self.seating.seat_of(device.browser), side=device.side),
            happened=self._happened,
            robots=self.robots.shown(device.side),
            guide=self.guide.shown(),
            seated=self.seating.taken(),
            unseated=self.seating.lost(device.browser),
        )

    def camera_said(self, session: Session[Any, Any], line: Json) -> None:
        if self._commentary and session is self.session:
            self._commentary.camera_said(line)

    def end(self) -> None:
        self._unsubscribe()
        self.session.camera = lambda: None
        if self._commentary:
            self._commentary.stop()

    def sit(self, browser: str, seat: int | None, insist: bool) -> None:
        """With no `seat`, it leaves the one that it has."""
        if seat is None:
            self.seating.leave(browser)
            return
        taken = seat in self.seating.taken() and seat != self.seating.seat_of(browser)
        self.seating.sit(browser, seat, insist)
        if taken:
            self._around.say(messages.SeatTakenOver(self.session.setup.players[seat]))

    @property
    def _recording_ended(self) -> bool:
        source = self._around.follower.source if self.followed else None
        return bool(source and source.fault and source.fault.code == "ended")

    def _snapshot(self) -> bytes | None:
        """The table as it was last seen at rest. Unless the camera is live, a picture serves once."""
        follower, reading = self._around.follower, self.reading
        live = follower.source is not None and follower.source.fault is None and not follower.paused
        if reading is None or (reading is self._pictured and not live):
            return None
        self._pictured = reading
        return snapshot(reading.picture)

    def _close_scoring(self) -> None:
        """No last card will be shown now."""
        with self.session.lock:
            if closing := self.session.outcome and self.session.view().closing:
                self.session.play(closing.event, source="camera")

    def _changed(self, change: Change) -> None:
        if change.said:
            news = news_of(self.session.game, change.said, self.session.state, routine=change.kind == "play")
            self._happened = news.happened
            self._around.say(news)
        self.robots.changed(change)
        self.guide.changed(change)
        self._around.history_changed()
