"""What is remembered of each player from one game to the next: their picture, and the puzzles they have solved."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import partial

from msgspec import Struct

from companion.games.engine import Setup
from companion.storage.database import Database

# `changed` grows even if the clock has gone back.
MEET = (
    "INSERT INTO people VALUES (?, ?, ?, ?) ON CONFLICT (person) DO UPDATE "
    "SET name = excluded.name, avatar = excluded.avatar, changed = max(excluded.changed, changed + 0.001)"
)


class Person(Struct):
    name: str
    avatar: str
    solved: dict[str, dict[str, int]]  # how many puzzles, by game and level


class People:
    """By name, in any letter case."""

    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database, self._clock = database, clock

    def meet(self, setup: Setup) -> None:
        chosen = [(name, setup.seat(at)) for at, name in enumerate(setup.players)]
        now = self._clock()
        rows = [(name.casefold(), name, seat.avatar, now) for name, seat in chosen if seat.avatar and not seat.robot]
        if rows:
            self._database.save(partial(_write, MEET, rows))

    def solved(self, name: str, game: str, level: int, seed: int) -> None:
        self._database.save(
            partial(_write, "INSERT OR IGNORE INTO people VALUES (?, ?, '', 0)", [(name.casefold(), name)]),
            partial(_write, "INSERT OR IGNORE INTO solved VALUES (?, ?, ?, ?)", [(name.casefold(), game, level, seed)]),
        )

    def everyone(self) -> list[Person]:
        rows = self._database.read("SELECT person, name, avatar FROM people ORDER BY person") or []
        people = {person: Person(str(name), str(avatar), {}) for person, name, avatar in rows}
        counts = self._database.read("SELECT person, game, level, count(*) FROM solved GROUP BY 1, 2, 3") or []
        for person, game, level, count in counts:
            if person in people:
                people[person].solved.setdefault(str(game), {})[str(level)] = count
        return list(people.values())


def _write(query: str, rows: Sequence[tuple[object, ...]], connection: sqlite3.Connection) -> None:
    connection.executemany(query, rows)
