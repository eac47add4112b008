"""What the camera last accepted of a Grow Fairy Kingdoms table."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from companion.games.fairy.referee.markers import Markers
from companion.games.fairy.referee.observed import ObservedPlant
from companion.games.fairy.rules import State, events
from companion.games.fairy.rules.plant import Plant, Tile
from companion.games.grid import Cell
from companion.games.refereeing.hypotheses import Hypothesis
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.throws import Dice
from companion.vision.arrays import Array


@dataclass(frozen=True, eq=False)
class PlantTrack:
    """One plant. Only changes to what has been `seen` reach the game."""

    observed: ObservedPlant
    seen: Plant
    before: Observation | None = None  # in which it lay so
    guessed: frozenset[Cell] = frozenset()  # taken in doubt, so a sure reading may still put them right
    # What is still to be explained of the newest observation:
    come: Mapping[Cell, Tile] = field(default_factory=dict)
    gone: frozenset[Cell] = frozenset()
    put_off: bool = False  # a hand is on some of it

    def accepting(self, cell: Cell, tile: Tile | None) -> "PlantTrack":
        if tile is None:
            return replace(self, seen=self.seen.without(cell), gone=self.gone - {cell})
        return replace(
            self, seen=self.seen.with_tile(cell, tile), come={c: t for c, t in self.come.items() if c != cell}
        )


@dataclass(frozen=True, eq=False)
class Scene:
    watches: Mapping[int, PlantTrack]  # by plot
    markers: Markers
    dice: Dice
    idle_throw: tuple[int, ...] = ()  # the last that was seen with no target

    def in_view(self, observation: Observation) -> dict[int, ObservedPlant]:
        return {plot: w.observed for plot, w in sorted(self.watches.items()) if w.observed.observation is observation}


FairyHypothesis = Hypothesis[State, events.Event, Scene]


def scene_of(hypothesis: FairyHypothesis) -> Scene:
    assert hypothesis.seen
    return hypothesis.seen


def watching(hypothesis: FairyHypothesis, plot: int, watch: PlantTrack) -> FairyHypothesis:
    scene = scene_of(hypothesis)
    return hypothesis.with_seen(replace(scene, watches={**scene.watches, plot: watch}))


def grids_of(plants: Mapping[int, ObservedPlant]) -> dict[int, Array]:
    return {plot: observed.grid for plot, observed in plants.items()}
