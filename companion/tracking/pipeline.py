"""Frames in, observations out: which stable frames are read, and when to look again."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Protocol

from companion.sources.source import Frame
from companion.tracking.observation import COVERED_SHARE, Observation
from companion.tracking.watcher import StableFrame, Watcher
from companion.vision.masks import share_under
from companion.vision.reading import Array, Picture, Reading

QUICK_LOOKS = 5  # second looks that come as soon as the observer likes; after these each waits twice as long
LONGEST_WAIT = 8.0  # seconds between looks at a table that stays doubtful, which keeps an idle laptop cool
HELD_SECONDS = 1.2  # an arm over the pieces for longer is not making a move, and may be holding up a card
PAUSE_SECONDS = 0.45  # an arm that is still for less is only setting something down
BUSY_READ_SECONDS = 1.5  # between readings while something keeps moving, unless the observer asks for one
STRAYED = 0.06  # of the picture's diagonal: a camera that has moved farther was meant to show something else

Read = Callable[[Picture, Reading | None], Reading]  # given the last settled reading from the same viewpoint
_viewpoints = count(1)


class Observer(Protocol):
    def see(self, observation: Observation) -> float | None:
        """Returns the seconds after which to look again, even if nothing moves; the arms are kept until then."""

    def watched(self) -> Sequence[Array]:
        """Outlines in the last picture. While an arm lies on one, pictures are seldom read."""


class Pipeline:
    """One thread feeds it. With no observer it only reads the table."""

    def __init__(self, read: Read, observer: Observer | None = None) -> None:
        self.reading: Reading | None = None
        self._read, self._observer = read, observer
        self.start_afresh()

    def start_afresh(self) -> None:
        """After a pause, a fault, a new pack or another camera."""
        self.watcher: Watcher | None = None
        self.covered = False  # an arm lies on the pieces
        self._viewpoint = next(_viewpoints)
        self._settled: Reading | None = None  # the last that was explained, with no hand on it
        self._unconfirmed: tuple[Observation, StableFrame] | None = None  # waiting for a second look
        self._covered_from, self._read_at, self._looks = math.inf, -math.inf, 0

    @property
    def hand_in_view(self) -> bool:
        watcher = self.watcher
        return self.covered or bool(watcher and watcher.stirring)

    def feed(self, frame: Frame, player: int | None = None) -> None:
        if frame.photo:
            self.start_afresh()
            self._show(Observation(self._reading_of(frame.picture), frame.time, photo=True, player=player))
            return
        if self.watcher is None or not self.watcher.can_follow(frame):
            self.start_afresh()
            self.watcher = Watcher(frame)
        watcher, was_stirring = self.watcher, self.watcher.stirring
        stable = watcher.watch(frame)
        if watcher.stirring and not was_stirring:
            self._looks = 0
        self._confirm_if_too_late(watcher)
        if stable and stable.glimpse:
            self._glance(watcher, stable)
        elif stable and self._consider(watcher, stable) and watcher.view.steadier.strayed() > STRAYED:
            self._move_viewpoint(watcher, frame)

    def finish(self, last: Frame) -> Reading:
        """A move that a recording ends on, too soon to have rested, still counts."""
        if self.watcher and (self.reading is None or self.hand_in_view or self._looks):
            reading = self._reading_of(self.watcher.view.picture())
            self._show(Observation(reading, last.time, self.watcher.visits(), looks=QUICK_LOOKS))
        assert self.reading is not None
        return self.reading

    def _confirm_if_too_late(self, watcher: Watcher) -> None:
        """The next arm has come before the second look, so the first is the best that there will be."""
        if self._unconfirmed and watcher.stirring:
            observation, stable = self._unconfirmed
            if any(visit.start > stable.time for visit in watcher.visits()):
                self._unconfirmed = None
                if self._show(replace(observation, looks=QUICK_LOOKS)) is None:
                    watcher.settled(stable)

    def _glance(self, watcher: Watcher, stable: StableFrame) -> None:
        """Moves made with no rest between are told apart best by the moment between them, if it is plain."""
        if self._observer and not self._lies_on_pieces(stable):
            reading = self._reading_of(stable.picture)
            if self._show(Observation(reading, stable.time, stable.visits, stable.cover)) is None:
                watcher.settled(stable)

    def _consider(self, watcher: Watcher, stable: StableFrame) -> bool:
        """Whether the table is now settled, and free of arms."""
        self.covered = self._lies_on_pieces(stable)
        if self.covered:
            self._covered_from = min(self._covered_from, stable.time)
            due = max(self._covered_from, self._read_at) + HELD_SECONDS
        else:
            self._covered_from = math.inf
            due = self._read_at + BUSY_READ_SECONDS if watcher.stirring and not self._looks else stable.time
            if stable.cover.any() and not watcher.stirring:
                due = stable.time - stable.rested + PAUSE_SECONDS
        if stable.time < due:
            watcher.look_again(due - stable.time)
            return False
        self._read_at = stable.time
        reading = self._reading_of(stable.picture)
        hands = reading.hands is not None and bool(reading.hands.any())
        plain = reading.status == "ok" or not stable.visits  # a knock shifts the cloth's pattern, and no arm has come
        if plain and reading.hands is not None and not hands and not watcher.stirring and stable.cover.any():
            stable, self.covered = watcher.sees_no_arm(stable), False
        self.covered |= reading.hidden and hands
        observation = Observation(reading, stable.time, stable.visits, stable.cover, self._looks)
        again = self._show(observation)
        self._unconfirmed = (observation, stable) if again is not None and not observation.arm_in_view else None
        if again is not None:
            self._looks += 1
            watcher.look_again(min(LONGEST_WAIT, again * 2 ** min(max(0, self._looks - QUICK_LOOKS), 10)))
            return False
        self._looks = 0
        watcher.settled(stable)
        if not observation.arm_in_view:  # a piece that comes half under a hand would never show as a whole change
            self._settled = reading
        return not (self.hand_in_view or stable.cover.any())

    def _move_viewpoint(self, watcher: Watcher, frame: Frame) -> None:
        """The frame has just been explained in the old coordinates, so nothing is lost by beginning anew from it."""
        carried = watcher.view.transform()
        self.start_afresh()
        self.watcher, self._settled = Watcher(frame), self._reading_of(frame.picture)
        self._show(Observation(self._settled, frame.time, looks=QUICK_LOOKS, carried=carried))

    def _lies_on_pieces(self, stable: StableFrame) -> bool:
        outlines = self._observer.watched() if self._observer and stable.cover.any() else []
        return any(share_under(stable.cover, outline, stable.picture.shape) > COVERED_SHARE for outline in outlines)

    def _reading_of(self, picture: Picture) -> Reading:
        self.reading = self._read(picture, self._settled)
        return self.reading

    def _show(self, observation: Observation) -> float | None:
        return self._observer.see(replace(observation, viewpoint=self._viewpoint)) if self._observer else None
