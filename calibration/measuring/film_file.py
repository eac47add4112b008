"""Saves a film as H.264, with its truth beside it. Needs PyAV, which comes with the test tools."""

import json
from collections.abc import Iterable
from pathlib import Path

import av
import cv2

from calibration.measuring.troubles import troubled
from companion.staging.film import Film, Json
from companion.vision.arrays import Picture

# About a phone's quality. The quick preset leaves more blocking than a phone would, so errs on the hard side.
ENCODING = {"crf": "24", "preset": "ultrafast"}


def write_video(path: Path, pictures: Iterable[Picture], size: tuple[int, int], rate: int) -> None:
    with av.open(str(path), "w") as container:
        stream = container.add_stream("libx264", rate=rate, options=ENCODING)
        stream.width, stream.height, stream.pix_fmt = *size, "yuv420p"
        for picture in pictures:
            planes = cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420)
            container.mux(stream.encode(av.VideoFrame.from_ndarray(planes, format="yuv420p")))  # type: ignore[arg-type]
        container.mux(stream.encode())


def save_film(root: Path, name: str, game: str, film: Film, trouble: str | None = None) -> Path:
    """Writes `root/videos/name.mp4` and `name.json`, and any teaching photo under `root/rendered/game`."""
    video = root / "videos" / f"{name}.mp4"
    video.parent.mkdir(parents=True, exist_ok=True)
    write_video(video, (picture for _, picture in troubled(film, trouble)), film.stage.camera.size, film.stage.rate)
    truth = {"file": video.name, "game": game, "synthetic": True} | film.truth()
    if film.lesson:
        save_lesson(root / "rendered" / game, name, game, *film.lesson)
        truth["pack"] = name
    video.with_suffix(".json").write_text(json.dumps(truth), encoding="utf-8")
    return video


def save_lesson(folder: Path, name: str, game: str, photo: Picture, labels: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.jpg").write_bytes(cv2.imencode(".jpg", photo)[1].tobytes())
    (folder / f"{name}.txt").write_text(labels, encoding="utf-8")
    index = folder / "labels.json"
    listed: Json = json.loads(index.read_bytes()) if index.exists() else {"game": game, "packs": {}, "photos": []}
    listed["packs"][name] = [{"file": f"{name}.jpg", "labels": f"{name}.txt"}]
    index.write_text(json.dumps(listed), encoding="utf-8")
