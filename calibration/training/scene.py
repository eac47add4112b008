"""A canvas that also knows where things of no game lie, and what they hide."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from companion.staging import paint
from companion.staging.canvas import Canvas, Window
from companion.vision.arrays import Array

THING, BEYOND = 2, 1  # in `Scene.foreign`: something that is no piece, and what the camera can't see


class Scene(Canvas):
    def __post_init__(self) -> None:
        super().__post_init__()
        self.foreign = np.zeros_like(self.hands)
        self._laying = 0

    @contextmanager
    def things(self) -> Iterator[None]:
        """What is laid within this is no piece, unless it is marked as one."""
        self._laying = THING
        yield
        self._laying = 0

    def paste(self, window: Window, layer: Array) -> None:
        super().paste(window, layer)
        self.foreign[window][layer[..., 3] > 127] = self._laying

    def mark(self, kind: str, points: Array, height: float = 0.0, label: str = "") -> None:
        super().mark(kind, points, height, label)
        if self._laying:
            paint.polygon(self.foreign, self.marks[-1].outline, (0,))
