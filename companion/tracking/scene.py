"""A sight as one history takes it: where it differs from the state, at what cost, and what a game is shown of that."""

from collections.abc import Hashable, Iterable
from functools import cached_property
from typing import Any

from companion.games.refereeing.layouts import Look, Place
from companion.games.refereeing.questions import Mark, marked
from companion.games.refereeing.referee import Thing
from companion.tracking.history import OVERRULED, History
from companion.tracking.places.aligned import Found
from companion.tracking.places.sight import Sight


class Scene:
    def __init__(self, history: History, sight: Sight, look: Look, begun: bool = True) -> None:
        self.history, self.sight, self.look, self.begun, self.steps = history, sight, look, begun, history.steps
        self.grids_read = len(sight.observation.reading.grids)
        self.misfits: dict[Place, float] = {}  # of places
        for place in (*look, *(place for place in sight.evidence if place not in look)):
            cost = sight.at(place).cost(look.get(place))
            if cost and self._paid(place) != OVERRULED:
                self.misfits[place] = cost
        self.changed: dict[Place, Any] = {place: sight.at(place).value for place in self.misfits}
        self.unused = {place: found for place, found in sight.things.items() if place not in history.settled}

    @cached_property
    def table(self) -> Look:
        read = {place: found.value for place, found in self.sight.parts[0].found.items()}
        return {
            p: value
            for p, value in ({**self.look, **self.changed} if self.begun else read).items()
            if value is not None
        }

    @cached_property
    def owed(self) -> dict[Place, float]:
        """A misfit is paid for once, however often the same is read again."""
        things = {
            place: found.weight or 0.0 for place, found in self.unused.items() if place not in self.history.fouled
        }
        return {place: max(cost - self._paid(place), 0.0) for place, cost in self.misfits.items()} | things

    @cached_property
    def debt(self) -> float:
        return sum(self.owed.values())

    @property
    def plain(self) -> set[Place]:
        """The places and things that are newly unexplained, but for a mere count."""
        return {place for place, cost in self.owed.items() if cost and self.sight.outline(place) is not None}

    @cached_property
    def misfit(self) -> float:
        return sum(self.misfits.values()) + sum(found.weight or 0.0 for found in self.unused.values())

    def new(self, kind: str) -> list[Thing]:
        return [_thing(place, found) for place, found in self.unused.items() if place[0] == kind and not found.undoes]

    def lying(self, kind: str) -> list[Thing]:
        return [_thing(place, found) for place, found in self.sight.things.items() if place[0] == kind]

    def doubts(self, place: Place) -> tuple[Any, ...]:
        found = self.sight.at(place).found
        return _values(found) if found.doubted else ()

    def may_hold(self, place: Place, value: Hashable) -> bool:
        found = self.sight.at(place).found
        return found.value == value or found.rivals.get(value, OVERRULED) < self.sight.observation.priors.out_of_turn

    def has_moved(self, place: Place) -> bool:
        return self.sight.at(place).found.moved

    def beneath(self, place: Place) -> Place | None:
        return self.sight.at(place).found.beneath

    def marks(self, places: Iterable[Place], role: str = "look") -> tuple[Mark, ...]:
        return marked((outline for place in places if (outline := self.sight.outline(place)) is not None), role)

    def _paid(self, place: Place) -> float:
        value, paid = self.history.excused.get(place, (None, 0.0))
        return paid if value == self.sight.at(place).value else 0.0


def _values(found: Found) -> tuple[Any, ...]:
    return found.value, *sorted(
        found.rivals.keys() - {found.value}, key=lambda value: (found.rivals[value], repr(value))
    )


def _thing(place: Place, found: Found) -> Thing:
    return Thing(place, _values(found), found.doubted, found.number)
