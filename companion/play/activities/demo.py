"""A generated game. Nothing of it is stored, and the family's own game waits."""

import threading
from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.games import load
from companion.games.setup import make_setup
from companion.play.activities.activity import SlowWork, Surroundings
from companion.play.activities.game import GameActivity
from companion.play.activities.shown import OnTable
from companion.play.device import Device
from companion.scorekeeping.session import Session

NAMES = ("Robin", "Wren", "Finch", "Lark", "Jay", "Swift")
APPLAUSE_SECONDS = 10.0  # between one game of the demo and the next


class DemoActivity(GameActivity):
    def __init__(self, around: Surroundings, game: str, speed: float, then: Callable[[str], None] | None) -> None:
        """`then` is called with this one's key, a while after its end."""
        from companion.sources.demo import Demo

        self.source = source = Demo(game, speed)
        session = Session(load(game), make_setup(game, NAMES[: source.players]))
        if source.opening:
            session.play(*source.opening)
        super().__init__(around, session)
        self._timer = threading.Timer(APPLAUSE_SECONDS / speed, then, [self.key]) if then else None

    def advance(self) -> SlowWork | None:
        if self.followed and (question := self.follower.status().question):  # its players can't be asked
            with suppress(CompanionError):
                self.follower.answer(question.id, 0)
        if self._recording_ended and self._timer and self._timer.ident is None:
            self._timer.daemon = True
            self._timer.start()
        return super().advance()

    def shown(self, device: Device) -> OnTable:
        return replace(super().shown(device), demo=True)

    def end(self) -> None:
        if self._timer:
            self._timer.cancel()
        super().end()
