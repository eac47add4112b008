"""The computer's side of things: where games are kept, how much room they take, backups, and quitting."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from flask import Blueprint, Response, abort, request, send_file

from companion import limits
from companion.errors import CompanionError
from companion.files import scratch_folder
from companion.games.engine import Json
from companion.web import backup_file
from companion.web.bodies import fields
from companion.web.routes import done, table

blueprint = Blueprint("storage", __name__, url_prefix="/api")

DAY_SECONDS = 24 * 3600


@blueprint.get("/storage")
def storage() -> Json:
    # The Microsoft Store's Python redirects the folder, and only `realpath` says where to.
    return {"folder": os.path.realpath(table().data), **table().store.sizes()}


@blueprint.post("/storage/drop-pictures")
def drop_pictures() -> Json:
    table().store.drop_pictures(time.time() - DAY_SECONDS * max(0, fields().take("keep_days", int)))
    table().history_changed()
    return done(**storage())


@blueprint.get("/storage/backup")
def backup() -> Response:
    with _scratch() as scratch:
        file = tempfile.TemporaryFile()  # noqa: SIM115 - closed when it has been sent
        backup_file.pack_up(table(), file, scratch)
    file.seek(0)
    name = f"table-companion-{time.strftime('%Y-%m-%d')}.zip"
    return send_file(file, "application/zip", as_attachment=True, download_name=name)


@blueprint.post("/storage/restore")
def restore() -> Json:
    if (request.content_length or 0) > limits.BACKUP_BYTES:
        abort(413, f"That is too big: a backup may have at most {limits.BACKUP_BYTES // limits.MEGABYTE:,} MB.")
    request.max_content_length = limits.BACKUP_BYTES
    with _scratch() as scratch, open(scratch / "upload.zip", "w+b") as file:
        shutil.copyfileobj(request.stream, file)
        added = backup_file.unpack(table(), file, scratch)
    return done(added=added, **storage())


@blueprint.post("/quit")
def quit() -> Json:
    """With moves unsaved, only if `anyway`."""
    if (trouble := table().store.unsaved()) and not fields().take("anyway", bool, False):
        raise Unsaved(trouble)
    table().quitting = True
    return {}


class Unsaved(CompanionError):
    code = "unsaved"


@contextmanager
def _scratch() -> Iterator[Path]:
    try:
        with scratch_folder(table().data) as folder:
            yield Path(folder)
    except (TimeoutError, ConnectionError):
        raise
    except OSError as fault:
        raise CompanionError(f"There is no room to work on the backup: {fault.strerror or fault}.") from None
