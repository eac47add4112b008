"""A copy of the games for each of the last few days, without their pictures."""

import mmap
import sqlite3
import struct
import threading
from contextlib import closing, suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.files import draft_of
from companion.storage import messages
from companion.storage.connections import (
    FAULTS,
    Incomplete,
    cause,
    is_damage,
    reading,
    remove_database,
    replace_database,
    writing,
)
from companion.storage.copies import all_backups, copy, daily_backups, is_newer, recent_backup, todays_backup
from companion.storage.database import Database
from companion.storage.deleting import delete_games
from companion.storage.merging import lacks
from companion.storage.salvage import damaged_files
from companion.storage.schema import NotOurs
from companion.words.message import NOTHING

KEPT = 3
RETRY_SECONDS = 30.0


class Backups:
    """No backup is replaced or removed before the new one is seen to hold all of its games."""

    def __init__(self, database: Database) -> None:
        self.lock = threading.RLock()  # taken before the database's own
        self._database, self._file = database, database.path
        self._commits: int | None = None  # that the last backup of this run holds
        self._retry: threading.Timer | None = None
        self._closed = False

    def make(self) -> None:
        database = self._database
        with self.lock:
            if self._closed:
                return
            if database.read("SELECT count(*) FROM games") is None:  # the page says why already
                self._retry_soon()
                return
            before = database.notice, database.trouble
            try:
                if self._commits != database.commits or not todays_backup(self._file).exists():
                    database.mending(self._make)
                database.backup_fault = NOTHING
            except FAULTS as fault:
                database.backup_fault = cause(fault)
                self._retry_soon()
        if before != (database.notice, database.trouble):
            database.on_caught_up()

    def forget(self, id: int) -> None:
        """Takes a game out of every copy. It is done before the game is deleted, so that none can be left behind."""
        with self.lock, self._database.lock:
            self._commits = None
            found = self._database.read("SELECT game, started FROM games WHERE id = ?", id)
            if not found:
                return
            game, started = found[0]
            query = "SELECT id FROM games WHERE started = ? AND game = ? AND id != ?"
            forks = {fork for (fork,) in self._database.read(query, started, game, id) or []}
            try:
                for backup in all_backups(self._file):
                    if not _scrub(backup, game, started, forks):
                        self._database.mend()  # takes from it whatever is nowhere else
                        self._remove_damaged(backup)
                for damaged in damaged_files(self._file):
                    if _may_hold(damaged, started):
                        remove_database(damaged)
                        if self._database.salvaged and self._database.salvaged.damaged_file == damaged:
                            self._database.salvaged = None
            except FAULTS as fault:
                raise CompanionError(messages.NotDeleted(cause(fault))) from None

    def close(self) -> None:
        with self.lock:
            self._closed = True
            if self._retry:
                self._retry.cancel()

    def _remove_damaged(self, backup: Path) -> None:
        if self._database.read("SELECT count(*) FROM games") is None:
            raise CompanionError(self._database.trouble)
        remove_database(backup)

    def _make(self) -> None:
        """Raises `Incomplete` if an older backup holds something that the games file has lost."""
        today, commits = todays_backup(self._file), self._database.commits
        ours = [path for path in daily_backups(self._file) if not is_newer(path)]
        if today.exists() and today not in ours:  # what this release can't read, it must not replace
            today = today.with_stem(f"{today.stem}-older-release")
        outdated = [path for path in ours if path != today][KEPT - 1 :]
        today.parent.mkdir(exist_ok=True)
        draft = draft_of(today)
        try:
            copy(self._file, draft, pictures=False)
            if any(_lacks(draft, old) for old in ours):
                raise Incomplete
            with self._database.lock:  # a salvage must not find the backups half turned over
                nothing_since = commits == self._database.commits
                if nothing_since and _lacks(draft, recent_backup(self._file)):
                    raise Incomplete
                replace_database(today, draft)
                for old in outdated:
                    remove_database(old)
                if nothing_since:
                    self._database.backed_up()
        finally:
            with suppress(OSError):
                remove_database(draft)
        self._commits = commits

    def _retry_soon(self) -> None:
        if self._retry:
            self._retry.cancel()
        self._retry = threading.Timer(RETRY_SECONDS, self.make)
        self._retry.daemon = True
        self._retry.start()


def _lacks(new: Path, old: Path) -> bool:
    if not old.is_file():
        return False
    with closing(reading(new)) as file, closing(reading(old)) as backup:
        return lacks(file, backup)


def _scrub(backup: Path, game: str, started: float, forks: set[int]) -> bool:
    """False if the backup is damaged, so that some of the game may be out of reach."""
    try:
        with closing(writing(backup)) as connection:
            if connection.execute("PRAGMA quick_check").fetchall() != [("ok",)]:
                return False
            rows = connection.execute("SELECT id FROM games WHERE started = ? AND game = ?", (started, game))
            with connection:
                name_gone = delete_games(connection, {id for (id,) in rows} - forks)
            if name_gone:
                connection.execute("VACUUM")
    except (sqlite3.Error, NotOurs, UnicodeDecodeError) as fault:
        if not is_damage(fault):
            raise
        return False
    return True


def _may_hold(damaged: Path, started: object) -> bool:
    """By its date, or, as clocks can be wrong, by the bytes in which SQLite stores the game's start."""
    facts = damaged.stat()
    if not isinstance(started, float) or facts.st_mtime >= started or not facts.st_size:
        return True
    with open(damaged, "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as data:
        return data.find(struct.pack(">d", started)) >= 0
