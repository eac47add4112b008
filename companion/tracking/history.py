"""One account of the game so far: its moves, who sits where, and how badly it fits what the camera has seen."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

from companion.games.engine import Json
from companion.games.refereeing.layouts import Place
from companion.games.refereeing.questions import Foul, Question, Remark
from companion.games.refereeing.referee import Move
from companion.tracking.places.sight import Sight
from companion.tracking.seats import Seats

OVERRULED = math.inf  # in place of what was paid: the game is right about this place, whatever the reader says


@dataclass(frozen=True, eq=False)
class Step:
    """Events that are played, and taken back, together."""

    events: tuple[Any, ...]
    before: Any
    after: Any
    tapped: bool = False  # the family's word, which the camera never takes back
    lines: tuple[Json, ...] = ()  # as `companion replay` prints them
    move: Move[Any] = field(default_factory=lambda: Move(()))
    seat: tuple[int, float] | None = None  # its player, and the bearing of the arm that made it
    firm: bool = False  # it says how the table stood, so there is nothing to go back to


@dataclass(frozen=True, eq=False)
class History:
    """Costs are in nats: a history that costs 1 more is e times less likely."""

    state: Any
    seats: Seats
    steps: tuple[Step, ...] = ()
    cost: float = 0.0
    sight: Sight | None = None  # the last that it has explained
    # Places that are read otherwise than the state has them: as what, and what has been paid for that.
    excused: Mapping[Place, tuple[Hashable, float]] = field(default_factory=dict)
    behind: frozenset[Place] = frozenset()  # of those, the ones where a tapped move has yet to show
    settled: frozenset[Place] = frozenset()  # things that have been used, or passed over
    awaited: tuple[tuple[str, Hashable, int | None], ...] = ()  # things of tapped moves: kind, value and player
    foul: Foul | None = None
    fouled: frozenset[Place] = frozenset()
    opening: Move[Any] | None = None  # how it would join, should the family play on from the last table
    # From the newest observation alone:
    news: tuple[Json | Question | Remark, ...] = ()
    parent: int = 0  # the history that it grew from
    wary: int = 0  # further looks that it would take to believe it
    unpaid: float = 0.0  # misfit that is left open, since a hand is in the way

    @property
    def lines(self) -> list[Json]:
        return [line for step in self.steps for line in step.lines]

    @property
    def total(self) -> float:
        return self.cost + self.unpaid

    @property
    def waiting(self) -> bool:
        return self.sight is not None and self.sight.waiting

    def costing(self, nats: float, wary: int = 0) -> Self:
        return replace(self, cost=self.cost + nats, wary=max(self.wary, wary))

    def saying(self, *news: Json | Question | Remark) -> Self:
        return replace(self, news=(*self.news, *news))


def shared_steps(one: tuple[Step, ...], other: tuple[Step, ...]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a is not b and a.events != b.events), min(len(one), len(other)))
