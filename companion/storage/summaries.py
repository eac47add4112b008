"""What the history tells of games and players without opening a log."""

from msgspec import Struct

from companion.games.engine import Seat
from companion.storage.rows import Standing
from companion.words.message import Message


class PastGame(Standing):
    id: int
    game: str
    title: Message
    players: list[str]
    options: dict[str, str | int]
    seats: list[Seat]
    started: float
    played: float


class GameTotals(Struct):
    games: int
    wins: int


class PlayerTotals(Struct):
    """Of finished games. Solo ones are counted apart, and each mapping is by game, or by a key of `titles`."""

    name: str
    games: int = 0
    wins: int = 0
    solo: int = 0
    best: dict[str, int] = {}
    best_solo: dict[str, int] = {}
    record: dict[str, GameTotals] = {}
    titles: dict[str, Message] = {}


class Sizes(Struct):
    games: int
    picture_bytes: int
    bytes: int
