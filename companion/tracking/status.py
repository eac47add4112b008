"""What the pages are shown of the camera."""

from typing import Literal

from msgspec import Struct

from companion.games.refereeing.questions import Mark
from companion.words.message import Message

Activity = Literal["paused", "question", "fault", "reading", "off", "hand", "watching"]


class QuestionView(Struct):
    id: int
    text: Message
    answers: list[Message]
    marks: tuple[Mark, ...]


class FoulView(Struct):
    id: int
    can_accept: bool
    why: Message
    put_back: Message
    marks: tuple[Mark, ...]


class RemarkView(Struct):
    text: Message
    marks: tuple[Mark, ...]


class Notices(Struct):
    question: QuestionView | None = None
    foul: FoulView | None = None
    remark: RemarkView | None = None


class FaultView(Struct):
    code: str
    text: Message


class SourceView(Struct):
    id: str
    kind: str
    name: Message


class FollowerStatus(Notices, kw_only=True):
    activity: Activity
    words: Message  # for the activity
    fault: FaultView | None
    source: SourceView | None
    mirrored: bool
    paused: bool
