"""The quick answers and the reports that are being made. Each belongs to the browser that asked, for a while."""

import secrets
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec import Struct
from msgspec.structs import asdict

from companion import quick
from companion.errors import CompanionError
from companion.games import load
from companion.games.engine import Illegal, Malformed
from companion.games.interface.answers import Answer, Fact
from companion.games.interface.views import Look
from companion.games.setup import make_setup
from companion.play import messages
from companion.play.device import Device
from companion.play.moves import Which, session_of
from companion.play.photos import follow_photo, photo_or_frame
from companion.play.table import Table
from companion.reports import Report, WrongAnswer, played, wrong_move
from companion.reports.draft import Draft
from companion.scorekeeping.session import Session
from companion.tracking.recording import QUALITY, Moment, Take
from companion.vision.advice import Advice, Gauge, advise, gauge
from companion.vision.pictures import encode_jpeg
from companion.vision.teaching.pack import Pack
from companion.words.message import Message

T = TypeVar("T")
KEPT = 6  # for each device
KEPT_IN_ALL = 24


class Recent(Generic[T]):
    """Only the device that added a thing gets it back, since a photo may show somebody's hand."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._things: OrderedDict[tuple[str, str], T] = OrderedDict()

    def add(self, device: Device, thing: T) -> str:
        id = secrets.token_hex(8)

        def in_turn() -> None:
            self._things[device.name, id] = thing
            for old in [key for key in self._things if key[0] == device.name][:-KEPT]:
                del self._things[old]
            while len(self._things) > KEPT_IN_ALL:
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
    house_rules: dict[str, str | int]

    def report(self, values: Sequence[bool | int]) -> Report:
        facts = self.answer.facts
        if [type(value) for value in values] != [type(fact.value) for fact in facts]:
            raise CompanionError(messages.FactsMissing())
        true = [Fact(fact.label, value) for fact, value in zip(facts, values, strict=True)]
        if true == facts and self.answer.sure:
            raise CompanionError(messages.FactsUnchanged())
        return Report(self.subject, WrongAnswer(facts, true, self.house_rules), [self.jpeg], self.pack)


class Objection:
    """From the start of Fix until the game is mended. The pictures and the pack are those of the mistake."""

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


class Checked(Struct):
    status: str
    why: Message
    advice: list[Advice]
    gauge: Gauge | None
    look: Look | None


class QuickAnswers:
    """They leave whatever is on the table as it is. Pictures are read on the caller's thread."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self.answers = Recent[AnsweredPicture](table)
        self.objections = Recent[Objection](table)
        self.drafts = Recent[Draft](table)

    def prepare(self, subject: str) -> None:
        quick.reader_of(subject).prepare(self._pack(subject))

    def answer(self, device: Device, subject: str, photo: bytes, house_rules: Mapping[str, str]) -> AnswerView:
        """The house rules of a game that is being played come before those that are given."""
        picture, pack = photo_or_frame(self._table, photo), self._pack(subject)
        rules = self._house_rules(subject, house_rules)
        answer = quick.answer(subject, quick.reader_of(subject).read(picture, pack), rules)
        id = self.answers.add(
            device, AnsweredPicture(subject, encode_jpeg(picture, QUALITY), bool(photo), answer, pack, rules)
        )
        height, width = picture.shape[:2]
        return AnswerView(**asdict(answer), id=id, width=width, height=height, private=bool(photo) and not device.host)

    def keep_score(self, device: Device, id: str, key: str, public: bool) -> None:
        """A live camera sees its own picture again for itself, and carries on after a photo."""
        table, answered = self._table, self.answers.get(device, id)
        live = (source := table.follower.source) is not None and source.fault is None
        if (answered.photo or not live) and table.playing(key).game == answered.subject:
            follow_photo(table, device, answered.jpeg, public or not answered.photo)
            if live:
                table.ask_camera(table.cameras.resume)

    def check(self, game: str, photo: bytes) -> Checked:
        """What is made of the family's pieces, with nothing played and nothing kept."""
        reading = quick.reader_of(game).read(photo_or_frame(self._table, photo), self._pack(game))
        look = None
        with suppress(Malformed):  # a doubtful reading can be an impossible position
            look = load(game).views.look(reading.table)
        return Checked(reading.status, reading.why, advise(reading), gauge(reading), look)

    def object_to(self, which: Which, move: int | None) -> Objection:
        table = self._table

        def in_turn() -> Objection:
            session = session_of(table, which)
            takes = table.follower.takes() if session is table.activity.session and table.activity.followed else []
            pack = None if table.in_demo else table.packs.pack(session.game.name)
            with session.lock:
                return Objection(session, takes, pack, move)

        return table.ask(in_turn)

    def _house_rules(self, subject: str, given: Mapping[str, str]) -> dict[str, str | int]:
        session = self._table.activity.session
        if session and session.game.name == subject and not self._table.in_demo and not session.outcome:
            return dict(session.setup.options)
        if subject == "dice" or not given:
            return {}
        return dict(make_setup(subject, load(subject).rules.PLAYERS[0], given).options)

    def _pack(self, subject: str) -> Pack | None:
        return None if subject == "dice" else self._table.packs.pack(subject)


def _stored(session: Session[Any, Any], number: int) -> list[Take]:
    """The small picture that was kept of a move serves as a photo."""
    told = session.moves[number - 1].told
    jpeg = session.picture(told.picture) if told.picture else None
    return [Take(jpeg, Moment(), tuple(m for m in session.moves if m.version < told.version))] if jpeg else []
