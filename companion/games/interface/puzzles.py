"""Puzzles with the real pieces. A game's `puzzles` module makes them, and judges each table that the camera reads."""

from dataclasses import dataclass, replace
from typing import Literal, Protocol

from companion.games.engine import Json
from companion.games.interface.hints import GridMark, Hint
from companion.words.message import Message

Stage = Literal["setting", "solving", "solved"]


@dataclass(frozen=True)
class Attempt:
    puzzle: Json  # in the form that `judge` takes
    words: Message  # what to do now
    stage: Stage = "setting"
    tables: tuple[Json, ...] = ()  # as set up, and after each move
    pieces: tuple[str, ...] = ()  # the artwork of what is to be made, or used
    hint: Hint | None = None  # its marks lie on the grids of the last table
    differences: tuple[GridMark, ...] = ()  # where that table is not as it should be
    level: int = 0  # where the table sets the puzzle, and has to be hard enough
    asks_where: bool = False  # the picture can't show the move, so a place has to be pointed at

    def with_words(self, words: Message) -> "Attempt":
        return replace(self, words=words)


class Puzzles(Protocol):
    @property
    def LEVELS(self) -> range: ...

    def make(self, level: int, seed: int) -> Json:
        """The same for the same level and seed, and proved by the rules."""

    def describe(self, puzzle: Json) -> list[Message]:
        """Lines for a person at a terminal."""

    def begin(self, level: int, seed: int) -> Attempt: ...

    def follow(self, attempt: Attempt, table: Json) -> Attempt:
        """`table` is as `scan` gives it, with the pieces that lie beside it as `loose`, and any place `pointed` at."""
