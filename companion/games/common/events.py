"""Events as frozen types. JSON from a tap, a file or the database is checked once, by `parse`, on its way in.

As JSON an event is an object named by its `event` field: the type's name in snake case. A null is the same as a field
left out, and unknown fields are passed over. A move whose `player` is left out is made by the player on turn.
"""

import re
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Annotated, Any, TypeVar

import msgspec
from msgspec import Meta

from companion.games.common import messages as shared
from companion.games.engine import Json, Malformed, Misshapen, Setup
from companion.games.grid import Cell

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

MAX_COUNT = 999  # of tiles or cards
MAX_SCORE = 999_999_999
DEEPEST = 7  # levels of nesting that any event or position uses

Coordinate = Annotated[int, Meta(ge=-1_000_000, le=1_000_000)]  # the origin is free, but no table is this wide
Many = Annotated[tuple[T, ...], Meta(max_length=1_000)]  # all 68 Fyra tiles side by side show 272 cells


class Record(msgspec.Struct, frozen=True, omit_defaults=True):
    """A part of an event or of a position."""


class Event(Record, frozen=True, tag_field="event", tag=lambda name: re.sub(r"\B(?=[A-Z])", "_", name).lower()):
    def to_json(self) -> Json:
        return msgspec.json.decode(msgspec.json.encode(self), type=dict)


class Move(Event, frozen=True, kw_only=True):
    """Something done at the table. With `force`, the family accepts it even if it breaks a rule."""

    force: object = None  # checked only where it matters, as stored games expect

    @property
    def forced(self) -> bool:
        if self.force is not None and not isinstance(self.force, bool):
            raise Malformed(shared.BadForce())
        return bool(self.force)


class Turn(Event, frozen=True):
    """It is this player's turn."""

    player: int


class Score(Event, frozen=True):
    """This is the player's score now; later moves count from there."""

    player: int
    score: Annotated[int, Meta(ge=-MAX_SCORE, le=MAX_SCORE)]


class DropCorrection(Event, frozen=True):
    """Whatever was added to this player's score by hand is taken off again."""

    player: int


class LeftToDraw(Event, frozen=True, tag="pile"):
    count: Annotated[int, Meta(ge=0, le=MAX_COUNT)]


class Finish(Event, frozen=True):
    """Stop here and name the winner."""


Corrections = Score | DropCorrection | LeftToDraw | Finish  # which every game takes


def one_of(*words: str) -> Meta:
    return Meta(pattern=f"^({'|'.join(words)})$")


def parse(value: object, form: "TypeForm[T]") -> T:
    """Raises `Malformed`, naming the field at fault."""
    try:
        parsed: T = msgspec.convert(value if isinstance(value, Record) else _tidied(value, DEEPEST), form)
    except (msgspec.ValidationError, UnicodeError) as error:
        fault, _, field = str(error).replace("`", "").partition(" - at $")
        fault = re.sub(r"str matching regex '\^\((.*)\)\$'", lambda m: "one of: " + m[1].replace("|", ", "), fault)
        field = field.lstrip(".")
        raise Misshapen(shared.BadField(field, fault) if field else shared.BadValue(fault)) from None
    return parsed


def forcing(event: T) -> T:
    return msgspec.structs.replace(event, force=True) if isinstance(event, Move) else event  # type: ignore[return-value]


def seat(setup: Setup, player: int | None, default: int = -1) -> int:
    number = default if player is None else player
    if number not in range(len(setup.players)):
        raise Malformed(shared.NoSuchSeat(len(setup.players) - 1))
    return number


def by_cell(placed: Iterable[tuple[Cell, T]]) -> dict[Cell, T]:
    found: dict[Cell, T] = {}
    for place, item in placed:
        if place in found:
            raise Malformed(shared.CellTwice(place[0], place[1]))
        found[place] = item
    return found


def _tidied(value: Any, depth: int) -> Any:
    """As people and other programs write it: 2.0 for 2, null for nothing, and words in any case."""
    if isinstance(value, Mapping) and depth:
        return {k: v if k == "event" else _tidied(v, depth - 1) for k, v in value.items() if v is not None}
    if isinstance(value, list | tuple) and depth:
        return [_tidied(item, depth - 1) for item in value]
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return value.strip().lower() if isinstance(value, str) else value
