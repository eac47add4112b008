"""The quick answers and the reports that are being made. Each belongs to the browser that asked, for a while."""

import secrets
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec.structs import asdict

from companion import quick
from companion.errors import CompanionError
from companion.games.engine import Illegal
from companion.games.interface.answers import Answer, Fact
from companion.play import messages
from companion.play.device import Device
from companion.play.moves import Which, session_of
from companion.play.photos import follow_photo, photo_or_frame
from companion.play.table import Table
from companion.reports import Report, WrongAnswer, played, wrong_move
from companion.reports.draft import Draft
from companion.scorekeeping.session import Session
from companion.tracking.recording import QUALITY, Moment, Take
from companion.vision.pictures import encode_jpeg
from companion.vision.teaching.pack import Pack

T = TypeVar("T")
KEPT = 6


class Recent(Generic[T]):
    """Only the device that added a thing gets it back, since a photo may show somebody's hand."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._things: OrderedDict[tuple[str, str], T] = OrderedDict()

    def add(self, device: Device, thing: T) -> str:
        id = secrets.token_hex(8)

        def in_turn() -> None:
            self._things[device.name, id] = thing
            while len(self._things) > KEPT:
                self._things.popitem(last=False)

        self._table.ask(in_turn)
        return id

    def get(self, device: Device, id: str) -> T:
        if (thing := self._table.ask(lambda: self._things.get((device.name, id)))) is None:
            raise CompanionError(messages.PictureGone())
        return thing


@dataclass(frozen=True)
class AnsweredPicture:
    subject: str
    jpeg: bytes
    photo: bool
    answer: Answer
    pack: Pack | None

    def report(self, values: Sequence[bool | int]) -> Report:
        facts = self.answer.facts
        if [type(value) for value in values] != [type(fact.value) for fact in facts]:
            raise CompanionError(messages.FactsMissing())
        true = [Fact(fact.label, value) for fact, value in zip(facts, values, strict=True)]
        if true == facts and self.answer.sure:
            raise CompanionError(messages.FactsUnchanged())
        return Report(self.subject, WrongAnswer(facts, true), [self.jpeg], self.pack)


class Objection:
    """From That's wrong until the family has mended the game. The pictures and the pack are those of the mistake."""

    def __init__(self, session: Session[Any, Any], takes: Sequence[Take], pack: Pack | None, move: int | None) -> None:
        """About the last moves, or about the past `move` with that number."""
        self._session, self._pack, self._past = session, pack, move is not None
        if move is not None and not 1 <= move <= len(session.moves):
            raise CompanionError(messages.NoSuchMove())
        self._takes = takes if move is None else _stored(session, move)
        self._version = session.version if move is None else session.moves[move - 1].version
        self._read = self._state()

    @property
    def has_pictures(self) -> bool:
        return bool(self._takes)

    def report(self) -> Report:
        session = self._session
        if not self._takes:
            raise CompanionError(messages.NoPicturesOfMove())
        mistake = wrong_move(session.game, session.setup, self._takes, self._read, self._state())
        if mistake.read == mistake.true:
            raise CompanionError(messages.NotMendedYet())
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


class AnswerView(Answer, kw_only=True):
    id: str
    width: int
    height: int
    private: bool  # only the device that asked has seen the picture


class QuickAnswers:
    """They leave whatever is on the table as it is. Pictures are read on the caller's thread."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.answers = Recent[AnsweredPicture](table)
        self.objections = Recent[Objection](table)
        self.drafts = Recent[Draft](table)

    def prepare(self, subject: str) -> None:
        quick.reader_of(subject).prepare(self._pack(subject))

    def answer(self, device: Device, subject: str, photo: bytes) -> AnswerView:
        picture, pack = photo_or_frame(self._table, photo), self._pack(subject)
        answer = quick.answer(subject, quick.reader_of(subject).read(picture, pack))
        id = self.answers.add(
            device, AnsweredPicture(subject, encode_jpeg(picture, QUALITY), bool(photo), answer, pack)
        )
        height, width = picture.shape[:2]
        return AnswerView(**asdict(answer), id=id, width=width, height=height, private=bool(photo) and not device.host)

    def keep_score(self, device: Device, id: str, key: str, public: bool) -> None:
        """A live camera sees the table for itself."""
        answered = self.answers.get(device, id)
        if answered.photo and self._table.playing(key).game == answered.subject:
            follow_photo(self._table, device, answered.jpeg, public)

    def object_to(self, which: Which, move: int | None) -> Objection:
        table = self._table

        def in_turn() -> Objection:
            session = session_of(table, which)
            takes = table.follower.takes() if session is table.activity.session and table.activity.followed else []
            pack = None if table.in_demo else table.packs.pack(session.game.name)
            with session.lock:
                return Objection(session, takes, pack, move)

        return table.ask(in_turn)

    def _pack(self, subject: str) -> Pack | None:
        return None if subject == "dice" else self._table.packs.pack(subject)


def _stored(session: Session[Any, Any], number: int) -> list[Take]:
    """The small picture that was kept of a move serves as a photo."""
    told = session.moves[number - 1].told
    jpeg = session.picture(told.picture) if told.picture else None
    return [Take(jpeg, Moment(), tuple(m for m in session.moves if m.version < told.version))] if jpeg else []
