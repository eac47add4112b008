"""What the parts of the benchmark share."""

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from calibration.measuring import films
from calibration.measuring.film_file import save_film
from calibration.measuring.films.stage import Shoot
from companion.vision.arrays import Picture
from companion.vision.pictures import encode_jpeg

TIMES = "\N{MULTIPLICATION SIGN}"
FILM_SEED = 901


@dataclass(frozen=True)
class Row:
    what: str
    measured: str
    target: str = ""
    met: bool | None = None

    def markdown(self) -> str:
        verdict = {True: "yes", False: "**no**", None: ""}[self.met]
        return f"| {self.what} | {self.measured} | {self.target} | {verdict} |"


@dataclass(frozen=True)
class Bench:
    scratch: Path
    films: Path
    photos: Path | None
    hours: float

    def video(self, game: str, trouble: str | None = None) -> Path:
        """A whole generated game at 720p and 30 frames a second, with its truth beside it."""
        video = self.films / "videos" / f"{game}{f'-{trouble}' if trouble else ''}.mp4"
        if not video.with_suffix(".json").exists():
            save_film(self.films, video.stem, game, films.film(game, Shoot(FILM_SEED, 720, 30)), trouble)
        return video


def milliseconds(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - started)


def side_by_side(works: Sequence[Callable[[], object]], rounds: int) -> list[float]:
    """The median milliseconds of each. They take turns, so that a busy moment slows all of them alike."""
    times = [[milliseconds(work) for work in works] for _ in range(rounds)]
    return [median(column) for column in zip(*times, strict=True)]


def decoding(picture: Picture) -> Callable[[], object]:
    """The floor for any webcam pipeline: OpenCV decoding this picture from a JPEG."""
    jpeg = np.frombuffer(encode_jpeg(picture), np.uint8)
    return lambda: cv2.imdecode(jpeg, cv2.IMREAD_COLOR)


def ratio_row(what: str, ms: float, other_ms: float, most: float, note: str = "") -> Row:
    ratio = ms / other_ms
    measured = f"{ratio:.2f}{TIMES} ({ms:.1f} ms against {other_ms:.1f} ms){note}"
    return Row(what, measured, f"≤ {most:g}{TIMES}", ratio <= most)
