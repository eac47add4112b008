"""The tracker run over a recording: no looking ahead, and nobody there to answer."""

from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from typing import Any

from companion.games.engine import Json
from companion.limits import MEGABYTE
from companion.scorekeeping.session import Session
from companion.sources.source import Frame
from companion.tracking.pipeline import Pipeline
from companion.tracking.tracker import Tracker
from companion.tracking.turns import Rolls, Turns
from companion.vision import dice
from companion.vision.reading import Reading
from companion.vision.teaching.pack import Pack
from companion.words.message import say


def replay(session: Session[Any, Any], frames: Iterable[Frame], pack: Pack | None = None) -> Iterator[Json]:
    """Each event with the time of the frame that settled it, then the result."""
    lines: list[Json] = []
    tracker, reader = Tracker(session, lines.append), session.game.equipment.reader
    pipeline = Pipeline(lambda picture, earlier: reader.read(picture, pack, earlier), tracker)
    return _followed(pipeline, frames, lines, tracker.result)


def replay_dice(frames: Iterable[Frame]) -> Iterator[Json]:
    lines: list[Json] = []
    return _followed(Pipeline(lambda picture, _: dice.read(picture, thrown=True), Rolls(lines.append)), frames, lines)


def replay_any(frames: Iterable[Frame]) -> Iterator[Json]:
    lines: list[Json] = []
    return _followed(Pipeline(lambda picture, _: Reading(picture, "ok"), Turns(lines.append)), frames, lines)


def _followed(
    pipeline: Pipeline, frames: Iterable[Frame], lines: list[Json], result: Callable[[Reading], Json] = lambda _: {}
) -> Iterator[Json]:
    frame = None
    for frame in frames:
        pipeline.feed(frame)
        yield from _stamped(lines, frame)
    if frame:
        reading = pipeline.finish(frame)
        yield from _stamped(lines, frame)
        yield {"event": "result"} | result(reading)


def _stamped(lines: list[Json], frame: Frame) -> list[Json]:
    """A script gets English."""
    stamped = [
        {"t": round(frame.time, 2)} | line | ({"why": say(line["why"])} if "why" in line else {}) for line in lines
    ]
    lines.clear()
    return stamped


BYTES_AHEAD, MOST_AHEAD = 80 * MEGABYTE, 30  # enough frames to keep the decoder at work throughout a reading


def decoded_ahead(frames: Generator[Frame, None, None]) -> Iterator[Frame]:
    """The same frames, decoded and shrunk on another core while an earlier one is being read."""

    def prepared() -> Frame | None:
        if frame := next(frames, None):
            _ = frame.thumbnail  # worked out on this thread, and kept
        return frame

    with closing(frames), ThreadPoolExecutor(1, "video decoder") as decoder:
        waiting = deque([decoder.submit(prepared)])
        while frame := waiting.popleft().result():
            wanted = min(1 + BYTES_AHEAD // frame.picture.nbytes, MOST_AHEAD)
            waiting.extend(decoder.submit(prepared) for _ in range(wanted - len(waiting)))
            yield frame
