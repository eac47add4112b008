"""Where a referee's findings go: into the game, onto the page, and out as the lines of a replay."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

import cv2

from companion.games.engine import Json
from companion.play.log import Move, Source
from companion.play.session import Session, Stale
from companion.tracking.refereeing import Foul, Mark, Question
from companion.tracking.seats import Seats
from companion.vision.reading import Picture

SNAPSHOT_SIDE = 640  # pixels: enough to settle a dispute, at some 30 kB a move
SNAPSHOT_QUALITY = 70
MOST_QUESTIONS = 4  # a family that answers none is not buried in them

_numbers = count(1)  # never used twice, so a late tap can't land on a newer question


class TrackerDesk:
    """The `Desk` of `companion.games.refereeing`. Hold the session's lock to use it."""

    def __init__(self, session: Session, on_report: Callable[[Json], None]) -> None:
        self.seats = Seats(len(session.setup.players))
        self.picture: Picture | None = None
        self.again: float | None = None
        self.foul: Foul | None = None
        self.foul_number = 0
        self._session, self._on_report = session, on_report
        self._source: Source = "camera"
        self._questions: list[tuple[int, int, Question]] = []  # each with its number and the version when asked
        self._remark: tuple[int, str, tuple[Mark, ...]] = (-1, "", ())

    @property
    def state(self) -> Any:
        return self._session.state

    @property
    def moves(self) -> Sequence[Move]:
        return self._session.moves

    @property
    def before(self) -> Any:
        step = self._last_step()
        if not step or step[0].source != "camera":
            return None
        earlier = self.moves[: step[0].number - 1]
        return earlier[-1].state if earlier else self._session.rules.start(self._session.setup)

    def play(self, *events: Json) -> None:
        self._session.play(*events, source=self._source, picture=self._snapshot())
        self.foul = None

    def edit(self, number: int, *events: Json) -> None:
        self._session.edit(number, *events, source=self._source)

    def take_back(self) -> None:
        step = self._last_step()
        if step and step[0].version == self._session.version:
            self._session.undo(source=self._source)
        else:  # an undo would take back whatever was edited since
            for move in reversed(step):
                self.edit(move.number)
        self.foul = None
        self.report("takeback")

    def report(self, event: str, **fields: Any) -> None:
        self._on_report({"event": event, **fields})

    def ask(self, question: Question) -> None:
        self._drop_old_questions()
        if all(question.text != asked.text for _, _, asked in self._questions):
            self._questions = [*self._questions, (next(_numbers), self._session.version, question)][-MOST_QUESTIONS:]
            if not question.setup:
                self.report("question", why=question.text)

    def flag_foul(self, foul: Foul) -> None:
        if self.foul is None:
            self.report("illegal", why=foul.why)
        if self.foul is None or (self.foul.why, self.foul.accept) != (foul.why, foul.accept):
            self.foul_number = next(_numbers)
        self.foul = foul

    def all_clear(self) -> None:
        self.foul = None

    def tell(self, text: str, marks: Sequence[Mark] = ()) -> None:
        self._remark = (self._session.version, text, tuple(marks))

    def look_again(self, after: float = 0.2) -> None:
        self.again = after if self.again is None else min(self.again, after)

    def answer(self, number: int, choice: int) -> None:
        self._drop_old_questions()
        question = next((question for asked, _, question in self._questions if asked == number), None)
        if question is None or choice not in range(len(question.answers)):
            raise Stale("That question has been settled already.")
        with self.for_the_family():
            question.answers[choice].act()
        self._questions = [entry for entry in self._questions if entry[0] != number]

    def accept(self, number: int) -> None:
        if self.foul is None or number != self.foul_number:
            raise Stale("That has been settled already.")
        with self.for_the_family():
            if self.foul.accept:
                self.play(*self.foul.accept)
        self.foul = None

    @contextmanager
    def for_the_family(self) -> Iterator[None]:
        """What is played meanwhile counts as a tap, which the camera never takes back."""
        self._source = "tap"
        try:
            yield
        finally:
            self._source = "camera"

    def shown(self) -> Json:
        """The question, foul and remark for the page; each is None when there is none."""
        self._drop_old_questions()
        shown: Json = {"question": None, "foul": None, "remark": None}
        if self._questions:
            number, _, question = self._questions[-1]
            answers = [answer.label for answer in question.answers]
            shown["question"] = {"id": number, "text": question.text, "answers": answers} | _marks(question.marks)
        if foul := self.foul:
            words = {"why": foul.why, "put_back": foul.put_back}
            shown["foul"] = {"id": self.foul_number, "can_accept": bool(foul.accept)} | words | _marks(foul.marks)
        version, text, marks = self._remark
        if text and version == self._session.version:
            shown["remark"] = {"text": text} | _marks(marks)
        return shown

    def _drop_old_questions(self) -> None:
        now = self._session.version
        self._questions = [entry for entry in self._questions if entry[2].lasting or entry[1] == now]

    def _last_step(self) -> list[Move]:
        moves = self.moves
        return [move for move in moves if move.version == moves[-1].version]

    def _snapshot(self) -> bytes | None:
        if self.picture is None:
            return None
        scale = min(1.0, SNAPSHOT_SIDE / max(self.picture.shape[:2]))
        small = cv2.resize(self.picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        return cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, SNAPSHOT_QUALITY])[1].tobytes()


def _marks(marks: Sequence[Mark]) -> Json:
    return {"marks": [{"role": mark.role, "outline": mark.outline.round(1).tolist()} for mark in marks]}
