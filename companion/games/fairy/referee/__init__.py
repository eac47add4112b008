"""Follows a game of Grow Fairy Kingdoms: each plant by itself, then the marker and the dice."""

import math
from collections.abc import Hashable, Iterator, Mapping, Sequence
from dataclasses import replace

from companion.games.common import messages as shared
from companion.games.common.events import parse
from companion.games.engine import Json
from companion.games.fairy import rules
from companion.games.fairy.messages import notices
from companion.games.fairy.referee import attacks, plants
from companion.games.fairy.referee.markers import Markers
from companion.games.fairy.referee.observed import ObservedPlant, observe_first, observe_next
from companion.games.fairy.referee.scene import Account, Scene, Watch, grids_of, scene_of, watching
from companion.games.fairy.rules import State, events
from companion.games.fairy.rules.plant import Plant, seedling
from companion.games.fairy.rules.state import TILES_A_DAY
from companion.games.refereeing.history import DOUBTED
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Question, Remark, marked, playing
from companion.games.refereeing.throws import Dice
from companion.vision.reading import Array, Reading


def explain(histories: Sequence[Account], observation: Observation) -> Iterator[Account]:
    best, in_view = histories[0], len(observation.reading.grids)
    if in_view > (players := len(best.state.plants)):
        words = notices.MorePlantsThanPlayers(in_view, players)
        histories = [history.saying(Remark(words)) for history in histories]
    if observation.player is None and not _has_begun(best):
        yield from _begun(histories[0], observation)
        return
    found = _find_plants(best, observation)
    for history in histories if found else ():
        state = history.state
        if state.over and (state.owners_known or state.finished):  # else the end of the night was only a guess
            yield history
        else:
            yield from map(_asking_owner, _followed(_with_plants(history, found, observation), observation))


def carry_on(history: Account, observation: Observation) -> Account:
    state, begun = history.state, _has_begun(history)
    found = (
        _find_plants(history, observation)
        if begun
        else dict(zip(state.plots, observe_first(observation), strict=False))
    )
    shown = [
        Plant(found[plot].tiles) if plot in found else plant
        for plot, plant in zip(state.plots, state.plants, strict=True)
    ]
    table = parse({"plants": [plant.to_json() for plant in shown], "unnamed": not begun}, events.Table)
    watches = {plot: _watch(observed, Plant(observed.tiles), observation) for plot, observed in found.items()}
    return history.played(table).seeing(_scene(watches, found, observation))


def stake(state: State) -> Hashable:
    attack = state.night and state.night.attack
    return tuple(rules.scores(state)), state.turn, attack and attack.target


def watched(seen: Scene) -> list[Array]:
    """Nothing: by day there is nearly always a hand on some plant, and the others can be read meanwhile."""
    return []


def grids(state: State, seen: Scene) -> list[Array | None]:
    return [seen.watches[plot].observed.grid if plot in seen.watches else None for plot in state.plots]


def table(state: State, seen: Scene, reading: Reading) -> Json:
    shown = [seen.watches[plot].seen.to_json() for plot in state.plots if plot in seen.watches]
    return {"plants": shown, "dice": sorted(int(die.label) for die in seen.dice.lying)}


def _has_begun(history: Account) -> bool:
    return any(
        isinstance(event, events.Table | events.Grow | events.FixTile | events.FixPlant) for event in history.events
    )


def _begun(history: Account, observation: Observation) -> Iterator[Account]:
    found, players, reading = observe_first(observation), len(history.state.plants), observation.reading
    about_a_die = all(len(plant.pieces) == 1 for plant in found) and any(
        die.doubt == reading.why for die in reading.of_kind("die")
    )
    clear = len(found) == players and (reading.status == "ok" or about_a_die)
    if found and not clear and observation.arm_in_view:
        yield history.waiting()
    elif found:
        history = _asking_day(carry_on(history.costing(DOUBTED * (not clear)), observation))
        remark = Remark(notices.PlantsMissing(players, len(found)))
        yield _asking_owner(history if len(found) >= players else history.saying(remark))


def _asking_day(history: Account) -> Account:
    """A day adds three tiles for each player, and a night prunes about one."""
    plants = history.state.plants
    grown = sum(len(plant.tiles) - 1 for plant in plants) / len(plants)
    if grown <= TILES_A_DAY:  # it may well be the first
        return history
    likely = 1 + math.ceil(grown / TILES_A_DAY)
    days = [likely, *(day for day in range(max(1, likely - 2), likely + 4) if day != likely)]
    question = Question(
        notices.WhichDay(),
        tuple(playing(notices.DayAnswer(d), events.Day(d)) for d in days),
        (),
        lasting=True,
        reported=False,
    )
    return history.amended(*history.steps[-1].events, events.Day(likely)).asking(question)


def _find_plants(history: Account, observation: Observation) -> dict[int, ObservedPlant]:
    state, watches = history.state, history.seen.watches if history.seen else {}
    known = dict(zip(state.plots, state.plants, strict=True)) | {plot: watch.seen for plot, watch in watches.items()}
    if observation.player is not None:
        known = {state.plots[observation.player]: known[state.plots[observation.player]]}
    return observe_next(observation, known, {plot: watch.observed for plot, watch in watches.items()})


def _watch(observed: ObservedPlant, seen: Plant, before: Observation | None) -> Watch:
    return Watch(observed, seen, before, frozenset(cell for cell, piece in observed.pieces.items() if piece.doubt))


def _scene(watches: Mapping[int, Watch], found: Mapping[int, ObservedPlant], observation: Observation) -> Scene:
    """Face-down tiles and dice that lie there already are the pile, and no throw."""
    return Scene(watches, Markers.first(observation, found), Dice.first(observation, grids_of(found)))


def _with_plants(history: Account, found: Mapping[int, ObservedPlant], observation: Observation) -> Account:
    history = history.seeing(history.seen or _scene({}, found, observation))
    for plot, observed in sorted(found.items()):
        owner, watch = history.state.plots.index(plot), scene_of(history).watches.get(plot)
        plant = history.state.plants[owner]
        if (
            watch is None
            and plant == seedling()
            and not observation.photo
            and not observation.visits
            and len(observed.tiles) > 1
        ):
            plant = Plant(observed.tiles)  # it was out of sight at the start
            history = history.played(plants.whole(owner, plant))
        history = plants.noticed(
            watching(history, plot, replace(watch or _watch(observed, plant, None), observed=observed)), plot
        )
    return history


def _followed(history: Account, observation: Observation) -> Iterator[Account]:
    """In the order in which it must have happened, for the case that nobody rested in between."""
    plots, standing = list(scene_of(history).in_view(observation)), history.foul
    attack = history.state.night and history.state.night.attack
    start = history.fouled(None)
    for rolled in attacks.thrown(start, observation) if attack and attack.target and not attack.thrown else [start]:
        for step in (plants.taken_off, plants.grown):
            for plot in plots:
                rolled = step(rolled, plot)
        for aimed in attacks.aimed(rolled, observation) if rolled.state.night or not rolled.pending else [rolled]:
            for after in attacks.thrown(aimed, observation):
                for plot in plots:
                    after = plants.concluded(plants.taken_off(after, plot), plot)
                after = after.fouled_again(standing, unsure=after.pending or observation.arm_in_view)
                yield (
                    after.played(events.Dawn())
                    if not (after.foul or after.pending) and attacks.are_over(after)
                    else after
                )


def _asking_owner(history: Account) -> Account:
    state, watches = history.state, scene_of(history).watches
    plots = sorted(state.unnamed & watches.keys())
    if state.owners_known or not plots:
        return history
    observed, plant = watches[plots[0]].observed, state.plots.index(plots[0])
    names = [(player, name) for player, name in enumerate(state.setup.players) if state.plots[player] in state.unnamed]
    answers = tuple(playing(shared.Name(name), events.Owner(plant, player)) for player, name in names)
    text = notices.WhosePlant(len(state.plots) - len(names) + 1, len(state.plots) - 1)
    return history.asking(Question(text, answers, marked(map(observed.outline, observed.tiles)), reported=False))
