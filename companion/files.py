"""Reading and writing whole files, with errors that a family can act on."""

import os
import tempfile
from pathlib import Path

from companion.errors import CompanionError
from companion.limits import MEGABYTE


def expanded(path: str | Path) -> Path:
    try:
        return Path(path).expanduser()
    except RuntimeError:
        raise CompanionError(f"{path} names the home folder of a user whom this computer doesn't know.") from None


def read_file(path: str | Path, most_bytes: int, error: type[CompanionError] = CompanionError) -> bytes:
    """The file's bytes. One that is too large is refused without being read. Messages don't repeat the name."""
    too_large = f"The file is larger than the limit of {most_bytes / MEGABYTE:g} MB."
    try:
        if Path(path).is_dir():
            raise error("This is a folder. Name the files in it instead.")
        with open(path, "rb") as file:
            size = os.fstat(file.fileno()).st_size
            if size > most_bytes:
                raise error(too_large)
            data = file.read(size or most_bytes + 1)  # a pipe has no size
    except FileNotFoundError:
        raise error("There is no such file. Check its name and folder.") from None
    except OSError as fault:
        raise error(f"The file can't be opened: {fault.strerror or fault}.") from None
    if len(data) > most_bytes:
        raise error(too_large)
    return data


def replace_file(path: Path, data: bytes) -> None:
    """Whatever happens meanwhile, the file afterwards holds either all of its old bytes or all of the new."""
    descriptor, draft = tempfile.mkstemp(prefix=f".{path.name}.", dir=path.parent)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, path)
    finally:
        Path(draft).unlink(missing_ok=True)
