"""A robot has no hands, so all that it does is ask the people at the table for things."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random
from typing import Any, Generic

from companion.games.common.events import Event
from companion.games.engine import Held, Json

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
    words: str
    events: tuple[Event, ...] = ()  # the move that is to be carried out
    marks: tuple[Json, ...] = ()  # as in a hint; with `art`, that piece is drawn there
    piece: str = ""  # the name of the artwork that goes with the words
    by_itself: bool = False  # the move needs nobody's hands
    wants: int = 0  # pieces that are to be drawn for it
    chore: str = ""  # what is remembered as done, where the state would not show it
    parts_with: Any = None  # a piece that leaves its hand
    to: int | None = None  # the player who gets that piece


def drawing(mind: Mind[Any], wanted: int, piece: str) -> Request | None:
    """While it holds fewer than it should."""
    if (short := wanted - len(mind.hand)) <= 0 or ENOUGH in mind.done:
        return None
    some = f"a {piece} for me, and show it" if short == 1 else f"{short} {piece}s for me, and show them"
    return Request(f"Please draw {some} to me.", wants=short, chore=ENOUGH)
