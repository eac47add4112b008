"""Where the tracker's findings go: moves into the game, and questions onto the page. Hold the session's lock."""

from contextlib import suppress
from itertools import groupby
from typing import Any
from zlib import crc32

import cv2
import msgspec

from companion.games.refereeing.layouts import Place
from companion.games.refereeing.questions import Answer, Foul, Question, Remark
from companion.scorekeeping.log import Source
from companion.scorekeeping.session import Session, Stale
from companion.tracking import messages, taps
from companion.tracking.history import OVERRULED, History, Step, shared_steps
from companion.tracking.places.sight import Sight
from companion.tracking.seats import Seats, apart
from companion.tracking.status import FoulView, Notices, QuestionView, RemarkView
from companion.vision.arrays import Picture
from companion.vision.pictures import encode_jpeg
from companion.words.encoding import load_hook, store_hook

SNAPSHOT_SIDE = 640  # pixels: enough to settle a dispute, at some 30 kB a move
SNAPSHOT_QUALITY = 70
TURN_HYSTERESIS = 12  # degrees
MOST_QUESTIONS = 8  # a family that answers none is not buried in them

Steps = tuple[Step, ...]


class _Notes(msgspec.Struct):
    """What outlives a restart."""

    seats: Seats
    questions: list[Question] = []
    overruled: list[tuple[tuple[Any, ...], Any]] = []  # places, with what was read there
    things: list[str] = []  # that lay on the table
    steps: int | None = None  # that stood; any since were tapped


class Publisher:
    def __init__(self, session: Session[Any, Any]) -> None:
        self._session = session
        self._notes = _Notes(Seats.unknown(len(session.setup.players)))
        with suppress(msgspec.DecodeError):  # there are none yet; and the game is whole without them
            self._notes = msgspec.json.decode(session.notes, type=_Notes, dec_hook=load_hook)
        self._remark: tuple[int, Remark] | None = None

    def resumed(self) -> History:
        excused = {place: (value, OVERRULED) for place, value in self._notes.overruled}
        steps = self.steps()
        heeded = steps[: self._notes.steps]
        then = steps[len(heeded)].before if steps[len(heeded) :] else self._session.state
        history = History(then, self._notes.seats, heeded, excused=excused)
        return taps.heeded(self._session.game, history, steps)

    def old_things(self, sight: Sight) -> frozenset[Place]:
        """Of a first sight, those that were there before. Only a photo is taken to show what is new."""
        old = (p for p, found in sight.things.items() if _named(p, found.value) in self._notes.things)
        return frozenset(sight.things if sight.observation.priors.watched else old)

    def steps(self) -> Steps:
        """The moves that stand."""
        steps, before = [], self._session.rules.start(self._session.setup)
        for _, group in groupby(self._session.moves, lambda move: move.version):
            moves = list(group)
            events, tapped = tuple(m.event for m in moves if m.event), any(m.source == "tap" for m in moves)
            steps.append(Step(events, before, before := moves[-1].state, tapped=tapped or not events))
        return tuple(steps)

    def versions(self) -> tuple[int, ...]:
        """Of each step."""
        return tuple(dict.fromkeys(move.version for move in self._session.moves))

    def write(self, shown: Steps, wanted: Steps, picture: Picture, source: Source) -> None:
        """Edits the game from one list of steps to another, as taps would."""
        kept = shared_steps(shown, wanted)
        for version in reversed(self.versions()[kept:]):
            if self._session.undoes == version:
                self._session.undo(source=source)
            else:  # an undo would take back whatever was edited since
                numbers = [move.number for move in self._session.moves if move.version == version]
                self._session.edit(numbers[0], count=len(numbers), source=source)
        jpeg = snapshot(picture) if wanted[kept:] else None
        for step in wanted[kept:]:
            self._session.play(*step.events, source=source, picture=jpeg)

    def ask(self, question: Question) -> bool:
        """False if the same is being asked already; its marks and answers are then brought up to date."""
        others = [asked for asked in self.open() if (asked.text, asked.about) != (question.text, question.about)]
        twin = next((asked for asked in self.open() if asked not in others), None)
        question = msgspec.structs.replace(question, asked_at=twin.asked_at if twin else self._session.version)
        self._notes.questions = [question if asked is twin else asked for asked in self.open()] + [question] * (
            not twin
        )
        del self._notes.questions[:-MOST_QUESTIONS]
        return twin is None

    def tell(self, remark: Remark) -> None:
        self._remark = (self._session.version, remark)

    def keep(self, history: History) -> None:
        excused, sight = history.excused.items(), history.sight
        overruled = [(p, value) for p, (value, paid) in excused if paid == OVERRULED and p not in history.behind]
        things = [_named(p, found.value) for p, found in sight.things.items()] if sight else self._notes.things
        self._notes = _Notes(history.seats, self.open(), overruled, things, len(history.steps))
        self._session.keep_notes(_stored(self._notes).decode())

    def face(self, degrees: float | None) -> None:
        """How the pieces are turned in the picture. Near the halfway mark it stays, so as not to flip to and fro."""
        if degrees is not None and apart(degrees, 90 * self._session.turned) > 45 + TURN_HYSTERESIS:
            self._session.turned = round(degrees / 90) % 4

    def answer(self, number: int, choice: int) -> Answer:
        question = next((question for question in self.open() if _number(question) == number), None)
        if question is None or choice not in range(len(question.answers)):
            raise Stale(messages.QuestionSettled())
        answer, moves = question.answers[choice], self._session.moves
        if answer.instead and question.about:
            first = next(move.number for move in moves if move.version == question.about[0])
            count = sum(move.version in question.about for move in moves)
            self._session.edit(first, *answer.events, count=count)
        elif answer.events:
            self._session.play(*answer.events)
        self._notes.questions.remove(question)
        return answer

    def accept(self, foul: Foul | None, number: int) -> None:
        if foul is None or number != _foul_number(foul):
            raise Stale(messages.FoulSettled())
        if foul.accept:
            self._session.play(*foul.accept)

    def shown(self, foul: Foul | None) -> Notices:
        shown = Notices()
        for question in sorted(self.open(), key=lambda question: question.reported)[-1:]:
            answers = [answer.label for answer in question.answers]
            shown.question = QuestionView(_number(question), question.text, answers, question.marks)
        if foul:
            shown.foul = FoulView(_foul_number(foul), bool(foul.accept), foul.why, foul.put_back, foul.marks)
        if self._remark and self._remark[0] == self._session.version:
            shown.remark = RemarkView(self._remark[1].text, self._remark[1].marks)
        return shown

    def open(self) -> list[Question]:
        now, standing = self._session.version, set(self.versions())
        return [q for q in self._notes.questions if (q.lasting or q.asked_at == now) and standing.issuperset(q.about)]


def _named(place: Place, value: object) -> str:
    return f"{place[0]} {value}"


def _number(question: Question) -> int:
    """It follows from what is asked and when, so a late tap can't land on another question, even after a restart."""
    return crc32(_stored([question.text, question.about, question.asked_at])) % 10**9


def _foul_number(foul: Foul) -> int:
    return crc32(_stored([foul.why, foul.accept])) % 10**9


def _stored(value: object) -> bytes:
    return msgspec.json.encode(value, enc_hook=store_hook)


def snapshot(picture: Picture) -> bytes:
    scale = min(1.0, SNAPSHOT_SIDE / max(picture.shape[:2]))
    return encode_jpeg(cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), SNAPSHOT_QUALITY)
