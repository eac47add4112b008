"""A copy of the games for each of the last few days of play, without their pictures."""

import logging
import sqlite3
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from companion.play.salvage import reading

FOLDER = "backups"
KEPT = 3
PAGES_AT_A_TIME = 256  # between which a move can be saved

log = logging.getLogger(__name__)
_writing = threading.Lock()


def backups_of(file: Path) -> list[Path]:
    """Newest first."""
    return sorted((file.parent / FOLDER).glob("games-*.sqlite3"), reverse=True)


def copy(file: Path, to: Path) -> None:
    with closing(reading(file)) as source, closing(sqlite3.connect(to)) as target:
        source.backup(target, pages=PAGES_AT_A_TIME)


def back_up(file: Path) -> None:
    """A copy that is not sound replaces nothing."""
    draft = file.parent / FOLDER / "draft.sqlite3"
    with _writing:
        try:
            if not file.exists() or any(file.stat().st_mtime < old.stat().st_mtime for old in backups_of(file)[:1]):
                return
            draft.parent.mkdir(exist_ok=True)
            draft.unlink(missing_ok=True)
            copy(file, draft)
            with closing(sqlite3.connect(draft)) as connection:
                with connection:
                    connection.execute("DELETE FROM pictures")
                sound = connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
            if sound:
                draft.replace(draft.with_name(f"games-{time.strftime('%Y-%m-%d')}.sqlite3"))
                for old in backups_of(file)[KEPT:]:
                    old.unlink()
        except (sqlite3.Error, OSError, ValueError):  # the games file's own trouble is what the page reports
            log.debug("no backup was made", exc_info=True)
        finally:
            with suppress(OSError):
                draft.unlink()


def forget(file: Path, id: int) -> None:
    """A game that is deleted is gone for good."""
    with _writing:
        for backup in backups_of(file):
            with suppress(sqlite3.Error, OSError), closing(sqlite3.connect(backup)) as connection:
                connection.executescript("PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
                with connection:
                    connection.execute("DELETE FROM games WHERE id = ?", (id,))
