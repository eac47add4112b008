"""The values and errors that all games' rules share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypeVar

from companion.errors import CompanionError
from companion.words.message import Message

Json = dict[str, Any]
State = TypeVar("State")
Held = TypeVar("Held")  # a tile or card of a private hand
Item = TypeVar("Item")


class Malformed(CompanionError):
    """Not an event or a position of this game at all."""


class Misshapen(Malformed):
    """Its message names a field, and so is for programmers."""


class Illegal(CompanionError):
    """A move that the rules forbid here, explained in a child's words."""

    def __init__(self, why: Message, code: str = "", places: Sequence[Sequence[int]] = ()) -> None:
        super().__init__(why)
        self.code = code  # which rule, for a referee that treats some of them specially
        self.places = [list(place) for place in places]  # the cells, sticks or tiles at fault


@dataclass(frozen=True)
class Option:
    """A house rule. The first choice is the default."""

    name: str
    question: Message
    choices: tuple[tuple[str | int, Message], ...]  # each value with its label
    solo_only: bool = False
    always_ask: bool = False  # the start screen shows it unfolded, because the default is a guess
    up_to: int | None = None  # any whole number from the first choice to this one will do, listed or not
    typed: bool = False  # any short text will do


@dataclass(frozen=True, slots=True)  # without slots, msgspec would not write out a default that it had filled in
class Seat:
    """What there is to say of a player, besides the name."""

    robot: int = 0  # its level, from 1 to 3
    head_start: int = 0  # points in the player's favour
    hints: bool = False  # offered on their turn, whatever the screen's setting
    avatar: str = ""


@dataclass(frozen=True)
class Setup:
    """What is settled before the first move. Build one with `companion.games.setup.make_setup`."""

    players: tuple[str, ...]  # names, in the order of play
    options: Mapping[str, str | int] = field(default_factory=dict)
    remembered: Mapping[str, Any] = field(default_factory=dict)  # see `Game.remember`
    seats: tuple[Seat, ...] = ()  # none where there is nothing to say

    def seat(self, player: int) -> Seat:
        return self.seats[player] if self.seats else Seat()

    @property
    def robots(self) -> list[int]:
        return [player for player, seat in enumerate(self.seats) if seat.robot]


@dataclass(frozen=True)
class Outcome:
    winners: tuple[int, ...]  # none in a solo game
    message: Message

    @property
    def text(self) -> str:
        """In English, for scripts."""
        return str(self.message)


def put(values: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """A copy with one item replaced."""
    return (*values[:index], item, *values[index + 1 :])
