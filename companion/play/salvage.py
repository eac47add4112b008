"""Copies whole games out of another games file: a damaged one, a backup, or one from another computer."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from msgspec import convert

from companion.play.results import write_results

UNREADABLE = (sqlite3.Error, ValueError, LookupError, TypeError, AttributeError)
MOST_GAMES = 100_000  # numbers that are tried one by one, where a damaged table can't be listed


@dataclass
class Salvaged:
    whole: set[int] = field(default_factory=set)
    older: set[int] = field(default_factory=set)  # as a backup had them
    lost: set[int] = field(default_factory=set)
    last_id: int = 0


@dataclass(frozen=True)
class _Game:
    id: int
    row: tuple[Any, ...]  # game, setup, started, played, standing
    notes: str
    aids: str
    entries: list[tuple[int, str]]


def salvage(damaged: Path, backups: list[Path], into: sqlite3.Connection) -> Salvaged:
    """Each game keeps its number. A backup is used only for those that the damaged file can't vouch for."""
    found, absent = Salvaged(), set[int]()
    with closing(reading(damaged)) as first, into:
        for path in (damaged, *backups):
            with closing(reading(path)) as source:
                ids = _ids(source)
                found.last_id = max(found.last_id, *ids, 0)
                for id in sorted(ids - found.whole - found.older - absent):
                    try:
                        game = _read(source, id)
                    except UNREADABLE:
                        found.lost.add(id)
                        continue
                    if game:
                        _write(into, id, game, first)
                        (found.whole if path == damaged else found.older).add(id)
                    elif path == damaged:
                        absent.add(id)
                _copy_remembered(source, into)
                for (id,) in (
                    _rows(source, "SELECT game_id FROM on_the_table") if path == damaged or not found.whole else ()
                ):
                    into.execute("INSERT INTO on_the_table SELECT id FROM games WHERE id = ?", (id,))
        into.execute("DELETE FROM sqlite_sequence")
        into.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (found.last_id,))
    found.lost -= found.older
    return found


def merge(source: sqlite3.Connection, into: sqlite3.Connection, first_id: int) -> tuple[int, int]:
    """Adds the games that are not there yet, under new numbers. Returns how many, and how many could not be read."""
    added = unreadable = 0
    for id in sorted(_ids(source)):
        try:
            game = _read(source, id)
        except UNREADABLE:
            unreadable += 1
            continue
        if game and not _is_there(into, game):
            _write(into, first_id + added, game, source)
            added += 1
    _copy_remembered(source, into)
    return added, unreadable


def reading(path: Path) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True)
    with suppress(*UNREADABLE):
        connection.execute("PRAGMA trusted_schema = OFF")
        connection.execute("PRAGMA writable_schema = ON")  # SQLite then reads what there is of a file that is cut short
    return connection


def _rows(source: sqlite3.Connection, query: str, *values: object) -> Iterator[Any]:
    """As far as they can be read."""
    with suppress(*UNREADABLE):
        yield from source.execute(query, values)


def _ids(source: sqlite3.Connection) -> set[int]:
    queries = ("SELECT id FROM games", "SELECT DISTINCT game_id FROM entries", "SELECT seq FROM sqlite_sequence")
    seen = {id for query in queries for (id,) in _rows(source, query) if type(id) is int and id > 0}
    return seen | set(range(1, max((id for id in seen if id <= MOST_GAMES), default=0)))


def _read(source: sqlite3.Connection, id: int) -> _Game | None:
    row = source.execute("SELECT game, setup, started, played, standing FROM games WHERE id = ?", (id,)).fetchone()
    if row is None:
        return None
    entries = source.execute("SELECT version, entry FROM entries WHERE game_id = ? ORDER BY version", (id,)).fetchall()
    convert([row, entries], tuple[tuple[str, str, float, float, str], list[tuple[int, str]]])
    times = [row[2], *(json.loads(entry)["time"] for _, entry in entries)]
    in_order = [version for version, _ in entries] == list(range(1, len(entries) + 1))
    if not in_order or times[-1] != row[3] or len(json.loads(row[1])["players"]) != len(json.loads(row[4])["scores"]):
        raise ValueError("part of the game is missing")
    notes = next(_rows(source, "SELECT notes FROM games WHERE id = ? AND typeof(notes) = 'text'", id), ("",))[0]
    aids = next(_rows(source, "SELECT aids FROM games WHERE id = ? AND json_valid(aids)", id), ("{}",))[0]
    return _Game(id, row, notes, aids, entries)


def _is_there(into: sqlite3.Connection, game: _Game) -> bool:
    """Also if it has been played on since."""
    twins = into.execute("SELECT id FROM games WHERE game = ? AND setup = ? AND started = ?", game.row[:3]).fetchall()
    query = "SELECT version, entry FROM entries WHERE game_id = ? ORDER BY version LIMIT ?"
    return any(into.execute(query, (id, len(game.entries))).fetchall() == game.entries for (id,) in twins)


def _write(into: sqlite3.Connection, id: int, game: _Game, pictures: sqlite3.Connection) -> None:
    into.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (id, *game.row, game.notes, game.aids))
    into.executemany("INSERT INTO entries VALUES (?, ?, ?)", ((id, *entry) for entry in game.entries))
    for version, _ in game.entries:
        query = "SELECT jpeg FROM pictures WHERE game_id = ? AND version = ? AND typeof(jpeg) = 'blob'"
        for (jpeg,) in _rows(pictures, query, game.id, version):
            into.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (id, version, jpeg))
    with suppress(*UNREADABLE[1:]):
        write_results(into, id, game.row[0], json.loads(game.row[1]), json.loads(game.row[4]))


def _copy_remembered(source: sqlite3.Connection, into: sqlite3.Connection) -> None:
    for table, columns in (("remembered", 3), ("people", 3), ("solved", 4)):
        rows = [row for row in _rows(source, f"SELECT * FROM {table}") if len(row) == columns]
        into.executemany(f"INSERT OR IGNORE INTO {table} VALUES ({', '.join('?' * columns)})", rows)
