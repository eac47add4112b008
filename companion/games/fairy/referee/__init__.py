"""Follows a game of Grow Fairy Kingdoms: each plant by itself, then the marker and the dice."""

from collections.abc import Sequence
from functools import partial

from companion.games.engine import Json
from companion.games.fairy import rules
from companion.games.fairy.referee.dice import Dice
from companion.games.fairy.referee.markers import Markers
from companion.games.fairy.referee.observed import ObservedPlant, observe_first, observe_next
from companion.games.fairy.referee.plants import PATIENCE, PlantWatch, attacks_tonight
from companion.games.fairy.rules.plant import Plant, seedling
from companion.tracking.refereeing import Answer, Desk, Mark, Observation, Question
from companion.vision.reading import Array, Reading


class Referee:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._watches: dict[int, PlantWatch] = {}  # by plot
        self._markers, self._dice = Markers(desk, self._watches), Dice(desk, self._watches)

    def watched(self) -> Sequence[Array]:
        """Nothing: by day there is nearly always a hand on some plant, and the others can be read meanwhile."""
        return []

    def grids(self) -> Sequence[Array | None]:
        return [self._watches[plot].observed.grid if plot in self._watches else None for plot in self._desk.state.plots]

    def table(self, reading: Reading) -> Json:
        if not self._watches or self._desk.foul:
            return reading.table
        plants = [self._watches[plot].seen.to_json() for plot in self._desk.state.plots if plot in self._watches]
        return {"plants": plants, "dice": self._dice.values}

    def see(self, observation: Observation) -> None:
        state = self._desk.state
        if state.over and (state.owners_known or state.finished):  # else the end of the night was only a guess
            return
        if observation.player is None and not self._has_begun():
            self._begin(observation)
            return
        resumed = not self._watches
        watches = self._find_plants(observation)
        if not watches:
            return
        if resumed:
            self._settle(observation)
        self._follow(observation, watches)

    def carry_on(self, observation: Observation) -> None:
        state, begun = self._desk.state, self._has_begun()
        looks = self._looks(observation) if begun else dict(zip(state.plots, observe_first(observation), strict=False))
        plants = [Plant(looks[plot].tiles) if plot in looks else plant for plot, plant in self._known().items()]
        self._desk.play({"event": "table", "plants": [plant.to_json() for plant in plants], "unnamed": not begun})
        self._watches.clear()
        self._watches |= {
            plot: PlantWatch(self._desk, plot, observed, Plant(observed.tiles), True)
            for plot, observed in looks.items()
        }
        self._settle(observation)

    def _has_begun(self) -> bool:
        return any(move.json["event"] in ("table", "grow", "tile", "plant") for move in self._desk.moves)

    def _begin(self, observation: Observation) -> None:
        looks, players = observe_first(observation), len(self._desk.state.plants)
        if not looks:
            return
        only_bases = all(len(observed.pieces) == 1 for observed in looks)
        about_a_die = any(die.doubt == observation.reading.why for die in observation.reading.of_kind("die"))
        clear = len(looks) == players and (observation.reading.status == "ok" or (only_bases and about_a_die))
        if not (observation.photo or clear or (observation.looks >= PATIENCE and not observation.arm_in_view)):
            self._desk.look_again()
            return
        self.carry_on(observation)
        if len(looks) != players:
            self._desk.tell(f"There are {players} players, and the number of plants that I can see is {len(looks)}.")

    def _settle(self, observation: Observation) -> None:
        self._markers.ignore_present(observation)
        self._dice.settle(observation)
        self._ask_owner()

    def _known(self) -> dict[int, Plant]:
        return dict(zip(self._desk.state.plots, self._desk.state.plants, strict=True))

    def _looks(self, observation: Observation) -> dict[int, ObservedPlant]:
        known = self._known() | {plot: watch.seen for plot, watch in self._watches.items()}
        if observation.player is not None:
            plot = self._desk.state.plots[observation.player]
            known = {plot: known[plot]}
        return observe_next(observation, known, {plot: watch.observed for plot, watch in self._watches.items()})

    def _find_plants(self, observation: Observation) -> list[PlantWatch]:
        looks = self._looks(observation)
        newcomers = looks.keys() - self._watches.keys()
        for plot in newcomers:
            plant, observed = self._known()[plot], looks[plot]
            if plant == seedling() and not observation.photo and not observation.visits and len(observed.tiles) > 1:
                plant = Plant(observed.tiles)  # it was out of sight at the start
                self._desk.play({"event": "plant", "plant": self._desk.state.plots.index(plot)} | plant.to_json())
            self._watches[plot] = PlantWatch(self._desk, plot, observed, plant, pictured=False)
        for plot, observed in looks.items():
            self._watches[plot].notice(observed)
        if newcomers:
            self._ask_owner()
        return [self._watches[plot] for plot in sorted(looks)]

    def _follow(self, observation: Observation, watches: Sequence[PlantWatch]) -> None:
        """In the order in which it must have happened, for the case that nobody rested in between."""
        markers, dice, desk = self._markers, self._dice, self._desk
        attack = desk.state.night.attack if desk.state.night else None
        if attack and not attack.thrown:
            dice.see(observation, markers.in_use)
        for watch in watches:
            watch.take_off()
        for watch in watches:
            watch.grow()
        if not any(watch.waiting for watch in watches) or desk.state.night:
            markers.see(observation)
        dice.see(observation, markers.in_use)
        for watch in watches:
            watch.take_off()
            if not (dice.waiting or (desk.state.over and desk.state.night)):
                watch.conclude()

        parts: list[PlantWatch | Markers | Dice] = [*watches, markers, dice]
        foul = next((part.foul for part in parts if part.foul), None)
        waiting = any(part.waiting for part in parts)
        if foul:
            desk.flag_foul(foul)
        elif not waiting and not observation.arm_in_view:
            desk.all_clear()
        if waiting:
            desk.look_again(0.4 if observation.arm_in_view else 0.2)
        elif not dice.foul:
            dice.settle(observation)
            if not foul and self._night_is_spent():
                desk.play({"event": "dawn"})

    def _night_is_spent(self) -> bool:
        """With nobody's attack checked, it is when there have been as many attacks as players."""
        state = self._desk.state
        night = state.night
        if night is None or night.ordered or night.prizes or state.over or state.aims_each_die:
            return False
        if night.attack and (night.attack.hit or not night.attack.thrown or self._markers.in_use):
            return False
        if attacks_tonight(self._desk) < len(state.plants):
            return False
        return not rules.apply(state, {"event": "dawn"}).eaten  # a caterpillar's meal shows the morning by itself

    def _ask_owner(self) -> None:
        state = self._desk.state
        plots = sorted(state.unnamed & self._watches.keys())
        if state.owners_known or not plots:
            return
        observed = self._watches[plots[0]].observed
        answers = tuple(
            Answer(name, partial(self._name_owner, plots[0], player))
            for player, name in enumerate(state.setup.players)
            if state.plots[player] in state.unnamed
        )
        named = len(state.plots) - len(state.unnamed)
        text = f"Whose is the marked plant? ({named + 1} of {len(state.plots) - 1})"
        marks = tuple(Mark(observed.outline(cell)) for cell in observed.tiles)
        self._desk.ask(Question(text, answers, marks, lasting=True, setup=True))

    def _name_owner(self, plot: int, player: int) -> None:
        self._desk.play({"event": "owner", "plant": self._desk.state.plots.index(plot), "player": player})
        self._ask_owner()
