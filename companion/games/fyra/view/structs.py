"""What Fyra's page is given."""

from msgspec import UNSET, Struct, UnsetType

from companion.games.engine import Json
from companion.games.fyra.rules.events import ShownCell
from companion.games.fyra.rules.pile import Corners
from companion.games.interface.views import Look, PlayerView, View
from companion.words.message import Message


class FyraPlayer(PlayerView, kw_only=True):
    tiles: int  # in hand
    mark: str | UnsetType = UNSET  # on their colour; a solo player has none


class PileTable(Struct):
    cells: list[ShownCell]
    counts: dict[str, int]


class CellName(Struct):
    col: int
    row: int
    name: Message


class TileFit(Struct):
    """A legal place for a tile of the hand."""

    col: int
    row: int
    corners: Corners
    overlap: int
    tile: int  # its place in the hand
    draw: int
    words: Message
    event: Json


class LastTile(Struct):
    player: int
    col: int | None
    row: int | None
    corners: Corners
    overlap: int
    draw: int
    words: Message


class FyraView(View, kw_only=True):
    players: list[FyraPlayer]
    table: PileTable
    hand: list[Corners]
    cell_names: list[CellName]
    fits: list[TileFit]  # four-corner matches first
    turned: int
    last_move: LastTile | None


class FyraLook(Look, kw_only=True):
    table: PileTable
    hand: list[Corners]
    cell_names: list[CellName]
    fits: list[TileFit]
    turned: int
