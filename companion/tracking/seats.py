"""Who sits where, learnt from the side that each player's arm comes from. Bearings are degrees, clockwise."""

import math
from collections import deque

REMEMBERED_ARMS = 5  # for each player: enough to outvote a stray one, few enough to follow a change of chairs
SAME_SEAT = 28.0  # degrees by which one player's arms differ as they reach for different places
CLEAR_LEAD = 20.0  # degrees nearer than the next seat, for an arm to be beyond doubt


def apart(one: float, other: float) -> float:
    return abs((one - other + 180) % 360 - 180)


class Seats:
    def __init__(self, players: int) -> None:
        self._arms: list[deque[float]] = [deque(maxlen=REMEMBERED_ARMS) for _ in range(players)]

    def learn(self, player: int, bearing: float) -> None:
        self._arms[player].append(bearing)

    def correct(self, player: int, bearing: float) -> None:
        """The family says that this arm was the player's, whatever was learnt before."""
        for arms in self._arms:
            kept = [arm for arm in arms if apart(arm, bearing) > SAME_SEAT / 2]
            arms.clear()
            arms.extend(kept)
        self._arms[player].clear()
        self.learn(player, bearing)

    def forget(self) -> None:
        for arms in self._arms:
            arms.clear()

    def seat(self, player: int) -> float | None:
        """The middle of the player's arms, leaving out those that are far from the rest."""
        arms = self._arms[player]
        if not arms:
            return None
        typical = min(reversed(arms), key=lambda arm: sum(apart(arm, other) for other in arms))
        near = [math.radians(arm) for arm in arms if apart(arm, typical) <= SAME_SEAT]
        return math.degrees(math.atan2(sum(map(math.sin, near)), sum(map(math.cos, near)))) % 360

    def whose(self, bearing: float) -> tuple[int | None, bool]:
        """The likeliest owner of an arm, and whether that is beyond doubt. None while no seat is known."""
        if len(self._arms) == 1:
            return 0, True
        seats = self._expected()
        if not seats:
            return None, False
        (nearest, player), (second, _) = sorted((apart(bearing, seat), p) for p, seat in enumerate(seats))[:2]
        return player, second - nearest >= CLEAR_LEAD

    def intruder(self, bearing: float, on_turn: int) -> int | None:
        """Another player, if this arm is plainly theirs and not that of the player on turn."""
        player, sure = self.whose(bearing)
        if player is None or player == on_turn or not sure:
            return None
        theirs, expected = self.seat(player), self.seat(on_turn)
        if expected is not None and apart(bearing, expected) <= 1.5 * SAME_SEAT:
            return None
        if theirs is None:
            return player if expected is not None else None
        # Until the player on turn has shown their own seat, they may just be sitting close to a neighbour.
        return player if apart(bearing, theirs) <= (SAME_SEAT if expected is not None else SAME_SEAT / 2) else None

    def _expected(self) -> list[float]:
        """Play goes clockwise, so players who have not reached in yet are spread between those who have."""
        count = len(self._arms)
        known = {player: seat for player in range(count) if (seat := self.seat(player)) is not None}
        if not known:
            return []
        seats = []
        for player in range(count):
            back = next(step for step in range(count) if (player - step) % count in known)
            ahead = next(step for step in range(1, count + 1) if (player + step) % count in known)
            first, last = known[(player - back) % count], known[(player + ahead) % count]
            seats.append((first + ((last - first) % 360 or 360) * back / (back + ahead)) % 360)
        return seats
