"""Everything that a family would miss, in one file: to keep somewhere safe, or to take to a new computer."""

import json
import shutil
import zipfile
import zlib
from contextlib import closing, suppress
from pathlib import Path
from typing import IO

from companion import archives, limits
from companion.errors import CompanionError
from companion.games import NAMES
from companion.games.wording import sentences, some
from companion.play import salvage, schema
from companion.play.database import FILE_NAME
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
                archive.writestr(f"packs/{game}.zip", table.shelf.as_file(game))


def unpack(table: Table, file: IO[bytes], scratch: Path) -> str:
    """Adds to what is here. Returns what was added, in words."""
    try:
        archive = archives.Archive(file, INDEX_NAME, "backup", VERSION)
        with archive.open(FILE_NAME, limits.BACKUP_BYTES) as stream, open(scratch / FILE_NAME, "wb") as to:
            shutil.copyfileobj(stream, to)
        names = {game: name for game in NAMES if archive.has(name := f"packs/{game}.zip")}
        packs = {game: archive.read(name, limits.PACK_BYTES) for game, name in names.items()}
        with closing(salvage.reading(scratch / FILE_NAME)) as source:
            schema.check(source)
            added, unreadable = table.store.take_in(source)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, schema.NotOurs, *salvage.UNREADABLE):
        raise CompanionError(NOT_OURS) from None
    troubles = [f"{some(unreadable, 'game')} in it could not be read."] * bool(unreadable)
    for game, pack in packs.items():
        try:
            table.shelf.take_in(game, pack)
        except CompanionError as error:
            troubles.append(str(error))
        table.pack_changed(game)
    table.history_changed()
    return sentences(f"Added {some(added, 'game')}, and the pieces of {some(len(packs), 'game')}.", *troubles)
