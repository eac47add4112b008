"""The house tiles. Paper has no relief, so each mark is printed in a darker shade, with a lit rim."""

from collections.abc import Sequence

from companion.staging.drawing import Drawing
from companion.staging.drawing.shapes import Shape, box, circle, line, polygon

CELL = 22.0  # mm
TILE = 2 * CELL
EDGE_COLOUR = "#23232b"
EDGE_WIDTH = 0.7  # mm; shows where a tile lies when it changes no colour

# The corner, its mark, and the mark's rim.
SHADES = {
    "red": ("#e0282e", "#850d16", "#ff8a80"),
    "blue": ("#1e6fe0", "#0b2f7d", "#86bcff"),
    "yellow": ("#ffd21f", "#a87400", "#fff3a6"),
    "white": ("#fbfbf8", "#7f8590", "#dcdfe4"),
}
CORNER_CELLS = ((0, 0), (1, 0), (1, 1), (0, 1))  # clockwise from the top left


def tile(corners: Sequence[str]) -> Drawing:
    shapes = [
        shape.moved(col * CELL, row * CELL)
        for colour, (col, row) in zip(corners, CORNER_CELLS, strict=True)
        for shape in (box(0, 0, CELL, CELL, SHADES[colour][0]), *_mark(colour))
    ]
    edge = box(0, 0, TILE, TILE, None, 1.2).edged(EDGE_COLOUR, 2 * EDGE_WIDTH)
    return Drawing(TILE, TILE, box(0, 0, TILE, TILE, EDGE_COLOUR, 1.2), (*shapes, edge))


def cell(colour: str) -> Drawing:
    return Drawing(CELL, CELL, box(0, 0, CELL, CELL, SHADES[colour][0]), tuple(_mark(colour)))


def team_tile(colour: str) -> Drawing:
    """Says whose a colour is. Its jagged edge tells it from the tiles of the pile."""
    teeth, depth = 5, 3.0
    side = [complex(depth + (TILE - 2 * depth) * i / (2 * teeth), 0 if i % 2 else depth) for i in range(2 * teeth)]
    middle = complex(CELL, CELL)
    outline = polygon(((p - middle) * turn + middle for turn in (1, 1j, -1, -1j) for p in side), SHADES[colour][0])
    mark = tuple(shape.scaled(2) for shape in _mark(colour))
    return Drawing(TILE, TILE, outline.edged(EDGE_COLOUR, 2 * EDGE_WIDTH), mark)


def back() -> Drawing:
    return Drawing(TILE, TILE, box(0, 0, TILE, TILE, "#17171c", 1.2), (box(4, 4, 36, 36, "#202027", 3),))


def piece(name: str) -> Drawing:
    """`cell:red`, `team:red`, `red-blue-yellow-white` or `back`. Any other name is a KeyError or a ValueError."""
    kind, _, colour = name.rpartition(":")
    if kind in ("cell", "team"):
        return cell(colour) if kind == "cell" else team_tile(colour)
    return back() if name == "back" else tile(name.removeprefix("tile:").split("-"))


def _mark(colour: str) -> list[Shape]:
    _, dark, rim = SHADES[colour]
    return [*_mark_in(colour, rim, 0.45), *_mark_in(colour, dark, 0)]


def _mark_in(colour: str, ink: str, swell: float) -> list[Shape]:
    if colour == "red":
        return [line("M6.5 6.5 L15.5 15.5 M15.5 6.5 L6.5 15.5", ink, 2.8 + 2 * swell)]
    if colour == "blue":
        return [box(6.3 - swell, 6.3 - swell, 9.4 + 2 * swell, 9.4 + 2 * swell, ink, 0.6)]
    if colour == "yellow":
        return [circle(x, y, 2 + swell, ink) for x in (7.4, 14.6) for y in (7.4, 14.6)]
    return [circle(11, 11, 4.9, None).edged(ink, 2.2 + 2 * swell)]
