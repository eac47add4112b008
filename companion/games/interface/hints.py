"""Help for the players: a hint for one move, and the instructions of a first game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from companion.games.common.events import Event
from companion.games.engine import Json
from companion.words.message import Message

MarkRole = Literal["lay", "lift", "look", "target"]


class GridMark(Struct, frozen=True, omit_defaults=True):
    """Something to draw on a game's grid. `kind`, `label` and `place` are as in a reading's pieces."""

    place: tuple[float, ...]
    role: MarkRole
    kind: str | None = None
    label: str | None = None
    plant: int | None = None  # whose grid, where each player has one
    art: str | None = None  # the name of the piece that is drawn there
    size: int | None = None  # cells along a side
    step: int | None = None  # of a way with several, from 1


class HintView(Struct):
    nudge: Message
    move: Message
    events: list[Json]
    marks: tuple[GridMark, ...]


@dataclass(frozen=True)
class Hint:
    nudge: Message  # shown first; does not give the move away
    move: Message  # the move in words, and why it is good
    events: tuple[Event, ...] = ()  # the move itself
    marks: tuple[GridMark, ...] = ()

    def view(self) -> HintView:
        return HintView(self.nudge, self.move, [event.to_json() for event in self.events], self.marks)


class Instruction(Struct, frozen=True):
    """One thing to do in a first game, with the rule that it needs. Each `key` is told once."""

    key: str
    words: Message
    marks: tuple[GridMark, ...] = ()
    rules: tuple[int, ...] = ()  # of How to play, from 0: those that it tells in full


def rules_in_turn(how_to_play: Sequence[Message]) -> list[Instruction]:
    """For when nothing else is due. A rule that another instruction has told is passed over."""
    return [Instruction(rule_key(rule), words, rules=(rule,)) for rule, words in enumerate(how_to_play)]


def rule_key(rule: int) -> str:
    return f"rule {rule}"
