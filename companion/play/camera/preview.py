"""The camera's side of the page: its picture as a small JPEG, and what was read in it."""

import threading

import cv2
import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from companion.tracking.follower import Follower
from companion.vision.advice import Advice, Gauge, advise, gauge
from companion.vision.arrays import Picture
from companion.vision.pictures import encode_jpeg
from companion.vision.reading import Reading
from companion.words.message import Message

LONG_SIDE = 960  # pixels: the picture fills half a laptop's screen at most
JPEG_QUALITY = 78


class PieceView(Struct):
    kind: str
    label: str
    outline: list[tuple[int, int]]
    doubt: Message


class ReadingView(Struct):
    number: int  # counts the readings
    width: int
    height: int
    status: str
    why: Message
    reason: str | None
    advice: list[Advice]
    gauge: Gauge | None
    pieces: list[PieceView]
    grids: list[list[float] | None] = []  # homographies to the picture, row by row


def small_jpeg(picture: Picture) -> bytes:
    scale = LONG_SIDE / max(picture.shape[:2])
    if scale < 1:
        # Averaging is slow at odd ratios, and only a photo shrinks far enough to need it.
        method = cv2.INTER_AREA if scale < 0.45 else cv2.INTER_LINEAR
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=method)
    return encode_jpeg(picture, JPEG_QUALITY)


class Preview:
    """Each frame is encoded once and each reading described once, however many screens are watching."""

    def __init__(self, follower: Follower) -> None:
        self._follower = follower
        self._lock = threading.Lock()
        self._frame: tuple[str, bytes] = ("", b"")
        self._described: tuple[Reading, ReadingView] | None = None
        self._readings = 0

    def frame(self) -> tuple[str, bytes] | None:
        """The newest picture, with a name that changes when it does."""
        if (moment := self._follower.moment) is None:
            return None
        name = f"{id(self._follower.source)}-{moment}-{self._follower.mirrored}"
        with self._lock:
            if name != self._frame[0] and (frame := self._follower.frame):
                self._frame = (name, small_jpeg(frame.picture))
            return self._frame

    def reading(self) -> ReadingView | None:
        reading = self._follower.reading
        with self._lock:
            if reading is None:
                self._described = None
                return None
            if self._described is None or self._described[0] is not reading:
                self._readings += 1
                self._described = (reading, _describe(reading, self._readings))
            described = self._described[1]
        grids = [None if grid is None else np.asarray(grid, float).ravel().tolist() for grid in self._follower.grids()]
        return replace(described, grids=[grid if grid and np.isfinite(grid).all() else None for grid in grids])


def _describe(reading: Reading, number: int) -> ReadingView:
    height, width = reading.picture.shape[:2]
    pieces = [
        PieceView(one.kind, one.label, np.nan_to_num(one.outline).round().astype(int).tolist(), one.doubt)
        for one in reading.pieces
    ]
    return ReadingView(
        number, width, height, reading.status, reading.why, reading.reason, advise(reading), gauge(reading), pieces
    )
