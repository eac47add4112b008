"""The house tiles. Each kind has a shape and a colour of its own, so that either tells it from the others."""

from collections.abc import Iterable
from functools import cache

from companion.games.grid import SIDES
from companion.staging.drawing import Drawing
from companion.staging.drawing.shapes import (
    Shape,
    around,
    both_sides,
    box,
    circle,
    ellipse,
    eye,
    line,
    path,
    placed,
    star,
)
from companion.vision.teaching.labels import BACK
from companion.vision.teaching.pack import Pack, Sample

TILE = 40.0  # mm
MIDDLE = TILE / 2
SAMPLE_WIDTH = 128  # pixels

SKY, EDGE = "#dff1fa", "#3b4a73"
STALK, STALK_EDGE, STALK_SHINE = "#3fa535", "#1d5e24", "#8fd85c"
INK = "#33243a"

HOUSE_LABELS = (
    "base:N",
    *(f"stem:{buds}" for buds in ("NS", "NE", "NES", "NESW")),
    *(f"{kind}:{buds}" for kind in ("leaf", "thorn", "flower") for buds in ("NS", "NE")),
    *(f"golden_{kind}:NS" for kind in ("leaf", "thorn", "flower")),
    "rot:N",
    "caterpillar:N",
)


def tile(kind: str, buds: Iterable[str]) -> Drawing:
    """The tile as it lies: one of the upright faces, turned until its buds are on these sides."""
    upright, turns = _upright(set(buds))
    emblem = EMBLEMS[kind.removeprefix("golden_")]()
    shapes = [*_stalks(upright), *placed(emblem, MIDDLE, MIDDLE)]
    if kind.startswith("golden_"):
        shapes = [*placed(_sunburst(), MIDDLE, MIDDLE), *_stalks(upright), *placed(emblem, MIDDLE, MIDDLE, 0.85)]
    edge = box(0, 0, TILE, TILE, None, 1.5).edged(EDGE, 1.6)
    turned = (shape.turned(90 * turns, MIDDLE, MIDDLE) for shape in shapes)
    return Drawing(TILE, TILE, box(0, 0, TILE, TILE, SKY, 1.5), (*turned, edge))


def back() -> Drawing:
    night = "#352a6b"
    shapes = (
        circle(19, 20, 9, "#ffe9a3"),
        circle(23.5, 17.5, 8, night),
        *(star(x, y, size, "#cfc4ff") for x, y, size in ((27, 18, 3), (8, 8, 2), (32, 32, 2), (7, 32, 1.4))),
    )
    return Drawing(TILE, TILE, box(0, 0, TILE, TILE, night, 1.5), shapes)


def piece(name: str) -> Drawing:
    """`stem:NES` or `back`. Any other name is a KeyError or a ValueError."""
    return back() if name == "back" else tile(*name.partition(":")[::2])


@cache
def house_pack() -> Pack:
    faces = {label: piece(label) for label in HOUSE_LABELS} | {BACK: back()}
    return Pack("fairy", tuple(Sample(label, faces[label].to_picture(SAMPLE_WIDTH)[..., :3].copy()) for label in faces))


def _upright(buds: set[str]) -> tuple[str, int]:
    for upright in ("N", "NS", "NE", "NES", "NESW", ""):
        for turns in range(4):
            if {SIDES[(SIDES.index(side) + turns) % 4] for side in upright} == buds:
                return upright, turns
    raise ValueError(f"buds lie on the sides {SIDES}")


def _stalks(buds: str) -> list[Shape]:
    """Each leaves the tile squarely at the middle of its side, so that it meets its neighbour's."""
    north = "M20 -2 L20 3 C20 9 18.4 13 20 20"
    return [
        line(north, colour, width).turned(90 * SIDES.index(side), MIDDLE, MIDDLE)
        for colour, width in ((STALK_EDGE, 6.4), (STALK, 4.8), (STALK_SHINE, 1.1))
        for side in buds
    ]


def _sunburst() -> list[Shape]:
    return [star(0, 0, 20, "#f5a300", points=16, waist=0.8), circle(0, 0, 15, "#ffd633")]


def _face(y: float, size: float) -> list[Shape]:
    features = [*both_sides(0, circle(1.6, -0.8, 0.65, INK)), line("M-1.6 1.1 Q0 2.8 1.6 1.1", INK, 0.55)]
    return placed(features, 0, y, size)


def _base() -> list[Shape]:
    spots = ((-8, -1, 1.9), (-2.5, -5, 2.1), (4, -1.2, 2.2), (9.8, 0, 1.3), (4.6, -6, 1.1))
    return [
        path("M-20 20 L-20 16 Q0 10 20 16 L20 20 Z", "#8a5a33"),
        path("M-6.5 2 Q-9 11 -7.5 16 L7.5 16 Q9 11 6.5 2 Z", "#fff3d6").edged("#7a5230", 0.7),
        path("M-2.8 16 L-2.8 10 C-2.8 6 2.8 6 2.8 10 L2.8 16 Z", "#2b6fc2"),
        path("M-14.5 3 C-13 -13 13 -13 14.5 3 Q0 6.5 -14.5 3 Z", "#e3262d").edged("#8c1018", 0.7),
        *(circle(x, y, radius, "#ffffff") for x, y, radius in spots),
    ]


def _stem() -> list[Shape]:
    return [circle(0, 0, 4, STALK).edged(STALK_EDGE, 0.8), circle(0, 0, 1.8, STALK_SHINE)]


def _leaf() -> list[Shape]:
    blade = [
        path("M0 17 C-15 12 -15 -6 0 -19 C15 -6 15 12 0 17 Z", "#0e9488").edged("#07504d", 0.9),
        line("M0 19.5 L0 -13", "#b6f5dc", 1.1),
        *both_sides(0, line("M0 11 L7 5 M0 4 L7 -2.5 M0 -3 L4.5 -8", "#b6f5dc", 0.8)),
    ]
    return [shape.turned(45).scaled(0.88) for shape in blade]


def _thorn() -> list[Shape]:
    return [
        star(0, 0, 16, "#4b1f8f", points=8, waist=0.48).turned(22.5).edged("#26104d", 0.7),
        circle(0, 0, 5.6, "#9d78e0"),
        *_face(0, 1.3),
    ]


def _flower() -> list[Shape]:
    return [
        *around(0, 0, 6, ellipse(0, -8, 4.9, 5.8, "#ff4f9e").edged("#b3175f", 0.7).turned(30)),
        circle(0, 0, 5.2, "#fff6c9").edged("#b3175f", 0.6),
        *_face(0, 1.25),
    ]


def _rot() -> list[Shape]:
    lumps = ((-6, -1, 7), (5, -2, 7.5), (-8, 8, 6.5), (1, 9, 7.5), (9.5, 6.5, 5.5))
    spots = ((-9, 8, 1.9), (8, -4, 1.7), (10, 8, 1.5), (-7, -3, 1.2), (2, 13, 1.3))
    return [
        *(circle(x, y, radius + 0.7, "#241812") for x, y, radius in lumps),
        *(circle(x, y, radius, "#54392a") for x, y, radius in lumps),
        *(circle(x, y, radius, "#a3a879") for x, y, radius in spots),
        *eye(-3, 2.5, 2),
        *eye(3, 2.5, 2),
        line("M-3 8.5 Q0 6 3 8.5", "#e8dcc4", 0.8),
    ]


def _caterpillar() -> list[Shape]:
    body = ((-13, 4, 3.4), (-11.5, 9.5, 3.9), (-6, 12.5, 4.3), (0.5, 13, 4.6), (7, 11, 4.8), (9.5, 5, 4.8))
    return [
        *(circle(x, y, r, ("#ff7a12", "#ffc21f")[i % 2]).edged("#8f3a00", 0.6) for i, (x, y, r) in enumerate(body)),
        line("M-2 -6 L-7 -11 M6 -6 L10 -11", "#8f3a00", 0.9),
        circle(-7, -11, 1.4, "#e3262d"),
        circle(10, -11, 1.4, "#e3262d"),
        circle(2, -1, 7, "#ff7a12").edged("#8f3a00", 0.6),
        *eye(-0.7, -2.3, 2.1),
        *eye(4.7, -2.3, 2.1),
        line("M-0.8 2 Q2 4.6 4.8 2", INK, 0.7),
    ]


EMBLEMS = {
    "base": _base,
    "stem": _stem,
    "leaf": _leaf,
    "thorn": _thorn,
    "flower": _flower,
    "rot": _rot,
    "caterpillar": _caterpillar,
}
