"""The house cards and sticks."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from companion.staging.drawing import Drawing
from companion.staging.drawing.shapes import Shape, around, box, circle, lettering, line, star

CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS = 56.0, 78.0, 3.5  # mm
STICK_LENGTH, STICK_WIDTH = 64.0, 7.0
RED = "#d9232b"
PAPER = "#fffaf0"
BORDERS = {1: "#1f9e89", 2: "#2d6cc9", 3: "#7446b8"}  # by points
OTHER_BORDER = "#44506b"

# The pattern stays clear of the border and of the number's corner.
PATTERN_MIDDLE = complex(CARD_WIDTH / 2, 45.5)
PATTERN_WIDTH, PATTERN_HEIGHT, LONGEST_PRINTED_STICK = 38.0, 50.0, 19.0
PRINTED_THICKNESS, PRINTED_GAP = 0.18, 0.22  # shares of a stick's length


def card(sticks: Iterable[Any], points: int | None) -> Drawing:
    """`sticks` holds each stick's ends, as two points or four numbers. A wide pattern is turned to fit."""
    border = BORDERS.get(points or 0, OTHER_BORDER)
    shapes = [box(3, 3, CARD_WIDTH - 6, CARD_HEIGHT - 6, PAPER, 2), *_pattern(sticks)]
    if points is not None:
        shapes += lettering(str(points), 6.5 + 3.5 * len(str(points)), 11, 8, "#22223b")
    return Drawing(CARD_WIDTH, CARD_HEIGHT, box(0, 0, CARD_WIDTH, CARD_HEIGHT, border, CARD_RADIUS), tuple(shapes))


def stick() -> Drawing:
    shine = line(f"M3 2.2 L{STICK_LENGTH - 3} 2.2", "#e8484a", 1)
    return Drawing(STICK_LENGTH, STICK_WIDTH, box(0, 0, STICK_LENGTH, STICK_WIDTH, RED, 1), (shine,))


def back() -> Drawing:
    x, y = CARD_WIDTH / 2, CARD_HEIGHT / 2
    shapes = (
        box(3, 3, CARD_WIDTH - 6, CARD_HEIGHT - 6, "#24365e", 2),
        *around(x, y, 10, circle(x, y - 18, 1.6, "#7fd6c8")),
        star(x, y, 13, "#ffb531", points=10, waist=0.6),
        circle(x, y, 5.5, "#fff0b8"),
    )
    return Drawing(CARD_WIDTH, CARD_HEIGHT, box(0, 0, CARD_WIDTH, CARD_HEIGHT, PAPER, CARD_RADIUS), shapes)


def card_name(sticks: Iterable[Iterable[int]], points: int | None) -> str:
    return f"card:{points or ''}:" + ";".join(",".join(map(str, ends)) for ends in sticks)


def piece(name: str) -> Drawing:
    """`stick`, `back`, or `card:POINTS:0,0,1,0;1,0,1,1`. Any other name is a KeyError or a ValueError."""
    if not name.startswith("card:"):
        return {"stick": stick, "back": back}[name]()
    _, points, pattern = name.split(":")
    sticks = [[int(number) for number in ends.split(",")] for ends in pattern.split(";")]
    return card(sticks, int(points) if points else None)


def _pattern(sticks: Iterable[Any]) -> list[Shape]:
    ends = np.array(list(sticks), float).reshape(-1, 2, 2) @ (1, 1j)
    if np.ptp(ends.real) > np.ptp(ends.imag):
        ends = ends * 1j
    width, height = max(np.ptp(ends.real), 1), max(np.ptp(ends.imag), 1)
    unit = min(LONGEST_PRINTED_STICK, PATTERN_WIDTH / width, PATTERN_HEIGHT / height)
    middle = complex(ends.real.min() + ends.real.max(), ends.imag.min() + ends.imag.max()) / 2
    length, thickness = unit * (1 - PRINTED_GAP), unit * PRINTED_THICKNESS
    shapes = []
    for start, end in ((ends - middle) * unit + PATTERN_MIDDLE).tolist():
        across, down = (length, thickness) if abs((end - start).real) > unit / 2 else (thickness, length)
        centre = (start + end) / 2
        shapes.append(box(centre.real - across / 2, centre.imag - down / 2, across, down, RED, thickness / 3))
    return shapes
