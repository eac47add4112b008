"""Who won what, kept added up so that the history page has nothing to count."""

import sqlite3
from collections.abc import Iterable, Sequence

from companion.games.engine import Json


def write_results(connection: sqlite3.Connection, id: int, game: str, names: Sequence[str], standing: Json) -> None:
    had_some = connection.execute("DELETE FROM results WHERE game_id = ?", (id,)).rowcount
    rows = [
        (id, name.casefold(), name, game, len(names) == 1, seat in standing["winners"], score)
        for seat, (name, score) in enumerate(zip(names, standing["scores"], strict=True))
        if standing["finished"]
    ]
    connection.executemany("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    if had_some or rows:
        add_up(connection, (name.casefold() for name in names))


def add_up(connection: sqlite3.Connection, people: Iterable[str]) -> None:
    for person in people:
        connection.execute("DELETE FROM totals WHERE person = ?", (person,))
        connection.execute(
            "INSERT INTO totals SELECT person, min(name), game, solo, count(*), sum(won), min(score), max(score) "
            "FROM results WHERE person = ? GROUP BY game, solo",
            (person,),
        )
