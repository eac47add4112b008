"""Every game that was ever played here: starting, resuming, the history, and deleting."""

import json
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import asdict, replace
from datetime import datetime
from functools import partial
from pathlib import Path
from weakref import WeakValueDictionary

from msgspec import Struct, convert

from companion.errors import CompanionError
from companion.games import NAMES, load
from companion.games.engine import Json, Setup
from companion.play import backups
from companion.play.database import Database, Write
from companion.play.log import Entry
from companion.play.people import People
from companion.play.record import GameRecord, read_entry, read_setup
from companion.play.results import add_up
from companion.play.salvage import merge
from companion.play.session import Session

LARGEST_ID = 2**63 - 1
GARBLED = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    OSError,
    CompanionError,
)  # a row that SQLite finds sound, and isn't


class _Listed(Struct):
    """What a row of the history must have."""

    players: list[str]
    played: float
    scores: list[int]
    winners: list[int]
    result: str
    finished: bool


class Store:
    """Raises `CompanionError` if another copy is using the folder, or a newer release has. Safe from any thread."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._sessions: WeakValueDictionary[int, Session] = WeakValueDictionary()  # a game has only one owner
        self._records: WeakValueDictionary[int, GameRecord] = WeakValueDictionary()
        self._looked_at: Session | None = None  # held, so that scrubbing through a game doesn't fold it each time
        self._current: Session | None = None
        self._current_id: int | None = None
        self._garbled = ""
        self._database = Database(Path(folder), self._rescue)
        self.people = People(self._database)
        used = self._database.read("SELECT seq FROM sqlite_sequence WHERE name = 'games'")
        # A file that can't be read now may turn up later, so then take numbers that it can't hold.
        highest = self._database.read("SELECT coalesce(max(id), 0) FROM games")
        numbers = [number for (number,) in [*(used or []), *(highest or [])] if type(number) is int]
        self._last_id: int = int(clock()) if used is None else max(numbers, default=0)
        self._current_id = next((id for (id,) in self._database.read("SELECT game_id FROM on_the_table") or []), None)

    @property
    def trouble(self) -> str:
        """Why moves are not being saved; empty when they are."""
        return self._database.trouble

    @property
    def notice(self) -> str:
        """What was found damaged, if anything."""
        return self._database.notice or self._garbled

    def close(self) -> None:
        self._database.close()

    def unsaved(self) -> str:
        return self._database.unsaved()

    def when_caught_up(self, tell: Callable[[], None]) -> None:
        self._database.on_caught_up = tell

    def back_up(self) -> None:
        backups.back_up(self._database.path)

    def copy_to(self, file: Path) -> None:
        with self._database.lock:
            if trouble := self.unsaved():
                raise CompanionError(f"The last moves are not saved, so a backup would lack them. {trouble}")
            try:
                backups.copy(self._database.path, file)
            except sqlite3.Error as error:
                raise CompanionError(f"The games could not be copied: {error}.") from None

    def take_in(self, source: sqlite3.Connection) -> tuple[int, int]:
        """Returns how many games were new, and how many could not be read."""
        counts = [(0, 0)]
        with self._database.lock:
            self._database.change(lambda connection: counts.append(merge(source, connection, self._last_id + 1)))
            self._last_id += counts[-1][0]
        return counts[-1]

    def sizes(self) -> Json:
        pictures = "SELECT coalesce(sum(length(jpeg)), 0) FROM pictures"
        whole = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        rows = self._database.read(f"SELECT (SELECT count(*) FROM games), ({pictures}), ({whole})") or [(0, 0, 0)]
        return dict(zip(("games", "picture_bytes", "bytes"), rows[0], strict=True))

    def drop_pictures(self, played_before: float) -> None:
        query = "DELETE FROM pictures WHERE game_id IN (SELECT id FROM games WHERE played <= ?)"
        self._database.change(lambda connection: connection.execute(query, (played_before,)))

    def start(self, game: str, setup: Setup) -> Session:
        with self._database.lock:
            setup = replace(setup, remembered=self._remembered(game, setup))
            self._last_id += 1
            session = self._session(self._last_id, game, setup, self._clock(), ())
            self._put_on_table(session, self._records[self._last_id].write_all)
            self.people.meet(setup)
            return session

    def resume(self, id: int | None = None) -> Session | None:
        """Puts a game back on the table; with no `id`, the one that was there last, unless it was put away."""
        with self._database.lock:
            if id is not None:
                self._put_on_table(self.open(id))
            elif self._current is None and self._current_id is not None:
                try:
                    self._current = self.open(self._current_id)
                except CompanionError as error:
                    self._garbled = str(error)
            return self._current

    def put_away(self) -> None:
        with self._database.lock:
            self._put_on_table(None)

    def open(self, id: int) -> Session:
        with self._database.lock:
            self._looked_at = self._sessions.get(id) or self._load(id)
            return self._looked_at

    def delete(self, id: int) -> None:
        with self._database.lock:
            if record := self._records.pop(id, None):
                record.deleted = True
            self._sessions.pop(id, None)
            if self._current_id == id:
                self._current = self._current_id = None
            if 0 < id <= LARGEST_ID:
                self._database.save(partial(_delete, id))
        if 0 < id <= LARGEST_ID:
            backups.forget(self._database.path, id)

    def history(self, before: int | None = None, limit: int = 20) -> list[Json]:
        """Newest first. The next page is `before` the last `id` of this one."""
        query = "SELECT id, game, setup, started, played, standing FROM games WHERE id < ? ORDER BY id DESC LIMIT ?"
        games = []
        for id, game, setup, started, played, standing in (
            self._database.read(query, LARGEST_ID if before is None else before, limit) or []
        ):
            with suppress(*GARBLED):
                chosen = read_setup(setup)
                who: Json = {"players": list(chosen.players), "options": dict(chosen.options)}
                who["seats"] = list(map(asdict, chosen.seats))
                when = {"started": started, "played": played}
                row = {"id": id, "game": game, "title": load(game).rules.TITLE} | who | when | json.loads(standing)
                if len(convert(row, _Listed).scores) == len(chosen.players) and datetime.fromtimestamp(started):
                    games.append(row)
        return games

    def players(self) -> list[Json]:
        """Finished games, wins and best scores by name, in any letter case, most wins first. `solo` ones are apart."""
        people: dict[str, Json] = {}
        query = "SELECT person, name, game, solo, games, wins, lowest, highest FROM totals"
        for person, name, game, solo, games, wins, lowest, highest in self._database.read(query) or []:
            if not (type(name) is str and all(type(number) is int for number in (games, wins, lowest, highest))):
                continue
            total = people.setdefault(
                person, {"name": name, "games": 0, "wins": 0, "solo": 0, "best": {}, "best_solo": {}, "record": {}}
            )
            total["solo" if solo else "games"] += games
            total["wins"] += wins
            if game in NAMES:
                best = lowest if load(game).lowest_wins else highest
                total["best_solo" if solo else "best"][game] = best
                total["record"] |= {} if solo else {game: {"games": games, "wins": wins}}
        return sorted(people.values(), key=lambda total: (-total["wins"], -total["games"], total["name"]))

    def _remembered(self, game: str, setup: Setup) -> Json:
        rows = self._database.read("SELECT key, value FROM remembered WHERE game = ?", game) or []
        try:
            remembered = {key: json.loads(value) for key, value in rows}
            load(game).rules.start(replace(setup, remembered=remembered))
        except GARBLED:
            return {}
        return remembered

    def _session(
        self,
        id: int,
        game: str,
        setup: Setup,
        started: float,
        entries: Sequence[Entry],
        notes: str = "",
        aids: str = "{}",
    ) -> Session:
        kept = _aids(aids)
        record = GameRecord(self._database, id, game, setup, started, entries, notes, kept)
        session = Session(
            load(game), setup, id=id, record=record, entries=entries, notes=notes, aids=kept, clock=self._clock
        )
        record.note(session.state)
        self._records[id], self._sessions[id] = record, session
        return session

    def _load(self, id: int) -> Session:
        if not 0 < id <= LARGEST_ID:
            raise CompanionError("That game is not in the history.")
        log = self._database.read("SELECT version, entry FROM entries WHERE game_id = ? ORDER BY version", id)
        rows = self._database.read("SELECT game, setup, started, notes, aids FROM games WHERE id = ?", id)
        if log is None or not rows:
            raise CompanionError(self.trouble or self.notice or "That game is not in the history.")
        game, setup, started, notes, aids = rows[0]
        try:
            return self._session(id, game, read_setup(setup), started, [read_entry(*row) for row in log], notes, aids)
        except GARBLED:
            raise CompanionError(
                f"Saved game number {id} is damaged and can't be opened. It has been left as it is."
            ) from None

    def _put_on_table(self, session: Session | None, *first: Write) -> None:
        self._current, self._current_id = session, session.id if session else None
        self._database.save(*first, self._write_table)

    def _write_table(self, connection: sqlite3.Connection) -> None:
        connection.execute("DELETE FROM on_the_table")
        connection.execute("INSERT INTO on_the_table SELECT id FROM games WHERE id = ?", (self._current_id,))

    def _rescue(self) -> list[Write]:
        writes: list[Write] = [record.write_all for record in self._records.values()]
        return [*writes, self._write_table]


def _aids(text: str) -> Json:
    """The game is whole without them."""
    with suppress(*GARBLED):
        return dict(json.loads(text))
    return {}


def _delete(id: int, connection: sqlite3.Connection) -> None:
    people = [person for (person,) in connection.execute("SELECT person FROM results WHERE game_id = ?", (id,))]
    connection.execute("DELETE FROM games WHERE id = ?", (id,))
    add_up(connection, people)
