"""The shapes that artwork is made of."""

import cmath
import math
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

QUARTER_CIRCLE = 0.5523  # how far a Bézier curve's handles reach to draw a quarter of a unit circle
Step = tuple[str, tuple[complex, ...]]  # M, L, C or Z, as in SVG, with its points


@dataclass(frozen=True)
class Shape:
    steps: tuple[Step, ...]
    fill: str | None = None  # "#rrggbb"
    stroke: str | None = None
    stroke_width: float = 0.0

    def edged(self, colour: str, width: float) -> "Shape":
        return replace(self, stroke=colour, stroke_width=width)

    def moved(self, right: float, down: float) -> "Shape":
        return self._mapped(lambda point: point + complex(right, down))

    def turned(self, degrees: float, x: float = 0, y: float = 0) -> "Shape":
        """Clockwise about (x, y)."""
        turn, pivot = cmath.rect(1, math.radians(degrees)), complex(x, y)
        return self._mapped(lambda point: (point - pivot) * turn + pivot)

    def scaled(self, factor: float) -> "Shape":
        return replace(self._mapped(lambda point: point * factor), stroke_width=self.stroke_width * factor)

    def mirrored(self, x: float) -> "Shape":
        """Reflected in the upright line through x."""
        return self._mapped(lambda point: complex(2 * x - point.real, point.imag))

    def may_reach(self, left: float, top: float, right: float, bottom: float) -> bool:
        xs = [point.real for _, points in self.steps for point in points]
        ys = [point.imag for _, points in self.steps for point in points]
        reach = self.stroke_width / 2
        return min(xs) - reach < right and max(xs) + reach > left and min(ys) - reach < bottom and max(ys) + reach > top

    def _mapped(self, change: Callable[[complex], complex]) -> "Shape":
        return replace(self, steps=tuple((verb, tuple(map(change, points))) for verb, points in self.steps))


# Strokes in a box 6 wide and 10 high. Only what the pieces print is here, so that no font need be installed.
GLYPHS = {
    "0": "M3 0 C7 0 7 10 3 10 C-1 10 -1 0 3 0",
    "1": "M1.2 2.2 L3.6 0 L3.6 10",
    "2": "M0.3 2.4 C0.8 -0.9 5.8 -0.8 5.7 2.8 Q5.6 4.8 0.2 10 L6 10",
    "3": "M0.5 1.4 C2.4 -1.2 6 0.2 5.4 2.8 Q5 4.7 2.6 4.7 C7.4 4.6 6.6 10.1 2.8 10 Q1 10 0.2 8.6",
    "4": "M4.6 10 L4.6 0 L0 7 L6.2 7",
    "5": "M5.4 0 L1 0 L0.6 4.6 C6.6 1.8 7.6 10.2 2.6 10 Q1 10 0.2 8.8",
    "6": "M5 0.4 C0 -1.6 -1.8 10 3 10 C7 10 7 3.9 3.2 3.9 Q1 3.9 0.2 6.2",
    "7": "M0 0 L6 0 L2.2 10",
    "8": "M3 4.6 C-0.4 4.6 -0.4 0 3 0 C6.4 0 6.4 4.6 3 4.6 C-1 4.6 -1 10 3 10 C7 10 7 4.6 3 4.6",
    "9": "M1 9.6 C6 11.6 7.8 0 3 0 C-1 0 -1 6.1 2.8 6.1 Q5 6.1 5.8 3.8",
    "A": "M0 10 L3 0 L6 10 M1.1 7 L4.9 7",
    "C": "M6 1.2 C-2 -4 -2 14 6 8.8",
    "D": "M0.3 0 L0.3 10 C8 11 8 -1 0.3 0",
    "E": "M5.6 0 L0.4 0 L0.4 10 L5.6 10 M0.4 4.8 L4.6 4.8",
    "F": "M5.6 0 L0.4 0 L0.4 10 M0.4 4.8 L4.6 4.8",
    "L": "M0.6 0 L0.6 10 L5.8 10",
    "O": "M3 0 C7.3 0 7.3 10 3 10 C-1.3 10 -1.3 0 3 0",
    "R": "M0.3 10 L0.3 0 C7.4 -0.8 7.4 6.2 0.3 5.4 M2.8 5.4 L5.8 10",
    "S": "M5.4 1 C1.4 -2 -2.2 3.2 3 4.8 C8.4 6.6 4.8 12.2 0.3 8.9",
    "T": "M0 0 L6 0 M3 0 L3 10",
    "U": "M0.2 0 L0.2 6.5 C0.2 11.2 5.8 11.2 5.8 6.5 L5.8 0",
}
GLYPH_WIDTH, GLYPH_HEIGHT, GLYPH_PITCH = 6, 10, 9


def path(data: str, fill: str | None) -> Shape:
    """SVG path data, with the absolute commands M, L, Q, C and Z. L may list several points."""
    steps: list[Step] = []
    for verb, numbers in re.findall(r"([MLQCZ])([^MLQCZ]*)", data):
        values = [float(number) for number in numbers.split()]
        points = tuple(complex(x, y) for x, y in zip(values[::2], values[1::2], strict=True))
        if verb == "L":
            steps += [("L", (point,)) for point in points]
        elif verb == "Q":
            start, (handle, end) = steps[-1][1][-1], points
            steps.append(("C", ((start + 2 * handle) / 3, (end + 2 * handle) / 3, end)))
        else:
            steps.append((verb, points))
    return Shape(tuple(steps), fill)


def line(data: str, colour: str, width: float) -> Shape:
    return path(data, None).edged(colour, width)


def polygon(points: Iterable[complex], fill: str) -> Shape:
    first, *rest = points
    return Shape((("M", (first,)), *(("L", (point,)) for point in rest), ("Z", ())), fill)


def ellipse(x: float, y: float, across: float, down: float, fill: str | None) -> Shape:
    """`across` and `down` are its radii."""
    quarter = (1 + QUARTER_CIRCLE * 1j, QUARTER_CIRCLE + 1j, 1j)
    steps: list[Step] = [("M", (complex(x + across, y),))]
    for turn in (1, 1j, -1, -1j):
        points = (point * turn for point in quarter)
        steps.append(("C", tuple(complex(x + point.real * across, y + point.imag * down) for point in points)))
    return Shape((*steps, ("Z", ())), fill)


def circle(x: float, y: float, radius: float, fill: str | None) -> Shape:
    return ellipse(x, y, radius, radius, fill)


def box(left: float, top: float, width: float, height: float, fill: str | None, radius: float = 0) -> Shape:
    corners = [complex(left + width * x, top + height * y) for x, y in ((0, 0), (1, 0), (1, 1), (0, 1))]
    steps: list[Step] = []
    handle = radius * (1 - QUARTER_CIRCLE)
    for corner, onward in zip(corners, (1, 1j, -1, -1j), strict=True):
        back = onward * 1j
        steps.append(("L" if steps else "M", (corner + back * radius,)))
        if radius:
            steps.append(("C", (corner + back * handle, corner + onward * handle, corner + onward * radius)))
    return Shape((*steps, ("Z", ())), fill)


def star(x: float, y: float, radius: float, fill: str, points: int = 5, waist: float = 0.45) -> Shape:
    """`waist` is how far out the notches lie, as a share of the radius."""
    tips = (cmath.rect(radius * (waist if i % 2 else 1), math.pi * (i / points - 0.5)) for i in range(2 * points))
    return polygon((complex(x, y) + tip for tip in tips), fill)


def lettering(text: str, x: float, y: float, height: float, colour: str) -> list[Shape]:
    """Bold capitals or digits, centred on (x, y)."""
    left = -(GLYPH_PITCH * (len(text) - 1) + GLYPH_WIDTH) / 2
    glyphs = (line(GLYPHS[c], colour, 1.9).moved(left + GLYPH_PITCH * i, -GLYPH_HEIGHT / 2) for i, c in enumerate(text))
    return [glyph.scaled(height / GLYPH_HEIGHT).moved(x, y) for glyph in glyphs]


def eye(x: float, y: float, radius: float) -> list[Shape]:
    return [
        circle(x, y, radius, "#ffffff"),
        circle(x + 0.1 * radius, y + 0.1 * radius, 0.6 * radius, "#22223b"),
        circle(x - 0.12 * radius, y - 0.15 * radius, 0.2 * radius, "#ffffff"),
    ]


def around(x: float, y: float, count: int, *shapes: Shape) -> list[Shape]:
    """Copies turned evenly about (x, y), like petals."""
    return [shape.turned(360 * i / count, x, y) for shape in shapes for i in range(count)]


def both_sides(x: float, *shapes: Shape) -> list[Shape]:
    """The shapes, and their reflections in the upright line through x."""
    return [*shapes, *(shape.mirrored(x) for shape in shapes)]


def placed(shapes: Iterable[Shape], x: float, y: float, size: float = 1) -> list[Shape]:
    """Shapes that were drawn about the origin, scaled and then put at (x, y)."""
    return [shape.scaled(size).moved(x, y) for shape in shapes]
