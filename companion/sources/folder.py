"""A folder of pictures, shown one after another as photos."""

import re
from collections.abc import Iterator
from pathlib import Path

from companion.errors import CompanionError
from companion.sources import messages
from companion.sources.source import Fault, Frame, Recording
from companion.vision.pictures import load_picture, may_be_a_picture

SECONDS_EACH = 2.0  # long enough to see what was read


class Folder(Recording):
    kind = "folder"

    def __init__(self, path: Path, speed: float = 1.0) -> None:
        super().__init__(messages.Named(path.resolve().name), speed)
        try:
            # A name with a leading dot is one of the companion files that macOS leaves on memory cards.
            files = [file for file in path.iterdir() if not file.name.startswith(".") and may_be_a_picture(file)]
        except OSError as error:
            raise CompanionError(messages.FolderUnopened(str(path), str(error.strerror))) from error
        if not files:
            raise CompanionError(messages.FolderEmpty(str(path)))
        self._files = sorted(files, key=_counting_order)

    def frames(self) -> Iterator[Frame]:
        shown = 0
        for file in self._files:
            try:
                picture = load_picture(file)
            except CompanionError as error:
                self._fault = Fault("unreadable", messages.LeftOut(file.name, error.message))
                continue
            yield Frame(picture, shown * SECONDS_EACH, photo=True)
            self._fault = None
            shown += 1
        if not shown:
            raise CompanionError(messages.FolderUnreadable(self.name))


def _counting_order(file: Path) -> list[str]:
    """Puts `move 2` before `move 10`."""
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", file.name.casefold())]
