"""Follows each arm from the rim of the picture to the place that it reaches."""

import math
from dataclasses import replace

import cv2
import numpy as np

from companion.tracking.motion import edge_of_view, is_upheaval
from companion.tracking.seats import apart
from companion.tracking.visits import Visit, at_the_rim, shows_an_arm
from companion.vision.arrays import Array
from companion.vision.masks import grown

JOIN_PIXELS = 4  # of a miniature: a moving arm shows as its two edges, which this joins into one shape
SAME_ARM = 0.2  # of the picture's diagonal; six players' arms come in twice as far apart
GONE_SECONDS = 0.6  # after so long without a stir, movement at the same place is a new visit
DRAWN_BACK_SECONDS = 0.15  # of stirring only at the rim
SHOULDER = 0.3  # of the diagonal: about how far behind the rim of the picture its owner sits
LEAST_REACH = 0.06  # of the diagonal; anything shorter is an elbow or a sleeve at the rim
WITHDRAWN = 0.5  # of its farthest reach, within which an arm is on its way out
LEAST_ADVANCE = 5  # pixels of a miniature from one frame to the next: more than a resting hand fidgets
LEAST_SOLID = 12  # pixels of movement that no shadow explains
LEAST_BULK = 40  # of those, in a whole visit
OPAQUE = 0.17  # of all that an arm swept: how much it must have hidden, in all its frames together
SAME_SIDE = 30.0  # degrees between two shapes that are in view together, and are one arm
SAME_ARM_OVERLAP = 0.7  # of a shape: if so much of it lies where another is, it is that arm's fingers at the far rim
MOST_VISITS = 24  # kept while nothing is settled


class _Arm:
    """A visit in the making, in pixels of the miniature."""

    def __init__(self, time: float, entry: Array, shape: tuple[int, ...]) -> None:
        self.start = self.end = time
        self.entries = [entry]
        self.bulk = self.hiding = 0  # pixels of its movement that no shadow explains, and that hid the table
        self._deep_at = time  # when it was last beyond the rim
        self.hid_at = time
        self.tip, self.reach, self.entry_at_reach = entry, 0.0, entry
        self.swept = np.zeros(shape, np.uint8)
        self.latest = np.zeros(shape, bool)
        self.extent, self.advancing, self.relieved, self.waits = 0.0, False, False, False

    @property
    def is_visit(self) -> bool:
        opaque = self.bulk >= LEAST_BULK and self.hiding >= OPAQUE * cv2.countNonZero(self.swept)
        return opaque and self.reach > LEAST_REACH * math.hypot(*self.swept.shape)

    def is_there(self, time: float) -> bool:
        """One that has drawn back to the rim is gone, though its elbow stays in view."""
        return (self.waits or time - self.end <= GONE_SECONDS) and not (
            self.is_visit and self.end - self._deep_at > DRAWN_BACK_SECONDS
        )

    def extend(self, time: float, shape: Array, moved: Array, body: Array, alone: bool) -> None:
        again, self.end, self.waits = time == self.end, time, False
        self.latest = shape | self.latest if again else shape
        self._deep_at = self._deep_at if at_the_rim(shape & (body > 0)) else time
        self.swept[shape] = 1
        if alone or not self.reach:  # where two arms touch, the far end of the shape is the other's shoulder
            points = np.argwhere(shape & (moved > 0))[:, ::-1]
            entry = np.mean(self.entries[-3:], axis=0)
            distances = np.linalg.norm(points - entry, axis=1)
            if not again or distances.max() > self.extent:
                self.advancing, self.extent = distances.max() > self.extent + LEAST_ADVANCE, distances.max()
            if distances.max() > self.reach:
                self.tip, self.reach, self.entry_at_reach = points[distances.argmax()], distances.max(), entry

    def visit(self, scale: float) -> Visit:
        height, width = self.swept.shape
        entry = self.entry_at_reach
        shoulder = entry + (entry - self.tip) / self.reach * SHOULDER * math.hypot(width, height)
        bearing = math.degrees(math.atan2(shoulder[0] - width / 2, height / 2 - shoulder[1])) % 360
        side = "NESW"[int(np.argmin([entry[1], width - entry[0], height - entry[1], entry[0]]))]
        return Visit(
            self.start,
            self.end,
            (entry + 0.5) * scale,
            (self.tip + 0.5) * scale,
            self.swept.copy(),
            side,
            bearing,
            self.hid_at,
        )


class ArmLog:
    def __init__(self) -> None:
        self._arms: list[_Arm] = []

    def note(self, time: float, moved: Array, solid: Array, opaque: Array, arms: Array, beyond: Array) -> None:
        """Takes one frame's movement. The outlines of `arms` join a hand that stirs to the rim.

        `solid` is the part of it that no shadow explains, and `opaque` the part that hides the table's pattern.
        """
        plainly_moved, solid = solid, solid | arms
        if is_upheaval(grown(moved, 1)) or np.count_nonzero(solid) < LEAST_SOLID:
            return
        # An arm's shadow moves with it, and may cross the rim somewhere else.
        moved = moved & grown(solid, JOIN_PIXELS)
        count, labels = cv2.connectedComponents(cv2.bitwise_or(grown(moved, JOIN_PIXELS), arms))
        active, edge = [arm for arm in self._arms if arm.is_there(time)], edge_of_view(beyond)
        for label in range(1, count):
            shape = labels == label
            if not moved[shape].any() or np.count_nonzero(solid[shape]) < LEAST_SOLID:
                continue
            inside = [arm for arm in active if arm.latest[shape].any()]
            crossings = _crossings(shape & (edge > 0), solid)
            own = {arm for entry in crossings if (arm := _arm_at(entry, active, shape.shape))} or set(inside[-1:])
            if crossings and not own:
                own = {_Arm(time, crossings[0], shape.shape)}
                self._arms += own
                active += own
            for arm in own:
                arm.extend(time, shape, moved, moved | arms, alone=len(own) == 1)
                arm.bulk += int(plainly_moved[shape].sum())
                arm.hiding += int(opaque[shape].sum())
                arm.hid_at = time if shows_an_arm(opaque & shape) else arm.hid_at
        del self._arms[:-MOST_VISITS]

    def note_rest(self, time: float, arms: Array) -> None:
        """An arm that lies still has not left."""
        for arm in self._arms:
            arm.waits = bool(arms[arm.latest].any()) and (arm.waits or time - arm.end <= GONE_SECONDS)

    def visits(self, scale: float) -> tuple[Visit, ...]:
        """In the order in which they began. `scale` is pixels of the picture to one of the miniature."""
        kept: list[Visit] = []
        for visit in sorted(
            (arm.visit(scale) for arm in self._arms if arm.is_visit), key=lambda v: -np.count_nonzero(v.swept)
        ):
            if whole := next((other for other in kept if _is_part_of(visit, other)), None):
                start, end = min(whole.start, visit.start), max(whole.end, visit.end)
                kept[kept.index(whole)] = replace(
                    whole,
                    start=start,
                    end=end,
                    deep_until=max(whole.deep_until, visit.deep_until),
                    swept=whole.swept | visit.swept,
                )
            else:
                kept.append(visit)
        return tuple(sorted(kept, key=lambda visit: visit.start))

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


def _is_part_of(visit: Visit, other: Visit) -> bool:
    if visit.start > other.end or visit.end < other.start:
        return False
    within = int((visit.swept & other.swept).sum()) > SAME_ARM_OVERLAP * int(visit.swept.sum())
    return apart(visit.bearing, other.bearing) < SAME_SIDE or (
        within and other.start < visit.start <= visit.end <= other.end
    )


def _arm_at(entry: Array, active: list[_Arm], shape: tuple[int, ...]) -> _Arm | None:
    nearest = min(active, key=lambda arm: math.dist(arm.entries[-1], entry), default=None)
    if nearest is None or math.dist(nearest.entries[-1], entry) > SAME_ARM * math.hypot(*shape):
        return None
    nearest.entries = [*nearest.entries[-2:], entry]
    return nearest


def _crossings(touching: Array, solid: Array) -> list[Array]:
    """The middle of each stretch of the picture's rim that a shape touches; the most solid first."""
    if not touching.any():
        return []
    count, labels, _, middles = cv2.connectedComponentsWithStats(grown(touching.astype(np.uint8), JOIN_PIXELS))
    weights = np.bincount(labels[solid > 0], minlength=count)[1:]
    return list(middles[1:][np.argsort(-weights)])
