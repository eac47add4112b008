"""Tells a throw from dice that are just lying there."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np

from companion.games.engine import Json
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.registration import drift, project, unit
from companion.vision.arrays import Array, Picture
from companion.vision.changes import UNTOUCHED
from companion.vision.dice import PLAINLY_A_DIE, die_resemblance, values
from companion.vision.geometry import size_of
from companion.vision.reading import Piece

SAME_PLACE = 0.4  # sides of a die that it can seem to move while it lies still
SAME_CLOTH, HARDLY_A_DIE = 0.5, 0.6  # resemblance and confidence, of a motif that a die has rolled up to
TURNED = 0.7  # resemblance: less than noise or a change of focus leaves
STEADY = 1.5  # pixels: the table has moved so little that pictures can be compared pip by pip
PATIENCE = 2  # further looks at a doubtful die

Grids = Mapping[int, Array]  # of other pieces, which show any knock that the steadying has missed


@dataclass(frozen=True, eq=False)
class Dice:
    """Those that lay on the table when it was last settled."""

    observation: Observation
    lying: Mapping[Piece, Picture]  # each with the last picture that it was read in
    clear: Picture  # the last with no arm in it, and so no arm's shadow
    oldest: Picture  # since the camera last moved: it shows the cloth that dice have covered
    grids: Grids = field(default_factory=dict)

    @staticmethod
    def first(observation: Observation, grids: Grids) -> "Dice":
        picture = observation.picture
        sure = {die: picture for die in observation.reading.of_kind("die") if not die.doubt}
        return Dice(observation, sure, picture, picture, grids)

    def settled(self, observation: Observation, grids: Grids) -> "Dice":
        """Whatever lies there now belongs to no later throw."""
        if not observation.lies_over(self.observation):
            return Dice.first(observation, grids)
        picture, plain = observation.picture, not observation.arm_in_view
        dice = {die: picture for die in observation.reading.of_kind("die") if not self._is_cloth(die, observation)}
        for old, seen_in in self.lying.items():
            lies = observation.covered(old.outline) or die_resemblance(seen_in, picture, old.outline) > UNTOUCHED
            dice |= {old: seen_in} if lies and not any(_near(old.centre, die) for die in dice) else {}
        oldest = picture if plain and not self._steady(grids) else self.oldest
        return Dice(observation, dice, picture if plain else self.clear, oldest, grids)

    def thrown(self, observation: Observation, grids: Grids) -> list[Piece]:
        dice = observation.reading.of_kind("die")
        if not observation.lies_over(self.observation):
            return dice if observation.photo and values(dice) != values(self.lying) else []
        new = [die for die in dice if self._is_new(die, observation, grids)]
        if new and observation.visits and self._steady(grids):  # one may fall where another lay, far from the hand
            return [die for die in dice if die in new or not self._unchanged(die, observation)]
        return new

    def _is_new(self, die: Piece, observation: Observation, grids: Grids) -> bool:
        if self._unchanged(die, observation) or (die.doubt and not observation.visits):
            return False
        moves = [np.eye(3)] + [grids[key] @ np.linalg.inv(grid) for key, grid in self.grids.items() if key in grids]
        twins = [old for old in self.lying if any(_near(project(move, old.centre)[0], die) for move in moves)]
        handled = bool(observation.reached(die.outline))
        if not any(old.label == die.label for old in twins):
            plain = self._steady(grids) or not any(d.doubt for d in (die, *twins))
            return handled or not twins or (bool(observation.visits) and plain)
        # The same number in the same place is a new throw only if a hand came, and the die lies differently.
        turned = not self._unchanged(die, observation, TURNED)
        return handled and turned and not observation.arm_in_view and self._steady(grids)

    def _unchanged(self, die: Piece, observation: Observation, least: float = UNTOUCHED) -> bool:
        pictures = [self.observation.picture, self.clear] + [self.oldest] * (die.confidence < PLAINLY_A_DIE)
        least = SAME_CLOTH if die.confidence < HARDLY_A_DIE and not self._is_known(die) else least
        return any(die_resemblance(old, observation.picture, die.outline) > least for old in pictures)

    def _is_known(self, die: Piece) -> bool:
        return any(_near(old.centre, die) for old in self.lying)

    def _is_cloth(self, die: Piece, observation: Observation) -> bool:
        return (
            bool(die.doubt)
            and not self._is_known(die)
            and (self._unchanged(die, observation) or not observation.visits)
        )

    def _steady(self, grids: Grids) -> bool:
        pairs = [(grids[key], grid) for key, grid in self.grids.items() if key in grids]
        return not pairs or np.median([drift(new, old, [(0, 0)]) * unit(old, (0, 0)) for new, old in pairs]) < STEADY


def in_hand(thrown: Sequence[Piece], observation: Observation) -> bool:
    return any(observation.covered(die.outline, size_of(die.outline)) for die in thrown)


class Rolls:
    """Reports each throw, with no game round it."""

    def __init__(self, report: Callable[[Json], None]) -> None:
        self._report = report
        self._dice: Dice | None = None

    def watched(self) -> Sequence[Array]:
        return []

    def see(self, observation: Observation) -> float | None:
        thrown = self._dice.thrown(observation, {}) if self._dice else []
        unsure = any(die.doubt for die in thrown) or observation.arm_in_view
        if thrown and (
            in_hand(thrown, observation) or (unsure and not observation.photo and observation.looks < PATIENCE)
        ):
            return 0.2
        if thrown:
            self._report({"event": "roll", "dice": values(thrown)})
        self._dice = self._dice.settled(observation, {}) if self._dice else Dice.first(observation, {})
        return None


def _near(point: Array, die: Piece) -> bool:
    return bool(np.linalg.norm(point - die.centre) < SAME_PLACE * size_of(die.outline))
