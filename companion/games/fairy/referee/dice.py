"""Tells a throw from dice that are just lying there."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from companion.games.engine import Illegal, Json
from companion.games.fairy.reader.thrown_dice import PLAINLY_A_DIE, die_resemblance
from companion.games.fairy.referee.plants import PATIENCE, PlantWatch
from companion.tracking.refereeing import Answer, Desk, Foul, Mark, Observation, Question
from companion.tracking.registration import project
from companion.vision.changes import UNTOUCHED
from companion.vision.reading import Array, Picture, Piece

SAME_PLACE = 0.4  # sides of a die that it can seem to move while it lies still
SAME_CLOTH, HARDLY_A_DIE = 0.5, 0.6  # resemblance and confidence, of a motif that a die has rolled up to
TURNED = 0.7  # resemblance: less than noise or a change of focus leaves
STEADY = 0.04  # sides of a die: the camera has moved so little that pictures can be compared pip by pip
STILL_CAMERA = 30  # pixels: the side of a die to judge that by, when none is at hand


@dataclass(frozen=True, eq=False)
class _Rest:
    observation: Observation
    dice: Mapping[Piece, Picture]  # each with the last picture that it was read in
    grids: Mapping[int, Array]  # of the plants, which show how the camera has moved since


class Dice:
    def __init__(self, desk: Desk, watches: Mapping[int, PlantWatch]) -> None:
        self._desk, self._watches = desk, watches
        self._rest: _Rest | None = None
        self._clear: Picture | None = None  # the last one at rest with no arm in it, and so no arm's shadow
        self._oldest: _Rest | None = None  # since the camera last moved: it shows the cloth that dice have covered
        self.waiting = False
        self.foul: Foul | None = None

    @property
    def values(self) -> list[int]:
        return _values(self._rest.dice) if self._rest else []

    def settle(self, observation: Observation) -> None:
        """Whatever lies there now was not thrown at any later target."""
        rest, picture = self._rest, observation.reading.picture
        dice = {die: picture for die in observation.reading.of_kind("die") if rest or not die.doubt}
        if rest and not observation.photo:
            dice = {die: picture for die in dice if not self._is_cloth(die, observation)}
            for old, seen_in in rest.dice.items():
                lies = observation.covered(old.outline) or die_resemblance(seen_in, picture, old.outline) > UNTOUCHED
                dice |= {old: seen_in} if lies and not any(_near(old.centre, die) for die in dice) else {}
        grids = {
            plot: watch.observed.grid
            for plot, watch in self._watches.items()
            if watch.observed.observation is observation
        }
        self._rest = _Rest(observation, dice, grids)
        if not observation.arm_in_view and not (self._oldest and self._steady(self._oldest, STILL_CAMERA)):
            self._oldest = self._rest
        self._clear = self._clear if observation.arm_in_view else observation.reading.picture

    def see(self, observation: Observation, marked: bool) -> None:
        """`marked`: the marker still lies at the target."""
        self.waiting, self.foul = False, None
        state = self._desk.state
        attack = state.night.attack if state.night and not state.over else None
        if attack is None or attack.target is None or (self._rest and self._rest.observation is observation):
            return
        if attack.thrown and (attack.dice_left == 0 or (attack.dice_left is None and not marked)):
            return
        thrown = [die for die in observation.reading.of_kind("die") if self._is_new(die, observation)]
        if not thrown:
            return
        if observation.visits and self._rest and self._steady(self._rest, 2 * _side(thrown[0])):
            thrown = [
                die
                for die in observation.reading.of_kind("die")
                if die in thrown or not self._unchanged(die, observation)
            ]
        self.waiting = self._must_wait(thrown, attack.dice_left, observation)
        if not self.waiting:
            self._roll(thrown, observation)

    def _must_wait(self, thrown: Sequence[Piece], expected: int | None, observation: Observation) -> bool:
        if observation.photo:
            return False
        if any(observation.covered(die.outline, _side(die)) for die in thrown):
            return True
        may_hide_one = observation.arm_in_view and len(thrown) != expected
        too_many = expected is not None and len(thrown) > expected and self._desk.foul is None
        return observation.looks < (
            PATIENCE if may_hide_one or too_many or any(die.doubt for die in thrown) else not observation.visits
        )

    def _roll(self, thrown: Sequence[Piece], observation: Observation) -> None:
        desk = self._desk
        event: Json = {"event": "roll", "dice": _values(thrown)}
        if desk.moves[-1].source == "tap" and desk.moves[-1].json.get("dice") == event["dice"]:
            self.settle(observation)  # typed or accepted already
            return
        try:
            desk.play(event)
        except Illegal as error:
            marks = tuple(Mark(die.outline) for die in thrown)
            self.foul = Foul(str(error), "Pick them up and roll again.", (event | {"force": True},), marks)
            return
        self.settle(observation)
        rolled = desk.state.last_roll
        desk.report("roll", dice=event["dice"], prunes=rolled.prunes)
        owner, cell = rolled.attack.target
        if rolled.prunes and (watch := self._watches.get(desk.state.plots[owner])):
            watch.doomed[cell] = rolled.tile
        self._ask(thrown, rolled.attack.needs)

    def _ask(self, thrown: Sequence[Piece], needs: int) -> None:
        """Only about a die on which the outcome hangs."""
        doubtful = [die for die in thrown if die.doubt and _may_reach(die, needs)]
        if doubtful and not any(int(die.label) >= needs for die in thrown if not die.doubt):
            die, number = doubtful[0], len(self._desk.moves)
            others = _values([other for other in thrown if other is not die])
            answers = tuple(
                Answer(str(face), partial(self._desk.edit, number, {"event": "roll", "dice": sorted([*others, face])}))
                for face in range(1, 7)
            )
            self._desk.ask(Question("What does the marked die show?", answers, (Mark(die.outline),)))

    def _is_new(self, die: Piece, observation: Observation) -> bool:
        rest = self._rest
        if rest is None or observation.photo:
            return rest is None or _values(rest.dice) != _values(observation.reading.of_kind("die"))
        if self._unchanged(die, observation) or (die.doubt and not observation.visits):
            return False
        moves = [np.eye(3)] + [
            self._watches[plot].observed.grid @ np.linalg.inv(grid) for plot, grid in rest.grids.items()
        ]
        twins = [old for old in rest.dice if any(_near(project(move, old.centre)[0], die) for move in moves)]
        handled = bool(observation.reached(die.outline))
        if not any(old.label == die.label for old in twins):
            plain = self._steady(rest, _side(die)) or not any(d.doubt for d in (die, *twins))
            return handled or not twins or (bool(observation.visits) and plain)
        # The same number in the same place is a new throw only if a hand came, and the die lies differently.
        turned = not self._unchanged(die, observation, TURNED)
        return handled and turned and not observation.arm_in_view and self._steady(rest, _side(die))

    def _unchanged(self, die: Piece, observation: Observation, least: float = UNTOUCHED) -> bool:
        pictures = [self._rest.observation.reading.picture, self._clear] if self._rest else []
        pictures += (
            [self._oldest.observation.reading.picture] if self._oldest and die.confidence < PLAINLY_A_DIE else []
        )
        now = observation.reading.picture
        least = SAME_CLOTH if die.confidence < HARDLY_A_DIE and not self._is_known(die) else least
        return any(old is not None and die_resemblance(old, now, die.outline) > least for old in pictures)

    def _is_known(self, die: Piece) -> bool:
        return self._rest is not None and any(_near(old.centre, die) for old in self._rest.dice)

    def _is_cloth(self, die: Piece, observation: Observation) -> bool:
        return (
            bool(die.doubt)
            and not self._is_known(die)
            and (self._unchanged(die, observation) or not observation.visits)
        )

    def _steady(self, rest: _Rest, side: float) -> bool:
        shifts = []
        for plot, grid in rest.grids.items():
            observed = self._watches[plot].observed
            shifts.append(np.linalg.norm(project(observed.grid, observed.base) - project(grid, observed.base)))
        return bool(shifts) and float(np.median(shifts)) < STEADY * side


def _may_reach(die: Piece, needs: int) -> bool:
    """One that can hardly be made out may show anything."""
    return die.confidence < HARDLY_A_DIE or max(int(die.label), int(die.rival or 0)) >= needs


def _values(dice: Iterable[Piece]) -> list[int]:
    return sorted(int(die.label) for die in dice)


def _side(die: Piece) -> float:
    return float(np.linalg.norm(die.outline[1] - die.outline[0]))


def _near(point: Array, die: Piece) -> bool:
    return bool(np.linalg.norm(point - die.centre) < SAME_PLACE * _side(die))
