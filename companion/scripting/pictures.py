"""`companion.scan`."""

import os
import time
from dataclasses import dataclass, field
from functools import lru_cache
from importlib import import_module
from typing import Any

import numpy as np
from numpy.typing import NDArray

from companion.errors import CompanionError
from companion.games import BOXED, load
from companion.games.interface.equipment import Reader
from companion.scripting import messages
from companion.scripting.arguments import Pathlike, one_of, pack_at, path_of
from companion.vision.arrays import Picture
from companion.vision.messages import TeachTilesFirst
from companion.vision.overlay import draw_reading
from companion.vision.pictures import decode_picture, load_picture, within_limits
from companion.vision.reading import Reading, Reason, Status
from companion.vision.teaching.pack import Pack

SHARED_READERS = ("dice", "tiles")  # modules of companion.vision, which belong to no one game
SUBJECTS = (*BOXED, *SHARED_READERS)


@dataclass(frozen=True)
class Scan:
    """The fields of a line of `companion scan`. One that the line lacks is None."""

    status: Status
    table: dict[str, Any]  # the game's own fields
    why: str | None
    reason: Reason | None
    confidence: float | None
    ms: float = field(compare=False)
    _reading: Reading = field(repr=False, compare=False)

    def overlay(self) -> NDArray[np.uint8]:
        """The picture in BGR, with each piece outlined and named."""
        return draw_reading(self._reading)


def scan(game: str, image: Pathlike | bytes | NDArray[Any], pack: Pathlike | None = None) -> Scan:
    """Reads the pieces in one picture: a path, a file's bytes or a BGR array. `pack` is from `companion teach`."""
    game = one_of(SUBJECTS, game)
    taught, picture = pack_for(game, pack), _picture(image)
    reader = ready_reader(game, taught)
    started = time.perf_counter()
    reading = reader.read(picture, taught)
    ms, sure = round(1000 * (time.perf_counter() - started), 1), reading.status == "ok"
    why, reason = (None, None) if sure else (str(reading.why), reading.reason)
    confidence = None if reading.status == "empty" else round(float(reading.confidence), 4)
    return Scan(reading.status, reading.table, why, reason, confidence, ms, reading)


def reader_for(game: str) -> Reader:
    return import_module(f"companion.vision.{game}") if game in SHARED_READERS else load(game).equipment.reader


@lru_cache(maxsize=1)
def ready_reader(game: str, pack: Pack | None) -> Reader:
    (reader := reader_for(game)).prepare(pack)
    return reader


def pack_for(game: str, place: Pathlike | None) -> Pack | None:
    if game == "tiles" and place is None:
        raise CompanionError(TeachTilesFirst())
    return None if game == "dice" else pack_at(game, place)


def _picture(image: object) -> Picture:
    if isinstance(image, str | os.PathLike):
        return load_picture(path_of("image", image))
    if isinstance(image, bytes | bytearray | memoryview):
        return decode_picture(bytes(image))
    if isinstance(image, np.ndarray) and image.dtype == np.uint8 and image.shape[2:] == (3,):
        return within_limits(image)
    raise CompanionError(messages.NotAnImage())
