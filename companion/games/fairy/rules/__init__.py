"""The rules of Grow Fairy Kingdoms.

While nobody has said whose plant is whose, nobody's attack is checked, and only `dawn` ends a night.
"""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, TypeVar

from companion.games.common import messages as shared
from companion.games.common.events import DropCorrection, Finish, LeftToDraw, Move, Score, Turn, parse, seat
from companion.games.common.results import won_by, won_with
from companion.games.engine import Illegal, Json, Malformed, Option, Outcome, Setup, put
from companion.games.fairy.messages import rulings
from companion.games.fairy.rules import day, events, night
from companion.games.fairy.rules.events import Event, read_plant
from companion.games.fairy.rules.plant import Plant, read_tile, seedling
from companion.games.fairy.rules.state import Place, State

Item = TypeVar("Item")

TITLE = "Grow Fairy Kingdoms"
PLAYERS = range(3, 7)
OPTIONS: tuple[Option, ...] = (
    Option("goal", rulings.WhichGoal(), tuple((goal, shared.Number(goal)) for goal in (5, 6, 7, 8, 10)), up_to=99),
    Option("beside", rulings.WhichShield(), (("side", rulings.ShieldsBeside()), ("joined", rulings.ShieldsJoined()))),
    Option("aim", rulings.WhichAim(), (("all", rulings.AimAll()), ("each", rulings.AimEach()))),
    Option("pruned", rulings.WhichPruned(), (("back", rulings.PrunedBack()), ("out", rulings.PrunedOut()))),
)


def start(setup: Setup) -> State:
    players = len(setup.players)
    plants = (seedling(),) * players
    return State(setup, plants, plants, tuple(range(players)), (0,) * players)


def read_event(event: object) -> Event:
    return parse(event, Event)


def apply(state: State, event: Event | Mapping[str, Any]) -> State:
    match event := read_event(event):
        case events.Grow():
            return _grow(state, event)
        case events.Lift():
            return _lift(state, event)
        case events.Nightfall():
            return _night(state, event)
        case events.Youngest():
            return _youngest(state, event)
        case events.Target():
            return _target(state, event)
        case events.Roll(dice):
            return night.roll(_in_play(state, event), dice, event.forced)
        case events.Prune():
            return night.prune(_in_play(state, event), event.forced)
        case events.Dawn():
            return _dawn(state, event)
        case events.Day(number):
            return replace(state, round=number)
        case events.FixTile():
            return _tile(state, event)
        case events.FixPlant(plant, tiles):
            return _corrected(state, seat(state.setup, plant), read_plant(tiles))
        case events.Owner():
            return _owner(state, event)
        case events.Table():
            return _table(state, event)
        case Turn():
            return _turn(state, event)
        case Score():
            return _score(state, event)
        case DropCorrection(player):
            return _judged_again(replace(state, corrections=put(state.corrections, seat(state.setup, player), 0)))
        case LeftToDraw(count):
            return _pile(state, count)
        case Finish():
            return replace(state, over=True, finished=True)


def moves(state: State) -> list[Json]:
    return [event.to_json() for event in legal_events(state)]


def legal_events(state: State) -> list[Event]:
    """`Plant.places_for` lists where a tile that has been drawn can go."""
    if state.over:
        return []
    if state.night is None:
        return [events.Nightfall()] if can_sleep(state) else []
    attack = state.night.attack
    if state.night.tied:
        return [events.Youngest(player) for player in state.night.tied]
    if attack and attack.hit:
        return [events.Prune()]
    if state.night.ordered and (attack is None or (attack.begun and not state.aims_each_die)):
        return []
    aims: list[Event] = [events.Target(owner, *cell) for owner, cell in state.targets(state.turn)]
    return aims if state.night.ordered or state.night.prizes else [*aims, events.Dawn()]


def can_sleep(state: State) -> bool:
    try:
        day.check_room_to_grow(state)
    except Illegal:
        return False
    return True


def scores(state: State) -> list[int]:
    return day.points(state)


def outcome(state: State) -> Outcome | None:
    if not state.over:
        return None
    by_points, by_thorns = day.point_victors(state), day.thorn_victors(state)
    winners, points = sorted({*by_points, *by_thorns}), max(scores(state))
    if not by_thorns:
        return won_with(state.setup, winners, points)
    if not by_points:
        return won_by(state.setup, winners, rulings.WinsByThorns, rulings.ShareWinByThorns)
    return won_by(state.setup, winners, rulings.WinsBothWays, rulings.ShareWinBothWays, points)


def _spot(state: State, event: events.AtPlace) -> Place:
    return seat(state.setup, event.plant), event.cell


def _in_play(state: State, event: Move) -> State:
    """The family may play on after the end, which begins another day."""
    if not state.over:
        return state
    if not event.forced:
        raise Illegal(shared.Over(), "over")
    return replace(day.next_day(state) if state.night else state, over=False, finished=False)


def _grow(state: State, event: events.Grow) -> State:
    (owner, cell), tile, force = _spot(state, event), read_tile(event.kind, event.buds), event.forced
    state = _in_play(state, event)
    if cell in state.plants[owner].tiles:
        raise Illegal(rulings.Taken(), "taken", [cell])
    if tile.kind == "base":
        raise Illegal(rulings.OneBase(), "base", [cell])
    if state.night:
        return night.join_prize(state, owner, cell, tile, force)
    if not force:
        day.check_joins(state.plants[owner], cell, tile)
        if tile.is_pest and event.player == owner:
            raise Illegal(rulings.OwnPest(), "own", [cell])
        if not state.is_owed(owner, tile):
            day.check_dealt(state, tile)
    return day.with_plant(state, owner, state.plants[owner].with_tile(cell, tile))


def _lift(state: State, event: events.Lift) -> State:
    owner, cell = _spot(state, event)
    state = _in_play(state, event)
    if cell not in state.plants[owner].tiles:
        raise Illegal(rulings.NoTile(), "no_tile", [cell])
    if not event.forced and (state.night or cell not in state.todays(owner)):
        raise Illegal(rulings.Rooted(), "rooted", [cell])
    return _corrected(state, owner, state.plants[owner].without(cell))


def _night(state: State, event: Move) -> State:
    state = _in_play(state, event)
    if state.night:
        raise Illegal(rulings.NightAlready(), "night")
    if not event.forced:
        day.check_room_to_grow(state)
    return night.fall(state)


def _pruned_by_now(state: State) -> State:
    attack = state.night.attack if state.night else None
    return night.prune(state, force=False) if attack and attack.hit else state


def _target(state: State, event: events.Target) -> State:
    spot = _spot(state, event)
    player = None if event.player is None else seat(state.setup, event.player)
    state = _in_play(_pruned_by_now(_in_play(state, event)), event)
    if state.night is None:
        state = _night(state, event)
    if state.night is None or state.over:
        raise Illegal(rulings.NoTargets(), "target", [spot[1]])
    return night.aim(state, spot, player, event.forced)


def _dawn(state: State, event: events.Dawn) -> State:
    if state.over:
        return _in_play(state, event)
    night.tonight(state)
    state = _pruned_by_now(state)
    if state.night is None or state.over:
        return state
    if state.night.ordered and state.night.waiting and not event.forced:
        raise Illegal(rulings.AttacksLeft(), "attacks_left")
    if state.night.prizes and not event.forced:
        raise Illegal(rulings.PrizeFirst(), "prize")
    return day.dawn(state)


def _youngest(state: State, event: events.Youngest) -> State:
    player = seat(state.setup, event.player)
    tied = state.night.tied if state.night else ()
    older = set(tied if player in tied else range(len(state.plants))) - {player}
    younger = state.younger - {(other, player) for other in older} | {(player, other) for other in older}
    state = replace(state, younger=younger)
    undecided = state.night and state.night.ordered and state.night.last_roller is None and not state.over
    return night.call_next(state) if undecided else state


def _turn(state: State, event: Turn) -> State:
    player = seat(state.setup, event.player)
    if state.over:
        raise Illegal(shared.Over(), "over")
    return night.give_turn(state, player)


def _corrected(state: State, owner: int, plant: Plant, old: bool = False) -> State:
    """With `old`, a tile that is new to the state is taken to have lain there since before today."""
    today = state.todays(owner)
    morning = {
        cell: tile
        for cell, tile in plant.tiles.items()
        if cell in state.morning[owner].tiles or (old and cell not in today)
    }
    state = replace(day.with_plant(state, owner, plant), morning=put(state.morning, owner, Plant(morning)))
    return _judged_again(night.after_correction(state))


def _judged_again(state: State) -> State:
    """A victory that a correction has undone lets the game go on."""
    if state.over and not day.point_victors(state) and not day.thorn_victors(state):
        return day.next_day(state)
    return state


def _tile(state: State, event: events.FixTile) -> State:
    owner, cell = _spot(state, event)
    plant = state.plants[owner].without(cell)
    if event.kind is None:
        return _corrected(state, owner, plant)
    tile = read_tile(event.kind, event.buds)
    if tile.kind == "base":  # it was somewhere else, not a second one
        plant = plant.without(*(other for other, there in plant.tiles.items() if there.kind == "base"))
    return _corrected(state, owner, plant.with_tile(cell, tile), old=True)


def _table(state: State, event: events.Table) -> State:
    """Plants that the table leaves out stay as they were."""
    seen = tuple(read_plant(plant.tiles) for plant in event.plants)
    if len(seen) > len(state.plants):
        raise Malformed(rulings.TooManyPlants(len(seen), len(state.plants)))
    plants = seen + state.plants[len(seen) :]
    unnamed = frozenset(state.plots) if event.unnamed else state.unnamed
    state = replace(state, plants=plants, morning=plants, unnamed=unnamed, eaten=())
    return _judged_again(night.after_correction(state))


def _owner(state: State, event: events.Owner) -> State:
    was, now = seat(state.setup, event.plant), seat(state.setup, event.player)

    def swapped(values: tuple[Item, ...]) -> tuple[Item, ...]:
        return put(put(values, was, values[now]), now, values[was])

    def moved(spot: Place) -> Place:
        return {was: now, now: was}.get(spot[0], spot[0]), spot[1]

    state = replace(
        state,
        plants=swapped(state.plants),
        morning=swapped(state.morning),
        plots=swapped(state.plots),
        corrections=swapped(state.corrections),
        unnamed=state.unnamed - {state.plots[was]},
        eaten=tuple((moved(spot), tile) for spot, tile in state.eaten),
    )
    if state.night is None:
        return state
    attack = state.night.attack
    if attack and attack.target:
        attack = replace(attack, target=moved(attack.target))
    won = frozenset(map(moved, state.night.won))
    return night.after_correction(night.change(state, attack=attack, thorns=swapped(state.night.thorns), won=won))


def _score(state: State, event: Score) -> State:
    player = seat(state.setup, event.player)
    correction = state.corrections[player] + event.score - scores(state)[player]
    return _judged_again(replace(state, corrections=put(state.corrections, player, correction)))


def _pile(state: State, left: int) -> State:
    correction = state.pile_correction + left - state.pile_or_shortfall
    return _judged_again(replace(state, pile_correction=correction, ran_short=left == 0))
