"""The layout of the games database, as the steps that build it. `PRAGMA user_version` counts the steps taken.

A released step is never edited: a change is one more step, with a stored file of the new version in the tests.
"""

import sqlite3

from companion.errors import CompanionError
from companion.storage import messages

MIGRATIONS = (
    """
    CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        setup TEXT NOT NULL,    -- JSON: players, options, remembered
        started REAL NOT NULL,
        played REAL NOT NULL,
        standing TEXT NOT NULL  -- JSON: scores, winners, result, finished; follows from the entries
    );
    CREATE TABLE entries (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        version INTEGER NOT NULL,
        entry TEXT NOT NULL,    -- JSON: kind, source, time, events, number, tap, has_picture
        PRIMARY KEY (game_id, version)
    ) WITHOUT ROWID;
    CREATE TABLE pictures (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        version INTEGER NOT NULL,
        jpeg BLOB NOT NULL,
        PRIMARY KEY (game_id, version)
    );
    -- A row for each player of each finished game, and their sums, so that the history page adds nothing up.
    CREATE TABLE results (
        game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE,
        person TEXT NOT NULL,   -- the name, in any letter case
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        solo INTEGER NOT NULL,
        won INTEGER NOT NULL,
        score INTEGER NOT NULL,
        PRIMARY KEY (game_id, person)
    );
    CREATE INDEX results_by_person ON results (person);
    CREATE TABLE totals (
        person TEXT NOT NULL,
        name TEXT NOT NULL,
        game TEXT NOT NULL,
        solo INTEGER NOT NULL,
        games INTEGER NOT NULL,
        wins INTEGER NOT NULL,
        lowest INTEGER NOT NULL,
        highest INTEGER NOT NULL,
        PRIMARY KEY (person, game, solo)
    );
    CREATE TABLE remembered (game TEXT NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL, PRIMARY KEY (game, key));
    CREATE TABLE on_the_table (game_id INTEGER NOT NULL REFERENCES games ON DELETE CASCADE);
    """,
    # From here on, an entry that edits may also have a `count` of the moves that it replaces, and `refits`.
    "ALTER TABLE games ADD COLUMN notes TEXT NOT NULL DEFAULT '';  -- JSON: the tracker's seats and open questions\n",
    # From here on, a game's setup may also have `seats`.
    """
    ALTER TABLE games ADD COLUMN aids TEXT NOT NULL DEFAULT '{}';  -- JSON: what its robots and its guide remember
    CREATE TABLE people (person TEXT PRIMARY KEY, name TEXT NOT NULL, avatar TEXT NOT NULL);
    CREATE TABLE solved (
        person TEXT NOT NULL,
        game TEXT NOT NULL,
        level INTEGER NOT NULL,
        seed INTEGER NOT NULL,
        PRIMARY KEY (person, game, level, seed)
    );
    """,
    # From here on, a result and a question are stored as a code with arguments, where earlier ones are sentences.
    # An edit says what it has `remade`; earlier ones are given that as they are read, in `earlier_edits.py`.
    """
    CREATE INDEX games_in_order ON games (started, played);
    -- Tells a game that was deleted from one that was lost. It holds no name and no move.
    CREATE TABLE deleted (started REAL NOT NULL, game TEXT NOT NULL, id INTEGER NOT NULL, PRIMARY KEY (started, id));
    -- When two files differ, the later row stays.
    ALTER TABLE remembered ADD COLUMN changed REAL NOT NULL DEFAULT 0;
    ALTER TABLE people ADD COLUMN changed REAL NOT NULL DEFAULT 0;
    UPDATE remembered SET changed = (SELECT coalesce(max(played), 0) FROM games);
    UPDATE people SET changed = (SELECT coalesce(max(played), 0) FROM games);
    """,
)
FARTHEST_VERSION = 1000  # beyond this the number is damaged
APPLICATION_ID = int.from_bytes(b"TbCo")


class NotOurs(Exception):
    """A sound SQLite file that holds something else."""


def check(connection: sqlite3.Connection) -> int:
    """The file's version, which is 0 if it is empty."""
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    (application,) = connection.execute("PRAGMA application_id").fetchone()
    if (tables or version) and (application != APPLICATION_ID or not 1 <= version <= FARTHEST_VERSION):
        raise NotOurs
    if version > len(MIGRATIONS):
        raise CompanionError(messages.NewerGames())
    return int(version)


def migrate(connection: sqlite3.Connection) -> None:
    """Brings a new or older file up to date. Each step is taken whole or not at all."""
    if not (version := check(connection)):
        connection.execute("PRAGMA auto_vacuum = FULL")  # deleting a game gives its room back
    for number, script in enumerate(MIGRATIONS[version:], start=version + 1):
        stamp = f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number};"
        with connection:
            connection.executescript(f"BEGIN; {script} {stamp}")
