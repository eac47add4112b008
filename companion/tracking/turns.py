"""What can be followed with no game at all: turns, and throws of the dice."""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from companion.games.engine import Json
from companion.tracking import light
from companion.tracking.observation import Observation
from companion.tracking.places.throws import Dice
from companion.vision.arrays import Array, Picture

HAND_LOOK = 0.4  # seconds
LEAST_CHANGE = 9  # levels
NOISE_MARGIN = 5.0  # times the median change
LIGHT_SPAN = 31  # pixels of the comparison, which has twice a mask's
EDGE_JITTER = 3  # pixels by which an edge may seem to move


class Turns:
    """An arm came, and the table now rests, different from before."""

    def __init__(self, report: Callable[[Json], None]) -> None:
        self._report = report
        self._before: Observation | None = None
        self._told_from = -np.inf  # the start of the last visit that was a turn

    def watched(self) -> Sequence[Array]:
        return []

    def see(self, observation: Observation) -> float | None:
        if observation.arm_may_leave:
            return HAND_LOOK
        before, self._before = self._before, observation
        # What never hid the table beyond the rim was a shadow, which may leave a sheen behind it.
        visits = [one for one in observation.visits if self._told_from < one.start < min(one.end, one.deep_until)]
        if before is None or not observation.lies_over(before) or not visits:
            return None
        changed = _changed(before.picture, observation.picture, observation.visits[0].swept.shape)
        for cover in (before.cover, observation.cover):
            changed &= 1 if cover is None else 1 - cover
        arm = max(visits, key=lambda visit: (bool((visit.swept & changed).any()), visit.swept.sum()))
        if (arm.swept & changed).any():
            self._told_from = arm.start
            self._report({"event": "turn", "side": arm.side})
        return None


class Rolls:
    def __init__(self, report: Callable[[Json], None]) -> None:
        self._report = report
        self._dice: Dice | None = None

    def watched(self) -> Sequence[Array]:
        return []

    def see(self, observation: Observation) -> float | None:
        dice = Dice(observation, self._dice)
        new = [found for place, found in dice.things.items() if self._dice and place not in self._dice.things]
        new = [found for found in new if (found.weight or 0) > 1]
        if dice.waiting or (any(found.doubted for found in new) and observation.looks < observation.priors.patience):
            return HAND_LOOK / 2
        self._dice = dice
        for found in new:
            assert isinstance(found.value, tuple)
            self._report({"event": "roll", "dice": list(found.value)})
        return None


def _changed(before: Picture, now: Picture, shape: tuple[int, ...]) -> Array:
    """A mask of where something has come or gone. Light is left out, and so is an edge that has only trembled."""
    size, span, near = (
        (2 * shape[1], 2 * shape[0]),
        (LIGHT_SPAN, LIGHT_SPAN),
        np.ones((EDGE_JITTER, EDGE_JITTER), np.uint8),
    )
    old, new = (
        cv2.blur(cv2.resize(p, size, interpolation=cv2.INTER_AREA).astype(np.float32), (3, 3)) for p in (before, now)
    )
    old = old * (cv2.blur(new, span) + 1) / (cv2.blur(old, span) + 1)
    boost = light.boost_for(now)
    beyond = boost * np.maximum(new - cv2.dilate(old, near), cv2.erode(old, near) - new).max(axis=2)
    least = max(LEAST_CHANGE, NOISE_MARGIN * boost * float(np.median(abs(new - old))))
    changed = cv2.morphologyEx((beyond > least).astype(np.uint8), cv2.MORPH_OPEN, np.ones((2, 2), np.uint8))
    return np.ascontiguousarray(changed[::2, ::2])
