"""Opening, replacing and removing SQLite files, and telling a damaged one from a disk that fails.

SQLite is given plain paths: it refuses the URI that Python makes of a network path on Windows.
"""

import errno
import sqlite3
from contextlib import suppress
from pathlib import Path

from companion.files import swap_in
from companion.storage import messages
from companion.storage.schema import NotOurs, migrate
from companion.words.message import Message

BUSY_SECONDS = 1.0  # to wait for a backup program or a viewer that holds the file, while a move waits too
# Every statement is known to be right, so a table that is missing or a key that clashes is damage too.
DAMAGE = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
    sqlite3.SQLITE_MISMATCH,
    sqlite3.SQLITE_TOOBIG,
)
BAD_SECTOR = (sqlite3.SQLITE_IOERR_READ, sqlite3.SQLITE_IOERR_CORRUPTFS)
SIDE_FILES = ("-journal", "-wal", "-shm")


class Incomplete(Exception):
    """The games file is gone or empty, or it lacks something that a backup holds."""


FAULTS = (sqlite3.Error, OSError, NotOurs, Incomplete, UnicodeDecodeError)


def writing(path: Path, durable: bool = True) -> sqlite3.Connection:
    """Creates the file or brings it up to date. Unless `durable`, a commit outlives a crash but not a power cut."""
    connection = sqlite3.connect(path.absolute(), timeout=BUSY_SECONDS, check_same_thread=False)
    try:
        connection.text_factory = lambda text: text.decode(errors="replace")  # a garbled row spoils only its own game
        # The default rollback journal keeps everything in one file, and works on network and read-only disks.
        for setting in (f"synchronous = {'FULL' if durable else 'OFF'}", "foreign_keys = ON", "secure_delete = ON"):
            connection.execute(f"PRAGMA {setting}")
        migrate(connection)
    except BaseException:
        connection.close()
        raise
    return connection


def reading(path: Path) -> sqlite3.Connection:
    """Of any version, and however damaged. What a crash left half written is rolled back first."""
    path.stat()  # or else SQLite would create it
    connection = sqlite3.connect(path.absolute(), timeout=BUSY_SECONDS)
    # With `writable_schema`, SQLite reads what there is of a file that is cut short.
    for setting in ("query_only = ON", "trusted_schema = OFF", "writable_schema = ON"):
        with suppress(sqlite3.Error, UnicodeDecodeError):
            connection.execute(f"PRAGMA {setting}")
    return connection


def is_blank(path: Path) -> bool:
    return not path.exists() or not path.stat().st_size


def replace_database(path: Path, draft: Path) -> None:
    _remove_side_files(path)
    swap_in(path, draft)


def remove_database(path: Path) -> None:
    path.unlink(missing_ok=True)
    _remove_side_files(path)


def is_damage(fault: BaseException) -> bool:
    if isinstance(fault, NotOurs | Incomplete | UnicodeDecodeError):
        return True
    return _code(fault) & 0xFF in DAMAGE or _code(fault) == sqlite3.SQLITE_READONLY_DBMOVED  # deleted while open


def may_pass(fault: BaseException) -> bool:
    """Whether the same read could succeed later: a file that is busy must not be taken for one that holds nothing."""
    return _code(fault) not in (0, *BAD_SECTOR) and not is_damage(fault)


def cause(fault: BaseException) -> Message:
    if is_damage(fault):
        return messages.Damaged()
    if isinstance(fault, OSError) and fault.errno != errno.ENOSPC:
        return messages.FolderUnusable(str(fault.strerror or fault))
    causes: dict[int, Message] = {
        sqlite3.SQLITE_FULL: messages.DiskFull(),
        sqlite3.SQLITE_READONLY: messages.ReadOnly(),
        sqlite3.SQLITE_CANTOPEN: messages.Unopened(),
        sqlite3.SQLITE_BUSY: messages.Held(),
    }
    return causes.get(_code(fault) & 0xFF, messages.WriteFailed())


def _code(fault: BaseException) -> int:
    """Its low byte is SQLite's primary code."""
    return getattr(fault, "sqlite_errorcode", 0)


def _remove_side_files(path: Path) -> None:
    """SQLite would play an old journal into whichever file next has the name."""
    for suffix in SIDE_FILES:
        Path(f"{path}{suffix}").unlink(missing_ok=True)
