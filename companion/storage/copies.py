"""Where the copies of the games file lie, and making one."""

import sqlite3
import time
from contextlib import closing, suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.storage.connections import FAULTS, Incomplete, is_blank, reading, remove_database, writing
from companion.storage.results import add_up
from companion.storage.schema import check

FOLDER = "backups"
GAMES_AT_A_TIME = 20  # between which a move can be saved
WHOLE_TABLES = ("remembered", "people", "solved", "deleted")


def todays_backup(file: Path) -> Path:
    return file.parent / FOLDER / f"games-{time.strftime('%Y-%m-%d')}.sqlite3"


def daily_backups(file: Path) -> list[Path]:
    """Newest first. One that is dated in the future was made under a wrong clock, and comes last."""
    today = todays_backup(file)
    found = (path for path in today.parent.glob("games-*.sqlite3") if path.is_file())
    return sorted(found, key=lambda path: (path <= today, path), reverse=True)


def recent_backup(file: Path) -> Path:
    """It holds what was saved since the last daily one."""
    return file.parent / FOLDER / "recent.sqlite3"


def all_backups(file: Path) -> list[Path]:
    return [recent_backup(file)] * recent_backup(file).is_file() + daily_backups(file)


def is_newer(backup: Path) -> bool:
    """Whether a later release made it."""
    try:
        with suppress(*FAULTS), closing(reading(backup)) as connection:
            check(connection)
    except CompanionError:
        return True
    return False


def copy(file: Path, to: Path, pictures: bool) -> None:
    """Row by row. SQLite's own backup call waits for a busy file for ever, and can't leave the pictures out."""
    if is_blank(file):
        raise Incomplete
    remove_database(to)
    with closing(writing(to, durable=False)) as target:
        target.execute("PRAGMA foreign_keys = OFF")  # the remains of a garbled game are copied as they are
        target.execute("ATTACH ? AS source", (str(file.absolute()),))
        ids = [id for (id,) in target.execute("SELECT id FROM source.games ORDER BY id")]
        for at in range(0, len(ids), GAMES_AT_A_TIME):
            batch = ids[at : at + GAMES_AT_A_TIME]
            with target:
                _copy_games(target, batch[0], batch[-1], pictures)
        with target:
            for table in WHOLE_TABLES:
                target.execute(f"INSERT INTO main.{table} SELECT * FROM source.{table}")
            target.execute(
                "INSERT INTO main.on_the_table SELECT id FROM main.games, source.on_the_table ON id = game_id"
            )
            target.execute("DELETE FROM main.sqlite_sequence")
            target.execute("INSERT INTO main.sqlite_sequence SELECT * FROM source.sqlite_sequence")
        with target:
            add_up(target, [person for (person,) in target.execute("SELECT DISTINCT person FROM main.results")])


def _copy_games(target: sqlite3.Connection, first: int, last: int, pictures: bool) -> None:
    for table in ("games", "entries", "results", *["pictures"] * pictures):
        key = "id" if table == "games" else "game_id"
        query = f"INSERT INTO main.{table} SELECT * FROM source.{table} WHERE {key} BETWEEN ? AND ?"
        target.execute(query, (first, last))
