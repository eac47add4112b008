"""Help for the players: a hint for one move, and the instructions of a first game."""

from dataclasses import dataclass

from companion.games.common.events import Event
from companion.games.engine import Json


@dataclass(frozen=True)
class Hint:
    nudge: str  # shown first; does not give the move away
    move: str  # the move in words, and why it is good
    events: tuple[Event, ...] = ()  # the move itself
    marks: tuple[Json, ...] = ()  # to draw: `kind` and `place` as in a reading's pieces, with `role` and maybe `plant`


@dataclass(frozen=True)
class Instruction:
    """One thing to do in a first game, with the rule that it needs. Each `key` is told once."""

    key: str
    words: str
    marks: tuple[Json, ...] = ()
