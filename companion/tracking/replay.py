"""The tracker run over a recording: no looking ahead, and nobody there to answer."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

from companion.games.engine import Json
from companion.limits import MEGABYTE
from companion.play.session import Session
from companion.sources.source import Frame
from companion.tracking.tracker import Tracker
from companion.vision.teaching.pack import Pack


def replay(session: Session, frames: Iterable[Frame], pack: Pack | None = None) -> Iterator[Json]:
    """Each event with the time of the frame that settled it, then the result."""
    lines: list[Json] = []
    tracker = Tracker(session.game, session, pack, on_report=lines.append)
    frame = None
    for frame in frames:
        tracker.feed(frame)
        yield from _stamped(lines, frame)
    if frame:
        result = tracker.result(frame)
        yield from _stamped(lines, frame)
        yield result


def _stamped(lines: list[Json], frame: Frame) -> list[Json]:
    stamped = [{"t": round(frame.time, 2)} | line for line in lines]
    lines.clear()
    return stamped


BYTES_AHEAD, MOST_AHEAD = 80 * MEGABYTE, 30  # enough frames to keep the decoder at work throughout a reading


def decoded_ahead(frames: Generator[Frame, None, None]) -> Iterator[Frame]:
    """The same frames, decoded and shrunk on another core while an earlier one is being read."""

    def prepared() -> Frame | None:
        if frame := next(frames, None):
            _ = frame.miniature  # worked out on this thread, and kept
        return frame

    with closing(frames), ThreadPoolExecutor(1, "video decoder") as decoder:
        waiting = deque([decoder.submit(prepared)])
        while frame := waiting.popleft().result():
            wanted = min(1 + BYTES_AHEAD // frame.picture.nbytes, MOST_AHEAD)
            waiting.extend(decoder.submit(prepared) for _ in range(wanted - len(waiting)))
            yield frame
