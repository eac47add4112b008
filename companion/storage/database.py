"""The games file, and what happens when the disk under it fails: play goes on, and saving catches up when it can."""

import sqlite3
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from companion.errors import CompanionError
from companion.files import remove_leftovers
from companion.storage import messages
from companion.storage.connections import (
    FAULTS,
    Incomplete,
    cause,
    is_blank,
    is_damage,
    reading,
    remove_database,
    writing,
)
from companion.storage.copies import all_backups, is_newer, recent_backup
from companion.storage.merging import lacks, latest_games
from companion.storage.salvage import Salvaged, Write, salvage
from companion.words.message import NOTHING, Message

FILE_NAME = "games.sqlite3"
RETRY_SECONDS = 2.0  # between tries to save what the disk would not take
LONG_SALVAGE_SECONDS = 5.0  # one that fails after this long is not tried again at once, or no move would get a turn
RESTS_PER_SALVAGE = 20


class AlreadyRunning(CompanionError):
    pass


class Database:
    """Whatever is saved goes into the recent backup too, so a write must bring all the rows that it depends on.

    `in_memory` gives the writes that put what is still in memory into a fresh file.
    """

    def __init__(self, folder: Path, in_memory: Callable[[], Sequence[Write]]) -> None:
        self.path = folder / FILE_NAME
        self.lock = threading.RLock()
        self.salvaged: Salvaged | None = None  # what became of a damaged file
        self.commits = 0
        self.backup_fault: Message = NOTHING  # why the last daily backup failed
        self.on_caught_up: Callable[[], None] = lambda: None
        self._in_memory = in_memory
        self._fault: Message = NOTHING  # why the file can't be used
        self._recent_fault: Message = NOTHING
        self._retry: threading.Timer | None = None
        self._unsaved: list[Write] = []
        self._uncopied: list[Write] = []  # saved, but not yet in the recent backup
        self._connection: sqlite3.Connection | None = None
        self._folder_lock = FileLock(folder / "games.lock", timeout=0, thread_local=False)
        self._closed = self._compared = self._existed = False
        self._rest_until = 0.0
        self._refusal: CompanionError | None = None
        try:
            self._attempt(lambda connection: None)
            if self._refusal:  # at the start this stops the program; in the middle of a game it is only trouble
                raise self._refusal
        except BaseException:
            self.close()
            raise

    @property
    def notice(self) -> Message:
        return self.salvaged.notice if self.salvaged else NOTHING

    @property
    def trouble(self) -> Message:
        """Why moves are not saved, or not backed up."""
        if self._fault:
            return messages.NotSaving(self._fault)
        fault = self._recent_fault or self.backup_fault
        return fault and messages.NotBackingUp(fault)

    def read(self, query: str, *values: object) -> list[Any] | None:
        """None when the file can't be read."""
        with self.lock:
            self.save()
            tries: list[list[Any]] = []
            done = self._attempt(lambda connection: tries.append(connection.execute(query, values).fetchall()))
            return tries[-1] if done else None

    def save(self, *writes: Write, extra: Write | None = None) -> None:
        """Commits the writes after any that are still waiting. `extra` is dropped if the disk won't take it now."""
        with self.lock:
            self._unsaved += writes
            if extra:
                self._attempt(lambda connection: self._commit(connection, extra))
            if self._unsaved:
                self._attempt(self._commit)
            self._copy_recent()

    def change(self, write: Write) -> None:
        """For what is done now or not at all, rather than when the disk allows. It is not copied to a backup."""
        with self.lock:
            if not self._attempt(lambda connection: self._commit(connection, write)):
                fault = self._fault or messages.Stopping()
                self._attempt(self._commit)  # the moves themselves may be in no trouble
                raise CompanionError(fault)
            self._copy_recent()

    def compact(self) -> None:
        """Writes the file afresh, if there is room to."""
        with self.lock:
            self._attempt(lambda connection: connection.execute("VACUUM"))

    def unsaved(self) -> Message:
        """Why something is still not saved, after one more try; empty if all is."""
        with self.lock:
            self.save()
            return self._fault if self._unsaved else NOTHING

    def mend(self) -> bool:
        """Salvages the file if it lacks a move that a backup has. Says whether it did."""
        with self.lock:
            before = self.commits
            self._attempt(lambda connection: self._compare(connection, every_game=True))
            return self.commits > before

    def mending(self, copy: Callable[[], None]) -> None:
        """For what reads the file without holding up play. If it finds damage, it runs again after a salvage."""
        try:
            copy()
        except FAULTS as fault:
            with self.lock:
                if not (is_damage(fault) and self._salvage()):
                    raise
            copy()

    def backed_up(self) -> None:
        """A daily backup has all that is saved."""
        with self.lock:
            remove_database(recent_backup(self.path))
            self._uncopied, self._recent_fault = [], NOTHING

    def close(self) -> None:
        with self.lock:
            self.save()
            self._closed = True
            if self._retry:
                self._retry.cancel()
            self._disconnect()
            self._folder_lock.release()

    def _retry_soon(self) -> None:
        if not (self._retry or self._closed):
            self._retry = threading.Timer(RETRY_SECONDS, self._try_again)
            self._retry.daemon = True
            self._retry.start()

    def _try_again(self) -> None:
        with self.lock:
            self._retry = None
            self.read("SELECT count(*) FROM on_the_table")
        if not self._retry:
            self.on_caught_up()

    def _commit(self, connection: sqlite3.Connection, *extras: Write) -> None:
        with connection:
            for write in (*self._unsaved, *extras):
                write(connection)
        self.commits += 1
        self._uncopied += self._unsaved
        self._unsaved = []

    def _copy_recent(self, again: bool = True) -> None:
        if self._closed or not self._uncopied:
            return
        recent = recent_backup(self.path)
        try:
            recent.parent.mkdir(exist_ok=True)
            with closing(writing(recent, durable=False)) as connection, connection:
                for write in self._uncopied:
                    write(connection)
            self._uncopied, self._recent_fault = [], NOTHING
        except (*FAULTS, CompanionError) as fault:
            self._recent_fault = fault.message if isinstance(fault, CompanionError) else cause(fault)
            if again and is_damage(fault):
                self.mend()  # it may be all that is left of a move
                with suppress(OSError):
                    if not self._fault:
                        remove_database(recent)
                        self._copy_recent(again=False)
            if self._uncopied:
                self._retry_soon()

    def _attempt(self, work: Write, again: bool = True) -> bool:
        if self._closed:
            return False
        try:
            work(self._connection or self._connect())
        except (*FAULTS, CompanionError) as fault:
            if again and is_damage(fault):
                return self._salvage() and self._attempt(work, again=False)
            self._fail(fault)
            return False
        if not self._unsaved:
            self._fault = NOTHING
        return True

    def _fail(self, fault: Exception) -> None:
        self._disconnect()  # a file that was opened read-only stays so until it is opened again
        if isinstance(fault, CompanionError):
            self._refusal, self._fault = fault, fault.message
        else:
            self._fault = cause(fault)
        self._retry_soon()

    def _connect(self) -> sqlite3.Connection:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        self._claim_folder()
        if is_blank(self.path) and (self._existed or all_backups(self.path)):
            raise Incomplete
        connection = self._connection = writing(self.path)
        if not self._compared:
            self._compare(connection, every_game=False)  # the first daily backup compares the rest
        self._compared = self._existed = True
        return connection

    def _compare(self, connection: sqlite3.Connection, every_game: bool) -> None:
        for path in all_backups(self.path):
            try:
                with closing(reading(path)) as backup:
                    among = None if every_game else latest_games(connection) | latest_games(backup)
                    if lacks(connection, backup, among) and not is_newer(path):
                        raise Incomplete
            except (OSError, sqlite3.Error) as fault:  # a backup that is busy stays, and is compared another time
                if is_damage(fault):
                    raise

    def _salvage(self) -> bool:
        self._disconnect()
        began = time.monotonic()
        if self._closed or began < self._rest_until:
            self._retry_soon()
            return False
        try:
            if any(map(is_newer, all_backups(self.path))) and is_blank(self.path):
                raise CompanionError(messages.NewerGames())
            self.salvaged = salvage(self.path, self._in_memory())
        except (*FAULTS, CompanionError) as fault:
            self._fail(fault)
            if not isinstance(fault, CompanionError):
                self._fault = messages.NotMended(self._fault)
            if (took := time.monotonic() - began) > LONG_SALVAGE_SECONDS:
                self._rest_until = began + took * RESTS_PER_SALVAGE
            return False
        self.commits += 1
        return True

    def _claim_folder(self) -> None:
        """The system lets go of the lock when the program dies, so a crash leaves none behind."""
        if self._folder_lock.is_locked:
            return
        try:
            self._folder_lock.acquire()
        except Timeout:
            raise AlreadyRunning(messages.FolderInUse(str(self.path.parent))) from None
        except OSError:
            return  # a read-only folder: old games can still be looked at, and no copy can write to it
        remove_leftovers(self.path.parent)

    def _disconnect(self) -> None:
        if self._connection:
            with suppress(sqlite3.Error):
                self._connection.close()
        self._connection = None
