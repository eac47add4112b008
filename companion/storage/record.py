"""One game's rows in the database."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import asdict
from functools import partial
from typing import Any

from companion.games import load
from companion.games.engine import Json, Setup
from companion.scorekeeping.log import Entry
from companion.storage.connections import Incomplete
from companion.storage.database import Database
from companion.storage.results import write_results
from companion.storage.salvage import Write
from companion.words.encoding import to_stored
from companion.words.message import Message


class GameRecord:
    """The `Record` of a session. It keeps the log in memory too, to write it out again if the file is lost."""

    def __init__(
        self,
        database: Database,
        id: int,
        game: str,
        setup: Setup,
        started: float,
        entries: Sequence[Entry],
        notes: str,
        aids: Json,
    ) -> None:
        self.id = id
        self.retired = False  # the game was deleted, or a backup has brought a later version of it
        self._database, self._game, self._setup, self._started = database, game, setup, started
        self._entries = list(entries)
        self._standing: Json = {}
        self._notes, self._aids = notes, aids
        self._remembered: Json = {}

    @property
    def trouble(self) -> Message:
        return self._database.trouble

    def note(self, state: Any) -> None:
        """Takes in what the history shows of the game, and what later games will remember."""
        rules = load(self._game).rules
        outcome = rules.outcome(state)
        self._standing = {
            "scores": rules.scores(state),
            "winners": list(outcome.winners) if outcome else [],
            "result": to_stored(outcome.message) if outcome else "",
            "finished": outcome is not None,
        }
        self._remembered = load(self._game).remember(state)

    def append(self, entry: Entry, picture: bytes | None, state: Any) -> None:
        with self._database.lock:
            if self.retired:
                return
            remembered = self._remembered
            self._entries.append(entry)
            self.note(state)
            writes: list[Write] = [self.write]
            if remembered != self._remembered:
                writes.append(partial(self._write_remembered, remembered, self._remembered, entry.time))
            keep_picture = partial(self._write_picture, entry.version, picture) if picture else None
            self._database.save(*writes, extra=keep_picture)

    def keep_notes(self, notes: str) -> None:
        with self._database.lock:
            self._notes = notes
            if not self.retired:
                self._database.save(self.write)

    def keep_aids(self, aids: Json) -> None:
        with self._database.lock:
            self._aids = aids
            self.keep_notes(self._notes)

    def picture(self, version: int) -> bytes | None:
        if not 0 < version <= len(self._entries):
            return None
        rows = self._database.read("SELECT jpeg FROM pictures WHERE game_id = ? AND version = ?", self.id, version)
        return rows[0][0] if rows else None

    def write(self, connection: sqlite3.Connection) -> None:
        """Whatever the file does not have yet."""
        if self.retired:
            return
        if not connection.execute(
            "SELECT 1 FROM games WHERE id = ? AND started = ?", (self.id, self._started)
        ).fetchone():
            connection.execute(
                "INSERT INTO games VALUES (?, ?, ?, ?, ?, '', '', '{}')",
                (self.id, self._game, json.dumps(asdict(self._setup)), self._started, self._started),
            )
        (stored,) = connection.execute("SELECT count(*) FROM entries WHERE game_id = ?", (self.id,)).fetchone()
        if stored > len(self._entries):  # a backup is ahead of the file that this game was opened from
            raise Incomplete
        for entry in self._entries[stored:]:
            self._write_entry(entry, connection)
        played = self._entries[-1].time if self._entries else self._started
        values = played, json.dumps(self._standing), self._notes, json.dumps(self._aids), self.id
        connection.execute("UPDATE games SET played = ?, standing = ?, notes = ?, aids = ? WHERE id = ?", values)
        write_results(connection, self.id, self._game, asdict(self._setup), self._standing)

    def _write_entry(self, entry: Entry, connection: sqlite3.Connection) -> None:
        stored = {name: value for name, value in vars(entry).items() if name != "version"}
        stored["remade"] = to_stored(entry.remade)
        connection.execute("INSERT INTO entries VALUES (?, ?, ?)", (self.id, entry.version, json.dumps(stored)))

    def _write_picture(self, version: int, jpeg: bytes, connection: sqlite3.Connection) -> None:
        connection.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (self.id, version, jpeg))

    def _write_remembered(self, old: Any, new: Json, time: float, connection: sqlite3.Connection) -> None:
        """Only what changed, so that carrying on an old game doesn't forget what newer ones have learnt."""
        gone = [(self._game, key) for key in old if key not in new]
        changed = [(self._game, key, json.dumps(value), time) for key, value in new.items() if old.get(key) != value]
        connection.executemany("DELETE FROM remembered WHERE game = ? AND key = ?", gone)
        connection.executemany(
            "INSERT INTO remembered VALUES (?, ?, ?, ?) ON CONFLICT (game, key) DO UPDATE "
            "SET value = excluded.value, changed = max(excluded.changed, changed + 0.001)",
            changed,
        )
