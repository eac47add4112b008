"""Frames in, observations out: which stable frames are read, and when to look again."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from typing import Protocol

import numpy as np

from companion.sources.source import Frame
from companion.tracking.observation import COVERED_SHARE, Observation
from companion.tracking.watcher import Feedback, Sighting, StableFrame, Watcher
from companion.vision.arrays import Array, Picture
from companion.vision.masks import share_under
from companion.vision.reading import Reading

QUICK_LOOKS = 5  # second looks that come as soon as the observer likes; after these each waits twice as long
LONGEST_WAIT = 8.0  # seconds between looks at a table that stays doubtful, which keeps an idle laptop cool
HELD_SECONDS = 1.2  # an arm over the pieces for longer is not making a move, and may be holding up a card
PAUSE_SECONDS = 0.45  # an arm that is still for less is only setting something down
BUSY_READ_SECONDS = 1.5  # between readings while something keeps moving, unless the observer asks for one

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
        self._sighting, self._feedback = Sighting(), Feedback()  # of the last frame
        self.covered = False  # an arm lies on the pieces
        self._viewpoint = next(_viewpoints)
        self._settled: Reading | None = None  # the last that was explained, with no hand on it
        self._unconfirmed: tuple[Observation, StableFrame] | None = None  # waiting for a second look
        self._in_vain = False  # the last reading showed nothing new, and no arm had come
        self._covered_from, self._read_at, self._looks = math.inf, -math.inf, 0

    @property
    def hand_in_view(self) -> bool:
        return self.covered or self._sighting.stirring

    def feed(self, frame: Frame, player: int | None = None) -> None:
        if frame.photo:
            self.start_afresh()
            self._show(Observation(self._reading_of(frame.picture), frame.time, photo=True, player=player))
            return
        if self.watcher is None or not self.watcher.can_follow(frame):
            self.start_afresh()
            self.watcher = Watcher(frame)
        self._feedback.unconfirmed_at = self._unconfirmed[1].time if self._unconfirmed else None
        seen = self.watcher.watch(frame, self._feedback)
        if seen.stirring and not self._sighting.stirring:
            self._looks = 0
        self._sighting, self._feedback = seen, Feedback()
        if seen.next_arm:
            self._confirm()
        if seen.stable and seen.stable.glimpse:
            self._glance(seen.stable)
        elif seen.stable and self._consider(seen.stable, seen.stirring) and seen.strayed is not None:
            self._move_viewpoint(frame, seen.strayed)

    def finish(self, last: Frame) -> Reading:
        """A move that a recording ends on, too soon to have rested, still counts."""
        if self.watcher and (self.reading is None or self.hand_in_view or self._looks):
            picture, visits = self.watcher.finish(self._feedback)
            self._feedback = Feedback()
            self._show(Observation(self._reading_of(picture), last.time, visits, looks=QUICK_LOOKS))
        assert self.reading is not None
        return self.reading

    def _confirm(self) -> None:
        """The next arm has come before the second look, so the first is the best that there will be."""
        assert self._unconfirmed is not None
        (observation, stable), self._unconfirmed = self._unconfirmed, None
        if self._show(replace(observation, looks=QUICK_LOOKS)) is None:
            self._feedback.explained.append(stable)

    def _glance(self, stable: StableFrame) -> None:
        """Moves made with no rest between are told apart best by the moment between them, if it is plain."""
        if self._observer and not self._lies_on_pieces(stable):
            reading = self._reading_of(stable.picture)
            if self._show(Observation(reading, stable.time, stable.visits, stable.cover)) is None:
                self._feedback.explained.append(stable)

    def _consider(self, stable: StableFrame, stirring: bool) -> bool:
        """Whether the table is now settled, and free of arms."""
        self.covered = self._lies_on_pieces(stable)
        if self.covered:
            self._covered_from = min(self._covered_from, stable.time)
            due = max(self._covered_from, self._read_at) + HELD_SECONDS
        else:
            self._covered_from = math.inf
            restless = stirring or (self._in_vain and not stable.visits)  # such as under a flickering bulb
            due = self._read_at + BUSY_READ_SECONDS if restless and not self._looks else stable.time
            if stable.cover.any() and not stirring:
                due = stable.time - stable.rested + PAUSE_SECONDS
        if stable.time < due:
            self._feedback.look_again = due - stable.time
            return False
        self._read_at, last, reading = stable.time, self.reading, self._reading_of(stable.picture)
        self._in_vain = not stable.visits and last is not None and last.table == reading.table
        hands = reading.hands is not None and bool(reading.hands.any())
        plain = reading.status == "ok" or not stable.visits  # a knock shifts the cloth's pattern, and no arm has come
        if plain and reading.hands is not None and not hands and not stirring and stable.cover.any():
            stable = replace(stable, cover=np.zeros(stable.cover.shape, np.uint8))
            self.covered, self._feedback.no_arm = False, True
        self.covered |= reading.hidden and hands
        observation = Observation(reading, stable.time, stable.visits, stable.cover, self._looks)
        again = self._show(observation)
        self._unconfirmed = (observation, stable) if again is not None and not observation.arm_in_view else None
        if again is not None:
            self._looks += 1
            self._feedback.look_again = min(LONGEST_WAIT, again * 2 ** min(max(0, self._looks - QUICK_LOOKS), 10))
            return False
        self._looks = 0
        self._feedback.explained.append(stable)
        # A piece that comes half under a hand would never show as a whole change.
        if not observation.arm_in_view and (reading.is_whole or not (self._settled and self._settled.is_whole)):
            self._settled = reading
        return not (self.hand_in_view or stable.cover.any())

    def _move_viewpoint(self, frame: Frame, carried: Array) -> None:
        """The frame has just been explained in the old coordinates, so nothing is lost by beginning anew from it."""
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
