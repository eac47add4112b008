"""The tracker run over a recording: no looking ahead, and nobody there to answer."""

from collections.abc import Iterable, Iterator

from companion.games.engine import Json
from companion.play.session import Session
from companion.play.tracker import Tracker
from companion.sources.source import Frame
from companion.vision.pack import Pack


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
