"""Tells a throw from dice that are just lying there, or have been pushed along."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.games.refereeing.layouts import THROW
from companion.tracking.observation import Observation
from companion.tracking.places.aligned import DOUBTFUL_THING, PLAIN_THING, Aligned, Found, new_place
from companion.tracking.places.registration import project
from companion.tracking.steadying import locate
from companion.vision.arrays import Array, Picture
from companion.vision.changes import UNTOUCHED, likeness
from companion.vision.dice import PLAINLY_A_DIE, values
from companion.vision.geometry import scaled, scaling, size_of, turned_like
from companion.vision.reading import Piece

SAME_PLACE, SAME_SPOT = 0.4, 1.5  # sides by which a die that lies still seems to move: from one viewpoint, and from two
SAME_CLOTH, HARDLY_A_DIE = 0.5, 0.6  # likeness and confidence, of a motif that a die has rolled up to
TURNED = 0.7  # likeness: less than noise or a change of focus leaves
SAME_TURN = 12.0  # degrees by which a die turns as it is pushed along
OTHER_FACE, SAME_FACES = 2.0, 1.5  # nats: a doubtful die shows its rival; dice that have moved were not thrown
MAYBE_MOVED = 0.5  # and the same faces were, where nothing shows whether the dice have moved
LOCATED_AT = 640  # pixels across
PATIENCE = 2  # further looks while an arm is in view, since more dice may follow


class Dice(Aligned):
    def __init__(self, now: Observation, earlier: Aligned | None, carry: Array | None = None) -> None:
        """`carry` lays the earlier picture on this one, going by other pieces."""
        super().__init__(now)
        assert earlier is None or isinstance(earlier, Dice)
        dice = now.reading.of_kind("die")
        self.lying: dict[Piece, Picture] = dict.fromkeys((die for die in dice if not die.doubt), now.picture)
        self.clear = self.oldest = now.picture  # the last with no arm in it; the first, which shows the bare cloth
        self.thrown_at = -math.inf
        self.under_hand: list[Piece] = []  # that have gone since an arm came into view
        if earlier is None:
            if dice:
                self._add(dice)
            return
        self.things, self.thrown_at = dict(earlier.things) if dice else {}, earlier.thrown_at
        if not now.lies_over(earlier.observation):
            self.lying = dict.fromkeys(dice, now.picture)
            if not now.priors.watched:
                carry = _located(earlier.observation, now) if carry is None and dice else carry
                self.things = dict(earlier.things)
                self._from_elsewhere(dice, list(earlier.lying), carry)
            return
        self.clear, self.oldest = earlier.clear if now.arm_in_view else now.picture, earlier.oldest
        thrown = earlier.thrown(now)
        in_hand = any(now.covered(die.outline, size_of(die.outline)) for die in thrown)
        if in_hand or (thrown and now.arm_may_leave and now.looks < PATIENCE):
            vars(self).update(vars(earlier), waiting=True, refuted={})
            return
        self.lying = {die: now.picture for die in dice if not earlier.is_cloth(die, now)}
        for old, picture in earlier.lying.items():
            lies = now.covered(old.outline) or earlier._still_lies(old, now)
            self.lying |= {old: picture} if lies and not _near(old, self.lying) else {}
        if now.arm_in_view:
            self.under_hand = earlier.under_hand + [old for old in earlier.lying if not _near(old, self.lying)]
        if thrown and not earlier.were_pushed(thrown, now):
            # With no new arm, the last throw was caught in a frozen picture while it was still rolling.
            rolled_on = self.things and all(visit.start <= self.thrown_at for visit in now.visits)
            if rolled_on and now.time - self.thrown_at < PATIENCE:
                self.refuted = dict.fromkeys(self.things, 2 * PLAIN_THING)
            self._add(thrown)

    def thrown(self, now: Observation) -> list[Piece]:
        dice = now.reading.of_kind("die")
        new = [die for die in dice if self._is_new(die, now)]
        # One may fall where another lay, far from the hand.
        return [die for die in dice if die in new or not self._is_unchanged(die, now)] if new and now.visits else new

    def were_pushed(self, thrown: Sequence[Piece], now: Observation) -> bool:
        """Each lies as one of the dice that have gone did, with the same face up and turned the same way."""
        gone = self.under_hand + [old for old in self.lying if not self._still_lies(old, now)]
        return len(gone) == len(thrown) and all(
            any(old.label == die.label and _turn(old, die) < SAME_TURN for old in gone) for die in thrown
        )

    def is_cloth(self, die: Piece, now: Observation) -> bool:
        return bool(die.doubt) and not _near(die, self.lying) and (self._is_unchanged(die, now) or not now.visits)

    def _still_lies(self, die: Piece, now: Observation) -> bool:
        return likeness(self.lying[die], die.outline, now.picture, die.outline) > UNTOUCHED

    def _is_new(self, die: Piece, now: Observation) -> bool:
        if self._is_unchanged(die, now) or (die.doubt and not now.visits):
            return False
        twins, handled = _near(die, self.lying), bool(now.reached(die.outline))
        if all(old.label != die.label for old in twins):
            return handled or not twins or (bool(now.visits) and not any(one.doubt for one in (die, *twins)))
        # The same number in the same place is a new throw only if a hand came, and the die lies differently.
        return handled and not now.arm_in_view and not self._is_unchanged(die, now, TURNED)

    def _is_unchanged(self, die: Piece, now: Observation, least: float = UNTOUCHED) -> bool:
        pictures = [self.observation.picture, self.clear] + [self.oldest] * (die.confidence < PLAINLY_A_DIE)
        least = SAME_CLOTH if die.confidence < HARDLY_A_DIE and not _near(die, self.lying) else least
        return any(likeness(old, die.outline, now.picture, die.outline) > least for old in pictures)

    def _from_elsewhere(self, dice: list[Piece], before: list[Piece], carry: Array | None) -> None:
        """Only the faces can be compared, and the places if other pieces show how the pictures lie."""
        carried = [] if carry is None else [replace(old, outline=project(carry, old.outline)) for old in before]
        moved = [die for die in dice if carry is not None and not any(_lies_as(old, die) for old in carried)]
        if Counter(values(dice)) - Counter(values(before)) and (moved or carry is None):
            self._add(dice)
            if moved and len(dice) - len(moved) == len(before):  # or else more were thrown beside those that lay
                (place, found), *_ = self.things.items()
                self.things[place] = replace(found, rivals={**found.rivals, tuple(values(moved)): 1.0})
        elif carry is None and dice:
            self._add(dice, weight=MAYBE_MOVED)
        elif moved:
            self._add(dice, weight=SAME_FACES)
        elif carry is not None and len(dice) < len(before):  # those that this photo lacks may only have been missed
            self.lying = dict.fromkeys(carried, self.observation.picture)

    def _add(self, dice: Sequence[Piece], weight: float | None = None) -> None:
        worst = min(dice, key=lambda die: (not die.doubt, die.confidence))
        others = values(die for die in dice if die is not worst)
        faces = range(1, 7) if worst.doubt else ()
        likely = [face for face in faces if worst.confidence < HARDLY_A_DIE or str(face) == worst.rival]
        rivals: dict[object, float] = {
            tuple(sorted([*others, face])): OTHER_FACE + (str(face) != worst.rival)
            for face in likely
            if str(face) != worst.label
        }
        hull = cv2.convexHull(np.vstack([die.outline for die in dice]).astype(np.float32)).reshape(-1, 2)
        found = Found(
            tuple(values(dice)),
            hull,
            doubted=bool(worst.doubt),
            rivals=rivals,
            weight=weight or (DOUBTFUL_THING if worst.doubt else PLAIN_THING),
        )
        self.things, self.thrown_at = {new_place(THROW): found}, self.observation.time


def _located(before: Observation, now: Observation) -> Array | None:
    """By the table's own pattern, which works between views that are not far apart."""
    shrink, bare = [LOCATED_AT / max(seen.picture.shape) for seen in (before, now)], []
    for seen, by in zip((before, now), shrink, strict=True):
        bare.append(small := cv2.resize(seen.picture, None, None, by, by, cv2.INTER_AREA))
        for die in seen.reading.of_kind("die"):
            cv2.fillConvexPoly(small, (scaled(die.outline, 2) * by).astype(np.int32), np.median(small, (0, 1)).tolist())
    found = locate(*bare)
    return None if found is None else scaling(1 / shrink[1]) @ found @ scaling(shrink[0])


def _near(die: Piece, others: Iterable[Piece]) -> list[Piece]:
    return [other for other in others if math.dist(other.centre, die.centre) < SAME_PLACE * size_of(die.outline)]


def _lies_as(old: Piece, die: Piece) -> bool:
    """As far as two viewpoints can tell."""
    near = math.dist(old.centre, die.centre) < SAME_SPOT * size_of(die.outline)
    faces = [{one.label, one.rival if one.doubt else one.label} for one in (old, die)]
    return not faces[0].isdisjoint(faces[1]) and near and _turn(old, die) < 2 * SAME_TURN


def _turn(one: Piece, other: Piece) -> float:
    """Degrees between two dice, of which a quarter turn can't be told."""
    old, new = ((each - each.mean(axis=0)) @ (1, 1j) for each in (one.outline, turned_like(other.outline, one.outline)))
    return abs(float(np.angle(np.vdot(old, new), deg=True)))
