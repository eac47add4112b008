"""What decodes a video or a stream: OpenCV, or PyAV where OpenCV's wheel has no FFmpeg."""

import os
from collections.abc import Iterator
from typing import IO, Any

import cv2
import numpy as np

from companion.vision.reading import Picture

PATIENCE_MS = 4_000  # for a stream's answer, and for each frame; OpenCV's own is half a minute


def open_capture(what: IO[bytes] | str) -> Any:
    """Of an open file or a stream's address. Its frames come upright."""
    if not has_ffmpeg():
        return _PyAvCapture(what)
    # FFmpeg would print its own complaints beside ours, and a stream's password with them.
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, PATIENCE_MS, cv2.CAP_PROP_READ_TIMEOUT_MSEC, PATIENCE_MS]
    capture = cv2.VideoCapture(what, cv2.CAP_FFMPEG, limits if isinstance(what, str) else [])  # type: ignore[arg-type]
    capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)
    return capture


def has_ffmpeg() -> bool:
    """Not on an Intel Mac, nor on Windows for ARM."""
    return cv2.videoio_registry.hasBackend(cv2.CAP_FFMPEG)


class _PyAvCapture:
    """As much of `cv2.VideoCapture` as the sources use."""

    def __init__(self, what: IO[bytes] | str) -> None:
        import av

        self._faults = (av.FFmpegError, IndexError, OSError, ValueError)
        self._container: Any = None
        self._frames: Iterator[Any] | None = None
        try:
            self._container = av.open(what, "r", timeout=PATIENCE_MS / 1000 if isinstance(what, str) else None)
            self._stream = self._container.streams.video[0]
            self._stream.thread_type = "AUTO"
            self._frames = self._container.decode(self._stream)
        except self._faults:
            self.release()
        self._frame: Any = None

    def isOpened(self) -> bool:
        return self._frames is not None

    def grab(self) -> bool:
        try:
            self._frame = next(self._frames, None) if self._frames else None
        except self._faults:
            self._frame = None
        return self._frame is not None

    def retrieve(self) -> tuple[bool, Picture]:
        upright = np.rot90(self._frame.to_ndarray(format="bgr24"), round(self._frame.rotation / 90))
        return True, np.ascontiguousarray(upright)

    def get(self, fact: int) -> float:
        stream = self._stream
        if fact == cv2.CAP_PROP_POS_MSEC:
            return 1000 * float(((self._frame.pts or 0) - (stream.start_time or 0)) * stream.time_base)
        rate = float(stream.average_rate or 0)
        return {
            cv2.CAP_PROP_FPS: rate,
            cv2.CAP_PROP_FRAME_WIDTH: stream.width,
            cv2.CAP_PROP_FRAME_HEIGHT: stream.height,
            cv2.CAP_PROP_FRAME_COUNT: stream.frames or (self._container.duration or 0) / 1e6 * rate,
        }[fact]

    def release(self) -> None:
        if self._container:
            self._container.close()
        self._container = self._frames = None
