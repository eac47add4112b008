"""Who sits where, learnt from the side that each player's arm comes from. Bearings are degrees, clockwise."""

import math
from dataclasses import dataclass
from functools import cached_property

from companion.games.engine import put

REMEMBERED_ARMS = 5  # for each player: enough to outvote a stray one, few enough to follow a change of chairs
SAME_SEAT = 28.0  # degrees by which one player's arms differ as they reach for different places
CLEAR_LEAD = 20.0  # degrees nearer than the next seat, for an arm to be beyond doubt
SPREAD = 15.0  # degrees: the standard deviation of a player's arms
STRAY_ARM = 6.0  # the most that an arm from the wrong side costs: fingers at the far rim can pass for an arm
FIRST_ARM = 0.7  # the cost of a seat that is only now learnt


def apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


@dataclass(frozen=True)
class Seats:
    arms: tuple[tuple[float, ...], ...]  # each player's latest

    @staticmethod
    def unknown(players: int) -> "Seats":
        return Seats(((),) * players)

    def learnt(self, player: int, bearing: float) -> "Seats":
        return Seats(put(self.arms, player, (*self.arms[player], bearing)[-REMEMBERED_ARMS:]))

    def corrected(self, player: int, bearing: float) -> "Seats":
        """The family says that this arm was the player's, whatever was learnt before."""
        kept = tuple(tuple(arm for arm in arms if apart(arm, bearing) > SAME_SEAT / 2) for arms in self.arms)
        return Seats(put(kept, player, (bearing,)))

    def turned(self, degrees: float) -> "Seats":
        return Seats(tuple(tuple((arm + degrees) % 360 for arm in arms) for arms in self.arms))

    def seat(self, player: int) -> float | None:
        """The middle of the player's arms, leaving out those that are far from the rest."""
        arms = self.arms[player]
        if not arms:
            return None
        typical = min(reversed(arms), key=lambda arm: sum(apart(arm, other) for other in arms))
        near = [math.radians(arm) for arm in arms if apart(arm, typical) <= SAME_SEAT]
        return math.degrees(math.atan2(sum(map(math.sin, near)), sum(map(math.cos, near)))) % 360

    def whose(self, bearing: float) -> tuple[int | None, bool]:
        """The likeliest owner of an arm, and whether that is beyond doubt. None while no seat is known."""
        if len(self.arms) == 1:
            return 0, True
        if not self.expected:
            return None, False
        (nearest, player), (second, _) = sorted((apart(bearing, seat), p) for p, seat in enumerate(self.expected))[:2]
        return player, second - nearest >= CLEAR_LEAD

    def cost(self, player: int, bearing: float) -> float:
        """How unlikely it is that this arm is the player's, in nats."""
        if len(self.arms) == 1 or not self.expected:
            return 0.0
        off = apart(bearing, self.expected[player])
        if self.arms[player]:
            return min((off / SPREAD) ** 2 / 2 / (1 + 1 / len(self.arms[player])), STRAY_ARM)
        nearest = min(apart(bearing, seat) for seat, arms in zip(self.expected, self.arms, strict=True) if arms)
        taken = STRAY_ARM * max(0.0, 1 - (nearest / SAME_SEAT) ** 2)
        return min(FIRST_ARM + taken + min((off * len(self.arms) / 180) ** 2, 3), STRAY_ARM)

    @cached_property
    def expected(self) -> list[float]:
        """Play goes clockwise, so players who have not reached in yet are spread between those who have."""
        count = len(self.arms)
        known = {player: seat for player in range(count) if (seat := self.seat(player)) is not None}
        seats = []
        for player in range(count) if known else ():
            back = next(step for step in range(count) if (player - step) % count in known)
            ahead = next(step for step in range(1, count + 1) if (player + step) % count in known)
            first, last = known[(player - back) % count], known[(player + ahead) % count]
            seats.append((first + ((last - first) % 360 or 360) * back / (back + ahead)) % 360)
        return seats
