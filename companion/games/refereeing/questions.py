"""What the camera has to say to the family. It is all plain data, so it can be stored and shown on any screen."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from companion.games.common import messages as shared
from companion.games.common.events import Event, Turn
from companion.games.engine import Json
from companion.vision.arrays import Array
from companion.words.message import Message


class Mark(Struct, frozen=True):
    """Something to draw on the camera's picture."""

    role: str  # look, remove (take this away), restore (something belongs here)
    outline: list[list[float]]


class Answer(Struct, frozen=True):
    label: Message
    events: tuple[Json, ...] = ()
    instead: bool = False  # they take the place of the moves that the question is about; otherwise they are played
    seat: tuple[int, float] | None = None  # a player, and the bearing from which they turn out to reach


class Question(Struct, frozen=True):
    """Play never waits for one: the tracker goes on with its best guess, and an answer puts that right."""

    text: Message
    answers: tuple[Answer, ...]
    marks: tuple[Mark, ...] = ()
    lasting: bool = False  # it stays open when the game moves on, for as long as the moves that it is about stand
    reported: bool = True  # in a replay; not if it is about the family rather than about what was seen
    about: tuple[int, ...] = ()  # the versions of those moves
    asked_at: int = 0  # the game's version


class Foul(Struct, frozen=True):
    """Something on the table that no legal move explains."""

    why: Message
    put_back: Message
    accept: tuple[Any, ...] = ()  # the events that are played if the family lets it stand
    marks: tuple[Mark, ...] = ()


class Remark(Struct, frozen=True):
    """It needs no answer, and is shown until the next one, or the next move."""

    text: Message
    marks: tuple[Mark, ...] = ()


def marked(outlines: Iterable[Array], role: str = "look") -> tuple[Mark, ...]:
    return tuple(Mark(role, outline.round(1).tolist()) for outline in outlines)


def playing(label: Message, *events: Event) -> Answer:
    return Answer(label, tuple(event.to_json() for event in events))


def instead(label: Message, *events: Event, seat: tuple[int, float] | None = None) -> Answer:
    return Answer(label, tuple(event.to_json() for event in events), True, seat)


def whose_turn(names: Iterable[str]) -> Question:
    """For a game that is joined part way."""
    return Question(
        shared.WhoseTurn(), tuple(playing(shared.Name(name), Turn(p)) for p, name in enumerate(names)), lasting=True
    )
