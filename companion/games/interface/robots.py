"""A robot has no hands, so all that it does is ask the people at the table for things."""

from collections.abc import Callable, Collection
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

from companion.games.common.events import Event
from companion.games.engine import Held
from companion.games.interface.hints import GridMark
from companion.words.message import Message

ENOUGH = "enough"  # a chore: the family says that there is nothing more to draw for it


@dataclass(frozen=True)
class Mind(Generic[Held]):
    """All that a robot knows besides the state."""

    seat: int
    level: int
    hand: tuple[Held, ...]
    done: Collection[str]  # its chores
    rng: Random


@dataclass(frozen=True)
class Request:
    words: Message
    events: tuple[Event, ...] = ()  # the move that is to be carried out
    marks: tuple[GridMark, ...] = ()
    piece: str = ""  # the name of the artwork that goes with the words
    by_itself: bool = False  # the move needs nobody's hands
    wants: int = 0  # pieces that are to be drawn for it
    chore: str = ""  # what is remembered as done, where the state would not show it
    parts_with: Any = None  # a piece that leaves its hand
    to: int | None = None  # the player who gets that piece


def request_to_draw(mind: Mind[Any], wanted: int, words: Callable[[int], Message]) -> Request | None:
    """While it holds fewer than it should."""
    if (short := wanted - len(mind.hand)) <= 0 or ENOUGH in mind.done:
        return None
    return Request(words(short), wants=short, chore=ENOUGH)
