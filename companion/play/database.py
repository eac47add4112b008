"""The games file, and what happens when the disk under it fails: play goes on, and saving catches up when it can."""

import itertools
import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from companion.errors import CompanionError
from companion.games.wording import listed, some
from companion.play.backups import backups_of
from companion.play.salvage import Salvaged, salvage
from companion.play.schema import NotOurs, migrate

FILE_NAME = "games.sqlite3"
BUSY_SECONDS = 1.0  # to wait for a backup program or a viewer that holds the file, while a move waits too
RETRY_SECONDS = 2.0  # between tries to save what the disk would not take
# Every statement is known to be right, so a table that is missing or a key that clashes is damage too.
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT)
FAULTS = (sqlite3.Error, OSError, NotOurs, UnicodeDecodeError)
MOST_NAMED = 8  # games in a notice

Write = Callable[[sqlite3.Connection], object]


class AlreadyRunning(CompanionError):
    pass


class Database:
    """`after_damage` gives the writes that put what is still in memory into a fresh file."""

    def __init__(self, folder: Path, after_damage: Callable[[], Sequence[Write]]) -> None:
        self.path = folder / FILE_NAME
        self.lock = threading.RLock()
        self.trouble = ""  # why something is unsaved
        self.notice = ""  # what became of a damaged file
        self.on_caught_up: Callable[[], None] = lambda: None
        self._after_damage = after_damage
        self._retry: threading.Timer | None = None
        self._unsaved: list[Write] = []
        self._connection: sqlite3.Connection | None = None
        self._folder_lock = FileLock(folder / "games.lock", timeout=0, thread_local=False)
        self._closed = False
        self._refusal: CompanionError | None = None
        self._attempt(lambda connection: None)
        if self._refusal:  # at the start this stops the program; in the middle of a game it is only trouble
            self.close()
            raise self._refusal

    def read(self, query: str, *values: object) -> list[Any] | None:
        """None when the file can't be read."""
        with self.lock:
            self.save()
            rows: list[Any] = []
            return rows if self._attempt(lambda connection: rows.extend(connection.execute(query, values))) else None

    def save(self, *writes: Write, extra: Write | None = None) -> None:
        """Commits the writes after any that are still waiting. `extra` is dropped if the disk won't take it now."""
        with self.lock:
            self._unsaved += writes
            if extra and self._attempt(lambda connection: self._commit(connection, extra)):
                return
            if self._unsaved and not self._attempt(self._commit) and not (self._retry or self._closed):
                self._retry = threading.Timer(RETRY_SECONDS, self._try_again)
                self._retry.daemon = True
                self._retry.start()

    def change(self, write: Write) -> None:
        """For what is done now or not at all, rather than when the disk allows."""
        with self.lock:
            if not self._attempt(lambda connection: self._commit(connection, write)):
                raise CompanionError(self.trouble.partition(" Play goes on")[0])

    def unsaved(self) -> str:
        """Why something is still not saved, after one more try; empty if all is."""
        with self.lock:
            self.save()
            return self.trouble.partition(" Play goes on")[0] if self._unsaved else ""

    def close(self) -> None:
        with self.lock:
            self.save()
            self._closed = True
            if self._retry:
                self._retry.cancel()
            self._disconnect()
            self._folder_lock.release()

    def _try_again(self) -> None:
        with self.lock:
            self._retry = None
            self.save()
        if not self._unsaved:
            self.on_caught_up()

    def _commit(self, connection: sqlite3.Connection, *extras: Write) -> None:
        with connection:
            for write in (*self._unsaved, *extras):
                write(connection)
        self._unsaved, self.trouble = [], ""

    def _attempt(self, work: Write, again: bool = True) -> bool:
        if self._closed:
            return False
        try:
            work(self._connection or self._connect())
        except CompanionError as refusal:
            self._disconnect()
            self._refusal, self.trouble = refusal, f"New moves are not saved. {refusal}"
            return False
        except FAULTS as fault:
            self._disconnect()  # a file that was opened read-only stays so until it is opened again
            if again and _is_damage(fault) and self._set_aside():
                return self._attempt(work, again=False)
            self.trouble = f"{_cause(fault)} Play goes on, but new moves are not saved until that is put right."
            return False
        return True

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._claim_folder()
        connection = self._connection = sqlite3.connect(self.path, timeout=BUSY_SECONDS, check_same_thread=False)
        connection.text_factory = lambda text: text.decode(errors="replace")  # a garbled row spoils only its own game
        # The default rollback journal keeps everything in one file, and works on network and read-only disks.
        for setting in ("synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")
        migrate(connection)
        return connection

    def _claim_folder(self) -> None:
        """The system lets go of the lock when the program dies, so a crash leaves none behind."""
        if self._folder_lock.is_locked:
            return
        try:
            self._folder_lock.acquire()
        except Timeout:
            raise AlreadyRunning(
                f"Table Companion is already running with the folder {self.path.parent}. "
                "Use that one, or close it first, or choose another folder with --data."
            ) from None
        except OSError:
            pass  # a read-only folder: old games can still be looked at, and no copy can write to it

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None

    def _set_aside(self) -> bool:
        stem = f"damaged-games-{time.strftime('%Y-%m-%d')}"
        names = (self.path.with_name(f"{stem}-{number}.sqlite3") for number in itertools.count(1))
        aside = next(name for name in names if not name.exists())
        try:
            self.path.rename(aside)
            with suppress(FileNotFoundError):
                Path(f"{self.path}-journal").rename(f"{aside}-journal")
        except OSError:
            return False
        self.notice = f"The file of saved games was damaged, and is kept as {aside.name}."
        with suppress(*FAULTS):
            self.notice += _told(salvage(aside, backups_of(self.path), self._connect()))
        self._unsaved = list(self._after_damage())
        return True


def _told(found: Salvaged) -> str:
    def named(ids: set[int]) -> str:
        more = [f"{len(ids) - MOST_NAMED} more"] * (len(ids) > MOST_NAMED)
        return f"{'game' if len(ids) == 1 else 'games'} {listed([*map(str, sorted(ids)[:MOST_NAMED]), *more])}"

    words = f" {some(len(found.whole | found.older), 'game')} could be saved."
    words += f" From a backup, which may lack the last moves: {named(found.older)}." if found.older else ""
    return words + (f" Not readable: {named(found.lost)}." if found.lost else "")


def _code(fault: Exception) -> int:
    return getattr(fault, "sqlite_errorcode", 0) & 0xFF  # the low byte is the primary code


def _is_damage(fault: Exception) -> bool:
    return isinstance(fault, NotOurs | UnicodeDecodeError) or _code(fault) in DAMAGE


def _cause(fault: Exception) -> str:
    if _is_damage(fault):
        return "The file of saved games is damaged, and can't be moved aside."
    if isinstance(fault, OSError):
        return f"The folder for saved games can't be used: {fault.strerror or fault}."
    return {
        sqlite3.SQLITE_FULL: "The disk is full.",
        sqlite3.SQLITE_READONLY: "The folder for saved games is read-only.",
        sqlite3.SQLITE_CANTOPEN: "The file of saved games can't be opened. Its disk may be read-only or full.",
        sqlite3.SQLITE_BUSY: "Another program is holding the file of saved games.",
    }.get(_code(fault), "The disk would not take the game. It may be full.")
