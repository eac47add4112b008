"""Seeded practice tables: every picture that the networks learn from is drawn here."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.dice import any_rarer_die, black_die
from calibration.styles.hands import Hand, any_hand
from calibration.styles.surfaces import Surface, any_surface
from calibration.training import clutter, decoys, gallery
from calibration.training.augment import compressed
from calibration.training.clutter import reach_in
from calibration.training.scene import BEYOND, Scene
from calibration.training.tables import fairy, fyra, matchstix, refused, tiles
from companion.staging import paint
from companion.staging.arms import Arm, any_arm
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas, Sun, TableTop, any_sun
from companion.staging.dice import lay_dice
from companion.staging.tables import any_table
from companion.vision.arrays import Array
from companion.vision.geometry import scaling


def throw_dice(canvas: Canvas, rng: Generator, most: int = 9) -> None:
    """The first die lies in the middle; others lie apart, or touch one that is already there."""
    style, mixed, huddle = (
        black_die(rng) if rng.random() < 0.1 else any_rarer_die(rng),
        rng.random() < 0.5,
        rng.random(),
    )
    dice = [(int(rng.integers(1, 7)), Pose(turn=rng.uniform(0, 360)), style)]
    for _ in range(rng.integers(0, most)):
        _, beside, other = dice[rng.integers(len(dice))]
        style = any_rarer_die(rng) if mixed else style
        reach = (style.size + other.size) / 2
        if rng.random() < huddle * 0.5:
            pose = beside.moved(0, 0, 90 * int(rng.integers(4))).moved(reach * 1.03, rng.normal(0, 2), rng.normal(0, 2))
        else:
            away = reach * rng.uniform(1.25, 2 if rng.random() < huddle else 6)
            pose = beside.moved(0, 0, rng.uniform(0, 360)).moved(away, 0, rng.uniform(0, 360))
        if all(np.hypot(pose.x - at.x, pose.y - at.y) > (1.0 if at is beside else 1.2) * reach for _, at, _ in dice):
            dice.append((int(rng.integers(1, 7)), pose, style))
    lay_dice(canvas, dice)


@dataclass(frozen=True)
class Subject:
    lay: Callable[[Scene, Generator], None]
    share: float
    piece: float  # millimetres across one piece
    pixels: tuple[float, float, float]  # its least, likeliest and greatest size in the picture
    steepest: float = 70.0
    squared: bool = False
    hues: tuple[float, ...] = ()  # of cloths on which its pieces are hard to see
    busy: float = 0.03  # how often it lies on coarse cloth or a printed board
    hands: float = 0.08  # how often one reaches in
    least_tilt: float = 0.0
    redrawn: bool = False  # as a low camera's picture is, before it is read again
    enlarged: float = 0.16  # how often the camera had fewer pixels for it than the view has


class _Redrawing(Camera):
    """Stretches its picture until the table's squares are square, and with them the sides of whatever stands on it."""

    @cached_property
    def stretch(self) -> float:
        return float(1 / np.cos(np.radians(self.tilt)))

    @cached_property
    def matrix(self) -> Array:
        stretched = scaling((1, self.stretch), (0, (1 - self.stretch) * (self.size[1] - 1) / 2))
        return np.asarray(stretched @ Camera(*astuple(self)).matrix)


def _sticks_beside_pens(canvas: Scene, rng: Generator) -> None:
    for _ in range(rng.choice([0, 0, 1, 1, 2])):
        aside = Pose(turn=rng.uniform(0, 360)).moved(
            canvas.camera.span * rng.uniform(0.28, 0.45), 0, rng.normal(90, 25)
        )
        with canvas.things():
            clutter.pen(canvas, rng, aside, rng.uniform(110, 160))
    matchstix.practice(canvas, rng)


def _lay_object(canvas: Scene, rng: Generator, pose: Pose, size: float) -> None:
    sprite = gallery.any_object(rng)
    canvas.lay(sprite, pose.rectangle(*np.multiply(sprite.shape[1::-1], size / max(sprite.shape))), rng.uniform(1, 8))


def strew_objects(canvas: Scene, rng: Generator, count: int) -> None:
    """Photographs of real things."""
    for size in np.exp(rng.uniform(np.log(25), np.log(180), count)):
        if pose := canvas.free_pose(rng, size / 2):
            _lay_object(canvas, rng, pose, size)


def cover_some(canvas: Scene, rng: Generator) -> None:
    """Something lies on the pieces, or hard by them."""
    x, y, _ = canvas.taken[rng.integers(len(canvas.taken))]
    pose = Pose(x, y, rng.uniform(0, 360)).moved(rng.uniform(15, 70), 0, rng.uniform(0, 360))
    if rng.random() < 0.3:
        _lay_object(canvas, rng, pose, rng.uniform(50, 130))
    else:
        clutter.put_on(canvas, rng, pose)


def _half_plane(rng: Generator, side: int) -> Array:
    beyond = np.zeros((side, side), np.uint8)
    edge = Pose(side / 2, side / 2, rng.uniform(0, 360)).moved(side * rng.uniform(1.1, 1.45), 0)
    paint.polygon(beyond, edge.rectangle(2 * side, 2 * side), (255,))
    return np.asarray(beyond > 127)


def _nothing_of_ours(canvas: Scene, rng: Generator) -> None:
    with canvas.things():
        strew_objects(canvas, rng, 3)
        decoys.strew(canvas, rng, 5)


def _whole_table(canvas: Scene, rng: Generator) -> None:
    """From so far that a whole arm shows."""
    (refused.practice, _nothing_of_ours, matchstix.practice)[rng.integers(3)](canvas, rng)


def _floor(canvas: Scene, rng: Generator) -> None:
    canvas.picture = (decoys.any_paving if rng.random() < 0.65 else decoys.any_planks)(rng).seen_by(canvas.camera)
    if rng.random() < 0.5:  # seen past a bare table, under which it goes on
        table = _half_plane(rng, len(canvas.picture))
        table = ~table if rng.random() < 0.5 else table
        canvas.picture[table] = any_table(rng).seen_by(canvas.camera)[table]


PILE = Subject(fyra.practice, 0.11, fyra.CELL, (13, 26, 44), hues=(0, 0, 48, 218))
SUBJECTS = (
    PILE,
    Subject(fairy.practice, 0.12, fairy.TILE, (17, 40, 66)),
    Subject(tiles.practice, 0.125, fairy.TILE, (18, 40, 68), 50),
    Subject(_sticks_beside_pens, 0.15, matchstix.STICK, (34, 66, 116), hues=(0,)),
    Subject(matchstix.practice_cards, 0.09, matchstix.CARD, (70, 92, 135), 25, squared=True, enlarged=0.4),
    Subject(refused.practice, 0.16, refused.CARD, (22, 48, 90)),
    Subject(throw_dice, 0.09, 16, (10, 26, 60), 68, busy=0.15),
    Subject(throw_dice, 0.06, 16, (16, 30, 52), 70, hands=0.03, least_tilt=48),
    Subject(_nothing_of_ours, 0.045, 25, (7, 25, 110), busy=0.15),
    Subject(_floor, 0.03, 40, (14, 30, 90)),
    Subject(_whole_table, 0.02, 100, (18, 45, 100), 60, busy=0.1, hands=0.7),
)
_HAND = 190  # millimetres long
_TOO_CLOSE = (0.04, 2.0, 3.5)  # how often a table is seen from too close, and by how much at the least and the most
_FEWEST_PIXELS, _MOST_ENLARGED = 0.65, 2.4  # of a piece's least size; and a factor
_REDRAWN = (0.22, 45, 66)  # how often a table is seen as if from above, and from what tilts
_COVERED, _CUT_OFF = 0.18, 0.13  # how often
_DARK = 0.2  # how often the cloth is dyed darker
_ONE_LAMP, _SPECKED, _TABLES_EDGE = 0.22, 0.3, 0.17  # how often


def any_top(rng: Generator, hues: tuple[float, ...] = ()) -> TableTop:
    """Often in one of the `hues`, if there are any."""
    if hues and rng.random() < 0.4:
        colour = paint.hsv(rng.normal(rng.choice(hues), 5), rng.uniform(0.55, 0.9), rng.uniform(0.5, 0.95))
        return any_table(rng, colour=colour)
    if (kind := rng.random()) < 0.56:
        return any_table(rng)
    if kind < 0.78:
        return any_surface(rng)
    if kind < 0.94:
        return (decoys.any_paving, decoys.any_planks)[rng.integers(2)](rng)
    return Surface(gallery.any_crop(rng, 256), rng.uniform(200, 900), rng.uniform(0, 360))


def any_light(rng: Generator) -> Sun:
    """One lamp in a dark room throws shadows that are as solid as the pieces."""
    if rng.random() > _ONE_LAMP:
        return any_sun(rng)
    east, south = Pose(turn=rng.uniform(0, 360)).place((rng.uniform(0.5, 1.9), 0))
    return Sun((east, south), rng.triangular(0.3, 0.8, 0.95), rng.uniform(0.02, 0.2))


def stage(rng: Generator, subject: Subject, side: int) -> Scene:
    scale = np.exp(rng.triangular(*np.log(subject.pixels))) / subject.piece
    tilt = subject.least_tilt + (subject.steepest - subject.least_tilt) * rng.random() ** 2
    turn = 90 * rng.integers(4) + rng.normal(0, 2) if subject.squared or rng.random() < 0.15 else rng.uniform(0, 360)
    east, south = rng.normal(0, 0.05 if subject.squared else 0.1, 2) * side / scale
    lens, angle = (_Redrawing, rng.uniform(2, 8)) if subject.redrawn else (Camera, rng.uniform(14, 30))
    camera = lens((side, side), side / scale, tilt, turn, (east, south), angle)
    canvas = Scene(camera, any_top(rng, subject.hues), any_light(rng))
    if rng.random() < subject.busy:
        decoys.busy_surface(canvas, rng)
    if rng.random() < _DARK:
        canvas.picture = cv2.convertScaleAbs(canvas.picture, alpha=rng.uniform(0.25, 0.7))
    if rng.random() < _SPECKED:
        decoys.speck(canvas, rng)
    if rng.random() < _TABLES_EDGE:  # or a tray, or a sheet of paper
        beyond, floor = _half_plane(rng, side), any_top(rng) if rng.random() < 0.5 else decoys.any_paving(rng)
        canvas.picture[beyond] = floor.seen_by(camera)[beyond]
    subject.lay(canvas, rng)
    return canvas


def _too_close(rng: Generator, subject: Subject, side: int) -> Scene:
    """With its own pieces unmarked, so that the details of a large piece are not taken for small pieces."""
    least, most = (subject.pixels[2] * factor for factor in _TOO_CLOSE[1:])
    canvas = stage(rng, replace(subject, pixels=(least, least, most)), side)
    small = ("stroke", "digit") if subject.lay is throw_dice else ("stroke", "digit", "die")
    canvas.marks = [mark for mark in canvas.marks if mark.kind in small]
    return canvas


def any_scene(rng: Generator, side: int) -> Scene:
    subject = SUBJECTS[rng.choice(len(SUBJECTS), p=[subject.share for subject in SUBJECTS])]
    if rng.random() < _TOO_CLOSE[0]:
        return _too_close(rng, subject, side)
    if subject.lay is not throw_dice and rng.random() < _REDRAWN[0]:
        subject = replace(subject, redrawn=True, least_tilt=_REDRAWN[1], steepest=_REDRAWN[2])
    canvas = stage(rng, subject, side)
    with canvas.things():
        if canvas.marks and rng.random() < _COVERED:
            cover_some(canvas, rng)
        clutter.strew(canvas, rng, int(rng.integers(0, 4)))
        strew_objects(canvas, rng, int(rng.choice([0, 0, 1, 2])))
        decoys.strew(canvas, rng, int(rng.random() < 0.35))
        for _ in range((rng.random() < subject.hands) * rng.choice([1, 1, 1, 2])):
            reach_into(canvas, rng, any_arm(rng) if rng.random() < 0.25 else any_hand(rng))
    if rng.random() < _CUT_OFF:  # by black bars, or the plain colour that fills a view beyond the picture
        beyond = _half_plane(rng, side)
        canvas.picture[beyond] = cv2.mean(canvas.picture)[:3] if rng.random() < 0.7 else 0
        canvas.foreign[beyond] = BEYOND
    canvas.picture = _with_the_cameras_pixels(canvas, subject, rng)
    return canvas


def _with_the_cameras_pixels(canvas: Scene, subject: Subject, rng: Generator) -> Array:
    """The second pass enlarges small and foreshortened pieces, and with them the blocks of their compression."""
    side, stretch = len(canvas.picture), canvas.camera.stretch if isinstance(canvas.camera, _Redrawing) else 1
    most = np.clip(subject.piece * side / canvas.camera.span / subject.pixels[0] / _FEWEST_PIXELS, 1, _MOST_ENLARGED)
    across = side / (rng.uniform(1, most) if rng.random() < subject.enlarged else 1)
    few = cv2.resize(canvas.picture, (round(across), round(across / stretch**0.7)), interpolation=cv2.INTER_AREA)
    return cv2.resize(compressed(few, rng), (side, side)) if len(few) < side else few


def whole_table(rng: Generator, side: int) -> Scene:
    """At the small size at which hands are looked for."""
    subject = SUBJECTS[rng.choice(len(SUBJECTS), p=[subject.share for subject in SUBJECTS])]
    canvas = stage(rng, replace(subject, piece=_HAND, pixels=(30, 70, 330), steepest=62, busy=0.12), side)
    clutter.strew(canvas, rng, int(rng.integers(0, 7)))
    decoys.strew(canvas, rng, int(rng.integers(0, 3)))
    strew_objects(canvas, rng, int(rng.integers(0, 4)))
    return canvas


def reach_into(canvas: Canvas, rng: Generator, arm: Arm | Hand) -> None:
    x, y = canvas.camera.on_table(rng.uniform(0.15, 0.85, 2) * len(canvas.picture))
    reach_in(canvas, arm, Pose(x, y, rng.uniform(0, 360)), rng.uniform(8, 45))
