"""What a real home does to a film. Each takes a frame and its time, and leaves the moves as they are."""

from collections.abc import Callable, Iterator

import cv2
import numpy as np

from companion.staging.film import Film
from companion.staging.film.frames import frames
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE

Trouble = Callable[[Film, float, Picture], Picture]
CARRY_SECONDS = 0.5


def _viewed(picture: Picture, corners: Array) -> Picture:
    """With the picture's corners moved to these places, which are shares of its size from its middle."""
    size = np.array(picture.shape[1::-1])
    view = cv2.getPerspectiveTransform(((SQUARE + 0.5) * size).astype("f4"), ((corners + 0.5) * size).astype("f4"))
    return cv2.warpPerspective(picture, view, size.tolist(), borderMode=cv2.BORDER_REPLICATE)


def _lit(picture: Picture, level: Array) -> Picture:
    return cv2.multiply(
        picture, cv2.resize(np.atleast_3d(level).astype("f4") * np.ones(3, "f4"), picture.shape[1::-1]), dtype=cv2.CV_8U
    )


def in_the_hand(film: Film, time: float, picture: Picture) -> Picture:
    """It drifts and trembles, and its perspective changes as it does."""
    drift = 0.012 * np.sin(np.array([0.6, 0.83]) * time) + 0.002 * np.sin(np.array([7.1, 5.9]) * time)
    tilt = 0.004 * np.sin(np.arange(8).reshape(4, 2) * 1.7 + 0.9 * time)
    return _viewed(picture, SQUARE * 1.04 + drift + tilt)


def carried(film: Film, time: float, picture: Picture) -> Picture:
    """In the longest pause of the middle third, the camera goes to the other side of the table and a little higher."""
    pauses = [(a.times[-1], b.times[0]) for a, b in zip(film.reaches, film.reaches[1:], strict=False)]
    start, _ = max(pauses[len(pauses) // 3 : -len(pauses) // 3], key=lambda pause: pause[1] - pause[0])
    if time < start + 0.3:
        return picture
    moved = _viewed(picture, -0.94 * SQUARE + (0.02, -0.01))
    return cv2.blur(moved, (81, 81)) if time < start + 0.3 + CARRY_SECONDS else moved


def flickering(film: Film, time: float, picture: Picture) -> Picture:
    return _lit(picture, 1 + 0.1 * np.cos(np.linspace(0, 21, 120) + 6.5 * time)[:, None])


def shadowed(film: Film, time: float, picture: Picture) -> Picture:
    """Every nine seconds somebody walks past the lamp."""
    down, across = np.mgrid[0:1:90j, 0:1:160j]
    return _lit(picture, 1 - 0.35 * np.clip(5 - 35 * abs(across - 0.3 * down - (time % 9) * 0.7 + 1.5), 0, 1))


def dim(film: Film, time: float, picture: Picture) -> Picture:
    """Little light, and that orange; the exposure hunts."""
    return _lit(picture, np.array([[(0.25, 0.34, 0.42)]]) * (1 + 0.12 * np.sin(1.3 * time)))


def blacked_out(film: Film, time: float, picture: Picture) -> Picture:
    """The picture is lost for the second move."""
    lost = film.reaches[1].times
    return picture // 40 if lost[0] - 0.1 < time < lost[-1] + 0.1 else picture


TROUBLES: dict[str, Trouble] = {
    trouble.__name__: trouble for trouble in (in_the_hand, carried, flickering, shadowed, dim, blacked_out)
}


def troubled(film: Film, trouble: str | None) -> Iterator[tuple[float, Picture]]:
    for time, picture in frames(film):
        yield time, TROUBLES[trouble](film, time, picture) if trouble else picture
