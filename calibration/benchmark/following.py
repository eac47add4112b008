"""What it costs to follow a table from frame to frame."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from statistics import mean

from calibration.benchmark.timing import TIMES, Bench, Row, decoding, milliseconds, ratio_row
from calibration.measuring import examples
from companion.games import BOXED, load
from companion.games.fyra.film.scenes import Laid
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.sources.source import Frame
from companion.staging.film.frames import Grain
from companion.tracking.pipeline import Pipeline
from companion.tracking.tracker import Tracker
from companion.vision.arrays import Picture

MOST_DECODES_WHEN_STILL = 0.25
LEAST_REPLAY_SPEED, LEAST_TROUBLED_SPEED = 10, 6
SENSOR_NOISE = 3  # grey levels
SETTLING_FRAMES, TIMED_FRAMES, FRAME_SECONDS = 30, 300, 0.1
FIRST_TILES: list[Laid] = [(0, 0, ("red", "blue", "yellow", "white")), (2, 0, ("yellow", "white", "blue", "red"))]


def still_table(size: tuple[int, int]) -> Iterator[Picture]:
    """A game of Fyra that has just been set out, with fresh noise in every frame."""
    picture = examples.photograph(examples.fyra(FIRST_TILES, examples.house_faces("fyra")), 1, size)
    grain = Grain(size, SENSOR_NOISE)
    while True:
        yield grain.over(picture)


def still(bench: Bench) -> Iterator[Row]:
    """The mean, so that any reading which the tracker makes now and then is counted too."""
    session = Session(load("fyra"), make_setup("fyra", 2))
    read = load("fyra").equipment.reader.read
    pipeline, following_ms, decoding_ms = Pipeline(lambda picture, _: read(picture), Tracker(session)), [], []
    for index, picture in zip(range(SETTLING_FRAMES + TIMED_FRAMES), still_table((1920, 1080)), strict=False):
        following_ms.append(milliseconds(partial(pipeline.feed, Frame(picture, index * FRAME_SECONDS))))
        if index % 10 == 0:
            decoding_ms.append(milliseconds(decoding(picture)))
    assert session.moves, "the tracker never saw the first tiles"
    what = "following a still table at 1080p, per frame, against a decode"
    yield ratio_row(what, mean(following_ms[SETTLING_FRAMES:]), mean(decoding_ms), MOST_DECODES_WHEN_STILL)


def replay(bench: Bench) -> Iterator[Row]:
    """The whole command, with its start-up and the decoding of the video."""
    for game, trouble in [*((game, None) for game in BOXED), ("fyra", "flickering"), ("fyra", "in_the_hand")]:
        video, least = bench.video(game, trouble), LEAST_TROUBLED_SPEED if trouble else LEAST_REPLAY_SPEED
        truth = json.loads(video.with_suffix(".json").read_bytes())
        pack = taught_pack(bench, game)
        words = ["replay", game, video, "--players", truth["players"], "--json", *(["--pack", pack] if pack else [])]
        started = time.perf_counter()
        _companion(*words)
        speed = truth["seconds"] / (time.perf_counter() - started)
        measured = f"{speed:.1f}{TIMES} real time ({truth['seconds']:.0f} s of video)"
        what = f"`replay` of a 720p video: {game}" + (f", {trouble.replace('_', ' ')}" if trouble else "")
        yield Row(what, measured, f"≥ {least}{TIMES}", speed >= least)


def one_core(bench: Bench) -> Iterator[Row]:
    """A stand-in for a small computer. Only Linux lets a program choose its cores."""
    if sys.platform == "linux":
        video, cores = bench.video("fyra"), os.sched_getaffinity(0)
        truth, started = json.loads(video.with_suffix(".json").read_bytes()), time.perf_counter()
        os.sched_setaffinity(0, [min(cores)])
        try:
            _companion("replay", "fyra", video, "--players", truth["players"])
        finally:
            os.sched_setaffinity(0, cores)
        speed = truth["seconds"] / (time.perf_counter() - started)
        yield Row(
            "a whole game of Fyra at 720p, on one core", f"{speed:.1f}{TIMES} real time", f"≥ 1{TIMES}", speed >= 1
        )


def taught_pack(bench: Bench, game: str) -> Path | None:
    """Taught from the photo that comes with the game's video, if there is one."""
    photo, pack = bench.films / "rendered" / game / f"{game}.jpg", bench.scratch / "packs" / game
    if not photo.exists():
        return None
    if not pack.exists():
        _companion("teach", game, pack, photo, "--labels", photo.with_suffix(".txt"))
    return pack


def _companion(*words: object) -> None:
    subprocess.run([sys.executable, "-m", "companion", *map(str, words)], check=True, stdout=subprocess.DEVNULL)
