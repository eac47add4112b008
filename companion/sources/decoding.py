"""Decodes a video or a stream with PyAV. OpenCV would squash each frame into the first one's shape, and names no cause.

Import it only when there is something to decode: FFmpeg takes time and memory that a webcam doesn't need.
"""

import errno
from collections.abc import Iterator
from typing import IO, Any

import numpy as np

from companion.errors import CompanionError
from companion.limits import VIDEO_PIXELS
from companion.sources import messages
from companion.vision.arrays import Picture

try:
    import av
    from av.video.reformatter import VideoReformatter
except ModuleNotFoundError:  # see pyproject.toml
    raise CompanionError(messages.NoDecoder()) from None

UNPLAYABLE = (av.FFmpegError, IndexError, OSError, ValueError)  # their text holds the address, password and all
NOT_ALLOWED = (av.error.HTTPUnauthorizedError, av.error.HTTPForbiddenError)  # RTSP's refusals have these names too
SIZE_LIMIT = {"max_pixels": str(VIDEO_PIXELS)}  # the decoder checks it before it spends the memory
# Before 19, PyAV refuses a film whose title is not in UTF-8.
ANY_TITLE: dict[str, Any] = {"metadata_errors": "replace"} if int(av.__version__.split(".")[0]) < 19 else {}


class TooLarge(Exception):
    pass


class Decoder:
    """Of an open file or a stream's address. Raises `TooLarge`, or one of `UNPLAYABLE`."""

    def __init__(self, what: IO[bytes] | str, options: dict[str, str], timeout: tuple[float, float] | None = None):
        self._container = av.open(what, "r", options=options | SIZE_LIMIT, timeout=timeout, **ANY_TITLE)
        self._reformatter = VideoReformatter()
        try:
            self._stream = self._container.streams.video[0]
            self._codec = self._stream.codec_context
            if self._codec is None:
                raise ValueError("an unknown codec")
            self._refuse_if_too_large()
        except Exception:
            self.close()
            raise
        self._codec.options = dict(SIZE_LIMIT)
        # A thread for each frame is faster, but holds frames back, which only a file can afford.
        self._codec.thread_type = "SLICE" if isinstance(what, str) else "AUTO"

    @property
    def rate(self) -> float:
        """Frames a second, as the file states it."""
        return float(self._stream.average_rate or self._stream.guessed_rate or 0)

    @property
    def promised_frames(self) -> float:
        return self._stream.frames or (self._container.duration or 0) / av.time_base * self.rate

    def batches(self) -> Iterator[list[Any]]:
        """The frames that each packet completes: none for sound or for damage, so the caller always gets its turn."""
        for packet in self._container.demux():
            try:
                frames = packet.decode() if packet.stream is self._stream else []
            except av.FFmpegError as error:
                if error.errno == errno.EINVAL:  # how most decoders refuse a size; damage has a code of its own
                    raise TooLarge from None
                self._refuse_if_too_large()
                frames = []
            yield frames

    def time_of(self, frame: Any) -> float:
        """Seconds from the start; 0 if it has no time stamp."""
        return float(((frame.pts or 0) - (self._stream.start_time or 0)) * (self._stream.time_base or 0))

    def picture_of(self, frame: Any) -> Picture:
        """Upright, and in the frame's own shape."""
        picture = self._reformatter.reformat(frame, format="bgr24").to_ndarray()
        return np.ascontiguousarray(np.rot90(picture, round(frame.rotation / 90)))

    def close(self) -> None:
        self._container.close()

    def _refuse_if_too_large(self) -> None:
        if self._codec.width * self._codec.height > VIDEO_PIXELS:
            raise TooLarge
