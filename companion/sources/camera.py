"""A webcam: listed by name, opened once, and picked up again by itself after any fault."""

import logging
import platform
import time
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

import cv2
import numpy as np

from companion.sources import messages
from companion.sources.health import is_black, sample
from companion.sources.source import FRAME_GAP, Fault, Frame, Source
from companion.words.message import Message

log = logging.getLogger(__name__)

WANTED_SIZE = (1920, 1080)  # a driver picks the nearest size that it has
RETRY_SECONDS = 1.5
GRAB_PAUSE_SECONDS = 0.005  # DirectShow's grab returns at once, so without a pause the loop would spin
FROZEN_SECONDS = 5.0  # a live sensor is noisy, so identical frames for this long come from the driver
BLACK_SECONDS = 2.0  # many cameras start with a second of black
UNNAMED_CAMERAS = 3
FAILED_READS = 5  # cheap cameras deliver an empty frame now and then

# Media Foundation can take many seconds to open and is not in the headless Windows build; DirectShow is.
BACK_ENDS = {"Windows": cv2.CAP_DSHOW, "Darwin": cv2.CAP_AVFOUNDATION, "Linux": cv2.CAP_V4L2}
# Linux lists these as cameras, but they are parts of a processor, and give OpenCV no picture: a Raspberry Pi's
# image processor, codec and raw camera port, and their like on other boards and on Intel's laptops.
NOT_CAMERAS = ("bcm2835-", "unicam", "rp1-cfe", "pispbe", "rpivid", "rpi-hevc", "rkisp", "Intel IPU", "ipu3-")
BUSY = {"Windows": messages.BusyOnWindows, "Darwin": messages.BusyOnMac, "Linux": messages.BusyOnLinux}

NO_CAMERA = Fault("missing", messages.NoCamera())
UNPLUGGED = Fault("unplugged", messages.Unplugged())
FROZEN = Fault("frozen", messages.Frozen())
BLACK = Fault("black", messages.Black())


@dataclass(frozen=True)
class CameraInfo:
    id: str  # stays the same when other cameras come and go, where the system allows
    name: str  # empty where the system gives none
    index: int

    @property
    def title(self) -> Message:
        return messages.Named(self.name) if self.name else messages.NumberedCamera(self.index + 1)


def list_cameras() -> list[CameraInfo]:
    """The cameras that are plugged in now. None is opened, so no light comes on."""
    try:
        from cv2_enumerate_cameras import enumerate_cameras

        found = [camera for camera in enumerate_cameras(_back_end()) if not camera.name.startswith(NOT_CAMERAS)]
    except ImportError:  # it has no build for Windows on ARM, where cameras can still be opened by number
        return [CameraInfo(str(index), "", index) for index in range(UNNAMED_CAMERAS)]
    except Exception:  # it calls into the system, and a listing that fails must not stop the game
        log.debug("cameras could not be listed", exc_info=True)
        return []
    # On Linux, whatever is on USB is a real webcam, so it comes before any such part that is not known by name.
    found.sort(key=lambda camera: (platform.system() == "Linux" and camera.vid is None, camera.index))
    return [CameraInfo(str(camera.path or camera.index), camera.name, camera.index) for camera in found]


def ask_permission() -> None:
    """Call from the main thread before a camera starts: only there can OpenCV show the question that macOS asks."""
    if platform.system() == "Darwin" and list_cameras():
        cv2.VideoCapture(0, cv2.CAP_AVFOUNDATION).release()


def notice_new_cameras() -> None:
    """Call from the main thread now and then: macOS brings its list up to date only while that thread's loop runs."""
    if platform.system() == "Darwin":
        foundation = import_module("Foundation")  # it comes with cv2-enumerate-cameras
        foundation.NSRunLoop.mainRunLoop().runUntilDate_(foundation.NSDate.dateWithTimeIntervalSinceNow_(0.01))


def open_device(index: int) -> cv2.VideoCapture:
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)  # it would warn at every retry
    capture = cv2.VideoCapture(index, _back_end())
    if capture.isOpened():
        capture.set(cv2.CAP_PROP_FRAME_WIDTH, WANTED_SIZE[0])
        capture.set(cv2.CAP_PROP_FRAME_HEIGHT, WANTED_SIZE[1])
        # Uncompressed 1080p crawls over USB 2. DirectShow forgets the format when the size is set, so it comes last.
        capture.set(cv2.CAP_PROP_FOURCC, cv2.VideoWriter.fourcc(*"MJPG"))
    return capture


class Camera(Source):
    """`wanted` is a camera's id, number or part of its name; None takes the first that is found."""

    kind = "camera"

    def __init__(
        self,
        wanted: str | None = None,
        *,
        cameras: Callable[[], list[CameraInfo]] = list_cameras,
        device: Callable[[int], Any] = open_device,
        clock: Callable[[], float] = time.monotonic,
        retry_seconds: float = RETRY_SECONDS,
    ) -> None:
        super().__init__(messages.Named(wanted) if wanted else messages.UnnamedCamera())
        self._wanted = wanted
        self._cameras, self._device, self._clock, self._retry_seconds = cameras, device, clock, retry_seconds
        self._known: CameraInfo | None = None
        self._reading_since: float | None = None
        self._last_sample = np.empty(0, np.uint8)
        self._fault = Fault("waiting", messages.Starting())

    @property
    def id(self) -> str:
        return self._known.id if self._known else self._wanted or self.kind

    @property
    def fault(self) -> Fault | None:
        since = self._reading_since
        hung = since is not None and self._clock() - since > FROZEN_SECONDS
        return FROZEN if hung else self._fault

    def _produce(self) -> None:
        while not self._stopping.is_set():
            try:
                self._fault = self._connect()
            except cv2.error:
                log.debug("the camera's driver failed", exc_info=True)
                self._fault = self._busy()
            self._reading_since = None
            self._stopping.wait(self._retry_seconds)

    def _connect(self) -> Fault | None:
        """Streams for as long as the camera works, and then says why it stopped."""
        camera = self._find()
        if camera is None:
            return UNPLUGGED if self._known else self._missing()
        self._known, self.name = camera, camera.title
        capture = self._device(camera.index)
        try:
            fault = self._stream(capture) if capture.isOpened() else self._busy()
        finally:
            capture.release()
        return fault if self._find() else UNPLUGGED

    def _find(self) -> CameraInfo | None:
        cameras = self._cameras()
        if self._known:  # in another socket it has a new id; a different camera would show a different table
            fitting = [c for c in cameras if c.title == self._known.title]
            fitting.sort(key=lambda c: c != self._known)
        elif self._wanted is None:
            fitting = cameras
        elif self._wanted.isdecimal():
            fitting = [c for c in cameras if c.index == int(self._wanted)]
        else:
            fitting = [c for c in cameras if c.id == self._wanted]
            fitting += [c for c in cameras if self._wanted.casefold() in str(c.title).casefold()]
        return fitting[0] if fitting else None

    def _stream(self, capture: Any) -> Fault | None:
        failures, passed_at = 0, None
        changed_at = lit_at = self._clock()
        while not self._stopping.is_set():
            self._reading_since = self._clock()
            # Every frame is grabbed, or the driver's queue would serve old ones; few are worth decoding.
            grabbed = capture.grab()
            now = self._clock()
            if grabbed and passed_at is not None and now - passed_at < FRAME_GAP:
                self._stopping.wait(GRAB_PAUSE_SECONDS)
                continue
            # When DirectShow fails, as with a busy camera, it still hands over a picture: a black one.
            retrieved, picture = capture.retrieve() if grabbed else (False, None)
            if not retrieved or picture is None or not picture.size:
                failures += 1
                if failures >= FAILED_READS:
                    return self._busy()
                continue
            failures, passed_at = 0, now
            if picture.ndim == 2:  # a camera without colour
                picture = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR)
            pixels = sample(picture)
            fresh = not np.array_equal(pixels, self._last_sample)
            self._last_sample = pixels
            if fresh:
                changed_at = now
            black = is_black(picture)
            # DirectShow reports success for an unplugged camera, with a black or repeated frame: open it afresh.
            if now - changed_at > FROZEN_SECONDS:
                return BLACK if black else FROZEN
            if black:
                if now - lit_at > BLACK_SECONDS:
                    self._fault = BLACK
                continue
            lit_at = now
            if fresh:
                self._fault = None
            self._offer(Frame(picture, now))
        return None

    def _missing(self) -> Fault:
        if self._wanted is None:
            return NO_CAMERA
        return Fault("missing", messages.NoSuchCamera(self._wanted))

    def _busy(self) -> Fault:
        return Fault("busy", BUSY.get(platform.system(), messages.Busy)(self.name))


def _back_end() -> int:
    return BACK_ENDS.get(platform.system(), cv2.CAP_ANY)
