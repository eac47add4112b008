"""Follows each arm from the rim of the picture to the place that it reaches."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from companion.tracking.motion import is_upheaval
from companion.vision.masks import grown
from companion.vision.reading import Array

JOIN_PIXELS = 4  # of a miniature: a moving arm shows as its two edges, which this joins into one shape
SAME_ARM = 0.2  # of the picture's diagonal; six players' arms come in twice as far apart
GONE_SECONDS = 0.6  # after so long without a stir, movement at the same place is a new visit
SHOULDER = 0.3  # of the diagonal: about how far behind the rim of the picture its owner sits
LEAST_REACH = 0.06  # of the diagonal; anything shorter is an elbow or a sleeve at the rim
WITHDRAWN = 0.5  # of its farthest reach, within which an arm is on its way out
ADVANCE = 5  # pixels of a miniature from one frame to the next: more than a resting hand fidgets
MOST_VISITS = 24  # kept while nothing is settled


@dataclass(frozen=True, eq=False)
class Visit:
    """One arm's trip over the table. Points are pixels of the picture."""

    start: float
    end: float
    entry: Array  # where it crossed the rim
    tip: Array  # the farthest that it reached
    swept: Array  # a mask of everywhere it has been
    bearing: float  # of its owner from the middle of the picture: degrees clockwise from the top


class _Arm:
    """A visit in the making, in pixels of the miniature."""

    def __init__(self, time: float, entry: Array, shape: tuple[int, ...]) -> None:
        self.start = self.end = time
        self.entries = [entry]
        self.tip, self.reach, self.entry_at_reach = entry, 0.0, entry
        self.swept = np.zeros(shape, np.uint8)
        self.latest = np.zeros(shape, bool)
        self.extent, self.advancing, self.relieved = 0.0, False, False

    @property
    def is_visit(self) -> bool:
        return self.reach > LEAST_REACH * math.hypot(*self.swept.shape)

    def extend(self, time: float, shape: Array, moved: Array, alone: bool) -> None:
        again, self.end = time == self.end, time
        self.latest = shape | self.latest if again else shape
        self.swept[shape] = 1
        if alone or not self.reach:  # where two arms touch, the far end of the shape is the other's shoulder
            points = np.argwhere(shape & (moved > 0))[:, ::-1]
            entry = np.mean(self.entries[-3:], axis=0)
            distances = np.linalg.norm(points - entry, axis=1)
            if not again or distances.max() > self.extent:
                self.advancing, self.extent = distances.max() > self.extent + ADVANCE, distances.max()
            if distances.max() > self.reach:
                self.tip, self.reach, self.entry_at_reach = points[distances.argmax()], distances.max(), entry

    def visit(self, scale: float) -> Visit:
        height, width = self.swept.shape
        entry = self.entry_at_reach
        shoulder = entry + (entry - self.tip) / self.reach * SHOULDER * math.hypot(width, height)
        bearing = math.degrees(math.atan2(shoulder[0] - width / 2, height / 2 - shoulder[1])) % 360
        return Visit(self.start, self.end, (entry + 0.5) * scale, (self.tip + 0.5) * scale, self.swept.copy(), bearing)


class ArmLog:
    def __init__(self) -> None:
        self._arms: list[_Arm] = []

    def note(self, time: float, moved: Array, resting: Array) -> None:
        """Takes one frame's movement. `resting` joins a hand that stirs to the rim, through an arm that lies still."""
        if is_upheaval(grown(moved, 1)):
            return
        count, labels = cv2.connectedComponents(cv2.bitwise_or(grown(moved, JOIN_PIXELS), resting))
        active = [arm for arm in self._arms if time - arm.end <= GONE_SECONDS]
        for label in range(1, count):
            shape = labels == label
            if not moved[shape].any():
                continue
            arms = {self._arm_at(time, entry, active, shape.shape) for entry in _crossings(shape)}
            arms = arms or set([arm for arm in active if arm.latest[shape].any()][-1:])
            for arm in arms:
                arm.extend(time, shape, moved, alone=len(arms) == 1)
        del self._arms[:-MOST_VISITS]

    def visits(self, scale: float) -> tuple[Visit, ...]:
        """In the order in which they began. `scale` is pixels of the picture to one of the miniature."""
        return tuple(arm.visit(scale) for arm in self._arms if arm.is_visit)

    def changing_over(self, time: float) -> bool:
        """True once for each arm that has all but gone, if another is then on its way in."""
        gone = [arm for arm in self._arms if arm.is_visit and not arm.relieved and arm.extent < WITHDRAWN * arm.reach]
        if not any(arm.advancing and arm.end == time and arm.start > old.start for arm in self._arms for old in gone):
            return False
        for arm in gone:
            arm.relieved = True
        return True

    def forget(self, ended_before: float) -> None:
        self._arms = [arm for arm in self._arms if arm.end >= ended_before]

    def _arm_at(self, time: float, entry: Array, active: list[_Arm], shape: tuple[int, ...]) -> _Arm:
        nearest = min(active, key=lambda arm: math.dist(arm.entries[-1], entry), default=None)
        if nearest and math.dist(nearest.entries[-1], entry) < SAME_ARM * math.hypot(*shape):
            nearest.entries = [*nearest.entries[-2:], entry]
            return nearest
        arm = _Arm(time, entry, shape)
        self._arms.append(arm)
        active.append(arm)
        return arm


def _crossings(shape: Array) -> list[Array]:
    """The middle of each stretch of the picture's rim that a shape touches."""
    touching = shape.astype(np.uint8)
    touching[1:-1, 1:-1] = 0
    if not touching.any():
        return []
    return list(cv2.connectedComponentsWithStats(grown(touching, JOIN_PIXELS))[3][1:])
