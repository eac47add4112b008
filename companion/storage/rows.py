"""Reads whole games from a games file of any version, as far as its damage allows."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from msgspec import Struct, convert

from companion.games.engine import Seat, Setup
from companion.scorekeeping.log import Entry, Remade
from companion.storage.connections import may_pass
from companion.words.encoding import from_stored
from companion.words.message import Message

UNREADABLE = (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError, ArithmeticError, RecursionError)
MOST_GAMES = 100_000  # numbers that are tried one by one, where a damaged table can't be listed
FARTHEST_ID = 2**40  # beyond this the number is damaged


class Standing(Struct):
    scores: list[int]
    winners: list[int]
    result: Message
    finished: bool


@dataclass(frozen=True)
class StoredGame:
    """Its `id` is its number in one file. On any computer its identity is `game`, `started` and its setup, and its
    version is its log, which only grows.
    """

    id: int
    game: str
    setup: str
    started: float
    played: float
    standing: str
    notes: str
    aids: str
    entries: list[tuple[int, str]]
    chosen: Setup
    log: list[Entry]

    def holds(self, other: "StoredGame") -> bool:
        """Whether this is the same game, played at least as far."""
        same = (self.game, self.started, self.chosen) == (other.game, other.started, other.chosen)
        return same and self.log[: len(other.log)] == other.log


def read_setup(text: str) -> Setup:
    stored = json.loads(text)
    seats = convert(stored.get("seats", ()), tuple[Seat, ...])
    if len(seats) not in (0, len(stored["players"])):
        raise ValueError("a seat is missing")
    return Setup(convert(stored["players"], tuple[str, ...]), stored["options"], stored["remembered"], seats)


def read_entry(version: int, text: str) -> Entry:
    stored = json.loads(text)
    stored.pop("refits", None)  # see `earlier_edits.py`
    remade = from_stored(stored.get("remade", ()), tuple[Remade, ...])
    return Entry(**stored | {"version": version, "events": tuple(stored["events"]), "remade": remade})


@contextmanager
def unless_damaged() -> Iterator[None]:
    try:
        yield
    except UNREADABLE as fault:
        if may_pass(fault):
            raise


def readable_rows(source: sqlite3.Connection, query: str, *values: object) -> Iterator[Any]:
    with unless_damaged():
        for row in source.execute(query, values):  # noqa: UP028 - `yield from` would close the cursor, perhaps too late
            yield row


def game_ids(source: sqlite3.Connection) -> set[int]:
    """Every number that a game may have."""
    queries = ("SELECT id FROM games", "SELECT DISTINCT game_id FROM entries", "SELECT seq FROM sqlite_sequence")
    seen = {id for query in queries for (id,) in readable_rows(source, query) if type(id) is int}
    seen = {id for id in seen if 0 < id <= FARTHEST_ID}
    return seen | set(range(1, max((id for id in seen if id <= MOST_GAMES), default=0)))


def read_games(source: sqlite3.Connection, ids: set[int], unreadable: set[int] | None = None) -> Iterator[StoredGame]:
    """Those that are there and whole. The numbers of damaged ones are added to `unreadable`."""
    for id in sorted(ids):
        game, whole = None, False
        with unless_damaged():
            game, whole = _read(source, id), True
        if game:
            yield game
        elif not whole and unreadable is not None:
            unreadable.add(id)


def _read(source: sqlite3.Connection, id: int) -> StoredGame | None:
    row = source.execute("SELECT game, setup, started, played, standing FROM games WHERE id = ?", (id,)).fetchone()
    entries = source.execute("SELECT version, entry FROM entries WHERE game_id = ? ORDER BY version", (id,)).fetchall()
    if row is None and not entries:
        return None
    game, setup, started, played, standing = convert(row, tuple[str, str, float, float, str])
    log = [read_entry(*entry) for entry in convert(entries, list[tuple[int, str]])]
    chosen, scores = read_setup(setup), from_stored(json.loads(standing), Standing).scores
    in_order = [entry.version for entry in log] == list(range(1, len(log) + 1))
    if not in_order or (log[-1].time if log else started) != played or len(chosen.players) != len(scores):
        raise ValueError("part of the game is missing")
    (notes,) = next(readable_rows(source, "SELECT notes FROM games WHERE id = ? AND typeof(notes) = 'text'", id), [""])
    (aids,) = next(readable_rows(source, "SELECT aids FROM games WHERE id = ? AND json_valid(aids)", id), ["{}"])
    return StoredGame(id, game, setup, started, played, standing, notes, aids, entries, chosen, log)
