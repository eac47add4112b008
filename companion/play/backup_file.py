"""Everything that a family would miss, in one file: to keep somewhere safe, or to take to a new computer."""

import json
import shutil
import tempfile
import time
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import IO

from companion import archives, limits
from companion.errors import CompanionError
from companion.files import scratch_folder
from companion.games import BOXED
from companion.play import messages
from companion.play.table import Table
from companion.storage import schema
from companion.storage.connections import reading
from companion.storage.database import FILE_NAME
from companion.storage.merging import Merged
from companion.storage.rows import UNREADABLE
from companion.words.message import Message, sentences

FORMAT, VERSION = "table-companion-backup", 1
INDEX_NAME = "backup.json"


def write_backup(table: Table) -> IO[bytes]:
    """A temporary file, which the caller closes."""
    with _scratch(table) as scratch:
        file = tempfile.TemporaryFile()  # noqa: SIM115
        _write(table, file, scratch)
    file.seek(0)
    return file


def restore_backup(table: Table, stream: IO[bytes]) -> Message:
    """Adds to what is here, and says what was added."""
    with _scratch(table) as scratch, open(scratch / "upload.zip", "w+b") as file:
        shutil.copyfileobj(stream, file)
        return _restore(table, file, scratch)


@contextmanager
def _scratch(table: Table) -> Iterator[Path]:
    try:
        with scratch_folder(table.data) as folder:
            yield Path(folder)
    except (TimeoutError, ConnectionError):
        raise
    except OSError as fault:
        raise CompanionError(messages.NoRoomForBackup(str(fault.strerror or fault))) from None


def _write(table: Table, into: IO[bytes], scratch: Path) -> None:
    table.store.copy_to(scratch / FILE_NAME)
    with zipfile.ZipFile(into, "w") as archive:
        archive.writestr(INDEX_NAME, json.dumps({"format": FORMAT, "version": VERSION}))
        archive.write(scratch / FILE_NAME, FILE_NAME)
        for game in BOXED:
            with suppress(CompanionError):  # nothing was taught
                archive.writestr(f"packs/{game}.zip", table.packs.export_file(game))


def _restore(table: Table, file: IO[bytes], scratch: Path) -> Message:
    try:
        archive = archives.Archive(file, INDEX_NAME, "backup", VERSION)
        with archive.open(FILE_NAME, limits.BACKUP_BYTES) as stream, open(scratch / FILE_NAME, "wb") as to:
            shutil.copyfileobj(stream, to)
        names = {game: name for game in BOXED if archive.has(name := f"packs/{game}.zip")}
        packs = {game: archive.read(name, limits.PACK_BYTES) for game, name in names.items()}
        saved = _date_of(file)
        with closing(reading(scratch / FILE_NAME)) as source:
            if not schema.check(source):
                raise schema.NotOurs
            merged = table.store.merge_backup(source)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, schema.NotOurs, *UNREADABLE):
        raise CompanionError(messages.NotABackup()) from None
    table.reopen(merged.longer)
    pieces, troubles = 0, []
    for game, pack in packs.items():
        try:
            pieces += table.packs.import_file(game, pack, saved)
        except CompanionError as error:
            troubles.append(error.message)
        table.pack_changed(game)
    table.history_changed()
    return sentences(*_summary(merged, pieces), *troubles)


def _date_of(file: IO[bytes]) -> float:
    """When the backup was saved."""
    with zipfile.ZipFile(file) as archive:
        index = next(member for member in archive.infolist() if member.filename.split("/")[-1] == INDEX_NAME)
    return time.mktime((*index.date_time, 0, 0, -1))


def _summary(merged: Merged, pieces: int) -> list[Message]:
    facts = (
        (merged.undeleted, messages.Undeleted),
        (merged.forked, messages.Forked),
        (merged.longer, messages.Lengthened),
        (merged.unreadable, messages.UnreadableInBackup),
    )
    added = messages.Added(messages.AddedGames(len(merged.added)), messages.AddedPieces(pieces))
    return [added, *(message(len(ids)) for ids, message in facts if ids)]
