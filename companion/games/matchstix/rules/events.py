"""What can happen in Matchstix. A stick is `[[x, y], [x, y]]`."""

from collections.abc import Iterable
from typing import Annotated

from msgspec import Meta

from companion.games.common import events
from companion.games.common.events import Coordinate, Corrections, Move, Record, Turn
from companion.games.engine import Malformed
from companion.games.grid import neighbours
from companion.games.matchstix.messages import rulings
from companion.games.matchstix.rules import layout
from companion.games.matchstix.rules.layout import STICKS, Layout, Stick, between, ends

CARDS = 48
MOST_POINTS = 99  # on one card

Ends = tuple[tuple[Coordinate, Coordinate], tuple[Coordinate, Coordinate]]
Sticks = Annotated[tuple[Ends, ...], Meta(min_length=1, max_length=STICKS)]
Worth = Annotated[int, Meta(ge=0, le=MOST_POINTS)]


class Act(Move, frozen=True, tag="action"):
    """A stick leaves one place, comes to another, or both."""

    lift: Ends | None = None
    lay: Ends | None = None
    player: int | None = None

    @staticmethod
    def of(action: layout.Action) -> "Act":
        return Act(action.lift and ends(action.lift), action.lay and ends(action.lay))

    @property
    def action(self) -> layout.Action:
        if self.lift is None and self.lay is None:
            raise Malformed(rulings.EmptyAction())
        return layout.Action(self.lift and read_stick(self.lift), self.lay and read_stick(self.lay))


class Claim(Move, frozen=True):
    """A card is shown. Without `sticks`, the family vouches for a match."""

    player: int | None = None
    sticks: Sticks | None = None
    points: Worth | None = None
    once: object = None  # if true, not when the player has scored this very shape since the last action


class Points(events.Event, frozen=True):
    """What a card is worth, now and in later games."""

    sticks: Sticks
    points: Worth


class Face(Record, frozen=True):
    sticks: Sticks


class OpenCards(events.Event, frozen=True, tag="cards"):
    """Those of a solo game."""

    cards: Annotated[tuple[Face, ...], Meta(max_length=CARDS)]


class FixStick(events.Event, frozen=True, tag="stick"):
    stick: Ends
    present: bool = False


class Table(events.Event, frozen=True):
    """Carry on from this layout."""

    sticks: Sticks


class MidTurn(Turn, frozen=True, tag="turn"):
    actions: object = None  # how many have been made; a solo game passes over it


def read_stick(stick: Ends) -> Stick:
    one, other = stick
    if other not in neighbours(one):
        raise Malformed(rulings.NotAStick(str(list(one)), str(list(other))))
    return between(one, other)


def read_sticks(sticks: tuple[Ends, ...]) -> Layout:
    if len(found := frozenset(map(read_stick, sticks))) < len(sticks):
        raise Malformed(rulings.SamePlace())
    return found


def as_sticks(sticks: Iterable[Stick]) -> tuple[Ends, ...]:
    return tuple(map(ends, sorted(sticks)))


Event = Act | Claim | Points | OpenCards | FixStick | Table | MidTurn | Corrections
