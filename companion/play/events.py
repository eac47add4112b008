"""What has happened at the table, numbered, for other programs. It holds only what the whole table knows."""

import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from typing import Any

from companion.games.engine import Json
from companion.scorekeeping.log import Move
from companion.scorekeeping.session import Change, Session

KEPT = 1000  # more than the longest game has; a listener that falls further behind loses the oldest


class Events:
    """Safe to call from any thread. Adding one never waits for a listener."""

    def __init__(self) -> None:
        self._kept: deque[Json] = deque(maxlen=KEPT)
        self._condition = threading.Condition()
        self.last = 0  # the number of the newest
        self.closed = False

    def add(self, event: Json) -> None:
        with self._condition:
            self.last += 1
            self._kept.append({"n": self.last} | event)
            self._condition.notify_all()

    def after(self, number: int, patience: float | None) -> list[Json]:
        """Waits so many seconds for one. A number that has not been reached is from an earlier run, and gets all."""
        with self._condition:
            number = 0 if number > self.last else max(0, number)
            self._condition.wait_for(lambda: self.last > number or self.closed, patience)
            return [event for event in self._kept if event["n"] > number]

    def close(self) -> None:
        """Ends all waiting."""
        with self._condition:
            self.closed = True
            self._condition.notify_all()


class Commentary:
    """Turns the changes to one game into events, from when it comes on to the table."""

    def __init__(self, session: Session[Any, Any], add: Callable[[Json], None]) -> None:
        self._session, self._add, self._started = session, add, time.monotonic()
        with session.lock:
            self._result = self._result_now()
            self._tell({"event": "start", "title": session.title, "players": list(session.setup.players)})
            self.stop = session.subscribe(self._changed)

    def camera_said(self, line: Json) -> None:
        """Its moves and take-backs come through the game, like a finger's."""
        if line["event"] in ("illegal", "question"):
            self._tell(line)

    def _tell(self, line: Json, state: Any = None) -> None:
        """With the scores in that state, or else the present ones."""
        session = self._session
        scores = session.rules.scores(session.state if state is None else state)
        seconds = round(time.monotonic() - self._started, 2)
        self._add({"t": seconds} | line | {"game": session.game.name, "scores": scores})

    def _changed(self, change: Change) -> None:
        if change.kind != "play":
            self._tell({"event": "changed", "by": change.kind})
        for move in change.moves:
            for line in self._lines(move):
                self._tell(line, move.state)
        earlier, self._result = self._result, self._result_now()
        if self._result and self._result != earlier:
            self._tell({"event": "result", "winners": list(self._result[0])})

    def _lines(self, move: Move[Any, Any]) -> Iterator[Json]:
        """One that a replay has no line for, such as a correction, is given as the rules took it."""
        assert move.event
        lines = list(self._session.game.lines(move.before, move.event, move.state))
        yield from lines or [move.event.to_json()]

    def _result_now(self) -> tuple[tuple[int, ...], list[int]] | None:
        """None for as long as something may still be scored."""
        session, outcome = self._session, self._session.outcome
        return (outcome.winners, session.rules.scores(session.state)) if outcome and not session.under_way else None
