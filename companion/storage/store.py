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

from companion.errors import CompanionError
from companion.games import load
from companion.games.engine import Json, Setup
from companion.scorekeeping.log import Entry
from companion.scorekeeping.session import Session
from companion.storage import copies, messages
from companion.storage.backups import Backups
from companion.storage.connections import FAULTS, cause
from companion.storage.database import Database
from companion.storage.deleting import delete_games, note_deletion
from companion.storage.earlier_edits import read_log
from companion.storage.merging import Merged, merge
from companion.storage.people import People
from companion.storage.record import GameRecord
from companion.storage.results import read_kind
from companion.storage.rows import FARTHEST_ID, read_setup
from companion.storage.salvage import Write
from companion.storage.summaries import GameTotals, PastGame, PlayerTotals, Sizes
from companion.words.encoding import from_stored
from companion.words.message import NOTHING, Message

LARGEST_ID = 2**63 - 1
GAMES_SEARCHED = 1000  # for titles
TICK_SECONDS = 0.001  # between the starts of two games, on a clock that is too coarse to tell them apart
GARBLED = (
    ValueError,
    LookupError,
    TypeError,
    AttributeError,
    ArithmeticError,
    OSError,
    CompanionError,
)  # a row that SQLite finds sound, and isn't


class Store:
    """Raises `CompanionError` if another copy is using the folder, or a newer release has. Safe from any thread."""

    def __init__(self, folder: Path, clock: Callable[[], float] = time.time) -> None:
        self._clock = clock
        self._sessions: WeakValueDictionary[int, Session] = WeakValueDictionary()  # a game has only one owner
        self._records: WeakValueDictionary[int, GameRecord] = WeakValueDictionary()
        self._looked_at: Session | None = None  # held, so that scrubbing through a game doesn't fold it each time
        self._current: Session | None = None
        self._current_id: int | None = None
        self._garbled: Message = NOTHING
        self._last_start = 0.0
        self._database = Database(Path(folder), self._in_memory)
        self._backups = Backups(self._database)
        self.people = People(self._database, clock)
        # A file that can't be read now may turn up later, so then take numbers that it can't hold.
        self._last_id = int(clock()) if (used := self._highest_id()) is None else used
        self._current_id = next((id for (id,) in self._database.read("SELECT game_id FROM on_the_table") or []), None)

    @property
    def trouble(self) -> Message:
        """Why moves are not being saved or backed up; empty when they are."""
        return self._database.trouble

    @property
    def notice(self) -> Message:
        """What was found damaged, if anything."""
        return self._database.notice or self._garbled

    def close(self) -> None:
        self._backups.close()
        self._database.close()

    def unsaved(self) -> Message:
        return self._database.unsaved()

    def when_caught_up(self, tell: Callable[[], None]) -> None:
        self._database.on_caught_up = tell

    def back_up(self) -> None:
        self._backups.make()

    def copy_to(self, file: Path) -> None:
        if trouble := self.unsaved():
            raise CompanionError(messages.BackupWouldLack(trouble))
        try:
            self._database.mending(partial(copies.copy, self._database.path, file, pictures=True))
        except FAULTS as fault:
            raise CompanionError(messages.NotCopied(cause(fault))) from None

    def merge_backup(self, source: sqlite3.Connection) -> Merged:
        """The sessions of games that have become `longer` save no more: open those games again."""
        tries: list[Merged] = []
        with self._database.lock:
            self._database.change(lambda connection: tries.append(merge(source, connection)))
            for id in tries[-1].longer:
                self._retire(id)
        self.back_up()
        return tries[-1]

    def sizes(self) -> Sizes:
        pictures = "SELECT coalesce(sum(length(jpeg)), 0) FROM pictures"
        whole = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
        rows = self._database.read(f"SELECT (SELECT count(*) FROM games), ({pictures}), ({whole})") or [(0, 0, 0)]
        return Sizes(*rows[0])

    def drop_pictures(self, played_before: float) -> None:
        query = "DELETE FROM pictures WHERE game_id IN (SELECT id FROM games WHERE played <= ?)"
        self._database.change(lambda connection: connection.execute(query, (played_before,)))

    def start(self, game: str, setup: Setup) -> Session:
        with self._database.lock:
            setup = replace(setup, remembered=self._remembered(game, setup))
            id = self._last_id = max(self._last_id, self._highest_id() or 0) + 1
            session = self._session(id, game, setup, self._next_start(), ())
            self._put_on_table(session, self._records[id].write)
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
                    self._garbled = error.message
            return self._current

    def put_away(self) -> None:
        with self._database.lock:
            self._put_on_table(None)

    def open(self, id: int) -> Session:
        with self._database.lock:
            self._looked_at = self._sessions.get(id) or self._load(id)
            return self._looked_at

    def delete(self, id: int) -> None:
        """For good: from the backups and from damaged files too."""
        if not 0 < id <= LARGEST_ID:
            return
        with self._backups.lock:
            try:
                with self._database.lock:
                    self._backups.forget(id)
                    name_gone: list[bool] = []
                    self._database.change(lambda connection: name_gone.append(_delete(id, connection)))
                    self._retire(id)
                    if self._current_id == id:
                        self._current_id, self._garbled = None, NOTHING
                    if name_gone[-1]:
                        self._database.compact()
            finally:
                self.back_up()

    def history(self, before: int | None = None, limit: int = 20) -> list[PastGame]:
        """The game that was started last comes first. The next page is `before` the last `id` of this one."""
        query, bounds = "SELECT id, game, setup, started, played, standing FROM games", []
        if before is not None:  # if that game has gone meanwhile, the one with the next lower number stands in
            nearest = "SELECT started, played, ? FROM games WHERE id <= ? ORDER BY id DESC LIMIT 1"
            query, bounds = f"{query} WHERE (started, played, id) < ({nearest})", [before, before]
        query += " ORDER BY started DESC, played DESC, id DESC LIMIT ?"
        games = []
        for id, game, setup, started, played, standing in self._database.read(query, *bounds, limit) or []:
            with suppress(*GARBLED):
                chosen = read_setup(setup)
                about = {
                    "id": id,
                    "game": game,
                    "title": load(game).title(chosen),
                    "started": started,
                    "played": played,
                }
                past = from_stored(json.loads(standing) | about | asdict(chosen), PastGame)
                if len(past.scores) == len(past.players) and datetime.fromtimestamp(started):
                    games.append(past)
        return games

    def titled(self, game: str) -> list[dict[str, str | int]]:
        """The options with which each title that the family has typed was last played, the newest first."""
        found: dict[str, dict[str, str | int]] = {}
        query = "SELECT setup FROM games WHERE game = ? ORDER BY started DESC LIMIT ?"
        for (setup,) in self._database.read(query, game, GAMES_SEARCHED) or []:
            with suppress(*GARBLED):
                if (options := dict(read_setup(setup).options)).get("title"):
                    found.setdefault(str(options["title"]).casefold(), options)
        return list(found.values())

    def players(self) -> list[PlayerTotals]:
        """By name, in any letter case, most wins first."""
        people: dict[str, PlayerTotals] = {}
        query = "SELECT person, name, game, solo, games, wins, lowest, highest FROM totals"
        for person, name, kind, solo, games, wins, lowest, highest in self._database.read(query) or []:
            if not (type(name) is str and all(type(number) is int for number in (games, wins, lowest, highest))):
                continue
            total = people.setdefault(person, PlayerTotals(name))
            total.wins += wins
            if solo:
                total.solo += games
            else:
                total.games += games
            with suppress(*GARBLED):
                game, setup = read_kind(kind)
                (total.best_solo if solo else total.best)[kind] = lowest if game.wins_lowest(setup) else highest
                total.record |= {} if solo else {kind: GameTotals(games, wins)}
                total.titles[kind] = game.title(setup)
        return sorted(people.values(), key=lambda total: (-total.wins, -total.games, total.name))

    def _highest_id(self) -> int | None:
        rows = self._database.read("SELECT seq FROM sqlite_sequence UNION ALL SELECT max(id) FROM games")
        return None if rows is None else max((id for (id,) in rows if type(id) is int and id <= FARTHEST_ID), default=0)

    def _next_start(self) -> float:
        """It is part of a game's identity, so no two games share one."""
        now = self._clock()
        self._last_start = self._last_start + TICK_SECONDS if 0 <= self._last_start - now < 1 else now
        return self._last_start

    def _retire(self, id: int) -> None:
        if record := self._records.pop(id, None):
            record.retired = True
        self._sessions.pop(id, None)
        if self._current_id == id:
            self._current = None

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
            raise CompanionError(messages.NotInHistory())
        log = self._database.read("SELECT version, entry FROM entries WHERE game_id = ? ORDER BY version", id)
        rows = self._database.read("SELECT game, setup, started, notes, aids FROM games WHERE id = ?", id)
        if log is None or not rows:
            raise CompanionError(self.trouble or self.notice or messages.NotInHistory())
        game, setup, started, notes, aids = rows[0]
        try:
            chosen = read_setup(setup)
            return self._session(id, game, chosen, started, read_log(load(game), chosen, log), notes, aids)
        except GARBLED:
            if self._database.mend():
                return self._load(id)
            raise CompanionError(messages.GameDamaged(id)) from None

    def _put_on_table(self, session: Session | None, *first: Write) -> None:
        self._current, self._current_id = session, session.id if session else None
        self._database.save(*first, self._write_table)

    def _write_table(self, connection: sqlite3.Connection) -> None:
        connection.execute("DELETE FROM on_the_table")
        connection.execute("INSERT INTO on_the_table SELECT id FROM games WHERE id = ?", (self._current_id,))

    def _in_memory(self) -> list[Write]:
        writes: list[Write] = [record.write for record in self._records.values()]
        return [*writes, self._write_table]


def _aids(text: str) -> Json:
    """The game is whole without them."""
    with suppress(*GARBLED):
        return dict(json.loads(text))
    return {}


def _delete(id: int, connection: sqlite3.Connection) -> bool:
    note_deletion(connection, id)
    return delete_games(connection, [id])
