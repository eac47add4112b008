"""The house cards: each picture is drawn whole, and a card shows its own part of it."""

from functools import cache

from companion.games.refused.artwork.across import ACROSS
from companion.games.refused.artwork.down import DOWN
from companion.games.refused.artwork.scenery import BLUE, GREEN, INK, ORANGE, RED, WHITE, YELLOW
from companion.games.refused.rules import deck
from companion.staging.drawing import Drawing
from companion.staging.drawing.shapes import Shape, around, box, circle, lettering, line, path, star
from companion.vision.teaching.labels import BACK
from companion.vision.teaching.pack import Pack, Sample

CARD_WIDTH, CARD_HEIGHT, CARD_RADIUS = 56.0, 78.0, 3.5  # mm
FRAME_WIDTH = 2.2
FIRST_DOT, DOT_PITCH, DOT_RADIUS = 8.0, 6.0, 2.1
SAMPLE_WIDTH = 128  # pixels


def card(label: str) -> Drawing:
    """`whale:2/3`, or an action card's name."""
    if label in deck.ACTIONS:
        colour, emblem = ACTION_FACES[label]
        return _framed(colour, [circle(28, 46, 20, WHITE), *emblem(), *lettering(label.upper(), 28, 14, 6.2, WHITE)])
    if label not in deck.IMAGE_LABELS:
        raise KeyError(label)
    name, _, part = label.partition(":")
    place, size = map(int, part.split("/"))
    colour, picture = _picture(name)
    left, top = ((place - 1) * CARD_WIDTH, 0.0) if name in ACROSS else (0.0, (place - 1) * CARD_HEIGHT)
    showing = [s.moved(-left, -top) for s in picture if s.may_reach(left, top, left + CARD_WIDTH, top + CARD_HEIGHT)]
    return _framed(colour, [*showing, *_dots(place, size, across=name in ACROSS)])


def back() -> Drawing:
    quarter = path("M29 38 L29 23 Q44 23 44 38 Z", None)
    wheel = (Shape(quarter.turned(90 * i, 28, 39).steps, fill) for i, fill in enumerate((RED, YELLOW, GREEN, BLUE)))
    return _framed("#2b2d52", [*around(28, 39, 12, circle(28, 18, 1.1, "#8f93d6")), *wheel])


def token() -> Drawing:
    """Marks the cards that count double."""
    shapes = (star(15, 15, 13, YELLOW, points=12, waist=0.8), *lettering("2", 15, 15, 11, INK))
    return Drawing(30, 30, circle(15, 15, 15, ORANGE), shapes)


def piece(name: str) -> Drawing:
    """A card's label, `back` or `token`. Any other name is a KeyError."""
    return back() if name == "back" else token() if name == "token" else card(name)


@cache
def house_pack() -> Pack:
    faces = [*((label, card(label)) for label in deck.LABELS), (BACK, back())]
    return Pack("refused", tuple(Sample(label, face.to_picture(SAMPLE_WIDTH)[..., :3].copy()) for label, face in faces))


@cache
def _picture(name: str) -> tuple[str, list[Shape]]:
    colour, draw = (ACROSS | DOWN)[name]
    return colour, draw()


def _framed(colour: str, shapes: list[Shape]) -> Drawing:
    outline = box(0, 0, CARD_WIDTH, CARD_HEIGHT, None, CARD_RADIUS)
    # The thin dark rim shows the card's edge on a white table, and where to cut on white paper.
    frame = (outline.edged(WHITE, 2 * FRAME_WIDTH), outline.edged("#555a70", 0.7))
    return Drawing(CARD_WIDTH, CARD_HEIGHT, Shape(outline.steps, colour), (*shapes, *frame))


def _dots(place: int, size: int, across: bool) -> list[Shape]:
    steps = [FIRST_DOT + DOT_PITCH * i for i in range(size)]
    spots = [(step, FIRST_DOT) if across else (FIRST_DOT, step) for step in steps]
    track = line("M{} {} L{} {}".format(*spots[0], *spots[-1]), INK, 2 * DOT_RADIUS + 2.2)
    return [track, *(circle(*spot, DOT_RADIUS, "#ff3b30" if i == place else WHITE) for i, spot in enumerate(spots, 1))]


def _arrows() -> list[Shape]:
    return [
        line("M15 39 L35 39", BLUE, 4.5),
        path("M33 31.5 L44 39 33 46.5 Z", BLUE),
        line("M41 53 L21 53", ORANGE, 4.5),
        path("M23 45.5 L12 53 23 60.5 Z", ORANGE),
    ]


def _bin() -> list[Shape]:
    return [
        path("M18 40 L38 40 36 61 20 61 Z", "#14854f"),
        line("M23 44 L24 57 M28 44 L28 57 M33 44 L32 57", WHITE, 1.3),
        line("M17 37 L39 37", INK, 2.8),
        line("M24 36 L24.5 32.5 31.5 32.5 32 36", INK, 1.6),
    ]


def _padlock() -> list[Shape]:
    return [
        line("M21 45 L21 38 C21 29 35 29 35 38 L35 45", "#6c7486", 3.4),
        box(16.5, 42, 23, 18, "#ffb300", 3),
        circle(28, 49, 2.6, INK),
        line("M28 49 L28 55", INK, 2),
    ]


ACTION_FACES = {"relocate": ("#1d5fc4", _arrows), "reduce": ("#14854f", _bin), "refuse": ("#cf2233", _padlock)}
