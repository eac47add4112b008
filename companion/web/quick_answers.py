"""The quick answers and the reports that are being made. Each belongs to the browser that asked, for a while."""

import secrets
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.errors import CompanionError
from companion.games.engine import Illegal
from companion.games.interface.answers import Answer, Fact
from companion.reports import Report, WrongAnswer, played, wrong_move
from companion.scorekeeping.session import Session
from companion.tracking.recording import Moment, Take
from companion.vision.teaching.pack import Pack
from companion.web.roles import asker

T = TypeVar("T")
KEPT = 6


class Recent(Generic[T]):
    """Only the device that added a thing gets it back, since a photo may show somebody's hand."""

    def __init__(self) -> None:
        self._things: OrderedDict[tuple[str, str], T] = OrderedDict()

    def add(self, thing: T) -> str:
        name = secrets.token_hex(8)
        self._things[asker(), name] = thing
        while len(self._things) > KEPT:
            self._things.popitem(last=False)
        return name

    def __getitem__(self, name: str) -> T:
        if (thing := self._things.get((asker(), name))) is None:
            raise CompanionError("That picture is no longer here. Take it again.")
        return thing


@dataclass(frozen=True)
class Asked:
    subject: str
    jpeg: bytes
    photo: bool
    answer: Answer
    pack: Pack | None

    def report(self, values: Sequence[object]) -> Report:
        facts = self.answer.facts
        if [type(value) for value in values] != [type(fact.value) for fact in facts]:
            raise CompanionError("Say what is true of each thing that was read.")
        true = [Fact(fact.label, value) for fact, value in zip(facts, values, strict=True)]  # type: ignore[arg-type]
        if true == facts and self.answer.sure:
            raise CompanionError("That is just what I read. Change what is wrong first.")
        return Report(self.subject, WrongAnswer(facts, true), [self.jpeg], self.pack)


class Objection:
    """From That's wrong until the family has mended the game. The pictures and the pack are those of the mistake."""

    def __init__(self, session: Session[Any, Any], takes: Sequence[Take], pack: Pack | None, move: int | None) -> None:
        """About the last moves, or about the past `move` with that number."""
        self._session, self._pack, self._past = session, pack, move is not None
        if move is not None and not 1 <= move <= len(session.moves):
            raise CompanionError("There is no such move.")
        self._takes = takes if move is None else _stored(session, move)
        self._version = session.version if move is None else session.moves[move - 1].version
        self._read = self._state()

    @property
    def has_pictures(self) -> bool:
        return bool(self._takes)

    def report(self) -> Report:
        session = self._session
        if not self._takes:
            raise CompanionError("The camera had no part in that, so there is nothing to save.")
        mistake = wrong_move(session.game, session.setup, self._takes, self._read, self._state())
        if mistake.read == mistake.true:
            raise CompanionError("Nothing has been changed yet. Put the mistake right first.")
        return Report(session.game.name, mistake, [take.jpeg for take in self._takes], self._pack)

    def _state(self) -> Any:
        """Without what the camera has seen since, which the pictures don't show."""
        session = self._session
        moves = [m for m in session.moves if m.version <= self._version or (m.source == "tap" and not self._past)]
        state = session.state_at(0)
        for event in played(moves):
            try:
                state = session.rules.apply(state, event)
            except Illegal:  # it followed a move that is left out
                state = session.rules.apply(state, event | {"force": True})
        return state


def _stored(session: Session[Any, Any], number: int) -> list[Take]:
    """The small picture that was kept of a move serves as a photo."""
    told = session.moves[number - 1].told
    jpeg = session.picture(told.picture) if told.picture else None
    return [Take(jpeg, Moment(), tuple(m for m in session.moves if m.version < told.version))] if jpeg else []
