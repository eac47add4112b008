"""Everything that a family would miss, in one file: to keep somewhere safe, or to take to a new computer."""

import json
import shutil
import time
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from companion import archives, limits
from companion.errors import CompanionError
from companion.games import NAMES
from companion.games.common.wording import sentences, some
from companion.storage import schema
from companion.storage.connections import reading
from companion.storage.database import FILE_NAME
from companion.storage.merging import Merged
from companion.storage.rows import UNREADABLE
from companion.web.table import Table

FORMAT, VERSION = "table-companion-backup", 1
INDEX_NAME = "backup.json"
NOT_OURS = "That is not a Table Companion backup, or it is damaged. Nothing has been changed."


def pack_up(table: Table, into: IO[bytes], scratch: Path) -> None:
    table.store.copy_to(scratch / FILE_NAME)
    with zipfile.ZipFile(into, "w") as archive:
        archive.writestr(INDEX_NAME, json.dumps({"format": FORMAT, "version": VERSION}))
        archive.write(scratch / FILE_NAME, FILE_NAME)
        for game in NAMES:
            with suppress(CompanionError):  # nothing was taught
                archive.writestr(f"packs/{game}.zip", table.packs.as_file(game))


def unpack(table: Table, file: IO[bytes], scratch: Path) -> str:
    """Adds to what is here. Returns what was added, in words."""
    try:
        archive = archives.Archive(file, INDEX_NAME, "backup", VERSION)
        with archive.open(FILE_NAME, limits.BACKUP_BYTES) as stream, open(scratch / FILE_NAME, "wb") as to:
            shutil.copyfileobj(stream, to)
        names = {game: name for game in NAMES if archive.has(name := f"packs/{game}.zip")}
        packs = {game: archive.read(name, limits.PACK_BYTES) for game, name in names.items()}
        saved = _date_of(file)
        with closing(reading(scratch / FILE_NAME)) as source:
            if not schema.check(source):
                raise schema.NotOurs
            merged = table.store.take_in(source)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, schema.NotOurs, *UNREADABLE):
        raise CompanionError(NOT_OURS) from None
    if (session := table.showing.session) and session.id and session.id in merged.longer:
        table.look(None)
        table.carry_on(session.id)
    pieces, troubles = 0, []
    for game, pack in packs.items():
        try:
            pieces += table.packs.take_in(game, pack, saved)
        except CompanionError as error:
            troubles.append(str(error))
        table.pack_changed(game)
    table.history_changed()
    return sentences(*_told(merged, pieces), *troubles)


def _date_of(file: IO[bytes]) -> float:
    """When the backup was saved."""
    with zipfile.ZipFile(file) as archive:
        index = next(member for member in archive.infolist() if member.filename.split("/")[-1] == INDEX_NAME)
    return time.mktime((*index.date_time, 0, 0, -1))


def _told(merged: Merged, pieces: int) -> list[str]:
    facts = (
        (merged.undeleted, "That brings back {} that had been deleted here."),
        (merged.forked, "Both versions are kept of {} that went on differently here."),
        (merged.longer, "Later moves were added to {}."),
        (merged.unreadable, "{} in it could not be read."),
    )
    added = f"Added {some(len(merged.added), 'game')}, and {some(pieces, 'taught piece')}."
    return [added, *(words.format(some(len(ids), "game")) for ids, words in facts if ids)]
