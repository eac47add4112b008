"""The computer's side of things: where games are kept, how much room they take, backups, and quitting."""

import os
import time
from typing import IO, Annotated

from flask import send_file
from msgspec import Struct
from msgspec.structs import asdict

from companion import limits
from companion.errors import CompanionError
from companion.play.backup_file import restore_backup, write_backup
from companion.storage.summaries import Sizes
from companion.web import messages
from companion.web.forms import Empty, State
from companion.web.routes import current_state, table
from companion.web.routing import Routes, Upload, Zip
from companion.words.message import Message

routes = Routes("storage", "/api")

DAY_SECONDS = 24 * 3600
BACKUP = Upload(limits.BACKUP_BYTES, messages.BackupTooBig(limits.BACKUP_BYTES // limits.MEGABYTE), streamed=True)


class Unsaved(CompanionError):
    code = "unsaved"


class StorageUse(Sizes):
    folder: str


class StorageChanged(StorageUse):
    state: State


class Restored(StorageChanged):
    added: Message


class DropPictures(Struct):
    keep_days: int


class Quit(Struct):
    anyway: bool = False  # even with moves unsaved


@routes.get("/storage")
def storage() -> StorageUse:
    # The Microsoft Store's Python redirects the folder, and only `realpath` says where to.
    return StorageUse(folder=os.path.realpath(table().data), **asdict(table().store.sizes()))


@routes.post("/storage/drop-pictures")
def drop_pictures(body: DropPictures) -> StorageChanged:
    table().store.drop_pictures(time.time() - DAY_SECONDS * max(0, body.keep_days))
    table().history_changed()
    return StorageChanged(state=current_state(), **asdict(storage()))


@routes.get("/storage/backup")
def backup() -> Zip:
    name = f"table-companion-{time.strftime('%Y-%m-%d')}.zip"
    return send_file(write_backup(table()), "application/zip", as_attachment=True, download_name=name)


@routes.post("/storage/restore")
def restore(body: Annotated[IO[bytes], BACKUP]) -> Restored:
    added = restore_backup(table(), body)
    return Restored(added=added, state=current_state(), **asdict(storage()))


@routes.post("/quit")
def quit(body: Quit) -> Empty:
    if (trouble := table().store.unsaved()) and not body.anyway:
        raise Unsaved(trouble)
    table().quitting = True
    return Empty()
