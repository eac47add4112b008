"""Things on a family's table that belong to no game of ours."""

import numpy as np
from numpy.random import Generator

from calibration.styles.hands import Hand
from companion.staging import paint
from companion.staging.arms import LENGTH, WIDTH, Arm
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.paint import Colour, Sprite
from companion.staging.pieces import rod
from companion.vision.arrays import Array


def _round(face: Array) -> Sprite:
    return paint.cut_out(face, 0.5)


def pen(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    face, along = paint.blank(160, 14, paint.any_colour(rng)), np.linspace(0, 1, 160)
    radii = np.minimum(0.1 + along / rng.uniform(0.07, 0.16), 0.85)
    if rng.random() < 0.5:
        cap = int(rng.uniform(105, 150))
        face[:, cap:], radii[cap:] = paint.any_colour(rng), rng.uniform(0.85, 1)
    if rng.random() < 0.4:
        face[:, : rng.integers(6, 20)] = paint.any_colour(rng)
    width = rng.uniform(8, 13)
    sprite = rod(canvas, pose, face, radii, rng.uniform(0, 0.5))
    canvas.lay(sprite, pose.rectangle(size, width), width / 2, side=paint.shade(tuple(face[7, 60] * 1.0), 0.5))


def _coin(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    metal = paint.hsv(rng.uniform(15, 50), rng.uniform(0, 0.7), rng.uniform(0.5, 0.9))
    face = paint.blank(48, 48, metal if rng.random() < 0.7 else paint.any_colour(rng))
    if rng.random() < 0.6:
        paint.polygon(face, paint.outline(rng, (24, 24), 14), paint.shade(metal, rng.uniform(0.6, 1.3)))
        paint.disc(face, (23.5, 23.5), 21, paint.shade(metal, 0.7), 1)
        face = paint.mottled(rng, face, rng.uniform(0, 0.2), 16)
    canvas.lay(_round(face), pose.rectangle(size, size), 2, side=paint.shade(metal, 0.5))


def _crockery(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    mug = size < 100
    glaze = paint.any_colour(rng) if mug or rng.random() < 0.3 else paint.paper(rng)
    face = paint.blank(96, 96, glaze)
    paint.disc(face, (47.5, 47.5), rng.uniform(32, 44), paint.shade(glaze, rng.uniform(0.5, 0.8) if mug else 0.92))
    if mug:
        paint.disc(face, 47.5 + rng.normal(0, 3, 2), 32, paint.hsv(25, 0.7, rng.uniform(0.1, 0.6)))
    sprite = _round(paint.mottled(rng, face, 0.05, 3))
    canvas.lay(sprite, pose.rectangle(size, size), 70 if mug else 12, side=paint.shade(glaze, 0.7))


def _lettered(rng: Generator, ground: Colour, rows: int) -> Array:
    face, ink = paint.blank(128, 96, ground), paint.against(rng, ground)
    for row in range(rows):
        paint.write(
            rng, face, str(rng.choice(paint.WORDS)), (64, 96 * (row + 1) / (rows + 1)), rng.uniform(10, 18), ink
        )
    return face


def _box(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    colour = paint.any_colour(rng)
    sprite = paint.cut_out(_lettered(rng, colour, int(rng.integers(0, 3))), rng.uniform(0, 0.06))
    canvas.lay(sprite, pose.rectangle(size * 0.8, size * 0.55), rng.uniform(8, 35), side=paint.shade(colour, 0.6))


def _note(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    face = _lettered(rng, paint.paper(rng), int(rng.integers(1, 4)))
    if rng.random() < 0.3:
        paint.line(face, np.add(np.cumsum(rng.normal(0, 9, (25, 2)), axis=0), (64, 48)), (110, 50, 30), 1)
    canvas.lay(paint.cut_out(face), pose.rectangle(size * 0.8, size * 0.6), rng.uniform(0.2, 4))


def _playing_card(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    face = paint.blank(72, 100, paint.paper(rng))
    ink, suit = (paint.vivid(rng), (30, 30, 30), (40, 30, 200))[rng.integers(3)], paint.outline(rng, (0, 0), 8)
    if rng.random() < 0.3:
        face[14:86, 13:59] = paint.mottled(rng, paint.illustration(rng, 46, 72), 0.4, 16)
    else:
        for y in np.linspace(20, 80, rng.integers(2, 5)):
            for x in (36,) if rng.random() < 0.25 else (22, 50):
                paint.polygon(face, np.add(suit, (x, y)), ink)
    for corner in ((7, 10), (65, 90)):
        paint.write(rng, face, str(rng.choice(list("23456789JQKA"))), corner, 10, ink)
    corners = pose.rectangle(size * 0.58, size * 0.81)
    canvas.lay(paint.cut_out(face, 0.06), corners)
    canvas.mark("card", corners)


def _cable(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    along, cover = np.linspace(0, 1, 30), np.zeros((64, 192), np.uint8)
    bend = 32 + rng.uniform(10, 26) * np.sin(along * rng.uniform(3, 9) + rng.uniform(0, 6))
    paint.line(cover, np.stack([4 + along * 184, bend], 1), (255,), rng.uniform(2, 6))
    canvas.lay(np.dstack([paint.blank(192, 64, paint.any_colour(rng)), cover]), pose.rectangle(size, size / 3), 3)


def _toy(canvas: Canvas, rng: Generator, pose: Pose, size: float) -> None:
    cover = np.zeros((64, 64), np.uint8)
    paint.polygon(cover, paint.outline(rng, (32, 32), 28), (255,))
    face = paint.mottled(rng, paint.illustration(rng, 64, 64), rng.uniform(0, 0.3), int(rng.integers(3, 20)))
    canvas.lay(np.dstack([face, cover]), pose.rectangle(size * 0.8, size * rng.uniform(0.3, 0.8)), rng.uniform(1, 15))


# Each with its smallest and largest size in millimetres.
_THINGS = (
    (pen, 120, 160),
    (pen, 120, 160),
    (_coin, 16, 30),
    (_coin, 16, 30),
    (_crockery, 70, 95),
    (_crockery, 130, 220),
    (_box, 110, 190),
    (_note, 100, 170),
    (_playing_card, 90, 115),
    (_cable, 150, 300),
    (_toy, 25, 130),
)


def strew(canvas: Canvas, rng: Generator, count: int) -> None:
    """Puts up to `count` things in the free places."""
    for _ in range(count):
        draw, smallest, largest = _THINGS[rng.integers(len(_THINGS))]
        size = rng.uniform(smallest, largest)
        if pose := canvas.free_pose(rng, size / 2 + 4):
            draw(canvas, rng, pose, size)


def put_on(canvas: Canvas, rng: Generator, pose: Pose) -> None:
    """A mug, a booklet or a coaster, whatever lies there already."""
    draw, size = ((_crockery, 85), (_crockery, 85), (_box, 150), (_note, 140), (_coin, 90), (_toy, 70))[rng.integers(6)]
    draw(canvas, rng, pose, size * rng.uniform(0.7, 1.15))


def reach_in(canvas: Canvas, arm: Arm | Hand, fingertips: Pose, height: float = 25.0) -> None:
    """At turn 0 the arm comes from the south and points north."""
    corners = fingertips.moved(0, LENGTH * arm.size / 2).rectangle(WIDTH * arm.size, LENGTH * arm.size)
    nearest = canvas.camera.matrix[2] @ np.column_stack([corners, np.full(4, height), np.ones(4)]).T
    sprite = arm.sprite
    if nearest.min() < 0.3 * nearest.max():  # the elbow would pass behind the camera
        share = float(np.clip(0.7 * nearest.max() / (nearest.max() - nearest.min()), 0.3, 1))
        corners[[3, 2]] = corners[:2] + (corners[[3, 2]] - corners[:2]) * share
        sprite = sprite[: int(LENGTH * share)]
    canvas.lay(sprite, corners, 0.0, height, hand=True)
