"""An evening of games in a real dashboard, as fast as it can follow them, in a process of its own.

python -m calibration.benchmark.evening DATA_DIR HOURS VIDEO...

Prints the process's memory in megabytes at each simulated minute, its peak, and the number of moves that it followed.
"""

import json
import sys
import threading
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle
from pathlib import Path

import psutil

from calibration.benchmark.client import Page
from companion.limits import MEGABYTE
from companion.sources.messages import Named
from companion.sources.source import FRAME_GAP, Frame, Recording
from companion.sources.video import Video
from companion.web.dashboard import Dashboard

THINKING_SECONDS = 15  # after each move
SETTLED_SECONDS = 0.5  # from the hand's leaving to the frame that is held meanwhile
AS_FAST_AS_POSSIBLE = 1e9


class Clock:
    def __init__(self, hours: float) -> None:
        self.now, self.end = 0.0, hours * 3600
        self.megabytes: list[float] = []

    def tick(self, seconds: float) -> float:
        self.now += seconds
        if self.now >= 60 * len(self.megabytes):
            self.megabytes.append(psutil.Process().memory_info().rss / MEGABYTE)
        return self.now


class UnhurriedGame(Recording):
    """A generated game, in which the table rests after each move as if the next player were thinking."""

    kind = "video"

    def __init__(self, video: Path, rests: list[float], clock: Clock) -> None:
        super().__init__(Named(video.name), AS_FAST_AS_POSSIBLE)
        self._video, self._rests, self._clock = video, rests, clock
        self.over = threading.Event()

    def frames(self) -> Iterator[Frame]:
        shown = 0.0
        try:
            for frame in Video(self._video).frames():
                yield Frame(frame.picture, self._clock.tick(frame.time - shown))
                shown = frame.time
                if self._rests and shown >= self._rests[0]:
                    self._rests = [rest for rest in self._rests if rest > shown]
                    for _ in range(round(THINKING_SECONDS / FRAME_GAP)):
                        yield Frame(frame.picture.copy(), self._clock.tick(FRAME_GAP))
                if self._clock.now >= self._clock.end:
                    return
        finally:
            self.over.set()


def main(data: Path, hours: float, videos: list[Path]) -> None:
    clock, moves = Clock(hours), 0
    with closing(Dashboard(data, port=0)) as dashboard, Page(dashboard.url).watching():
        table = dashboard.table
        for video in cycle(videos):
            truth = json.loads(video.with_suffix(".json").read_bytes())
            source = UnhurriedGame(video, sorted(event["left"] + SETTLED_SECONDS for event in truth["events"]), clock)
            table.start(truth["game"], [""] * truth["players"], {})
            table.follower.use_source(source)
            source.over.wait()
            table.follower.use_source(None)
            moves += len(table.playing().session.moves)
            if clock.now >= clock.end:
                break
    print(json.dumps({"megabytes": clock.megabytes, "peak": max(_peak(), *clock.megabytes), "moves": moves}))


def _peak() -> float:
    """Between the minutes too, where the system keeps count."""
    status = Path("/proc/self/status")
    lines = status.read_text(encoding="ascii").splitlines() if status.exists() else []
    return next((int(line.split()[1]) * 1024 / MEGABYTE for line in lines if line.startswith("VmHWM")), 0.0)


if __name__ == "__main__":
    main(Path(sys.argv[1]), float(sys.argv[2]), [Path(name) for name in sys.argv[3:]])
