"""The colours and small things that the house pictures share."""

from companion.staging.drawing.shapes import Shape, around, box, circle, ellipse, line, path, placed, star

INK, WHITE, CREAM, GREY, SLATE = "#22223b", "#ffffff", "#fff1d0", "#b8c0cc", "#4d566b"
RED, ORANGE, YELLOW, PINK, PURPLE = "#e32d35", "#f9801d", "#ffd026", "#ff7eb3", "#8147c9"
GREEN, DARK_GREEN, LIME, TEAL = "#3cae46", "#1c6e35", "#b5e04c", "#14a5a0"
BLUE, NAVY, ICE, BROWN, DARK_BROWN, SAND = "#2277dd", "#173a82", "#c9efff", "#a5622d", "#5c3418", "#f2cf87"


def cloud(x: float, y: float, size: float = 1, colour: str = WHITE) -> list[Shape]:
    puffs = [box(-10, -1, 20, 6, colour, 3), circle(-3, -1.5, 4.5, colour), circle(3.5, -0.5, 3.6, colour)]
    return placed(puffs, x, y, size)


def sun(x: float, y: float, radius: float = 9) -> list[Shape]:
    return [star(x, y, radius, ORANGE, points=12, waist=0.72), circle(x, y, 0.62 * radius, YELLOW)]


def daisy(x: float, y: float, colour: str, size: float = 1) -> list[Shape]:
    return placed([*around(0, 0, 5, circle(0, -3, 2.2, colour)), circle(0, 0, 1.9, YELLOW)], x, y, size)


def fish(x: float, y: float, colour: str, size: float = 1) -> list[Shape]:
    body = [path("M3 0 L9 -4 9 4 Z", colour), ellipse(0, 0, 5.5, 3.5, colour), circle(-2.6, -0.7, 0.8, INK)]
    return placed(body, x, y, size)


def fir(x: float, y: float, size: float = 1) -> list[Shape]:
    crown = path("M0 -30 L7 -18 4 -18 11 -5 -11 -5 -4 -18 -7 -18 Z", DARK_GREEN)
    return placed([box(-1.5, -6, 3, 6, DARK_BROWN), crown], x, y, size)


def bird(x: float, y: float, colour: str, size: float = 1) -> list[Shape]:
    body = [
        path("M-5 -2 L-9 -0.5 -5 1 Z", ORANGE),
        path("M3 0 L11 -4 9 3 Z", colour),
        circle(0, 0, 5.5, colour),
        circle(-2.5, -1.6, 0.9, INK),
        path("M-1 1 Q2 5 5 0 Z", WHITE),
    ]
    return placed(body, x, y, size)


def wheel(x: float, y: float, radius: float, hub: str = GREY) -> list[Shape]:
    return [circle(x, y, radius, INK), circle(x, y, 0.55 * radius, hub), circle(x, y, 0.18 * radius, INK)]


def waves(top: float, width: float, bottom: float, colour: str) -> Shape:
    crests = " ".join(f"Q{x + 7} {top + 5} {x + 14} {top}" for x in range(0, int(width), 14))
    return path(f"M0 {top} {crests} L{width} {bottom} 0 {bottom} Z", colour)


def smile(x: float, y: float, width: float, colour: str = INK) -> Shape:
    return line(f"M{x - width / 2} {y} Q{x} {y + 0.55 * width} {x + width / 2} {y}", colour, 1.1)


def spots(colour: str, *places: tuple[float, float, float]) -> list[Shape]:
    return [circle(x, y, radius, colour) for x, y, radius in places]


def stars(colour: str, *places: tuple[float, float, float]) -> list[Shape]:
    return [star(x, y, radius, colour) for x, y, radius in places]
