"""What the fairy page is given. A field that may be unset is only in a game, or only in a look."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from companion.games.engine import Json
from companion.games.fairy.rules.plant import Tile
from companion.games.interface.views import Look, View
from companion.words.message import Message


class GridPlace(Struct):
    col: int
    row: int


class PlacedTile(GridPlace):
    kind: str
    buds: str


class PlantTile(PlacedTile):
    cut_off: bool
    today: bool | UnsetType = UNSET


class OpenBud(GridPlace):
    side: str
    faces: GridPlace


class PlantTarget(PlacedTile):
    needs: int
    loses: int  # points
    event: Json | UnsetType | None = UNSET  # None unless it may be attacked now
    chance: float | UnsetType | None = UNSET
    prunes: bool | UnsetType | None = UNSET  # in a look: whether the dice on the table would


class PlantFit(PlacedTile):
    """A place where a held tile can go."""

    tile: int
    event: Json


class PointSource(Struct):
    words: Message
    points: int


class PlantView(Struct):
    tiles: list[PlantTile]
    points: int
    thorns: int
    points_from: list[PointSource]
    victory_branches: list[list[GridPlace]]
    open_buds: list[OpenBud]
    targets: list[PlantTarget]
    fits: list[PlantFit] | UnsetType = UNSET
    eaten: list[PlacedTile] | UnsetType = UNSET
    named: bool | UnsetType = UNSET  # its owner is known


class AttackTarget(PlacedTile):
    plant: int
    needs: int


class AttackView(Struct):
    player: int | None
    target: AttackTarget | None
    dice: list[int]
    dice_left: int | None
    to_roll: int | None  # the most dice in the next throw; None when nobody knows
    prunes: bool


class LastRoll(Struct):
    dice: list[int]
    needs: int
    prunes: bool


class Prize(Struct):
    player: int | None
    kind: str


class TablePlant(Struct):
    tiles: list[PlacedTile]
    points: int
    thorns: int


class PlantsTable(Struct):
    plants: list[TablePlant]
    dice: list[int]


class FairyView(View, kw_only=True):
    table: PlantsTable
    hand: list[Tile]
    plants: list[PlantView]
    phase: Literal["day", "night"]
    round: int
    goal: int
    owners_known: bool
    attack: AttackView | None
    last_roll: LastRoll | None
    prizes: list[Prize]


class FairyLook(Look, kw_only=True):
    table: PlantsTable
    plants: list[PlantView]
    dice: list[int]
