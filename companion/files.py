"""Reading and writing whole files, with errors that a family can act on."""

import os
import secrets
import shutil
import tempfile
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from companion import file_messages
from companion.errors import CompanionError
from companion.limits import MEGABYTE


def expanded(path: str | Path) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise CompanionError(file_messages.UnknownHome(str(path))) from None


def read_file(path: str | Path, most_bytes: int, error: type[CompanionError] = CompanionError) -> bytes:
    """The file's bytes. One that is too large is refused without being read. Messages don't repeat the name."""
    too_large = file_messages.TooLarge(most_bytes / MEGABYTE)
    try:
        if Path(path).is_dir():
            raise error(file_messages.IsAFolder())
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > most_bytes:
                raise error(too_large)
            data = file.read(size or most_bytes + 1)  # a pipe has no size
    except FileNotFoundError:
        raise error(file_messages.NoSuchFile()) from None
    except OSError as fault:
        raise error(file_messages.Unopened(str(fault.strerror or fault))) from None
    if len(data) > most_bytes:
        raise error(too_large)
    return data


DRAFT = ".companion-draft"
# With SQLite's journals, and then the names that earlier releases gave to drafts.
DRAFTS = (f".*{DRAFT}*", ".pack.zip.????????", ".camera.json.????????", ".port.????????")


def replace_file(path: Path, data: bytes) -> None:
    """Whatever happens meanwhile, the file afterwards holds either all of its old bytes or all of the new."""
    draft = draft_of(path)
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, 0o600)) as file:
            file.write(data)
        swap_in(path, draft)
    finally:
        draft.unlink(missing_ok=True)


def draft_of(path: Path) -> Path:
    """An unused name beside the file, which `remove_drafts` knows."""
    return path.with_name(f".{path.name}.{secrets.token_hex(4)}{DRAFT}")


def swap_in(path: Path, draft: Path) -> None:
    """In one step, and only once the draft would outlive a power cut."""
    with open(draft, "r+b") as file:
        os.fsync(file.fileno())
    os.replace(draft, path)
    with suppress(OSError):  # Windows can't open a folder, and has no need to
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def scratch_folder(data: Path) -> tempfile.TemporaryDirectory[str]:
    """Outside the data folder, whose disk may be full, but named after it, so that its next user can clear it away."""
    return tempfile.TemporaryDirectory(prefix=_scratch_prefix(data), ignore_cleanup_errors=True)


def remove_drafts(folder: Path) -> None:
    """Those that a crash left behind. Only whoever holds the folder's lock may call this."""
    for pattern in DRAFTS:
        with suppress(OSError):
            for draft in folder.glob(pattern):
                draft.unlink()


def remove_leftovers(data: Path) -> None:
    """Every draft and scratch folder of a data folder."""
    with suppress(OSError):
        for folder in (data, data / "phones", data / "backups", *data.glob("packs/*")):
            remove_drafts(folder)
        for draft in data.glob("backups/draft.sqlite3*"):  # an earlier release's
            draft.unlink()
    with suppress(OSError):
        for scratch in Path(tempfile.gettempdir()).glob(f"{_scratch_prefix(data)}*"):
            shutil.rmtree(scratch, ignore_errors=True)


def _scratch_prefix(data: Path) -> str:
    return f"table-companion-{sha256(os.fsencode(data.resolve())).hexdigest()[:16]}-"
