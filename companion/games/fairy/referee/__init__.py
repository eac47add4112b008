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
from companion.games.fairy.referee.scene import FairyHypothesis, PlantTrack, Scene, grids_of, scene_of, watching
from companion.games.fairy.rules import State, events
from companion.games.fairy.rules.plant import Plant, seedling
from companion.games.fairy.rules.state import TILES_A_DAY
from companion.games.refereeing.hypotheses import DOUBTED
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.questions import Question, Remark, marked, playing
from companion.games.refereeing.throws import Dice
from companion.vision.arrays import Array
from companion.vision.reading import Reading


def explain(hypotheses: Sequence[FairyHypothesis], observation: Observation) -> Iterator[FairyHypothesis]:
    best, in_view = hypotheses[0], len(observation.reading.grids)
    if in_view > (players := len(best.state.plants)):
        words = notices.MorePlantsThanPlayers(in_view, players)
        hypotheses = [hypothesis.with_remark(Remark(words)) for hypothesis in hypotheses]
    if observation.player is None and not _has_begun(best):
        yield from _begun(hypotheses[0], observation)
        return
    found = _find_plants(best, observation)
    for hypothesis in hypotheses if found else ():
        state = hypothesis.state
        if state.over and (state.owners_known or state.finished):  # else the end of the night was only a guess
            yield hypothesis
        else:
            yield from map(_with_owner_question, _followed(_with_plants(hypothesis, found, observation), observation))


def carry_on(hypothesis: FairyHypothesis, observation: Observation) -> FairyHypothesis:
    state, begun = hypothesis.state, _has_begun(hypothesis)
    found = (
        _find_plants(hypothesis, observation)
        if begun
        else dict(zip(state.plots, observe_first(observation), strict=False))
    )
    shown = [
        Plant(found[plot].tiles) if plot in found else plant
        for plot, plant in zip(state.plots, state.plants, strict=True)
    ]
    table = parse({"plants": [plant.to_json() for plant in shown], "unnamed": not begun}, events.Table)
    watches = {plot: _watch(observed, Plant(observed.tiles), observation) for plot, observed in found.items()}
    return hypothesis.played(table).with_seen(_scene(watches, found, observation))


def worth_asking(state: State) -> Hashable:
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


def _has_begun(hypothesis: FairyHypothesis) -> bool:
    return any(
        isinstance(event, events.Table | events.Grow | events.FixTile | events.FixPlant) for event in hypothesis.events
    )


def _begun(hypothesis: FairyHypothesis, observation: Observation) -> Iterator[FairyHypothesis]:
    found, players, reading = observe_first(observation), len(hypothesis.state.plants), observation.reading
    about_a_die = all(len(plant.pieces) == 1 for plant in found) and any(
        die.doubt == reading.why for die in reading.of_kind("die")
    )
    clear = len(found) == players and (reading.status == "ok" or about_a_die)
    if found and not clear and observation.arm_in_view:
        yield hypothesis.with_pending()
    elif found:
        hypothesis = _with_day_question(carry_on(hypothesis.with_cost(DOUBTED * (not clear)), observation))
        remark = Remark(notices.PlantsMissing(players, len(found)))
        yield _with_owner_question(hypothesis if len(found) >= players else hypothesis.with_remark(remark))


def _with_day_question(hypothesis: FairyHypothesis) -> FairyHypothesis:
    """A day adds three tiles for each player, and a night prunes about one."""
    plants = hypothesis.state.plants
    grown = sum(len(plant.tiles) - 1 for plant in plants) / len(plants)
    if grown <= TILES_A_DAY:  # it may well be the first
        return hypothesis
    likely = 1 + math.ceil(grown / TILES_A_DAY)
    days = [likely, *(day for day in range(max(1, likely - 2), likely + 4) if day != likely)]
    question = Question(
        notices.WhichDay(),
        tuple(playing(notices.DayAnswer(d), events.Day(d)) for d in days),
        (),
        lasting=True,
        reported=False,
    )
    return hypothesis.amended(*hypothesis.steps[-1].events, events.Day(likely)).with_question(question)


def _find_plants(hypothesis: FairyHypothesis, observation: Observation) -> dict[int, ObservedPlant]:
    state, watches = hypothesis.state, hypothesis.seen.watches if hypothesis.seen else {}
    known = dict(zip(state.plots, state.plants, strict=True)) | {plot: watch.seen for plot, watch in watches.items()}
    if observation.player is not None:
        known = {state.plots[observation.player]: known[state.plots[observation.player]]}
    return observe_next(observation, known, {plot: watch.observed for plot, watch in watches.items()})


def _watch(observed: ObservedPlant, seen: Plant, before: Observation | None) -> PlantTrack:
    return PlantTrack(observed, seen, before, frozenset(cell for cell, piece in observed.pieces.items() if piece.doubt))


def _scene(watches: Mapping[int, PlantTrack], found: Mapping[int, ObservedPlant], observation: Observation) -> Scene:
    """Face-down tiles and dice that lie there already are the pile, and no throw."""
    return Scene(watches, Markers.first(observation, found), Dice.first(observation, grids_of(found)))


def _with_plants(
    hypothesis: FairyHypothesis, found: Mapping[int, ObservedPlant], observation: Observation
) -> FairyHypothesis:
    hypothesis = hypothesis.with_seen(hypothesis.seen or _scene({}, found, observation))
    for plot, observed in sorted(found.items()):
        owner, watch = hypothesis.state.plots.index(plot), scene_of(hypothesis).watches.get(plot)
        plant = hypothesis.state.plants[owner]
        if (
            watch is None
            and plant == seedling()
            and not observation.photo
            and not observation.visits
            and len(observed.tiles) > 1
        ):
            plant = Plant(observed.tiles)  # it was out of sight at the start
            hypothesis = hypothesis.played(plants.whole(owner, plant))
        hypothesis = plants.noticed(
            watching(hypothesis, plot, replace(watch or _watch(observed, plant, None), observed=observed)), plot
        )
    return hypothesis


def _followed(hypothesis: FairyHypothesis, observation: Observation) -> Iterator[FairyHypothesis]:
    """In the order in which it must have happened, for the case that nobody rested in between."""
    plots, standing = list(scene_of(hypothesis).in_view(observation)), hypothesis.foul
    attack = hypothesis.state.night and hypothesis.state.night.attack
    start = hypothesis.with_foul(None)
    for rolled in attacks.thrown(start, observation) if attack and attack.target and not attack.thrown else [start]:
        for step in (plants.taken_off, plants.grown):
            for plot in plots:
                rolled = step(rolled, plot)
        for aimed in attacks.aimed(rolled, observation) if rolled.state.night or not rolled.pending else [rolled]:
            for after in attacks.thrown(aimed, observation):
                for plot in plots:
                    after = plants.concluded(plants.taken_off(after, plot), plot)
                after = after.with_standing_foul(standing, unsure=after.pending or observation.arm_in_view)
                yield (
                    after.played(events.Dawn())
                    if not (after.foul or after.pending) and attacks.are_over(after)
                    else after
                )


def _with_owner_question(hypothesis: FairyHypothesis) -> FairyHypothesis:
    state, watches = hypothesis.state, scene_of(hypothesis).watches
    plots = sorted(state.unnamed & watches.keys())
    if state.owners_known or not plots:
        return hypothesis
    observed, plant = watches[plots[0]].observed, state.plots.index(plots[0])
    names = [(player, name) for player, name in enumerate(state.setup.players) if state.plots[player] in state.unnamed]
    answers = tuple(playing(shared.Name(name), events.Owner(plant, player)) for player, name in names)
    text = notices.WhosePlant(len(state.plots) - len(names) + 1, len(state.plots) - 1)
    return hypothesis.with_question(
        Question(text, answers, marked(map(observed.outline, observed.tiles)), reported=False)
    )
