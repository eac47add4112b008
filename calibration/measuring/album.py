"""A film's game as a folder of photos, one whenever all hands have left the table, with its truth beside it."""

import json
from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from calibration.measuring.film_file import save_lesson
from companion.staging.camera import Camera
from companion.staging.film import Film, Json
from companion.staging.film.frames import Grain, LitTable
from companion.staging.film.stage import framing
from companion.vision.arrays import Picture
from companion.vision.geometry import SQUARE

SIZE = (2048, 1536)
PHOTO_SECONDS = 2  # as `companion replay` counts them
FROM_ONE_SIDE = ("fyra",)  # no photo from elsewhere shows a four-corner match, and nobody is there to be asked
UNSEEN = {"claim": "player"}  # of an event, what no photo shows


def save_album(root: Path, name: str, game: str, film: Film, seed: int) -> Path:
    """Writes `root/videos/albums/name/` and `name.json`, and any teaching photo under `root/rendered/game`."""
    folder, times = root / "videos" / "albums" / name, _moments(film)
    folder.mkdir(parents=True, exist_ok=True)
    for number, picture in enumerate(photos(game, film, seed)):
        (folder / f"{number}.jpg").write_bytes(cv2.imencode(".jpg", picture)[1].tobytes())
    truth: Json = {"file": name, "game": game, "synthetic": True} | film.truth()
    truth |= {"seconds": PHOTO_SECONDS * len(times), "height": SIZE[1]}
    for event in truth["events"]:
        event.pop(UNSEEN.get(event["event"], ""), None)
        event["from"] = event["left"] = PHOTO_SECONDS * int(np.searchsorted(times, event["left"] - 0.01))
    if film.lesson:
        save_lesson(root / "rendered" / game, name, game, *film.lesson)
        truth["pack"] = name
    folder.with_suffix(".json").write_text(json.dumps(truth), encoding="utf-8")
    return folder


def photos(game: str, film: Film, seed: int, only: Iterable[int] | None = None) -> Iterator[Picture]:
    """All of them, or those with these rising numbers."""
    shot, times, rng = copy(film), _moments(film), np.random.default_rng([seed, 7])
    shot.cameras = [(time, _camera(film.stage.camera, rng, game not in FROM_ONE_SIDE)) for time in times]
    grain = cache(lambda size: Grain(size, film.stage.noise))  # a new one would repeat the noise of the last photo
    for picture in map(LitTable(shot).at, times if only is None else [times[number] for number in only]):
        yield grain(picture.shape[1::-1]).over(picture)


def _moments(film: Film) -> list[float]:
    ends = sorted(reach.times[-1] for reach in film.reaches)
    return [0.0, *(end for end in ends if not any(r.times[0] < end < r.times[-1] for r in film.reaches))]


def _camera(filmed: Camera, rng: np.random.Generator, any_side: bool) -> Camera:
    if not any_side:
        return replace(filmed, size=(SIZE[0], SIZE[0] * filmed.size[1] // filmed.size[0]))
    in_view, side = filmed.on_table((0.9 * SQUARE + 0.5) * filmed.size), int(rng.integers(4))
    turn = filmed.turn + 90 * side + rng.uniform(-15, 15)
    return framing(SIZE[::-1] if side % 2 else SIZE, rng.uniform(0, 30), turn, in_view)
