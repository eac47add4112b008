"""What is drawn in a game of Grow Fairy Kingdoms."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import msgspec
from msgspec import Meta

from companion.games.common import messages as shared
from companion.games.common.events import Finish, LeftToDraw, Many, Turn, parse
from companion.games.engine import Json
from companion.games.fairy import rules
from companion.games.fairy.messages import narration, teaching
from companion.games.fairy.rules import events
from companion.games.fairy.rules.events import Event, read_plant
from companion.games.fairy.rules.night import prize_is_due
from companion.games.fairy.rules.plant import Plant, Tile, chance, read_tile
from companion.games.fairy.rules.state import State
from companion.games.fairy.view.structs import (
    AttackTarget,
    AttackView,
    FairyLook,
    FairyView,
    GridPlace,
    LastRoll,
    OpenBud,
    PlacedTile,
    PlantFit,
    PlantsTable,
    PlantTarget,
    PlantTile,
    PlantView,
    PointSource,
    Prize,
    TablePlant,
)
from companion.games.fairy.view.words import announce, plant_figures, prompt
from companion.games.grid import Cell, reading_order, step
from companion.games.interface.views import Button, ScorePart, button, player_views
from companion.words.message import sentences

__all__ = ["HOW_TO_PLAY", "announce", "hand_after", "look", "read_hand", "view"]

HOW_TO_PLAY = (
    teaching.RuleDay(),
    teaching.RulePoints(),
    teaching.RuleNight(),
    teaching.RuleDice(),
    teaching.RuleGolden(),
    teaching.RulePests(),
    teaching.RuleEnd(),
)
MOST_TILES_HELD = 12  # three drawn and one from every rival make eight


def view(state: State, seat: int | None = None, hand: Sequence[Tile] = ()) -> FairyView:
    details = [
        narration.PlantDetail(narration.Thorns(plant.thorns), narration.OpenBuds(len(plant.open_buds)))
        for plant in state.plants
    ]
    legal = {(move.plant, move.cell): move.to_json() for move in _aims(state)}
    plants = [_plant_view(plant, state.joined_only) for plant in state.plants]
    for owner, plant in enumerate(plants):
        _add_play(plant, state, owner, legal, hand if seat in (None, owner) else [t for t in hand if t.is_pest])
    attack, rolled = _attack_view(state), state.last_roll
    return FairyView(
        players=player_views(
            state.setup, rules.scores(state), details, lambda player: _score_parts(state.plants[player])
        ),
        turn=state.turn,
        prompt=prompt(state),
        table=_table(state.plants, attack.dice if attack else []),
        description=sentences(*map(narration.PlayersFigures, state.setup.players, map(plant_figures, state.plants))),
        pile=state.pile,
        plants=plants,
        phase="night" if state.night else "day",
        round=state.round,
        goal=int(state.setup.options["goal"]),
        owners_known=state.owners_known,
        attack=attack,
        last_roll=LastRoll(list(rolled.dice), rolled.attack.needs, rolled.prunes) if rolled else None,
        prizes=[Prize(player, tile.kind) for player, tile in state.prizes],
        buttons=_buttons(state),
        fixes=_fixes(state),
        hand=list(hand),
    ).with_outcome(rules.outcome(state))


def look(table: Mapping[str, Any], hand: Sequence[Tile] = ()) -> FairyLook:
    """Each target says whether the dice on the table would prune it."""
    plants = [read_plant(plant.tiles) for plant in parse(table.get("plants", []), Many[events.ShownPlant])]
    dice = parse(table.get("dice", []), list[events.Die])
    shown = [_plant_view(plant, joined_only=False) for plant in plants]
    for target in (target for plant in shown for target in plant.targets):
        target.prunes = max(dice) >= target.needs if dice else None
    words = sentences(
        *(narration.PlantFigures(number, plant_figures(plant)) for number, plant in enumerate(plants, start=1))
    )
    summary = sentences(words, narration.DiceShow(tuple(dice)) if dice else None)
    return FairyLook(table=_table(plants, dice), plants=shown, dice=dice, description=words, summary=summary)


def point_sources(plant: Plant) -> list[PointSource]:
    kinds = [plant.tiles[cell].kind for cell in plant.body]
    flowers, golden, branches = kinds.count("flower"), kinds.count("golden_flower"), len(plant.victory_branches)
    sources = [
        PointSource(narration.Flowers(flowers), flowers),
        PointSource(narration.GoldenFlowers(golden), 2 * golden),
        PointSource(narration.LongBranches(branches), branches),
    ]
    return [source for source in sources if source.points]


def read_hand(hand: object) -> tuple[Tile, ...]:
    held = parse(hand, Annotated[list[Tile], Meta(max_length=MOST_TILES_HELD)])
    return tuple(read_tile(tile.kind, tile.buds) for tile in held)


def hand_after(hand: tuple[Tile, ...], seat: int, before: State, event: Event, after: State) -> tuple[Tile, ...]:
    next_day = after.round != before.round and not isinstance(event, events.Day)  # which only renumbers this one
    if before.night is None and (after.night or next_day):
        return ()
    if not isinstance(event, events.Grow):
        return hand
    laid = read_tile(event.kind, event.buds)
    played = next((tile for tile in hand if laid in tile.turns() and (event.plant == seat) != laid.is_pest), None)
    return tuple(tile for tile in hand if tile is not played)


def _score_parts(plant: Plant) -> list[ScorePart]:
    return [ScorePart(source.words, source.points) for source in point_sources(plant)]


def _aims(state: State) -> list[events.Target]:
    """By day too, since marking a target is one way for night to fall."""
    if state.night is None and rules.moves(state):
        dusk = rules.apply(state, events.Nightfall())
        return _aims(dusk) if dusk.night else []
    return [move for move in rules.legal_events(state) if isinstance(move, events.Target)]


def _placed(cell: Cell, tile: Tile) -> tuple[int, int, str, str]:
    """The fields of a `PlacedTile`."""
    return *cell, tile.kind, tile.buds


def _table(plants: Sequence[Plant], dice: list[int]) -> PlantsTable:
    return PlantsTable(msgspec.convert([plant.to_json() for plant in plants], list[TablePlant]), dice)


def _plant_view(plant: Plant, joined_only: bool) -> PlantView:
    return PlantView(
        tiles=[
            PlantTile(*_placed(cell, plant.tiles[cell]), cell in plant.cut_off)
            for cell in sorted(plant.tiles, key=reading_order)
        ],
        points=plant.points,
        thorns=plant.thorns,
        points_from=point_sources(plant),
        victory_branches=[[GridPlace(*cell) for cell in branch] for branch in plant.victory_branches],
        open_buds=[OpenBud(*cell, side, GridPlace(*step(cell, side))) for cell, side in plant.open_buds],
        targets=[
            PlantTarget(*_placed(cell, plant.tiles[cell]), needs, plant.points - plant.pruned(cell).points)
            for cell, needs in plant.targets(joined_only).items()
        ],
    )


def _add_play(shown: PlantView, state: State, owner: int, legal: Mapping[Any, Json], hand: Sequence[Tile]) -> None:
    """What only a game knows of a plant: today's tiles, who may attack what, and where held tiles can go."""
    plant, night = state.plants[owner], state.night
    today = {} if night else state.todays(owner)
    dice = night.attack.dice_left if night and night.attack else None
    for tile in shown.tiles:
        tile.today = (tile.col, tile.row) in today
    for target in shown.targets:
        target.event = legal.get((owner, (target.col, target.row)))
        target.chance = round(chance(target.needs, 1 if state.aims_each_die else dice), 3) if dice else None
    growing = [tile for player, tile in state.prizes if player in (owner, None)] if night else hand
    shown.fits = [
        PlantFit(*_placed(cell, way), index, events.grow(owner, cell, way).to_json())
        for index, tile in enumerate(() if state.over else growing)
        for cell, way in plant.places_for(tile)
    ]
    shown.eaten = [PlacedTile(*_placed(cell, tile)) for (plot, cell), tile in state.eaten if plot == owner]
    shown.named = state.owners_known or state.plots[owner] not in state.unnamed


def _attack_view(state: State) -> AttackView | None:
    attack = state.night.attack if state.night and not state.over else None
    if attack is None:
        return None
    target = None
    if attack.target:
        owner, cell = attack.target
        target = AttackTarget(*_placed(cell, state.plants[owner].tiles[cell]), owner, attack.needs)
    to_roll = 0 if attack.hit or not target else 1 if state.aims_each_die else attack.dice_left
    return AttackView(attack.player, target, list(attack.thrown), attack.dice_left, to_roll, attack.hit)


def _buttons(state: State) -> list[Button]:
    night = state.night
    if state.over:
        return []
    if night is None:
        return [button(narration.NightFallsButton(), events.Nightfall())]
    if night.tied:
        return [button(narration.IsYoungest(state.setup.players[one]), events.Youngest(one)) for one in night.tied]
    if night.attack and night.attack.hit:
        return [button(narration.PrunedButton(), events.Prune())]
    return [] if night.prizes or (night.ordered and night.waiting) else [button(narration.DawnButton(), events.Dawn())]


def _fixes(state: State) -> list[Button]:
    if state.over:
        return [button(narration.AnotherRound(), events.Dawn(force=True))]
    fixes = []
    if state.night:
        others = [player for player in range(len(state.plants)) if player != state.turn]
        fixes += [button(narration.GiveAttack(state.setup.players[one]), Turn(one)) for one in others]
        fixes += [] if prize_is_due(state) else [button(narration.EndNight(), events.Dawn(force=True))]
    if state.pile:
        fixes.append(button(shared.PileIsEmpty(), LeftToDraw(0)))
    else:
        fixes.append(button(shared.PileNotEmpty(), LeftToDraw(len(state.plants))))
    return [*fixes, button(shared.FinishNow(), Finish())]
