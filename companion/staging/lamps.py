"""What the lamp, the lens and the sensor do to a clean picture."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging import paint
from companion.vision.arrays import Picture

_FIELD = 48  # pixels across the coarse map of light


@dataclass(frozen=True)
class Lamp:
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)  # BGR gain
    unevenness: float = 0.08
    shadow: float = 0.0  # depth of a shadow cast by something out of view
    glare: float = 0.0
    seed: int = 0

    def shine(self, picture: Picture) -> Picture:
        rng, size = np.random.default_rng(self.seed), (_FIELD, _FIELD)
        light = np.exp(self.unevenness * paint.clouds(rng, size, (3, 3)))
        light *= 1 - self.shadow * np.clip(rng.uniform(3, 14) * (paint.clouds(rng, size, (3, 3)) - 0.4), 0, 1)
        x, y = np.indices(size) / _FIELD - rng.random((2, 1, 1))
        sheen = 255 * self.glare * np.exp(-(x * x + y * y) / rng.uniform(0.02, 0.2))
        gain = cv2.resize((light[..., None] * self.tint).astype(np.float32), picture.shape[1::-1])
        veil = cv2.resize(np.clip(sheen[..., None] * self.tint, 0, 255).astype(np.uint8), picture.shape[1::-1])
        return cv2.add(cv2.multiply(picture, gain, dtype=cv2.CV_8U), veil)


def any_lamp(rng: Generator, harshness: float = 1.0) -> Lamp:
    """From gentle daylight at harshness 0 to a dim, coloured, glaring bulb at 1."""
    warmth, green = harshness * rng.uniform(-0.22, 0.36), harshness * rng.normal(0, 0.03)
    level = float(np.exp(harshness * rng.triangular(-1.1, 0, 0.3)))
    return Lamp(
        (level * (1 - warmth), level * (1 + green), level * (1 + 0.45 * warmth)),
        0.03 + harshness * rng.uniform(0, 0.2),
        harshness * rng.uniform(0.2, 0.6) * (rng.random() < 0.25),
        harshness * rng.uniform(0, 0.5) * (rng.random() < 0.3),
        int(rng.integers(2**31)),
    )
