"""An arm that moves. It is drawn once for each reach, with its shadow, and then only slid across the picture."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.staging.arms import LENGTH, WIDTH, Arm
from companion.staging.canvas import Sun
from companion.vision.arrays import Array, Picture

PALM_OFFSET = 70  # millimetres from the fingertips to the part of the hand that lies over a piece
HEIGHT = 35.0  # millimetres above the table, for the shadow
SHOULDER = 0.8  # of the picture's width, from its middle


def shoulder(size: tuple[int, int], seat: float) -> Array:
    return np.array(size) / 2 + SHOULDER * size[0] * np.array([np.sin(np.radians(seat)), -np.cos(np.radians(seat))])


def to_rim(point: Array, direction: Array, size: tuple[int, int]) -> float:
    """Pixels from a point in the picture to its rim."""
    ahead = np.where(direction > 0, np.array(size) - point, point)
    return float(np.min(ahead / np.maximum(np.abs(direction), 1e-6)))


@dataclass(frozen=True, eq=False)
class ArmLayer:
    arm: Arm
    back: Array  # the unit vector from the hand to the shoulder, in the picture
    scale: float  # pixels to a millimetre
    length: float  # pixels of arm that may come into view
    sun: Sun
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)

    def draw(self, picture: Picture, palm: Array) -> None:
        colour, clear, origin = self._layer
        left, top = np.round(palm + origin).astype(int)
        x0, y0 = max(left, 0), max(top, 0)
        x1, y1 = min(left + colour.shape[1], picture.shape[1]), min(top + colour.shape[0], picture.shape[0])
        if x1 > x0 and y1 > y0:
            part = (slice(y0 - top, y1 - top), slice(x0 - left, x1 - left))
            under = cv2.multiply(picture[y0:y1, x0:x1], clear[part], scale=1 / 255)
            picture[y0:y1, x0:x1] = cv2.add(under, colour[part])

    @cached_property
    def _layer(self) -> tuple[Array, Array, Array]:
        """Premultiplied colour, the share of the table that shows through, and where they start from the palm."""
        scale = self.scale * self.arm.size
        rows = round(self.length / scale) + 2 * PALM_OFFSET + WIDTH
        sprite = cv2.copyMakeBorder(self.arm.sprite[:rows], 0, max(0, rows - LENGTH), 0, 0, cv2.BORDER_REPLICATE)
        turn = np.column_stack([(self.back[1], -self.back[0]), self.back]) * scale
        corners = (np.array([(0, 0), (WIDTH, 0), (WIDTH, rows), (0, rows)]) - (WIDTH / 2, PALM_OFFSET)) @ turn.T
        cast = np.array(self.sun.reach) * HEIGHT * self.scale
        blur = 2 * round(HEIGHT * self.sun.softness * self.scale) + 1
        origin = np.floor(np.vstack([corners, corners + cast]).min(axis=0) - blur)
        size = (np.vstack([corners, corners + cast]).max(axis=0) + blur - origin).astype(int).tolist()
        lit = cv2.multiply(cv2.cvtColor(sprite, cv2.COLOR_RGBA2mRGBA), (*self.tint, 1.0))  # type: ignore[call-overload]
        layer = cv2.warpAffine(lit, np.column_stack([turn, corners[0] - origin]), size)
        shadow = cv2.warpAffine(sprite[..., 3], np.column_stack([turn, corners[0] - origin + cast]), size)
        light = 255 - cv2.convertScaleAbs(cv2.blur(shadow, (blur, blur)), alpha=self.sun.depth)
        clear = cv2.multiply(light, 255 - layer[..., 3], scale=1 / 255)
        return cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR), cv2.cvtColor(clear, cv2.COLOR_GRAY2BGR), origin
