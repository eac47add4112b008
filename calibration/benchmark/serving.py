"""The dashboard as a whole: its launch, its appetite, and a long history."""

import json
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random
from statistics import median

import psutil

from calibration.benchmark.client import Page
from calibration.benchmark.following import still_table, taught_pack
from calibration.benchmark.timing import Bench, Row, ratio_row, side_by_side
from calibration.measuring.film_file import write_video
from companion.games import BOXED, load
from companion.games.setup import make_setup
from companion.storage.store import Store
from companion.web.dashboard import Dashboard

MOST_LAUNCH_SECONDS, LAUNCHES = 1, 5
MOST_IDLE_SHARE, SETTLING_SECONDS, IDLE_SECONDS = 0.05, 5, 10
STILL_SIZE, STILL_RATE = (1280, 720), 15
MOST_MEGABYTES = 300
MOST_GROWTH = 0.05  # from the evening's second quarter to its last; the first is spent loading what each game needs
FEW_GAMES, MANY_GAMES, MOST_SLOWING = 200, 2000, 2
FEW_ENTRIES, EDITED, MOST_SLOWING_BY_EDITS = 200, 0.03, 12
FAMILY = ("Ada", "Ben", "Cy", "Di", "Ed", "Flo")


def launch(bench: Bench) -> Iterator[Row]:
    times = []
    for _ in range(LAUNCHES):
        with _server(bench) as (_, page, started):
            page.fetch()
            assert json.loads(page.fetch("api/state"))["state"]["game"] == "fyra"
            times.append(time.perf_counter() - started)
    what, seconds = "launch to a dashboard that answers, with a game resumed", median(times)
    yield Row(what, f"{seconds:.2f} s", f"≤ {MOST_LAUNCH_SECONDS} s", seconds <= MOST_LAUNCH_SECONDS)


def idle(bench: Bench) -> Iterator[Row]:
    """A video stands in for the camera, so decoding it is counted as a webcam's would be."""
    with _server(bench) as (process, page, _), page.watching():
        time.sleep(SETTLING_SECONDS)
        before = _processor_seconds(process)
        time.sleep(IDLE_SECONDS)
        share = (_processor_seconds(process) - before) / IDLE_SECONDS
        assert json.loads(page.fetch("api/state"))["state"]["camera"]["activity"] == "watching"
    what = "the idle process, watching a still table at 720p with a page open"
    yield Row(what, f"{share:.1%} of one core", f"< {MOST_IDLE_SHARE:.0%}", share < MOST_IDLE_SHARE)


def history(bench: Bench) -> Iterator[Row]:
    folders = [_stored_games(bench.scratch / f"{count} games", count) for count in (MANY_GAMES, FEW_GAMES)]
    against = f"with {MANY_GAMES:,} stored games against {FEW_GAMES}"
    with ExitStack() as running:
        pages = [Page(running.enter_context(closing(Dashboard(folder, port=0))).url) for folder in folders]
        many, few = side_by_side([partial(page.fetch, "api/history") for page in pages], 40)
    yield ratio_row(f"the history page {against}", many, few, MOST_SLOWING)
    many, few = side_by_side([partial(_resume, folder) for folder in folders], 20)
    yield ratio_row(f"resume {against}", many, few, MOST_SLOWING)


def edits(bench: Bench) -> Iterator[Row]:
    folders = [_edited_game(bench.scratch / f"{count} entries", count) for count in (10 * FEW_ENTRIES, FEW_ENTRIES)]
    many, few = side_by_side([partial(_resume, folder) for folder in folders], 5)
    what = f"resuming a game with {EDITED:.0%} edits: {10 * FEW_ENTRIES:,} entries against {FEW_ENTRIES}"
    yield ratio_row(what, many, few, MOST_SLOWING_BY_EDITS)


def evening(bench: Bench) -> Iterator[Row]:
    videos = [bench.video(game) for game in BOXED]
    for game in BOXED:
        taught_pack(bench, game)  # into the folder where this dashboard looks for packs
    command = [sys.executable, "-m", "calibration.benchmark.evening", bench.scratch, bench.hours, *videos]
    result = json.loads(subprocess.check_output(list(map(str, command))))
    sizes = result["megabytes"]
    quarter = max(1, len(sizes) // 4)
    growth = median(sizes[-quarter:]) / median(sizes[quarter : 2 * quarter] or sizes) - 1
    what = f"memory over a simulated evening of {bench.hours:g} hours and {result['moves']} moves"
    measured = f"{result['peak']:.0f} MB at most; {growth:+.1%} from the second quarter to the last"
    yield Row(
        what, measured, f"≤ {MOST_MEGABYTES} MB and flat", result["peak"] <= MOST_MEGABYTES and growth <= MOST_GROWTH
    )


@contextmanager
def _server(bench: Bench) -> Iterator[tuple[psutil.Process, Page, float]]:
    """`companion serve` on a game of Fyra and a video of its table at rest; and the moment that it was started."""
    video, data = bench.scratch / "still.mp4", bench.scratch / "still"
    if not video.exists():
        count = STILL_RATE * (SETTLING_SECONDS + IDLE_SECONDS + 5)
        write_video(video, islice(still_table(STILL_SIZE), count), STILL_SIZE, STILL_RATE)
        with closing(Store(data)) as store:
            store.start("fyra", make_setup("fyra", 2))
    options = ["--source", str(video), "--data", str(data), "--port", "0", "--no-browser"]
    started = time.perf_counter()
    with subprocess.Popen([sys.executable, "-m", "companion", *options], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            url = next(word for word in server.stdout.readline().split() if word.startswith("http"))
            yield psutil.Process(server.pid), Page(url), started
        finally:
            server.terminate()


def _processor_seconds(process: psutil.Process) -> float:
    """With its children: on Windows a virtual environment's Python is only a launcher."""
    return sum(sum(each.cpu_times()[:2]) for each in (process, *process.children(recursive=True)))


def _stored_games(folder: Path, count: int) -> Path:
    """Whole games of Fyra between changing pairs of one family. The last is left half played."""
    rng = Random(1)
    games = [load("fyra").playout(make_setup("fyra", 2), rng) for _ in range(5)]
    with closing(Store(folder)) as store:
        for number in range(count - 1):
            store.start("fyra", make_setup("fyra", rng.sample(FAMILY, 2))).play(*games[number % len(games)])
        session = store.start("fyra", make_setup("fyra", FAMILY[:2]))
        for event in games[0][: len(games[0]) // 2]:
            session.play(event)
    return folder


def _edited_game(folder: Path, entries: int) -> Path:
    rng = Random(1)
    with closing(Store(folder)) as store:
        session = store.start("refused", make_setup("refused", 2))
        for _ in range(entries):
            if session.moves and rng.random() < EDITED:
                session.edit(rng.randint(1, len(session.moves)), {"event": "end_turn"})
            else:
                session.play({"event": "end_turn"})
    return folder


def _resume(folder: Path) -> None:
    with closing(Store(folder)) as store:
        session = store.resume()
        assert session and session.moves
