"""What Re-Fused's page is given."""

from typing import Literal

from msgspec import UNSET, Struct, UnsetType

from companion.games.interface.views import Button, Look, View
from companion.words.message import Message


class TableCard(Struct):
    label: str
    player: int | UnsetType = UNSET  # in a game: whose area it lies in


class CardsTable(Struct):
    cards: list[TableCard]


class PicturePart(Struct):
    label: str
    there: bool


class PictureView(Struct):
    picture: str
    name: Message
    parts: list[PicturePart]
    complete: bool
    refuse: Literal["locking", "due", "forgotten"] | UnsetType | None = UNSET  # in a game: the card on it


class CollectedSet(Struct):
    picture: str
    size: int
    double: bool
    points: int


class AreaView(Struct):
    pictures: list[PictureView]
    full: bool
    collected: list[CollectedSet]
    score_buttons: list[Button]


class RefusedView(View, kw_only=True):
    table: CardsTable
    hand: list[str]
    discards: int
    goal: int
    areas: list[AreaView]


class RefusedLook(Look, kw_only=True):
    table: CardsTable
    pictures: list[PictureView]
    action_cards: list[str]
