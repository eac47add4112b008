"""Makes a new games file of all that memory, a damaged file and the backups still hold.

Nothing is touched until the new file is whole, so a salvage that is cut short is simply done again.
"""

import filecmp
import itertools
import os
import shutil
import sqlite3
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from companion.files import draft_of, swap_in
from companion.storage import messages
from companion.storage.connections import is_blank, reading, remove_database, replace_database, writing
from companion.storage.copies import all_backups
from companion.storage.deleting import deleted_as, drop_absent_people
from companion.storage.merging import copy_pictures, copy_remembered, place, typed_rows
from companion.storage.rows import FARTHEST_ID, game_ids, read_games, readable_rows
from companion.words.message import Message, sentences

MOST_NAMED = 8  # games in a notice

Write = Callable[[sqlite3.Connection], object]


@dataclass
class Salvaged:
    saved: set[int] = field(default_factory=set)
    from_backups: set[int] = field(default_factory=set)  # among those
    lost: set[int] = field(default_factory=set)
    damaged_file: Path | None = None  # where it was set aside

    @property
    def notice(self) -> Message:
        return sentences(
            messages.SetAside(self.damaged_file.name) if self.damaged_file else messages.WasMissing(),
            messages.GamesSaved(len(self.saved)),
            messages.FromBackup(len(self.from_backups), _numbers(self.from_backups)) if self.from_backups else None,
            messages.GamesLost(len(self.lost), _numbers(self.lost)) if self.lost else None,
        )


def salvage(file: Path, in_memory: Sequence[Write]) -> Salvaged:
    draft = draft_of(file)
    try:
        with ExitStack() as opened:
            into = opened.enter_context(closing(writing(draft, durable=False)))
            damaged = None if is_blank(file) else opened.enter_context(closing(reading(file)))
            paths = [path for path in all_backups(file) if os.access(path, os.R_OK)]
            backups = [opened.enter_context(closing(reading(path))) for path in paths]
            with into:
                for write in in_memory:
                    write(into)
                found = _gather(damaged, backups, into)
        found.damaged_file = _set_aside(file) if damaged else None
        replace_database(file, draft)
    finally:
        with suppress(OSError):
            remove_database(draft)
    return found


def damaged_files(file: Path) -> list[Path]:
    return sorted(file.parent.glob("damaged-games-*.sqlite3"))


def _gather(
    damaged: sqlite3.Connection | None, backups: list[sqlite3.Connection], into: sqlite3.Connection
) -> Salvaged:
    """Each game keeps its number, unless two files used the same one for different games."""
    in_play = {id for (id,) in into.execute("SELECT id FROM games")}
    found = Salvaged(saved=set(in_play))
    sources = [(source, game_ids(source)) for source in (damaged, *backups) if source]
    for source, _ in sources:
        rows = typed_rows(source, "SELECT started, game, id FROM deleted", tuple[float, str, int])
        into.executemany("INSERT OR IGNORE INTO deleted VALUES (?, ?, ?)", rows)
    deleted = {id for (id,) in into.execute("SELECT id FROM deleted WHERE id <= ?", (FARTHEST_ID,))}
    last_id = max(in_play.union(deleted, *(ids for _, ids in sources)), default=0)
    into.execute("DELETE FROM sqlite_sequence")
    into.execute("INSERT INTO sqlite_sequence VALUES ('games', ?)", (last_id,))
    for source, ids in sources:
        for game in read_games(source, ids, found.lost):
            if game.id in deleted_as(into, game):
                continue
            id, placed = place(game, into, keep_number=True, in_play=in_play)
            found.saved.add(id)
            if source is damaged:
                copy_pictures(source, game, into, id)
            elif placed != "known":
                found.from_backups.add(id)
                if damaged and id == game.id:  # its pictures may have been spared
                    copy_pictures(damaged, game, into, id)
        copy_remembered(source, into)
    on_the_table = (row for source, _ in sources for row in readable_rows(source, "SELECT game_id FROM on_the_table"))
    if not into.execute("SELECT * FROM on_the_table").fetchall():
        into.execute("INSERT INTO on_the_table SELECT id FROM games WHERE id = ?", next(on_the_table, (None,)))
    drop_absent_people(into)
    found.lost -= found.saved | deleted
    return found


def _set_aside(file: Path) -> Path:
    """Gives the file a second name. It keeps its own until the new one takes that."""
    if earlier := next((path for path in damaged_files(file) if filecmp.cmp(path, file, shallow=False)), None):
        return earlier
    stem = f"damaged-games-{time.strftime('%Y-%m-%d')}"
    names = (file.with_name(f"{stem}-{number}.sqlite3") for number in itertools.count(1))
    aside = next(name for name in names if not name.exists())
    try:
        os.link(file, aside)
    except OSError:  # a memory stick has no links
        draft = draft_of(aside)
        try:
            shutil.copyfile(file, draft)
            swap_in(aside, draft)
        finally:
            draft.unlink(missing_ok=True)
    return aside


def _numbers(ids: set[int]) -> tuple[Message, ...]:
    more = [messages.MoreGames(len(ids) - MOST_NAMED)] * (len(ids) > MOST_NAMED)
    return (*map(messages.GameNumber, sorted(ids)[:MOST_NAMED]), *more)
