"""Things that look a little like our pieces and are not: print, suit cards, coins, cutlery and busy surfaces."""

import string

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.surfaces import Surface
from companion.staging import paint
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.paint import Colour
from companion.staging.pieces import rod
from companion.vision.arrays import Array
from companion.vision.geometry import rotation

_ANGLES = np.linspace(0, 2 * np.pi, 32, endpoint=False)
_HEART = np.stack(
    [np.sin(_ANGLES) ** 3, 0.3 * np.cos(2 * _ANGLES) + 0.1 * np.cos(3 * _ANGLES) - 0.85 * np.cos(_ANGLES)], 1
)
_CLUB = np.stack([np.sin(_ANGLES), -np.cos(_ANGLES)], 1) * (0.75 + 0.25 * np.cos(3 * _ANGLES))[:, None]
_SUITS = (_HEART, np.array([(0, -1), (0.75, 0), (0, 1), (-0.75, 0)]), -_HEART, _CLUB)
# For each number, how many suit marks stand in each outer column, and the heights of those between them.
_SPOTS = (
    (0, (0,)),
    (0, (-1, 1)),
    (0, (-1, 0, 1)),
    (2, ()),
    (2, (0,)),
    (3, ()),
    (3, (-0.5,)),
    (3, (-0.5, 0.5)),
    (4, (0,)),
)


def _word(rng: Generator, most: int = 7) -> str:
    """One of a few hundred, since each is drawn once and kept."""
    own = np.random.default_rng(rng.integers(120))
    letters = (string.ascii_uppercase, string.ascii_lowercase, string.digits)[own.integers(3)]
    return "".join(own.choice(list(letters), own.integers(1, most + 1)))


def _suit_card(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    face, suit = paint.blank(100, 140, paint.paper(rng)), int(rng.integers(4))
    ink: Colour = (40, 30, 200) if suit < 2 else (25, 25, 25)
    style = rng.random()
    if style < 0.2:
        face[18:122, 18:82] = _jumble(rng, 64, 104, [ink, (25, 25, 25), (40, 200, 240), (240, 240, 240), (150, 70, 30)])
    elif style < 0.4:
        shape, ink, hollow = paint.outline(rng, (0, 0), 1) * (34, 15), paint.vivid(rng), rng.random() < 0.5
        for y in ((70,), (50, 90), (32, 70, 108))[rng.integers(3)]:
            paint.line(face, np.add(shape, (50, y)), ink, 2, closed=True)
            if not hollow:
                paint.polygon(face, np.add(shape, (50, y)), ink)
    else:
        outer, between = _SPOTS[rng.integers(len(_SPOTS))]
        radius = rng.uniform(8, 13)
        for x, y in [(x, y) for x in (-1, 1) for y in np.linspace(-1, 1, outer)] + [(0, y) for y in between]:
            paint.polygon(face, _SUITS[suit] * radius * (-1 if y > 0 else 1) + (50 + 21 * x, 70 + 42 * y), ink)
    for x, y, way in ((9, 13, 1), (91, 127, -1)) if not 0.2 <= style < 0.4 else ():
        paint.write(rng, face, str(rng.choice(list("23456789JQKA"))), (x, y), 13, ink)
        paint.polygon(face, _SUITS[suit] * 5 * way + (x, y + 14 * way), ink)
    corners = pose.rectangle(size * 0.58, size * 0.81)
    canvas.lay(paint.cut_out(face, 0.06), corners)
    canvas.mark("card", corners)


def _print(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    ground, rows = paint.any_colour(rng), int(rng.integers(1, 5))
    face, ink, height = (
        paint.blank(192, 128, ground),
        paint.against(rng, ground, 130),
        rng.uniform(12, 100 / (rows + 1)),
    )
    for row in range(rows):
        paint.write(rng, face, _word(rng), (96, 64 + (row - (rows - 1) / 2) * height * 1.5), height, ink)
    sprite = paint.cut_out(paint.mottled(rng, face, rng.uniform(0, 0.15), 3), rng.uniform(0, 0.3))
    canvas.lay(sprite, pose.rectangle(size * 0.83, size * 0.55), rng.uniform(0, 25), side=paint.shade(ground, 0.6))


def _sticker(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    """Square, bright and flat, with lines of print or an outlined letter on it."""
    ground, rows = paint.vivid(rng) if rng.random() < 0.6 else paint.paper(rng), int(rng.integers(1, 6))
    face, ink = paint.blank(96, 96, ground), paint.against(rng, ground, 200)
    for row in range(rows):
        paint.write(rng, face, _word(rng, rows + 1), (48, 48 + (row - (rows - 1) / 2) * 80 / rows), 60 / rows, ink)
    if rows == 1 and rng.random() < 0.5:
        outlined = cv2.morphologyEx(face, cv2.MORPH_GRADIENT, np.ones((3, 3))).max(axis=2) > 40
        face = np.where(outlined[..., None], ink, ground).astype(np.uint8)
    canvas.lay(paint.cut_out(face, rng.uniform(0, 0.15)), pose.rectangle(size * 0.7, size * 0.7), 0.1)


def _coin(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    metal = paint.hsv(rng.uniform(15, 55), rng.uniform(0, 0.7), rng.uniform(0.3, 0.9))
    relief = paint.blank(72, 72, (0, 0, 0))
    paint.disc(relief, (35.5, 35.5), 33, (255, 255, 255), 3)
    paint.write(rng, relief, _word(rng, 2), rng.normal(36, 6, 2), rng.uniform(14, 30), (255, 255, 255))
    for angle in rng.uniform(0, 360, rng.integers(0, 22)):
        paint.polygon(relief, paint.outline(rng, 36 + rotation(angle) @ (rng.choice([27, 27, 12]), 0), 4), (255,) * 3)
    raised = cv2.GaussianBlur(relief[..., 0].astype(np.float32) / 255, (0, 0), 0.9)
    shading = 1 + rng.uniform(0.5, 3) * np.gradient(raised, axis=0) + rng.uniform(-0.5, 0.5) * raised
    face = paint.mottled(rng, paint.scaled(paint.blank(72, 72, metal), shading), rng.uniform(0, 0.2), 4)
    canvas.lay(paint.cut_out(face, 0.5), pose.rectangle(size, size), 2, side=paint.shade(metal, 0.4))


def _cutlery(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    colour = paint.shade((255, 250, 245), rng.uniform(0.1, 0.95))
    radii = np.interp(np.arange(160), (0, 6, 90, 110, 150, 160), (0.1, rng.uniform(0.3, 0.6), 0.2, 0.9, 1, 0.2))
    sprite = rod(canvas, pose, paint.mottled(rng, paint.blank(160, 20, colour), 0.2), radii, rng.uniform(0, 0.7))
    canvas.lay(sprite, pose.rectangle(size, size * rng.uniform(0.08, 0.18)), 4)


def _gadget(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    """A phone, a remote control or a toy: something glossy with buttons, holes or lights."""
    body = paint.shade((255, 255, 255), rng.uniform(0.03, 0.3)) if rng.random() < 0.6 else paint.any_colour(rng)
    face, ink, step = paint.blank(96, 160, body), paint.any_colour(rng), rng.uniform(14, 30)
    button = paint.outline(rng, (0, 0), step * rng.uniform(0.15, 0.45))
    for x in np.arange(20, 80, step):
        for y in np.arange(20, rng.uniform(0, 150), step):
            paint.polygon(face, np.add(button, (x, y)), ink)
    for _ in range(rng.integers(0, 4)):
        paint.line(
            face, np.add(np.cumsum(rng.normal(0, 12, (4, 2)), axis=0), (48, 80)), (235, 235, 235), rng.uniform(1, 4)
        )
    sprite = paint.cut_out(paint.mottled(rng, face, 0.2, 3), rng.uniform(0.05, 0.5))
    canvas.lay(sprite, pose.rectangle(size * 0.5, size * 0.85), rng.uniform(5, 25), side=paint.shade(body, 0.6))


def _scribble(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    face, ink = paint.blank(160, 128, paint.paper(rng)), paint.shade(paint.any_colour(rng), 0.5)
    for _ in range(rng.integers(2, 9)):
        paint.line(face, rng.normal((80, 64), 16, (rng.integers(2, 7), 2)), ink, rng.uniform(1, 3))
    canvas.lay(paint.cut_out(face), pose.rectangle(size * 0.8, size * 0.64), 0.1)


def _crumb(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    """Alone on a bare table, it looks like the pip of a one."""
    colour = paint.shade((255, 255, 255), rng.choice([0.1, 0.5, 0.95]))
    sprite = paint.cut_out(paint.blank(16, 16, colour), 0.5)
    canvas.lay(sprite, pose.rectangle(size * 0.25, size * rng.uniform(0.15, 0.25)), rng.uniform(0, 1))


def speck(canvas: Canvas, rng: Generator) -> None:
    """Dust and flecks, which are no pips of a die in the table's own colour. Call it before anything is laid."""
    for spot in rng.random((rng.choice([3, 8, 40]), 2)) * canvas.camera.size:
        fleck(canvas.picture, rng, spot)


def fleck(picture: Array, rng: Generator, spot: Array) -> None:
    ground = tuple(picture[int(spot[1]), int(spot[0])] * 1.0)
    colour = paint.blend(ground, (rng.choice([0.0, 255.0]),) * 3, rng.uniform(0.15, 0.9))
    paint.disc(picture, spot, rng.uniform(0.5, 1.9), colour)


def _jumble(rng: Generator, width: int, height: int, colours: list[Colour]) -> Array:
    """Shapes of every size, one over another, which is roughly what any photograph is made of."""
    face = paint.blank(width, height, colours[0])
    for radius in np.sort(2.5 / rng.uniform(0.04, 1, min(width * height // 90, 160)))[::-1]:
        colour, where = colours[rng.integers(len(colours))], rng.random(2) * (width, height)
        if rng.random() < 0.3:
            paint.disc(face, where, radius, paint.shade(colour, rng.uniform(0.7, 1.2)))
        else:
            paint.polygon(face, where + rng.normal(0, radius, (4, 2)), paint.shade(colour, rng.uniform(0.7, 1.2)))
    return face


def _woven(rng: Generator, side: int) -> Array:
    """Coarse two-coloured cloth, whose knots stand in rows like pips."""
    knots, pitch = rng.random((side // 3, side // 3), np.float32), rng.integers(2, 5, 2)
    knots[:: pitch[0]] *= 0.2
    knots[:, :: pitch[1]] *= rng.uniform(0.1, 1)
    cloth = cv2.resize(knots, None, fx=rng.uniform(3, 6), fy=rng.uniform(3, 6), interpolation=cv2.INTER_CUBIC)
    shades = np.clip(cloth[:side, :side] * 300, 0, 255).astype(np.uint8)
    dark, light = paint.shade(paint.any_colour(rng), 0.3), paint.paper(rng)
    palette = np.linspace(dark, light, 256)[:: rng.choice([-1, 1])].astype(np.uint8)[:, None]
    return cv2.warpAffine(
        cv2.applyColorMap(shades, palette),
        cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1),
        (side, side),
        borderMode=cv2.BORDER_REFLECT,
    )


def any_paving(rng: Generator) -> Surface:
    """A floor or a rug of squares in two colours, each with the same motif. Unlike tiles, it goes on for ever."""
    colours, ink = [paint.any_colour(rng), paint.any_colour(rng)], paint.any_colour(rng)
    if rng.random() < 0.5:  # the primary colours, which Fyra has too
        hues = rng.normal(rng.permutation([0, 0, 48, 218, 218]), 8)
        colours = [paint.hsv(hue, rng.uniform(0.5, 0.9), rng.uniform(0.25, 0.9)) for hue in hues[:2]]
        ink = paint.paper(rng) if rng.random() < 0.6 else ink
    shape, style, line = paint.outline(rng, (0, 0), rng.uniform(7, 14)), rng.integers(4), rng.uniform(1.3, 5)
    radius, joint, block = rng.uniform(5, 13), int(rng.choice([0, 0, 1, 2])), paint.blank(64, 64, ink)
    chequered, cushion = rng.random() < 0.6, paint.outline(rng, (0, 0), rng.uniform(12, 18))
    for col, row in np.ndindex(2, 2):
        square, middle = paint.blank(32, 32, colours[(col + row) % 2 * chequered]), np.full(2, 15.5)
        if not chequered:
            paint.polygon(square, cushion + middle, colours[1])
        if style == 0:
            paint.polygon(square, shape + middle, ink)
        elif style == 1:
            paint.disc(square, middle, radius, ink, line)
        elif style == 2:
            paint.line(square, shape + middle, ink, line, closed=True)
        block[32 * row + joint : 32 * row + 32, 32 * col + joint : 32 * col + 32] = square[joint:, joint:]
    return Surface(np.tile(block, (8, 8, 1)), rng.uniform(300, 1100), rng.uniform(0, 360))


def any_planks(rng: Generator) -> Surface:
    """Seams, scratches and the dark streaks of the grain, which are as long and as thin as a stick."""
    timber = paint.hsv(rng.uniform(15, 42), rng.uniform(0.2, 0.7), rng.uniform(0.35, 0.9))
    grain = paint.clouds(rng, (256, 256), (int(rng.integers(3, 14)), int(rng.integers(50, 200))))
    wood = paint.scaled(paint.blank(256, 256, timber), 1 - rng.uniform(0.03, 0.2) * np.maximum(grain, 0) ** 1.5)
    for start in rng.uniform(0, 256, (rng.integers(40), 2)):
        way = rotation(rng.normal(0, rng.choice([2, 2, 60]))) @ (np.exp(rng.uniform(2.5, 5.5)), 0)
        path = start + np.linspace(0, 1, 4)[:, None] * way + rng.normal(0, 0.5, (4, 2))
        paint.line(wood, path, paint.shade(timber, rng.uniform(0.5, 1.2)), rng.uniform(0.5, 1.6))
    if rng.random() < 0.4:  # parquet
        wood[:, :128] = np.rot90(wood)[:, :128]
    return Surface(wood, rng.uniform(100, 500), rng.uniform(0, 360))


def busy_surface(canvas: Canvas, rng: Generator) -> None:
    """In place of the table: coarse cloth, or some other game's board. Call it before anything is laid."""
    side = len(canvas.picture)
    if rng.random() < 0.4:
        canvas.picture = _woven(rng, side)
    else:
        colours = [paint.any_colour(rng) for _ in range(rng.integers(2, 7))]
        canvas.picture = paint.mottled(rng, _jumble(rng, side, side, colours), rng.uniform(0, 0.2), side // 4)


# Each with its smallest and largest size in millimetres.
_THINGS = (
    (_suit_card, 90, 115),
    (_suit_card, 90, 115),
    (_suit_card, 90, 115),
    (_print, 50, 190),
    (_print, 50, 190),
    (_sticker, 20, 70),
    (_sticker, 20, 70),
    (_coin, 16, 30),
    (_cutlery, 120, 210),
    (_gadget, 40, 150),
    (_scribble, 60, 140),
    (_crumb, 8, 30),
)


def strew(canvas: Canvas, rng: Generator, count: int) -> None:
    for _ in range(count):
        draw, smallest, largest = _THINGS[rng.integers(len(_THINGS))]
        size = rng.uniform(smallest, largest)
        if pose := canvas.free_pose(rng, size / 2):
            draw(canvas, rng, pose, size)


def one_in_the_middle(canvas: Canvas, rng: Generator, size: float) -> None:
    draw = _THINGS[rng.integers(len(_THINGS))][0]
    draw(canvas, rng, Pose(turn=rng.uniform(0, 360)), size)
