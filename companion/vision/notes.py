"""The taught pieces that a search has found, as a reading keeps them for the next picture."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.plane import Plane
from companion.vision.teaching.library import Kind, Library, Match

APART = 0.72  # sides between the middles of two pieces, at the least


@dataclass(frozen=True, eq=False)
class Found:
    outline: Array
    match: Match | None  # None for a piece that was never taught
    kind: Kind | None = None  # what such a piece is all the same, in a set whose drawings vary

    @property
    def known(self) -> bool:
        return bool(self.match or self.kind)

    @property
    def strength(self) -> float:
        return self.match.strength if self.match else float(self.known)

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.outline.mean(axis=0))

    @cached_property
    def to_own(self) -> Array:
        """From picture pixels to this piece's sides."""
        return geometry.inverses(geometry.sides(self.outline))

    def is_at(self, x: float, y: float) -> bool:
        """Whether a piece with this middle would overlap it."""
        own_x, own_y, a, b, c, d = self._plain_numbers
        x, y = x - own_x, y - own_y
        return abs(a * x + b * y) < APART and abs(c * x + d * y) < APART

    @cached_property
    def _plain_numbers(self) -> list[float]:
        """NumPy takes longer to start on so few than Python takes to finish."""
        return [*self.centre.tolist(), *self.to_own.ravel().tolist()]


@dataclass(frozen=True, eq=False)
class Notes:
    """What a search has learnt of a table, without the picture's copies and maps."""

    library: Library
    kind: str
    light: Array
    table: Plane
    found: tuple[Found, ...]
