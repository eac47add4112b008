"""Seeded practice tables: every picture that the networks learn from is drawn here."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from companion.games.fairy import scenes as fairy
from companion.games.fyra import scenes as fyra
from companion.games.matchstix import scenes as matchstix
from companion.games.refused import scenes as refused
from companion.staging import clutter, paint
from companion.staging.arms import any_arm, reach_in
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas, any_sun
from companion.staging.dice import any_die, lay_dice
from companion.staging.lamps import any_lamp, photograph
from companion.staging.tables import any_table
from companion.vision.reading import Picture


def throw_dice(canvas: Canvas, rng: Generator, most: int = 9) -> None:
    """The first die lies in the middle; others lie apart, or touch one that is already there."""
    look, mixed, huddle = any_die(rng), rng.random() < 0.5, rng.random()
    dice = [(int(rng.integers(1, 7)), Pose(turn=rng.uniform(0, 360)), look)]
    for _ in range(rng.integers(0, most)):
        _, beside, other = dice[rng.integers(len(dice))]
        look = any_die(rng) if mixed else look
        reach = (look.size + other.size) / 2
        if rng.random() < huddle * 0.5:
            pose = beside.moved(0, 0, 90 * rng.integers(4)).moved(reach * 1.03, rng.normal(0, 2), rng.normal(0, 2))
        else:
            away = reach * rng.uniform(1.25, 2 if rng.random() < huddle else 6)
            pose = beside.moved(0, 0, rng.uniform(0, 360)).moved(away, 0, rng.uniform(0, 360))
        if all(np.hypot(pose.x - at.x, pose.y - at.y) > (1.0 if at is beside else 1.2) * reach for _, at, _ in dice):
            dice.append((int(rng.integers(1, 7)), pose, look))
    lay_dice(canvas, dice)


@dataclass(frozen=True)
class Subject:
    lay: Callable[[Canvas, Generator], None]
    share: float
    piece: float  # millimetres across one piece
    pixels: tuple[float, float, float]  # its least, likeliest and greatest size in the picture
    steepest: float = 52.0
    squared: bool = False


SUBJECTS = (
    Subject(fyra.practice, 0.16, fyra.CELL, (14, 26, 46)),
    Subject(fairy.practice, 0.25, fairy.TILE, (21, 38, 68)),
    Subject(matchstix.practice, 0.22, matchstix.STICK, (38, 66, 112)),
    Subject(matchstix.practice_cards, 0.08, matchstix.CARD, (70, 88, 125), 14, squared=True),
    Subject(refused.practice, 0.12, refused.CARD, (28, 50, 90)),
    Subject(throw_dice, 0.13, 16, (11, 26, 52), 58),
    Subject(lambda canvas, rng: clutter.strew(canvas, rng, 6), 0.04, 25, (12, 35, 110)),
)


def stage(rng: Generator, subject: Subject, side: int) -> Canvas:
    scale = np.exp(rng.triangular(*np.log(subject.pixels))) / subject.piece
    tilt = rng.uniform(0, subject.steepest) * (1 if rng.random() < 0.75 else 0.25)
    turn = 90 * rng.integers(4) + rng.normal(0, 2) if subject.squared or rng.random() < 0.15 else rng.uniform(0, 360)
    east, south = rng.normal(0, 0.05 if subject.squared else 0.08, 2) * side / scale
    camera = Camera((side, side), side / scale, tilt, turn, (east, south), rng.uniform(14, 36))
    canvas = Canvas(camera, any_table(rng), any_sun(rng))
    if rng.random() < 0.12:  # the table's edge, a tray or a sheet of paper
        beyond = np.zeros((side, side), np.uint8)
        edge = Pose(side / 2, side / 2, rng.uniform(0, 360)).moved(side * rng.uniform(1.1, 1.45), 0)
        paint.polygon(beyond, edge.rectangle(2 * side, 2 * side), (255,))
        canvas.picture[beyond > 127] = any_table(rng).seen_by(camera)[beyond > 127]
    subject.lay(canvas, rng)
    return canvas


def any_scene(rng: Generator, side: int) -> Canvas:
    subject = SUBJECTS[rng.choice(len(SUBJECTS), p=[subject.share for subject in SUBJECTS])]
    canvas = stage(rng, subject, side)
    clutter.strew(canvas, rng, int(rng.integers(0, 5)))
    if rng.random() < 0.14:
        x, y = canvas.camera.on_table(rng.uniform(0.15, 0.85, 2) * side)
        reach_in(canvas, any_arm(rng), Pose(x, y, rng.uniform(0, 360)), rng.uniform(8, 45))
    return canvas


def develop(picture: Picture, rng: Generator, softest: float = 1.5) -> Picture:
    """The clean picture under some lamp, through some camera."""
    picture = any_lamp(rng, rng.uniform(0.2, 1.15)).shine(picture)
    if rng.random() < 0.5:
        curve = 255 * np.linspace(0, 1, 256) ** np.exp(rng.normal(0, 0.22))
        picture = curve.astype(np.uint8)[picture]
    return photograph(picture, rng, softest * rng.random() ** 2, 7 * rng.random() ** 2, int(rng.integers(55, 98)))
