"""The family's packs, one for each game."""

import secrets
import shutil
import threading
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from pathlib import Path

from companion.errors import CompanionError
from companion.games import BOXED, load
from companion.storage import messages
from companion.storage.packs import canonical_label, import_pack, open_pack, teach_pack
from companion.vision.arrays import Picture
from companion.vision.teaching.pack import (
    FILE_NAME,
    Pack,
    PackError,
    Sample,
    change_pack,
    encode_pack,
    export_pack,
    has_pack,
)
from companion.words.message import Message


class PackStore:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.RLock()
        self._packs: dict[str, Pack | None] = {}
        self._undone: dict[str, Sample] = {}  # by origin, for a redo
        self.troubles: dict[str, Message] = {}
        self.edition = secrets.token_hex(4)  # in the address of a taught picture, so that browsers may keep it

    def pack(self, game: str) -> Pack | None:
        """None if nothing was taught, or if the pack is damaged: the game then goes on with the built-in look."""
        with self._lock:
            if game not in self._packs:
                self._packs[game] = None
                try:
                    self._packs[game] = open_pack(game, self._folder / game) if has_pack(self._folder / game) else None
                except PackError:
                    self.troubles[game] = messages.PackUnreadable()
            return self._packs[game]

    def labels(self, game: str) -> list[str]:
        pack = self.pack(game)
        return sorted({sample.label for sample in pack.samples}) if pack else []

    def taught_games(self) -> list[str]:
        """Without opening any pack."""
        known = dict(self._packs)
        return [game for game in BOXED if (known[game] if game in known else has_pack(self._folder / game))]

    def face(self, game: str, label: str) -> Picture | None:
        pack = self.pack(game)
        return next((sample.picture for sample in pack.samples if sample.label == label), None) if pack else None

    def learn(self, game: str, samples: Sequence[Sample], beside_house_set: bool = False) -> None:
        """A first pack replaces the built-in look, unless the family is playing with that very set."""
        with self._lock:
            house = load(game).equipment.house_pack
            if beside_house_set and house and self.pack(game) is None:
                samples = [*house().samples, *samples]
            new = {canonical_label(game, sample.label) for sample in samples}
            self._check(game, new, self.labels(game))
            self._replace(game, teach_pack(game, self._folder / game, samples))

    def rename(self, game: str, label: str, to: str | None) -> None:
        """With None, the piece is forgotten."""
        with self._lock:
            if label not in self.labels(game):
                raise CompanionError(messages.NoLongerTaught())
            name = "" if to is None else canonical_label(game, to)
            self._check(game, {name} - {""}, [other for other in self.labels(game) if other != label])
            self._change(game, lambda sample: sample if sample.label != label else name and sample.renamed(name))

    def keep_corrections(self, game: str, of: str, standing: Collection[str]) -> bool:
        """Of the pieces whose origin begins with `of`, only these stay. Returns whether that changed anything."""
        with self._lock:
            pack = self.pack(game)
            undone = [s for s in (pack.samples if pack else ()) if s.origin.startswith(of) and s.origin not in standing]
            redone = [self._undone.pop(origin) for origin in standing if origin in self._undone]
            self._undone |= {sample.origin: sample for sample in undone}
            if undone:
                self._change(game, lambda sample: sample.origin not in self._undone and sample)
            if redone:
                self.learn(game, redone)
            return bool(undone or redone)

    def import_file(self, game: str, file: bytes, saved: float = 0) -> int:
        """Returns how many pictures were new."""
        with self._lock:
            known = self.pack(game)
            pack = import_pack(game, self._folder / game, file, saved)
            self._replace(game, pack)
            return len(pack.samples) - len(known.samples if known else ())

    def export_file(self, game: str) -> bytes:
        """In today's version, which says how new each label is. A pack that can't be read is given as it is."""
        try:
            return encode_pack(open_pack(game, self._folder / game))
        except PackError:
            return export_pack(self._folder / game)

    def forget(self, game: str) -> None:
        with self._lock:
            file = self._folder / game / FILE_NAME
            try:
                with suppress(FileNotFoundError, NotADirectoryError):
                    shutil.rmtree(file) if file.is_dir() else file.unlink()
            except OSError as fault:
                raise CompanionError(messages.NotForgotten(str(fault.strerror or fault))) from None
            self._replace(game, None)

    def _check(self, game: str, new: Collection[str], known: Sequence[str]) -> None:
        """Only what is new is objected to, so that a pack with an old mistake in it can still be mended."""
        check = load(game).equipment.check_labels
        for label in new:
            for other in (*known, *new):
                check([label, other])

    def _change(self, game: str, change: Callable[[Sample], object]) -> None:
        """A sample goes if `change` makes anything but a sample of it."""
        folder = self._folder / game
        pack = change_pack(folder, game, lambda known: (s for s in map(change, known) if isinstance(s, Sample)))
        self._replace(game, pack if pack.samples else None)

    def _replace(self, game: str, pack: Pack | None) -> None:
        self._packs[game], self.edition = pack, secrets.token_hex(4)
        self.troubles.pop(game, None)
