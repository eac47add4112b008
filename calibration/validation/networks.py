"""Each network's precision and recall, with no reader to help it."""

from collections import Counter, defaultdict
from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.hands import SKIN_TONES, any_hand
from calibration.training import practice
from calibration.training.augment import augment
from calibration.training.clutter import reach_in
from calibration.validation import FIRST_SEED
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.networks import closeups, finder, maps
from companion.vision.networks.hands import hands_in

_SIDE = 256  # pixels
_SCENES = 30  # for each whole table that is asked for
_FOUND = 0.4  # the finder's score
_NEAR = 0.3  # piece sizes
_LEGIBLE = 12  # pixels across a piece or a printed mark; a smaller one counts neither way
_CLOSEUPS = {"die": "dice", "cell": "cells", "digit": "digits"}
_HANDS = 4  # of each tone, for each whole table


def _share(part: float, whole: float) -> str:
    return f"{part / whole:.1%}" if whole else ""


def _streams(numbers: range, each: int) -> Iterator[Generator]:
    return (np.random.default_rng([FIRST_SEED + number, scene]) for number in numbers for scene in range(each))


def _is_at(outline: Array, other: Array) -> bool:
    return bool(np.hypot(*(outline.mean(axis=0) - other.mean(axis=0))) < _NEAR * geometry.size_of(other))


def _is_plain(canvas: Canvas, pyramid: Pyramid, outline: Array) -> bool:
    if geometry.size_of(outline) < _LEGIBLE or (pyramid.room(outline) < 1).any():
        return False
    return not canvas.hands[tuple(np.rint(outline).astype(int).T[::-1])].any()


def _value(kind: str, label: str) -> int:
    return maps.COLOURS.index(label) + 1 if kind == "cell" else int(label)


def pieces(numbers: range) -> Iterator[list[str]]:
    """A close-up network is shown each true piece, and each false alarm of the finder."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for rng in _streams(numbers, _SCENES):
        canvas = practice.any_scene(rng, _SIDE)
        pyramid = Pyramid(augment(canvas.picture, rng))
        view = finder.heatmaps(pyramid, _SIDE**2)
        for kind in maps.KINDS:
            marks = [mark for mark in canvas.marks if mark.kind == kind]
            plain = [mark for mark in marks if _is_plain(canvas, pyramid, mark.outline)]
            seen = [detection.outline for detection in view.detections(kind, _FOUND)]
            alarms = [outline for outline in seen if not any(_is_at(outline, mark.outline) for mark in marks)]
            found = sum(any(_is_at(outline, mark.outline) for outline in seen) for mark in plain)
            counts[f"finder: {kind}"].update(there=len(plain), right=found, false=len(alarms))
            if kind in _CLOSEUPS and (outlines := [mark.outline for mark in plain] + alarms):
                name, true = _CLOSEUPS[kind], np.array([_value(kind, mark.label) for mark in plain] + [0] * len(alarms))
                squares = [closeups.upright_square(outline) if kind == "die" else outline for outline in outlines]
                said = closeups.chances(name, closeups.cut(name, pyramid, squares)).argmax(axis=1)
                named = (said == true)[said > 0]
                counts[name].update(there=len(plain), right=int(named.sum()), false=int((~named).sum()))
    yield ["network", "pieces", "precision", "recall"]
    for name, count in sorted(counts.items()):
        right, there = count["right"], count["there"]
        yield [name, str(there), _share(right, right + count["false"]), _share(right, there)]


def hands(numbers: range) -> Iterator[list[str]]:
    """Each tone reaches into the same tables, in the same poses and sleeves."""
    yield ["skin", "hands noticed", "share of each that is marked"]
    for tone, skin in (*SKIN_TONES.items(), ("no hand", None)):
        noticed, shares = [], []
        for rng in _streams(numbers, _HANDS):
            canvas = practice.stage(rng, practice.SUBJECTS[-1], _SIDE)
            x, y = canvas.camera.on_table(rng.uniform(0.3, 0.7, 2) * _SIDE)
            if skin:
                reach_in(canvas, any_hand(rng, skin), Pose(x, y, rng.uniform(0, 360)))
            marked = hands_in(Pyramid(augment(canvas.picture, rng)))
            true = cv2.resize(canvas.hands, marked.shape[::-1], interpolation=cv2.INTER_AREA) > 127
            noticed.append(bool((marked[true] if skin else marked).any()))
            shares += [marked[true].mean()] if true.any() else []
        yield [tone, _share(sum(noticed), len(noticed)), _share(sum(shares), len(shares))]
