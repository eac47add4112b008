"""Looks at every frame, cheaply, and passes one on when the table has come to rest."""

from collections import deque
from dataclasses import dataclass, field

import cv2
import numpy as np

from companion.sources.health import is_black
from companion.sources.source import Frame
from companion.tracking.arms import JOIN_PIXELS, ArmLog
from companion.tracking.motion import is_upheaval, motion, resting_arms, shows_through, without_light
from companion.tracking.steady_view import SteadyView
from companion.tracking.visits import STIR_PIXELS, Visit, at_the_rim
from companion.vision.arrays import Array, Picture
from companion.vision.masks import grown

REST_SECONDS = 0.19  # two more frames without movement: a hand turning round in the air is not so still
BUSY_SECONDS = 0.7  # while something goes on moving, places that it has left alone for this long count as at rest
BUSY_PIXELS = 40  # of a miniature, about one piece: so much must have come to rest to be worth a look meanwhile
STILL_OBJECT_SECONDS = 3.0  # what lies at the rim without a stir for this long may be a box, so the reader decides
LOST_SECONDS = 3.0  # of upheaval with no landmark in sight: the camera is somewhere else for good
TABLES_KEPT = 3  # an arm that was taken for table in one of them leaves no ghost when it goes
MOST_CAMERA_DRIFT = 0.06  # of the picture's diagonal: a camera that has moved farther was meant to show something else
RELIT_LEVELS = 8.0  # mean change of brightness after which the table is worth a fresh look


@dataclass(frozen=True, eq=False)
class StableFrame:
    """A picture that is worth reading, with what was seen on the way to it."""

    picture: Picture
    time: float
    visits: tuple[Visit, ...]  # since the last frame that was explained
    cover: Array  # a mask of arms, and of whatever is still moving
    rested: float  # seconds for which nothing at all has moved
    glimpse: bool = False  # between one arm's going and the next one's coming


@dataclass
class Feedback:
    """What came of the last frame. It goes in with the next."""

    explained: list[StableFrame] = field(default_factory=list)  # the arms that led up to these can be forgotten
    look_again: float | None = None  # seconds after which another stable frame is wanted, even if nothing moves
    no_arm: bool = False  # the cover was table after all, such as the hard shadow of a lamp just switched on
    unconfirmed_at: float | None = None  # the time of a stable frame that waits for a second look


@dataclass(frozen=True, eq=False)
class Sighting:
    """All that the watcher makes of one frame."""

    stirring: bool = False  # something is moving
    stable: StableFrame | None = None
    next_arm: bool = False  # one has come since the unconfirmed frame
    strayed: Array | None = None  # the homography to a stable frame, if the camera has moved too far to go on with


class Watcher:
    """It begins with one frame, whose pixels are the table's coordinates from then on."""

    def __init__(self, frame: Frame) -> None:
        self.view = SteadyView(frame)
        self.stirring = False  # something is moving
        small = self.view.small
        self._shape = frame.picture.shape
        self._time = self._moved_at = self._passed_at = self._found_at = frame.time
        self._again_at: float | None = frame.time
        self._anchor = small  # as it was at the last movement, so that slow creeping adds up
        self._tables = deque([small], maxlen=TABLES_KEPT)  # as it was at the last few rests, with no arm on it
        self._passed = small
        self._arms = ArmLog()
        self._resting = np.zeros(small.shape[:2], np.uint8)
        self._unsettled = np.zeros_like(self._resting)
        self._recent: deque[tuple[float, Array]] = deque()
        self._due, self._blind = True, False

    @property
    def rested_from(self) -> float:
        return self._moved_at + REST_SECONDS

    def can_follow(self, frame: Frame) -> bool:
        """Not into another camera's frames, nor once the table has been lost for good."""
        return (
            frame.picture.shape == self._shape
            and self._time <= frame.time
            and self._time < self._found_at + LOST_SECONDS
        )

    def watch(self, frame: Frame, feedback: Feedback) -> Sighting:
        self._take(feedback)
        stable, since = self._stable_frame(frame), feedback.unconfirmed_at
        next_arm = self.stirring and since is not None and any(visit.start > since for visit in self._visits())
        strayed = self.view.transform() if stable and self.view.steadier.strayed() > MOST_CAMERA_DRIFT else None
        return Sighting(self.stirring, stable, next_arm, strayed)

    def finish(self, feedback: Feedback) -> tuple[Picture, tuple[Visit, ...]]:
        """The last picture, at rest or not, and the arms that led up to it."""
        self._take(feedback)
        return self.view.picture(), self._visits()

    def _take(self, feedback: Feedback) -> None:
        if feedback.no_arm:
            self._tables.append(self.view.small)
            self._resting = np.zeros_like(self._resting)
        for stable in feedback.explained:
            self._arms.forget(ended_before=stable.time - REST_SECONDS / 2)
            self._unsettled &= grown(stable.cover, 2)
        if feedback.look_again is not None:
            self._again_at = self._time + feedback.look_again

    def _stable_frame(self, frame: Frame) -> StableFrame | None:
        time = self._time = frame.time
        if is_black(frame.thumbnail):
            self._found_at, self._due, self._blind = time, True, True
            return None
        self.view.show(frame)
        small = self.view.small
        self._note_motion(small, time)
        self._blind, rested = False, time - self._moved_at
        self.stirring = rested < REST_SECONDS
        cover = self._cover_while_busy(small, time) if self.stirring else self._cover_at_rest(small, time, rested)
        if glimpse := cover is None and self._moved_at == time and self._arms.changing_over(time):
            cover = self._arms_in(small)[0] | grown(self._recent[-1][1], 1)
        if cover is None:
            return None
        self._passed_at, self._again_at = time, None
        return StableFrame(self.view.picture(), time, self._visits(), cover, rested, glimpse)

    def _visits(self) -> tuple[Visit, ...]:
        return self._arms.visits(self._shape[1] / self.view.small.shape[1])

    def _note_motion(self, small: Array, time: float) -> None:
        shaken = self.view.steadier.is_shaky(time)
        moved, solid = (mask & (1 - self.view.beyond) for mask in motion(small, self._anchor, self.view.noise, shaken))
        if not (self.view.steadier.lost and is_upheaval(grown(moved, 1))):
            self._found_at = time
        if cv2.countNonZero(moved) >= STIR_PIXELS:
            self._anchor = small
            arms = self._arms_in(small, self._tables[-1])[1]
            hidden = 1 - shows_through(small, self._tables[-1])
            if not self._blind:  # what differs from before a black picture was not seen to move
                self._arms.note(time, moved, solid, moved & hidden, arms, self.view.beyond)
            # A passing shadow is waited out for a moment, but it hides nothing and leaves nothing behind.
            bodies = moved & grown((solid | arms) & hidden, JOIN_PIXELS)
            self._unsettled |= bodies
            self._recent.append((time, bodies))
            if not at_the_rim(moved):
                self._moved_at, self._due = time, True
            elif self._again_at is None:
                self._again_at = time + BUSY_SECONDS
        while self._recent and self._recent[0][0] < time - BUSY_SECONDS:
            self._recent.popleft()

    def _cover_at_rest(self, small: Array, time: float, rested: float) -> Array | None:
        if rested >= STILL_OBJECT_SECONDS and self._resting.any():
            self._tables.append(small)
            self._due = True
        relit = cv2.norm(small, self._passed, cv2.NORM_L1) / small.size > RELIT_LEVELS
        if not (self._due or relit or self._asked_again(time)):
            return None
        self._resting, arms = (without_light(mask, small, self._tables[-1]) for mask in self._arms_in(small))
        self._arms.note_rest(time, arms)
        self.view.at_rest(self._resting)
        small = self.view.small
        self._tables.append(np.where(grown(self._resting, 2)[..., None], self._tables[-1], small))
        self._due, self._passed, self._anchor = False, small, small
        return arms

    def _cover_while_busy(self, small: Array, time: float) -> Array | None:
        """A hand that fidgets beside the pieces must not hold the game up."""
        if time - self._passed_at < BUSY_SECONDS or not self._recent:
            return None
        moving = grown(np.bitwise_or.reduce([moved for _, moved in self._recent]), 1)
        come_to_rest = cv2.countNonZero(self._unsettled & (1 - grown(moving, 2)))
        if is_upheaval(moving) or not (come_to_rest >= BUSY_PIXELS or self._asked_again(time)):
            return None
        self._resting, arms = self._arms_in(small)
        return np.asarray(arms | moving)

    def _arms_in(self, small: Array, *tables: Array) -> tuple[Array, Array]:
        return resting_arms(small, tables or self._tables, self.view.beyond, self.view.noise)

    def _asked_again(self, time: float) -> bool:
        return self._again_at is not None and time >= self._again_at
