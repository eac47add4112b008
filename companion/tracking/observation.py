"""A reading of a stable frame or a photo, with what the watcher saw on the way to it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from companion.tracking.priors import Priors, fitted
from companion.tracking.visits import Visit, shows_an_arm
from companion.vision.arrays import Array, Picture
from companion.vision.masks import share_under
from companion.vision.reading import Reading

ARM_PATIENCE = 7  # further looks, some five seconds, after which an arm in view is only resting there
DRAWN_BACK = 0.25  # of all that the arms swept
COVERED_SHARE = 0.1  # of a piece: less is the blur at the edge of a mask


@dataclass(frozen=True, eq=False)
class Observation:
    """Outlines and margins are pixels of the picture."""

    reading: Reading
    time: float = 0.0
    visits: tuple[Visit, ...] = ()  # arms since the last observation that was settled, oldest first
    cover: Array | None = None  # the watcher's mask of resting arms and of whatever still moves
    looks: int = 0  # at this table since it came to rest, before this one
    photo: bool = False  # no arms, any number of moves may have passed, and there is no second look
    player: int | None = None  # a photo of this player's pieces alone
    viewpoint: int = 0  # pictures with the same number lie over each other, pixel for pixel
    carried: Array | None = None  # the homography from the viewpoint before, where that is known

    @property
    def picture(self) -> Picture:
        return self.reading.picture

    @property
    def priors(self) -> Priors:
        return fitted()["photo" if self.photo else "film"]

    @cached_property
    def arm_in_view(self) -> bool:
        return any(map(shows_an_arm, self._masks()))

    @cached_property
    def arm_may_leave(self) -> bool:
        """One is in view that has neither drawn back nor lain there for so long that it is only resting."""
        return self.arm_in_view and self.looks < ARM_PATIENCE and not self._drawn_back()

    def has_ended(self, visit: Visit) -> bool:
        return min(visit.end, visit.deep_until) < self.time

    def lies_over(self, earlier: "Observation") -> bool:
        return self.viewpoint == earlier.viewpoint

    def covered(self, outline: Array, margin: float = 0.0) -> bool:
        """Whether an arm may hide this outline, or anything within `margin` of it."""
        least = 0.0 if margin else COVERED_SHARE
        return any(share_under(mask, outline, self.picture.shape, margin) > least for mask in self._masks())

    def in_picture(self, outline: Array) -> bool:
        return bool(np.all((outline >= 0) & (outline < self.picture.shape[1::-1])))

    def passed_over(self, visit: Visit, outline: Array) -> bool:
        return share_under(visit.swept, outline, self.picture.shape) > 0

    def reached(self, outline: Array) -> list[Visit]:
        """The arms that passed over an outline; first the one that stopped nearest to it."""
        centre = np.reshape(outline, (-1, 2)).mean(axis=0)
        over = [visit for visit in self.visits if self.passed_over(visit, outline)]
        return sorted(over, key=lambda visit: float(np.linalg.norm(visit.tip - centre)))

    def bearing(self, point: Array) -> float:
        """Degrees clockwise from the top, about the middle of the picture."""
        east, south = point - np.array(self.picture.shape[1::-1]) / 2
        return float(np.degrees(np.arctan2(east, -south)) % 360)

    def _drawn_back(self) -> bool:
        """What is left at the rim is an elbow, the next arm, or the light that its owner has stopped blocking."""
        ended = [visit.swept for visit in self.visits if self.has_ended(visit)]
        if self.cover is None or not ended or (self.reading.hands is not None and self.reading.hands.any()):
            return False
        return bool(np.count_nonzero(self.cover) < DRAWN_BACK * np.count_nonzero(np.bitwise_or.reduce(ended)))

    def _masks(self) -> list[Array]:
        """A photo's hand will never leave, so the reader's status speaks for it."""
        return [] if self.photo else [mask for mask in (self.cover, self.reading.hands) if mask is not None]
