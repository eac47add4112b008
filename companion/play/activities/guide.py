"""Teaches a family a game while they play it: one instruction at a time, each when it first matters."""

from typing import Any

from companion.games.common.events import Move
from companion.games.interface.hints import Instruction, rule_key
from companion.play.activities.shown import GuideView
from companion.scorekeeping.session import Change, Session


class Guide:
    """Safe to call from any thread."""

    def __init__(self, session: Session[Any, Any]) -> None:
        self._session = session

    def switch(self, on: bool) -> None:
        self._session.keep_aid("guide", [] if on else None)

    def shown(self) -> GuideView | None:
        with self._session.lock:
            instruction = self._instruction(self._session.state)
            return None if self._told() is None else GuideView(instruction)

    def pass_over(self, key: str) -> None:
        with self._session.lock:
            if (instruction := self._instruction(self._session.state)) and instruction.key == key:
                self._note(instruction)

    def changed(self, change: Change) -> None:
        """A move carries out the instruction that stood before it. A photo's further moves had none shown for them."""
        if not any(isinstance(move.event, Move) for move in change.moves):
            return
        if done := self._instruction(self._session.state_at(change.moves[0].number - 1)):
            self._note(done)

    def _note(self, told: Instruction) -> None:
        self._session.keep_aid("guide", [*(self._told() or ()), told.key, *map(rule_key, told.rules)])

    def _told(self) -> list[str] | None:
        told = self._session.aids.get("guide")
        return told if isinstance(told, list) else None

    def _instruction(self, state: Any) -> Instruction | None:
        """A robot speaks for itself."""
        told = self._told()
        if told is None or state.turn in self._session.setup.robots:
            return None
        return next((one for one in self._session.game.guide(state) if one.key not in told), None)
