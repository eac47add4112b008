"""Hands and arms reaching over the table."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging import paint
from companion.staging.paint import Colour, Sprite

WIDTH, LENGTH = 190, 760  # millimetres, and pixels of the sprite; the fingertips are at the top
_MIDDLE = WIDTH / 2


@dataclass(frozen=True)
class Arm:
    skin: Colour
    sleeve: Colour
    cuff: float = 260.0  # millimetres from the fingertips to the sleeve
    spread: float = 0.5  # of the fingers, 0 to 1
    reach: tuple[float, ...] = (1.0, 1.0, 1.0, 1.0)  # how far each finger is stretched out, from the index
    finger: float = 17.0  # millimetres thick
    size: float = 0.9  # a child's is about 0.7
    left: bool = False

    @cached_property
    def sprite(self) -> Sprite:
        shape = np.zeros((LENGTH, WIDTH), np.uint8)
        cv2.ellipse(shape, (int(_MIDDLE), 132), (43, 56), 0, 0, 360, (255,), -1, cv2.LINE_AA)
        paint.polygon(shape, np.add([(-28, 160), (28, 160), (48, LENGTH), (-48, LENGTH)], (_MIDDLE, 0)), (255,))
        paint.line(shape, [(_MIDDLE - 26, 155), (_MIDDLE - 48 - 30 * self.spread, 92)], (255,), self.finger + 3)
        tips = []
        for index, (length, reach) in enumerate(zip((84, 93, 86, 68), self.reach, strict=True)):
            root = np.array([_MIDDLE + (index - 1.5) * 20, 104])
            tips.append(root + reach * np.array([(index - 1.4) * 17 * self.spread, -length]))
            paint.line(shape, [root, tips[-1]], (255,), self.finger)
        face = paint.blank(WIDTH, LENGTH, self.skin)
        for tip in tips:
            paint.disc(face, tip, self.finger * 0.3, paint.blend(self.skin, (200, 200, 240), 0.3))
        sleeve = np.add([(-40, self.cuff), (40, self.cuff), (58, LENGTH + 300), (-58, LENGTH + 300)], (_MIDDLE, 0))
        paint.polygon(face, sleeve, self.sleeve)
        paint.polygon(shape, sleeve, (255,))
        roundness = cv2.GaussianBlur(shape.astype(np.float32) / 255, (0, 0), 7)
        face = paint.mottled(
            np.random.default_rng(int(self.cuff)), paint.scaled(face, 0.45 + 0.55 * roundness), 0.04, 14
        )
        sprite = np.dstack([face, shape])
        return np.ascontiguousarray(sprite[:, ::-1]) if self.left else sprite


def any_arm(rng: Generator) -> Arm:
    tone = rng.random()
    fingers = rng.uniform(0.25, 1, 4) if rng.random() < 0.4 else rng.uniform(0.9, 1, 4)
    return Arm(
        paint.hsv(rng.uniform(10, 30), 0.22 + 0.35 * tone + rng.uniform(0, 0.1), 0.98 - 0.7 * tone**1.5),
        paint.any_colour(rng),
        rng.uniform(185, 330) if rng.random() < 0.75 else LENGTH,
        rng.random(),
        (1.0, *fingers[1:]),
        rng.uniform(13, 20),
        rng.uniform(0.65, 1.05),
        bool(rng.integers(2)),
    )
