"""What can happen in Grow Fairy Kingdoms. A `plant` is numbered like the player who owns it."""

from typing import Annotated

from msgspec import Meta

from companion.games.common import events
from companion.games.common.events import Coordinate, Corrections, Many, Move, Record, Turn, by_cell, one_of
from companion.games.engine import Malformed
from companion.games.fairy.messages import rulings
from companion.games.fairy.rules.plant import KINDS, Plant, Tile, read_tile
from companion.games.grid import Cell

MOST_DICE = 40  # in one throw; every thorn in the box makes 23

Kind = Annotated[str, one_of(*KINDS)]
Die = Annotated[int, Meta(ge=1, le=6)]


class AtPlace(Move, frozen=True):
    plant: int
    col: Coordinate
    row: Coordinate

    @property
    def cell(self) -> Cell:
        return self.col, self.row


class Grow(AtPlace, frozen=True):
    """A tile or pest is laid by day, or a golden prize by night."""

    kind: Kind
    buds: str
    player: object = None  # who lays a pest; only compared with its owner


class Lift(AtPlace, frozen=True):
    """One of today's tiles is picked up again."""


class Nightfall(Move, frozen=True, tag="night"):
    """Marking a target does this too."""


class Youngest(events.Event, frozen=True):
    """Of those who are tied to go first, or else of everyone."""

    player: int


class Target(AtPlace, frozen=True):
    player: int | None = None


class Roll(Move, frozen=True):
    """One throw; an attack may take several."""

    dice: Annotated[tuple[Die, ...], Meta(min_length=1, max_length=MOST_DICE)]


class Prune(Move, frozen=True):
    """The target has left. The next target, or dawn, does this too."""


class Dawn(Move, frozen=True):
    """It comes by itself after the last attack."""


class Day(events.Event, frozen=True):
    """The number of the day, for a game that was joined part way."""

    number: Annotated[int, Meta(ge=1, le=events.MAX_COUNT)]


class FixTile(AtPlace, frozen=True, tag="tile"):
    """With no `kind`, there is no tile there."""

    kind: Kind | None = None
    buds: object = None  # read only with a `kind`


class ShownTile(Record, frozen=True):
    col: Coordinate
    row: Coordinate
    kind: Kind
    buds: str


class ShownPlant(Record, frozen=True):
    tiles: Many[ShownTile]
    points: object = None  # as `scan` gives them; not read
    thorns: object = None


class FixPlant(events.Event, frozen=True, tag="plant"):
    plant: int
    tiles: Many[ShownTile]


class Owner(events.Event, frozen=True):
    """That plant is this player's; the two swap numbers."""

    plant: int
    player: int


class Table(events.Event, frozen=True):
    """Carry on from these plants. If they are `unnamed`, whose is whose is a guess until `Owner` events settle it."""

    plants: Many[ShownPlant]
    unnamed: bool | None = None


def grow(plant: int, cell: Cell, tile: Tile) -> Grow:
    return Grow(plant, *cell, tile.kind, tile.buds)


def read_plant(tiles: tuple[ShownTile, ...]) -> Plant:
    plant = Plant(by_cell(((tile.col, tile.row), read_tile(tile.kind, tile.buds)) for tile in tiles))
    if sum(tile.kind == "base" for tile in plant.tiles.values()) > 1:
        raise Malformed(rulings.OneBase())
    return plant


Play = Grow | Lift | Nightfall | Youngest | Target | Roll | Prune | Dawn
Event = Play | Day | FixTile | FixPlant | Owner | Table | Turn | Corrections
