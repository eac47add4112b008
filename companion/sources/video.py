"""A video file, upright and on its own clock, whatever its container and frame rate."""

from collections.abc import Generator, Iterator
from contextlib import closing, contextmanager, suppress
from itertools import chain
from pathlib import Path

from companion.errors import CompanionError
from companion.limits import VIDEO_PIXELS
from companion.sources import messages
from companion.sources.decoding import UNPLAYABLE, Decoder, TooLarge
from companion.sources.source import FRAME_GAP, Frame, Recording

USUAL_RATE = 30.0  # frames a second, for a file that has no time stamps and states no rate
SHORTFALL = 0.5  # seconds that are missing at the end of a file that was cut short
HELD_GAP = 0.15  # seconds between repeats of a frame that is held
HELD_FRAMES = 30  # longer than anything waits for a table at rest
NOTHING_ELSE = {"protocol_whitelist": "none"}  # a playlist could name other files, or addresses


class Video(Recording):
    kind = "video"

    def __init__(self, path: Path, speed: float = 1.0) -> None:
        super().__init__(messages.Named(path.name), speed)
        self._path = path
        with _opened(path):  # a bad file is refused now, not once the page is up
            pass

    def frames(self) -> Generator[Frame, None, None]:
        """The frames that a live camera would have passed on: the rest are decoded but never converted."""
        with _opened(self._path) as decoder:
            usual_gap = 1 / (decoder.rate if 1 <= decoder.rate <= 240 else USUAL_RATE)
            now, count = -usual_gap, 0
            last: Frame | None = None
            with suppress(*UNPLAYABLE):  # it is followed as far as it goes
                for decoded in chain.from_iterable(decoder.batches()):
                    count += 1
                    stamp = decoder.time_of(decoded)
                    now = stamp if stamp > now else now + usual_gap
                    if last and now - last.time < FRAME_GAP:
                        continue
                    if last:
                        yield from _held(last, until=now)
                    last = Frame(decoder.picture_of(decoded), now)
                    yield last
            if last is None:
                raise _not_a_video(self._path)
            promised = decoder.promised_frames
            if min(promised - count, promised - now / usual_gap) * usual_gap > SHORTFALL:
                self.broke_off = messages.BreaksOff(self.name, now, promised * usual_gap)


def _held(frame: Frame, until: float) -> Iterator[Frame]:
    """A file with a variable frame rate leaves out frames while nothing moves; a viewer goes on seeing the last."""
    for step in range(1, HELD_FRAMES + 1):
        time = frame.time + step * HELD_GAP
        if time > until - HELD_GAP:
            return
        yield Frame(frame.picture, time)


@contextmanager
def _opened(path: Path) -> Iterator[Decoder]:
    try:
        # FFmpeg never opens the name itself: no alphabet troubles Windows, and none is taken for a URL.
        file = path.open("rb")
    except FileNotFoundError as error:
        raise CompanionError(messages.NoSuchVideo(str(path))) from error
    except OSError as error:
        raise CompanionError(messages.VideoUnopened(str(path), str(error.strerror))) from error
    try:
        with file, closing(Decoder(file, NOTHING_ELSE)) as decoder:
            yield decoder
    except TooLarge:
        raise CompanionError(messages.VideoTooLarge(path.name, VIDEO_PIXELS // 10**6)) from None
    except UNPLAYABLE:
        raise _not_a_video(path) from None


def _not_a_video(path: Path) -> CompanionError:
    return CompanionError(messages.NotAVideo(path.name))
