"""Joins games files. A history is the newest version of each game, so the order of joining makes no difference.

A game that was carried on differently in two places has two newest versions, and both are kept.
"""

import json
import sqlite3
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from msgspec import ValidationError, convert

from companion.storage.deleting import deleted_as, drop_absent_people
from companion.storage.results import write_results
from companion.storage.rows import UNREADABLE, StoredGame, game_ids, read_games, readable_rows, unless_damaged

Placed = Literal["known", "longer", "new", "forked"]

REMEMBER = """
    INSERT INTO remembered VALUES (?, ?, ?, ?) ON CONFLICT (game, key) DO UPDATE
    SET value = excluded.value, changed = excluded.changed
    WHERE (excluded.changed, excluded.value) > (changed, value)
"""
MEET = """
    INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (person) DO UPDATE
    SET name = excluded.name, avatar = excluded.avatar, changed = excluded.changed
    WHERE (excluded.avatar != '', excluded.changed, excluded.avatar) > (avatar != '', changed, avatar)
"""


@dataclass
class Merged:
    """The games' numbers, by what became of them."""

    added: set[int] = field(default_factory=set)
    undeleted: set[int] = field(default_factory=set)  # among those added
    forked: set[int] = field(default_factory=set)  # among those added
    longer: set[int] = field(default_factory=set)
    unreadable: set[int] = field(default_factory=set)


def merge(source: sqlite3.Connection, into: sqlite3.Connection) -> Merged:
    """Takes in a backup that the family has opened. New games get new numbers."""
    merged = Merged()
    for game in read_games(source, game_ids(source), merged.unreadable):
        id, placed = place(game, into)
        copy_pictures(source, game, into, id)
        if placed in ("new", "forked"):
            merged.added.add(id)
            if deleted_as(into, game):
                merged.undeleted.add(id)
            elif placed == "forked":
                merged.forked.add(id)
        elif placed == "longer" and id not in merged.added:
            merged.longer.add(id)
    copy_remembered(source, into)
    drop_absent_people(into)
    return merged


def place(
    game: StoredGame, into: sqlite3.Connection, keep_number: bool = False, in_play: Container[int] = ()
) -> tuple[int, Placed]:
    """Returns the number that the game has there. The logs of the games `in_play` are left as they are."""
    twins = _twins(game, into)
    if newer := next((twin for twin in twins if twin.holds(game)), None):
        return newer.id, "known"
    if older := next((twin for twin in twins if game.holds(twin) and twin.id not in in_play), None):
        return _write(game, into, older.id), "longer"
    free = keep_number and not into.execute("SELECT 1 FROM games WHERE id = ?", (game.id,)).fetchone()
    return _write(game, into, game.id if free else None), "forked" if twins else "new"


def lacks(file: sqlite3.Connection, backup: sqlite3.Connection, among: set[int] | None = None) -> bool:
    """Whether the backup holds a game or a move that the file does not, and that nobody deleted."""
    known, suspects = set(_fingerprints(file, among)), among
    with unless_damaged():
        suspects = {id for id, _ in set(_fingerprints(backup, among)) - known}
    return any(
        game.id not in deleted_as(file, game) and not any(twin.holds(game) for twin in _twins(game, file))
        for game in read_games(backup, game_ids(backup) if suspects is None else suspects)
    )


def latest_games(file: sqlite3.Connection) -> set[int]:
    """The newest, and the one on the table."""
    queries = ("SELECT max(id) FROM games", "SELECT game_id FROM on_the_table")
    return {id for query in queries for (id,) in readable_rows(file, query) if type(id) is int}


def copy_pictures(source: sqlite3.Connection, game: StoredGame, into: sqlite3.Connection, id: int) -> None:
    query = "SELECT jpeg FROM pictures WHERE game_id = ? AND version = ? AND typeof(jpeg) = 'blob'"
    for entry in game.log:
        for (jpeg,) in readable_rows(source, query, game.id, entry.version) if entry.has_picture else ():
            into.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (id, entry.version, jpeg))


def copy_remembered(source: sqlite3.Connection, into: sqlite3.Connection) -> None:
    """Of two avatars for a name, or two values for a card, the later stays."""
    shape = tuple[str, str, str, float]
    for table, upsert in (("remembered", REMEMBER), ("people", MEET)):
        # Before version 4 rows had no time. They get the one that migrating would give them.
        undated = f"SELECT *, (SELECT coalesce(max(played), 0) FROM games) FROM {table}"
        rows = typed_rows(source, f"SELECT * FROM {table}", shape) or typed_rows(source, undated, shape)
        into.executemany(upsert, rows)
    solved = typed_rows(source, "SELECT * FROM solved", tuple[str, str, int, int])
    into.executemany("INSERT OR IGNORE INTO solved VALUES (?, ?, ?, ?)", solved)


def typed_rows(source: sqlite3.Connection, query: str, shape: Any) -> list[Any]:
    rows = []
    for row in readable_rows(source, query):
        with suppress(ValidationError):
            rows.append(convert(row, shape))
    return rows


def _fingerprints(file: sqlite3.Connection, among: set[int] | None) -> Iterator[tuple[int, int]]:
    """They spare reading the games that are the same in two files."""
    log = "(SELECT group_concat(version || entry) FROM entries WHERE game_id = id)"
    query = f"SELECT id, started, played, CAST(game || setup || standing AS BLOB), CAST({log} AS BLOB) FROM games"
    if among is not None:
        query += f" WHERE id IN ({', '.join(map(str, among))})"
    return ((row[0], hash(row)) for row in file.execute(query))


def _twins(game: StoredGame, file: sqlite3.Connection) -> list[StoredGame]:
    rows = file.execute("SELECT id FROM games WHERE started = ? AND game = ?", (game.started, game.game))
    return list(read_games(file, {id for (id,) in rows}))


def _write(game: StoredGame, into: sqlite3.Connection, id: int | None) -> int:
    cursor = into.execute(
        "INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "(played, standing, notes, aids) = (excluded.played, excluded.standing, excluded.notes, excluded.aids)",
        (id, game.game, game.setup, game.started, game.played, game.standing, game.notes, game.aids),
    )
    written = id or cursor.lastrowid or 0
    into.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", ((written, *entry) for entry in game.entries))
    with suppress(*UNREADABLE[1:]):
        write_results(into, written, game.game, json.loads(game.setup), json.loads(game.standing))
    return written
