"""Who won what, kept added up so that the history page has nothing to count."""

import json
import sqlite3
from collections.abc import Iterable

from companion.games import NAMES, load
from companion.games.engine import Json, Seat, Setup
from companion.games.interface.game import AnyGame


def write_results(connection: sqlite3.Connection, id: int, game: str, setup: Json, standing: Json) -> None:
    """Robots have no record, and a best score owes nothing to a head start."""
    had_some = connection.execute("DELETE FROM results WHERE game_id = ?", (id,)).rowcount
    names, options = setup["players"], setup["options"]
    sign = -1 if game in NAMES and load(game).wins_lowest(Setup((), options)) else 1
    kind = f"{game} {json.dumps(options, sort_keys=True)}" if "title" in options else game
    seats = [Seat(**seat) for seat in setup.get("seats", ())] or [Seat()] * len(names)
    rows = [
        (id, name.casefold(), name, kind, len(names) == 1, at in standing["winners"], score - sign * seat.head_start)
        for at, (name, seat, score) in enumerate(zip(names, seats, standing["scores"], strict=True))
        if standing["finished"] and not seat.robot
    ]
    connection.executemany("INSERT OR IGNORE INTO results VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
    if had_some or rows:
        add_up(connection, (name.casefold() for name in names))


def read_kind(kind: str) -> tuple[AnyGame, Setup]:
    """Games that the family has given a title are added up by their options too."""
    name, _, options = kind.partition(" ")
    return load(name), Setup((), json.loads(options or "{}"))


def add_up(connection: sqlite3.Connection, people: Iterable[str]) -> None:
    for person in people:
        connection.execute("DELETE FROM totals WHERE person = ?", (person,))
        connection.execute(
            "INSERT INTO totals SELECT person, min(name), game, solo, count(*), sum(won), min(score), max(score) "
            "FROM results WHERE person = ? GROUP BY game, solo",
            (person,),
        )
