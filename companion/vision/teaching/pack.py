"""A pack stores what was taught: each piece's picture and label.

It is one ZIP file of PNG faces and a JSON list, so saving is one atomic replacement and exporting is a copy.
It is only ever read into memory and never unpacked, so no name inside it can reach the disk.
"""

import io
import json
import math
import time
import zipfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from hashlib import sha256
from pathlib import Path

import cv2
import numpy as np

from companion import archives, limits
from companion.errors import CompanionError
from companion.files import read_file, remove_drafts, replace_file
from companion.vision.arrays import Picture
from companion.vision.messages import InFile
from companion.vision.teaching import messages
from companion.vision.teaching.labels import LabelError, tidy_label

FILE_NAME = "pack.zip"
INDEX_NAME = "pack.json"
FORMAT, VERSION = "table-companion-pack", 2

MEMBER_BYTES = limits.MEGABYTE  # several times the largest face or index
MOST_MEMBERS = 4 * limits.PACK_SAMPLES  # zipping a pack again on a Mac adds a hidden file for each real one
SMALLEST_FACE_SIDE = 2  # pixels
LOCK_SECONDS = 20
LATEST_TIME = 1e12  # seconds since 1970; beyond this the number is damaged
DAMAGED = messages.DamagedPack()


class PackError(CompanionError):
    pass


@dataclass(frozen=True, eq=False)
class Sample:
    """Its picture is its identity. Of two labels for one picture, the one with the higher `version` is the newer."""

    label: str
    picture: Picture  # the piece's face: upright, rectified, in its true proportions
    origin: str = ""  # the game and the move whose correction taught it, so that an undo can take it back
    named: float = 0  # when it got its label, in seconds since 1970; unknown in a pack of version 1
    found: float = 0  # in that case, when it was last known to have that label

    @property
    def version(self) -> tuple[float, float, str]:
        return self.named, self.found, self.label

    def renamed(self, label: str) -> "Sample":
        """The version grows even if the clock has gone back."""
        return replace(self, label=label, named=max(time.time(), math.nextafter(self.named, math.inf)), found=0)


@dataclass(frozen=True, eq=False)
class Pack:
    """Hashed by identity, so that a reader can cache what it derives from one."""

    game: str
    samples: tuple[Sample, ...]


def has_pack(folder: str | Path) -> bool:
    return (Path(folder) / FILE_NAME).is_file()


def load_pack(place: str | Path) -> Pack:
    """From its folder, or from an exported file."""
    try:
        return decode_pack(export_pack(place), saved=_file_of(place).stat().st_mtime)
    except PackError as error:
        raise PackError(InFile(str(place), error.message)) from None


def stamp_of(place: str | Path) -> tuple[int, ...] | None:
    """It changes whenever the pack does."""
    try:
        status = _file_of(place).stat()
    except OSError:
        return None
    return status.st_dev, status.st_ino, status.st_size, status.st_mtime_ns


def export_pack(place: str | Path) -> bytes:
    file = _file_of(place)
    if not file.is_file():
        raise PackError(messages.NothingTaught())
    return read_file(file, limits.PACK_BYTES, PackError)


def add_to_pack(folder: str | Path, game: str, samples: Iterable[Sample]) -> Pack:
    """Creates the pack if need be. The very same picture taught again keeps only its newer label."""
    added = [Sample(_checked_label(sample.label), _shrunk(sample.picture), sample.origin) for sample in samples]
    if not added:
        raise PackError(messages.NothingToAdd())

    def taught(known: tuple[Sample, ...]) -> Iterable[Sample]:
        pieces = {_fingerprint(sample.picture): sample for sample in known}
        for sample in added:
            key = _fingerprint(sample.picture)
            pieces[key] = replace(pieces.get(key, sample), origin=sample.origin).renamed(sample.label)
        return pieces.values()

    return change_pack(folder, game, taught)


def merge_packs(folder: str | Path, other: Pack) -> Pack:
    """Each picture keeps its newest label, in whichever order packs are merged."""

    def newest(known: tuple[Sample, ...]) -> Iterable[Sample]:
        pieces = {_fingerprint(sample.picture): sample for sample in known}
        for sample in other.samples:
            key = _fingerprint(sample.picture)
            if key not in pieces or sample.version > pieces[key].version:
                pieces[key] = replace(sample, origin="")  # it names a game by its number on another computer
        return pieces.values()

    return change_pack(folder, other.game, newest)


def change_pack(folder: str | Path, game: str, change: Callable[[tuple[Sample, ...]], Iterable[Sample]]) -> Pack:
    """A pack that is left with no pieces is deleted."""
    from filelock import FileLock, Timeout

    folder = Path(folder)
    if folder.is_file():
        raise PackError(messages.NotAFolder(str(folder)))
    try:
        folder.mkdir(parents=True, exist_ok=True)
        with FileLock(folder / ".lock", timeout=LOCK_SECONDS):
            remove_drafts(folder)
            known = load_pack(folder) if has_pack(folder) else Pack(game, ())
            if known.game != game:
                raise PackError(messages.OtherGame(str(folder), known.game, game))
            pack = Pack(game, tuple(change(known.samples)))
            if pack.samples:
                replace_file(folder / FILE_NAME, encode_pack(pack))
            else:
                (folder / FILE_NAME).unlink(missing_ok=True)
    except Timeout:
        raise PackError(messages.PackBusy()) from None
    except OSError as fault:
        raise PackError(messages.PackUnsaved(str(folder), fault.strerror or str(fault))) from None
    return pack


def encode_pack(pack: Pack) -> bytes:
    _refuse_too_many(len(pack.samples))
    entries = [
        {"label": sample.label, "file": f"faces/{i}.png"}
        | {name: value for name in ("origin", "named", "found") if (value := getattr(sample, name))}
        for i, sample in enumerate(pack.samples)
    ]
    index = {"format": FORMAT, "version": VERSION, "game": pack.game, "samples": entries}
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        archive.writestr(zipfile.ZipInfo(INDEX_NAME), json.dumps(index, indent=1))
        for entry, sample in zip(entries, pack.samples, strict=True):
            archive.writestr(zipfile.ZipInfo(entry["file"]), cv2.imencode(".png", sample.picture)[1].tobytes())
    return buffer.getvalue()


def decode_pack(data: bytes, saved: float = 0) -> Pack:
    """`saved` is the file's date, which is all that says how new the labels of version 1 are."""
    if len(data) > limits.PACK_BYTES:
        raise PackError(messages.LargePack(limits.PACK_BYTES // limits.MEGABYTE))
    if data.count(b"PK\x01\x02") > MOST_MEMBERS:  # each begins an entry of the directory, which zipfile loads whole
        _refuse_too_many(MOST_MEMBERS)
    try:
        return _read_archive(archives.Archive(io.BytesIO(data), INDEX_NAME, "pack", VERSION), saved)
    except archives.Newer as error:
        raise PackError(error.message) from None
    except LabelError as error:
        raise PackError(messages.FaultyLabel(error.message)) from None
    except archives.UNSOUND:
        raise PackError(DAMAGED) from None


def _read_archive(archive: archives.Archive, saved: float) -> Pack:
    index = archive.index
    if not index["samples"]:
        raise PackError(DAMAGED)
    _refuse_too_many(len(index["samples"]))
    samples = (
        Sample(
            _checked_label(entry["label"]),
            _face(archive.read(entry["file"], MEMBER_BYTES)),
            str(entry.get("origin", "")),
            _time(entry.get("named", 0)),
            _time(entry.get("found", 0)) if index["version"] > 1 else max(saved, 0),
        )
        for entry in index["samples"]
    )
    return Pack(tidy_label(index["game"]), tuple(samples))


def _file_of(place: str | Path) -> Path:
    return Path(place) if Path(place).is_file() else Path(place) / FILE_NAME


def _time(value: object) -> float:
    if not isinstance(value, int | float) or not 0 <= value < LATEST_TIME:
        raise PackError(DAMAGED)
    return value


def _face(png: bytes) -> Picture:
    from PIL import PngImagePlugin

    try:
        with PngImagePlugin.PngImageFile(io.BytesIO(png)) as image:
            if not SMALLEST_FACE_SIDE <= min(image.size) <= max(image.size) <= limits.SAMPLE_SIDE:
                raise PackError(messages.LargeFace(limits.SAMPLE_SIDE))
            return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)
    except SyntaxError:  # Pillow's word for a broken file
        raise PackError(DAMAGED) from None


def _checked_label(label: str) -> str:
    """Letter case is the game's business, so it is kept."""
    tidy_label(label)
    return label


def _shrunk(picture: Picture) -> Picture:
    height, width = picture.shape[:2]
    scale = min(1, limits.SAMPLE_SIDE / max(height, width))
    size = [max(SMALLEST_FACE_SIDE, round(side * scale)) for side in (width, height)]
    return cv2.resize(np.ascontiguousarray(picture[..., :3]), size, interpolation=cv2.INTER_AREA)


def _fingerprint(picture: Picture) -> tuple[tuple[int, ...], bytes]:
    return picture.shape, sha256(picture.tobytes()).digest()


def _refuse_too_many(count: int) -> None:
    if count > limits.PACK_SAMPLES:
        raise PackError(messages.FullPack(limits.PACK_SAMPLES))
