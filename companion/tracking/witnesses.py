"""Which arm made a move, and how well that fits the seats and the order in which the arms came."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from companion.games.refereeing.referee import Move
from companion.tracking.observation import Observation
from companion.tracking.seats import STRAY_ARM, Seats
from companion.tracking.visits import Visit
from companion.vision.arrays import Array

MOST_ARMS = 3  # that are tried for one move
FARTHEST_REACH = 3.0  # nats, for an arm that went on far beyond the move


@dataclass(frozen=True)
class Witnesses:
    """Of the moves that were made between two observations."""

    seats: Seats
    used: tuple[tuple[Visit, int | None], ...] = ()  # each arm with its player
    passed_over: frozenset[Visit] = frozenset()  # arms that were at a move which is put down to none
    unwitnessed: bool = False

    @property
    def idle(self) -> float:
        """An arm that was there can't be left out just because it came from the wrong side."""
        return STRAY_ARM * bool(self.passed_over - {arm for arm, _ in self.used})

    def of(
        self,
        move: Move[Any],
        outlines: Sequence[Array],
        between: tuple[float, float],
        now: Observation,
        robots: Sequence[int],
    ) -> Iterator[tuple[float, "Witnesses", Visit | None]]:
        """Each arm that may have made it, or none, with its cost. It was made `between` two times."""
        priors, diagonal = now.priors, math.hypot(*now.picture.shape[:2])
        gaps = {
            arm: min(math.dist(arm.tip, outline.mean(axis=0)) for outline in outlines) / diagonal
            for arm in now.visits
            if between[0] - 0.5 < arm.end <= between[1] and any(now.passed_over(arm, outline) for outline in outlines)
        }
        player = None if move.player in robots else move.player  # anyone may move for a robot, from any side
        for arm in sorted(gaps, key=gaps.__getitem__)[: 1 if player is None else MOST_ARMS]:
            cost, seats = min(priors.reach * (gaps[arm] - min(gaps.values())), FARTHEST_REACH), self.seats
            if player is not None and (arm, player) not in self.used:
                cost += min(seats.cost(player, arm.bearing), STRAY_ARM / (2 if move.any_time and not move.uses else 1))
                seats = seats if move.any_time and move.uses else seats.learnt(player, arm.bearing)
            if player is not None and (move.uses or not move.any_time):
                cost += priors.out_of_order * any(arm.end < earlier.start for earlier, _ in self.used)
            yield cost, replace(self, seats=seats, used=(*self.used, (arm, player))), arm
        if not outlines:
            yield move.unproven, self, None
        elif not gaps or (player is not None and not move.any_time):
            unseen = replace(self, passed_over=self.passed_over.union(gaps), unwitnessed=priors.watched)
            overlooked = bool(gaps) + (not self.unwitnessed)  # it is odder still if another arm was seen there
            yield move.unproven + priors.unwitnessed * overlooked, unseen, None
