"""What can happen in Fyra. Corners run clockwise from the top left."""

from typing import Annotated

from msgspec import Meta

from companion.games.common import events
from companion.games.common.events import Coordinate, Corrections, Many, Move, Record, Turn, by_cell, one_of, parse
from companion.games.fyra.rules.pile import COLOURS, Pile, Placement, to_table

TILES = 68

Colour = Annotated[str, one_of(*COLOURS)]
Tile = Annotated[tuple[Colour, ...], Meta(min_length=4, max_length=4)]


class Begin(events.Event, frozen=True):
    tiles: tuple[Tile, Tile]  # the two starting tiles, left and right


class Place(Move, frozen=True):
    col: Coordinate
    row: Coordinate
    corners: Tile
    player: int | None = None

    @staticmethod
    def of(fit: Placement) -> "Place":
        return Place(fit.col, fit.row, fit.corners)


class Four(Move, frozen=True):
    """A four-corner match, wherever it was."""

    player: int | None = None


class FixCell(events.Event, frozen=True, tag="cell"):
    col: Coordinate
    row: Coordinate
    colour: Colour | None = None


class FixHand(events.Event, frozen=True, tag="hand"):
    player: int
    count: Annotated[int, Meta(ge=0, le=TILES)]


class OwnColour(events.Event, frozen=True, tag="colour"):
    player: int
    colour: Colour


class Facing(events.Event, frozen=True):
    """The side from which the pile is described in words."""

    side: Annotated[str, one_of("n", "e", "s", "w")]


class ShownCell(Record, frozen=True):
    col: Coordinate
    row: Coordinate
    colour: Colour


class Table(events.Event, frozen=True):
    """Carry on from this pile."""

    cells: Many[ShownCell]
    counts: object = None  # as `scan` gives them; not read

    @staticmethod
    def of(pile: Pile) -> "Table":
        return parse(to_table(pile), Table)


def read_pile(cells: tuple[ShownCell, ...]) -> Pile:
    return by_cell(((cell.col, cell.row), cell.colour) for cell in cells)


Event = Begin | Place | Four | FixCell | FixHand | OwnColour | Facing | Table | Turn | Corrections
