"""Reads our own ZIP files. No name inside one ever reaches the disk, and no member unpacks beyond its limit."""

import json
import zipfile
import zlib
from typing import IO, Any, cast

from companion import file_messages
from companion.errors import CompanionError
from companion.limits import MEGABYTE, ZIP_DIRECTORY_BYTES

# What a file that is damaged, or none of ours, may raise while it is read.
UNSOUND = (zipfile.BadZipFile, zlib.error, EOFError, LookupError, OSError, RuntimeError, TypeError, ValueError)
NEWER = {"pack": file_messages.NewerPack, "report": file_messages.NewerReport, "backup": file_messages.NewerBackup}


class Newer(CompanionError):
    pass


class _ShortReads:
    """Refuses a long read while it is `limited`: zipfile reads a directory at once, and keeps ten times its size."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self.limited = file, True

    def read(self, size: int = -1) -> bytes:
        if self.limited and size > ZIP_DIRECTORY_BYTES:
            raise zipfile.BadZipFile("too many members")
        return self._file.read(size)

    def __getattr__(self, name: str) -> Any:
        return getattr(self._file, name)


class Archive:
    """One whose JSON index gives its `format` and `version`. Raises `Newer`, or one of `UNSOUND`."""

    def __init__(self, file: IO[bytes], index_name: str, thing: str, version: int) -> None:
        opened = _ShortReads(file)
        self._zip, opened.limited = zipfile.ZipFile(cast(IO[bytes], opened)), False
        # Safari unpacks what it downloads, and zipping that folder again puts everything one level down.
        path = min((name for name in self._zip.namelist() if name.split("/")[-1] == index_name), key=len)
        self._root = path.removesuffix(index_name)
        self.index: Any = json.loads(self.read(index_name, MEGABYTE))
        found = self.index["version"]
        if self.index["format"] != f"table-companion-{thing}" or type(found) is not int or found < 1:
            raise ValueError("another format")
        if found > version:
            raise Newer(NEWER[thing]())

    @property
    def unpacked_bytes(self) -> int:
        """As its directory states. No member is read past that."""
        return sum(member.file_size for member in self._zip.infolist())

    def has(self, name: str) -> bool:
        return self._root + name in self._zip.namelist()

    def open(self, name: str, most_bytes: int) -> IO[bytes]:
        member = self._zip.getinfo(self._root + name)
        # Only these two methods let zipfile stop unpacking at the size asked for.
        if member.file_size > most_bytes or member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("too large")
        return self._zip.open(member)

    def read(self, name: str, most_bytes: int) -> bytes:
        with self.open(name, most_bytes) as member:
            return member.read(self._zip.getinfo(self._root + name).file_size + 1)  # one more, to have it checked
