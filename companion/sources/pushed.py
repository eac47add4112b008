"""Frames that are sent to us: a phone's live camera."""

import time
from collections.abc import Callable

from companion.sources import messages
from companion.sources.health import is_black
from companion.sources.source import Fault, Frame, Source
from companion.vision.arrays import Picture

STALL_SECONDS = 4.0  # longer than a hiccup of home Wi-Fi, shorter than a turn

WAITING = Fault("waiting", messages.WaitingForPhone())
STALLED = Fault("stalled", messages.PhoneStalled())
BLACK = Fault("black", messages.PhoneBlack())


class Pushed(Source):
    kind = "phone"

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        super().__init__(messages.Phone())
        self._clock = clock
        self._heard_at: float | None = None

    def push(self, picture: Picture) -> None:
        self._heard_at = self._clock()
        self._fault = BLACK if is_black(picture) else None
        if self._fault is None:
            self._offer(Frame(picture, self._heard_at))

    @property
    def fault(self) -> Fault | None:
        if self._heard_at is None:
            return WAITING
        return STALLED if self._clock() - self._heard_at > STALL_SECONDS else self._fault
