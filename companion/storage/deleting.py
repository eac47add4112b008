"""Takes games out of a games file, with all that followed from them."""

import sqlite3
from collections.abc import Iterable
from contextlib import suppress

from companion.storage.results import add_up
from companion.storage.rows import UNREADABLE, StoredGame, read_setup


def delete_games(connection: sqlite3.Connection, ids: Iterable[int]) -> bool:
    """Returns whether a name has lost its last game. The file then needs a `VACUUM`: `secure_delete` blanks a row, but
    not the copies of it that SQLite left behind when it moved rows between pages.
    """
    before = _players(connection)
    for id in ids:
        people = [person for (person,) in connection.execute("SELECT person FROM results WHERE game_id = ?", (id,))]
        connection.execute("DELETE FROM games WHERE id = ?", (id,))
        add_up(connection, people)
    drop_absent_people(connection)
    return before != _players(connection)


def drop_absent_people(connection: sqlite3.Connection) -> None:
    """A name is kept only while it has a game or a solved puzzle."""
    query = "SELECT person FROM people WHERE person NOT IN (SELECT person FROM solved)"
    absent = {person for (person,) in connection.execute(query)} - _players(connection)
    connection.executemany("DELETE FROM people WHERE person = ?", [(person,) for person in absent])


def note_deletion(connection: sqlite3.Connection, id: int) -> None:
    connection.execute("INSERT OR IGNORE INTO deleted SELECT started, game, id FROM games WHERE id = ?", (id,))


def deleted_as(connection: sqlite3.Connection, game: StoredGame) -> set[int]:
    """The numbers under which this game was deleted here. One that is brought back gets a new number."""
    query = "SELECT id FROM deleted WHERE started = ? AND game = ?"
    return {id for (id,) in connection.execute(query, (game.started, game.game))}


def _players(connection: sqlite3.Connection) -> set[str]:
    names: set[str] = set()
    for (text,) in connection.execute("SELECT DISTINCT setup FROM games").fetchall():
        with suppress(*UNREADABLE):
            setup = read_setup(text)
            names |= {name.casefold() for at, name in enumerate(setup.players) if not setup.seat(at).robot}
    return names
