"""Reads the line of dots on a card that was never taught: its place, and the size of its set."""

from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture

_SIDE = 260  # pixels across the square of the same area as a card
_EDGES = (5, 9, 15)  # grey levels a pixel; a dot's outline passes one of them, whatever the light
_RADII = (3.0, 16.0)  # pixels, inside the outline
_ROUND = 0.72  # of the circle round a blob, the share that it must fill
_PITCH = (2.0, 5.5)  # radii from one dot to the next
_OFF_LINE = 0.2  # of the pitch
_ALIKE, _UNLIKE = 28, 40  # distances in Lab colour
_MOST = 6


@dataclass(frozen=True, eq=False)
class _Dot:
    centre: Array
    radius: float
    colour: Array


def read_dots(face: Picture) -> tuple[int, int] | None:
    """The place and the size, for a card in any quarter turn. None unless there is one plain line of dots."""
    scale = _SIDE / np.sqrt(face.shape[0] * face.shape[1])
    face = cv2.resize(face, None, fx=scale, fy=scale, interpolation=cv2.INTER_CUBIC)
    dots = _round_blobs(cv2.cvtColor(cv2.GaussianBlur(face, (0, 0), 1), cv2.COLOR_BGR2LAB).astype(np.float32))
    lines = [_line_from(first, second, dots) for first in dots for second in dots if _may_follow(first, second)]
    longest = max(map(len, lines), default=0)
    read = set()
    for line in lines:
        if len(line) == longest <= _MOST and (marked := _marked(line)) is not None:
            # The line starts in a corner, which tells its first dot however the card lies.
            first, last = (np.abs(dot.centre / face.shape[1::-1] - 0.5).sum() for dot in (line[0], line[-1]))
            read.add((longest - marked if last > first + 0.03 else marked + 1, longest))
    return read.pop() if len(read) == 1 else None


def _round_blobs(colours: Array) -> list[_Dot]:
    slope = np.hypot(*np.gradient(colours, axis=(0, 1))).max(axis=2)
    dots: list[_Dot] = []
    for edge in _EDGES[::-1]:
        _, blobs, stats, centres = cv2.connectedComponentsWithStats((slope < edge).astype(np.uint8), connectivity=4)
        for index, ((*_, width, height, area), centre) in enumerate(zip(stats, centres, strict=True)):
            radius = max(width, height) / 2
            round_enough = _RADII[0] < radius < _RADII[1] and _ROUND < area / (np.pi * radius**2) < 1.12
            if round_enough and all(np.hypot(*(dot.centre - centre)) > dot.radius for dot in dots):
                dots.append(_Dot(centre, radius, np.median(colours[blobs == index], axis=0)))
    return dots


def _may_follow(first: _Dot, second: _Dot) -> bool:
    """To the right or below, and of about one size."""
    aside, ahead = sorted(second.centre - first.centre, key=abs)
    radii = sorted((first.radius, second.radius))
    return bool(
        _PITCH[0] < ahead / radii[1] < _PITCH[1] and abs(aside) < _OFF_LINE * ahead and radii[1] < 1.5 * radii[0]
    )


def _line_from(first: _Dot, second: _Dot, dots: list[_Dot]) -> list[_Dot]:
    line, step = [first, second], second.centre - first.centre
    while following := [
        dot
        for dot in dots
        if _may_follow(line[-1], dot) and np.hypot(*(dot.centre - line[-1].centre - step)) < _OFF_LINE * np.hypot(*step)
    ]:
        line.append(following[0])
    return line


def _marked(line: list[_Dot]) -> int | None:
    """The one dot whose colour differs from the rest. Of two, the more colourful."""
    colours = np.array([dot.colour for dot in line])
    for index in np.argsort(-np.linalg.norm(colours[:, 1:] - 128, axis=1)).tolist():
        others = np.delete(colours, index, axis=0)
        distances = np.linalg.norm(colours - others.mean(axis=0), axis=1)
        if distances[index] > _UNLIKE and np.delete(distances, index).max() < _ALIKE:
            return int(index)
    return None
