"""The family's packs, one for each game, and the pieces that are waiting to be named."""

import secrets
import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.games import load
from companion.games.packs import import_pack, open_pack, teach_pack
from companion.vision.reading import Picture
from companion.vision.teaching.pack import FILE_NAME, Pack, PackError, Sample, export_pack, has_pack


class Shelf:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._packs: dict[str, Pack | None] = {}
        self._lesson: tuple[str, Sequence[Picture]] = ("", ())
        self.troubles: dict[str, str] = {}
        self.edition = secrets.token_hex(4)  # in the address of a taught picture, so that browsers may keep it

    def pack(self, game: str) -> Pack | None:
        """None if nothing was taught, or if the pack is damaged: the game then goes on with the built-in look."""
        with self._lock:
            if game not in self._packs:
                self._packs[game] = None
                try:
                    self._packs[game] = open_pack(game, self._folder / game) if has_pack(self._folder / game) else None
                except PackError:
                    self.troubles[game] = "The pieces you taught can't be read. Forget them, and teach them again."
            return self._packs[game]

    def labels(self, game: str) -> list[str]:
        pack = self.pack(game)
        return sorted({sample.label for sample in pack.samples}) if pack else []

    def face(self, game: str, label: str) -> Picture | None:
        pack = self.pack(game)
        return next((sample.picture for sample in pack.samples if sample.label == label), None) if pack else None

    def learn(self, game: str, samples: Sequence[Sample], beside_house_set: bool = False) -> None:
        """A first pack replaces the built-in look, unless the family is playing with that very set."""
        with self._lock:
            house = load(game).equipment.house_pack
            if beside_house_set and house and self.pack(game) is None:
                samples = [*house().samples, *samples]
            self._replace(game, teach_pack(game, self._folder / game, samples))

    def take_in(self, game: str, file: bytes) -> None:
        with self._lock:
            self._replace(game, import_pack(game, self._folder / game, file))

    def as_file(self, game: str) -> bytes:
        return export_pack(self._folder / game)

    def forget(self, game: str) -> None:
        with self._lock:
            with suppress(FileNotFoundError):
                (self._folder / game / FILE_NAME).unlink()
            self._replace(game, None)

    def begin_lesson(self, faces: Sequence[Picture]) -> str:
        """Holds the faces while the family names them. Only the newest lesson is kept."""
        self._lesson = lesson = (secrets.token_hex(4), [face.copy() for face in faces])
        return lesson[0]

    def lesson_face(self, lesson: str, index: int) -> Picture:
        current, faces = self._lesson
        if lesson != current or not 0 <= index < len(faces):
            raise CompanionError("That picture is no longer here. Take it again.")
        return faces[index]

    def _replace(self, game: str, pack: Pack | None) -> None:
        self._packs[game], self.edition = pack, secrets.token_hex(4)
        self.troubles.pop(game, None)
