"""What every source has in common: one newest frame, and a fault in plain words."""

import logging
import threading
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import cv2

from companion.errors import CompanionError
from companion.sources import messages
from companion.vision.arrays import Picture
from companion.words.message import NOTHING, Message

log = logging.getLogger(__name__)

FRAME_GAP = 0.095  # seconds: ten frames a second show every hand, and more would only warm the laptop
THUMBNAIL_SIDE = 576  # pixels; both sides divide by two and by three
STOP_SECONDS = 2.0  # a driver can hang in a read; its thread is then left behind rather than waited for


@dataclass(frozen=True, eq=False)
class Frame:
    picture: Picture
    time: float  # seconds, on the source's own clock
    photo: bool = False  # taken on purpose, so it is read at once instead of being watched

    @cached_property
    def thumbnail(self) -> Picture:
        """Sampled, since averaging every pixel would cost more than all the rest of watching."""
        scale = THUMBNAIL_SIDE / max(self.picture.shape[:2])
        width, height = (6 * max(4, round(side * scale / 6)) for side in self.picture.shape[1::-1])
        return cv2.resize(self.picture, (width, height), interpolation=cv2.INTER_LINEAR)


@dataclass(frozen=True)
class Fault:
    code: str  # missing, busy, unplugged, frozen, black, waiting, stalled, password, certificate, unreadable, ended
    text: Message


class Source:
    """Holds the newest frame only, so that a slow reader drops frames and never lags."""

    kind = ""  # camera, stream, video, folder, phone, demo

    def __init__(self, name: Message) -> None:
        self.name = name
        self._fault: Fault | None = None
        self._newest: Frame | None = None
        self._taken = True
        self._changed = threading.Condition()
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    @property
    def id(self) -> str:
        return self.kind

    @property
    def fault(self) -> Fault | None:
        return self._fault

    @property
    def newest(self) -> Frame | None:
        return self._newest

    def start(self) -> None:
        if self._thread is None:
            self._thread = threading.Thread(target=self._produce, name=f"{self.kind} source", daemon=True)
            self._thread.start()

    def stop(self) -> None:
        """Lets go of the device or file. A stopped source is not started again."""
        self._stopping.set()
        with self._changed:
            self._changed.notify_all()
        if self._thread is not None:
            self._thread.join(STOP_SECONDS)

    def take(self, timeout: float) -> Frame | None:
        """The newest frame that has not been taken yet, or None if there is none in time."""
        with self._changed:
            self._changed.wait_for(lambda: not self._taken or self._stopping.is_set(), timeout)
            if self._taken:
                return None
            self._taken = True
            self._changed.notify_all()
            return self._newest

    def _offer(self, frame: Frame) -> None:
        with self._changed:
            self._newest, self._taken = frame, False
            self._changed.notify_all()

    def _produce(self) -> None:
        """Runs in the source's own thread until it is stopped."""


class Missing(Source):
    """Stands in for a video or a folder that can't be opened, and says why."""

    kind = "video"

    def __init__(self, why: Message) -> None:
        super().__init__(messages.NoSource())
        self._fault = Fault("unreadable", why)


class Recording(Source):
    """Frames that can wait. They play at `speed` times real time, or slower, but none is dropped."""

    def __init__(self, name: Message, speed: float = 1.0) -> None:
        super().__init__(name)
        self.speed = speed
        self.broke_off: Message = NOTHING  # once it has been played: where it was cut short, if it was

    def frames(self) -> Iterator[Frame]:
        raise NotImplementedError

    def _produce(self) -> None:
        try:
            self._play()
        except CompanionError as error:
            self._fault = Fault("unreadable", error.message)
        except Exception:
            log.exception("%s stopped", self.name)
            self._fault = Fault("unreadable", messages.PlaybackFailed(self.name))
        else:
            self._fault = Fault("ended", self.broke_off or messages.Ended(self.name))

    def _play(self) -> None:
        shown_at, shown_time = time.monotonic(), None
        for frame in self.frames():
            self._wait_until_taken()
            gap = 0.0 if shown_time is None else (frame.time - shown_time) / self.speed
            if self._stopping.wait(max(0.0, shown_at + gap - time.monotonic())):
                return
            shown_at, shown_time = time.monotonic(), frame.time
            self._offer(frame)
        self._wait_until_taken()

    def _wait_until_taken(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: self._taken or self._stopping.is_set())
