"""Keeps the last few observations with the game as it stood, so that a mistake can be followed again."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import cv2
import numpy as np
from msgspec import Struct

from companion.scorekeeping.log import Move
from companion.scorekeeping.session import Session
from companion.tracking.observation import Observation
from companion.tracking.tracker import Tracker
from companion.tracking.visits import Visit
from companion.vision.arrays import Array
from companion.vision.pictures import encode_jpeg
from companion.vision.reading import Reading

KEPT = 12  # observations: about the last three moves
QUALITY = 95


class Arm(Struct):
    start: float
    end: float
    entry: tuple[float, float]
    tip: tuple[float, float]
    swept: bytes  # a PNG
    side: str
    bearing: float
    deep_until: float | None


class Moment(Struct):
    """An observation, but for its reading. Its picture is kept beside it."""

    time: float = 0.0
    arms: list[Arm] = []
    cover: bytes | None = None
    looks: int = 0
    photo: bool = True
    player: int | None = None
    viewpoint: int = 0
    carried: list[float] | None = None

    @classmethod
    def of(cls, seen: Observation) -> "Moment":
        arms = [
            Arm(v.start, v.end, _point(v.entry), _point(v.tip), _png(v.swept), v.side, float(v.bearing), _finite(v))
            for v in seen.visits
        ]
        cover = None if seen.cover is None else _png(seen.cover)
        carried = None if seen.carried is None else seen.carried.ravel().tolist()
        return cls(float(seen.time), arms, cover, seen.looks, seen.photo, seen.player, seen.viewpoint, carried)

    @property
    def masks(self) -> list[bytes]:
        return [arm.swept for arm in self.arms] + ([] if self.cover is None else [self.cover])

    def observing(self, reading: Reading) -> Observation:
        visits = tuple(
            Visit(a.start, a.end, np.array(a.entry), np.array(a.tip), _mask(a.swept), a.side, a.bearing, until)
            for a in self.arms
            for until in [np.inf if a.deep_until is None else a.deep_until]
        )
        cover = None if self.cover is None else _mask(self.cover)
        carried = None if self.carried is None else np.reshape(self.carried, (3, 3))
        return Observation(
            reading, self.time, visits, cover, self.looks, self.photo, self.player, self.viewpoint, carried
        )


@dataclass(frozen=True)
class Take:
    jpeg: bytes
    moment: Moment
    moves: tuple[Move[Any, Any], ...] = ()  # that stood before it
    notes: str = ""  # the tracker's, before it


class Recorder:
    """Stands between the pipeline and the tracker. A tap begins a new recording, since the camera didn't make it."""

    def __init__(self, tracker: Tracker, session: Session[Any, Any]) -> None:
        self._tracker, self._session = tracker, session
        self._takes: deque[Take] = deque(maxlen=KEPT)
        self._version, self._idle = session.version, 0

    def takes(self) -> list[Take]:
        with self._session.lock:
            return list(self._takes)

    def see(self, observation: Observation) -> float | None:
        session, jpeg = self._session, encode_jpeg(observation.picture, QUALITY)
        with session.lock:
            take, version = Take(jpeg, Moment.of(observation), session.moves, session.notes), session.version
            if version != self._version and self._takes:  # the last picture shows the table that the tap was about
                last = self._takes[-1]
                self._takes.clear()
                if not observation.photo:
                    still = Moment(last.moment.time, photo=False, viewpoint=last.moment.viewpoint)
                    self._takes.append(Take(last.jpeg, still, session.moves, session.notes))
            again = self._tracker.see(observation)
            self._idle = self._idle + 1 if session.version == version and not observation.visits else 0
            if self._idle > 2 and self._takes:  # looks at a table at rest must not push the last move out
                self._takes.pop()
            self._takes.append(take)
            self._version = session.version
            return again

    def watched(self) -> Sequence[Array]:
        return self._tracker.watched()


def _point(point: Array) -> tuple[float, float]:
    return float(point[0]), float(point[1])


def _finite(visit: Visit) -> float | None:
    return float(visit.deep_until) if np.isfinite(visit.deep_until) else None


def _png(mask: Array) -> bytes:
    return cv2.imencode(".png", mask.astype(np.uint8))[1].tobytes()


def _mask(png: bytes) -> Array:
    if (mask := cv2.imdecode(np.frombuffer(png or b"?", np.uint8), cv2.IMREAD_GRAYSCALE)) is None:
        raise ValueError("not a mask")
    return mask
