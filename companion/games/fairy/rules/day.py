"""The day, when plants grow, and the dawn that ends a round."""

from dataclasses import replace

from companion.games.common.results import best
from companion.games.engine import Illegal, put
from companion.games.fairy.messages import rulings
from companion.games.fairy.rules.plant import GOLDEN, THORNS, Plant, Tile
from companion.games.fairy.rules.state import LAST_QUIET_ROUND, TILES_A_DAY, Place, State
from companion.games.grid import Cell

THORNS_TO_WIN = 12
LAYING_ORDER = {"caterpillar": 1, "rot": 2}  # after the plant tiles


def with_plant(state: State, index: int, plant: Plant) -> State:
    return replace(state, plants=put(state.plants, index, plant))


def check_joins(plant: Plant, cell: Cell, tile: Tile) -> None:
    if not plant.takes(cell, tile):
        raise Illegal(rulings.Loose(tile.name), "loose", [cell])


def check_dealt(state: State, tile: Tile) -> None:
    """Whether the day's deal can have held this tile, and it is its time to be laid."""
    today = state.todays_tiles
    if (tile.is_pest or tile.kind in GOLDEN) and state.round <= LAST_QUIET_ROUND:
        raise Illegal(rulings.TooEarly(), "early")
    if LAYING_ORDER.get(tile.kind, 0) < max((LAYING_ORDER.get(laid.kind, 0) for laid in today), default=0):
        raise Illegal(rulings.WrongOrder(), "order")
    prizes = len(state.owed) - len(state.still_owed)
    if not tile.is_pest and sum(not laid.is_pest for laid in today) - prizes >= TILES_A_DAY * len(state.plants):
        raise Illegal(rulings.AllLaid(), "too_many")


def check_room_to_grow(state: State) -> None:
    for owner, plant in enumerate(state.plants):
        today = state.todays(owner)
        grown = [cell for cell, tile in today.items() if not tile.is_pest]
        if grown and not plant.without(*today.keys() - set(grown)).open_buds:
            why = rulings.NoOpenBud(state.setup.players[owner])
            raise Illegal(why, "closed", grown)


def points(state: State) -> list[int]:
    return [
        plant.points + state.corrections[player] + state.setup.seat(player).head_start
        for player, plant in enumerate(state.plants)
    ]


def point_victors(state: State) -> tuple[int, ...]:
    scores = points(state)
    ran_out = state.ran_short or state.pile == 0
    return best(scores) if state.finished or ran_out or max(scores) >= int(state.setup.options["goal"]) else ()


def thorn_victors(state: State) -> tuple[int, ...]:
    fewest_flowers = min(plant.flower_tiles for plant in state.plants)
    return tuple(
        owner
        for owner, plant in enumerate(state.plants)
        if _thorns_at_dawn(state, owner) >= THORNS_TO_WIN and plant.flower_tiles == fewest_flowers
    )


def _thorns_at_dawn(state: State, owner: int) -> int:
    plant, won = state.plants[owner], state.night.won if state.night else ()
    fresh = [plant.tiles[cell] for plot, cell in won if plot == owner and cell in plant.body]
    return plant.thorns - sum(THORNS.get(tile.kind, 0) for tile in fresh)


def dawn(state: State) -> State:
    """A game that ends keeps its last night, which the victory by thorns depends on."""
    assert state.night is not None
    state = replace(state, owed=state.prizes, night=replace(state.night, attack=None, waiting=(), tied=(), prizes=()))
    return replace(state, over=True) if point_victors(state) or thorn_victors(state) else next_day(state)


def next_day(state: State) -> State:
    eaten: list[tuple[Place, Tile]] = []
    plants = []
    for owner, plant in enumerate(state.plants):
        caterpillars = [cell for cell in plant.pests if plant.tiles[cell].kind == "caterpillar"]
        meals = {host for cell in caterpillars for host in plant.joined(cell) if plant.tiles[host].kind != "base"}
        eaten += [((owner, cell), plant.tiles[cell]) for cell in (*sorted(meals), *caterpillars)]
        plants.append(plant.without(*meals, *caterpillars))
    state = discard(state, [tile for _, tile in eaten])
    return replace(
        state,
        plants=tuple(plants),
        morning=tuple(plants),
        eaten=tuple(eaten),
        round=state.round + 1,
        night=None,
        ran_short=False,
        over=False,
    )


def discard(state: State, tiles: list[Tile]) -> State:
    """Tiles that leave the table are back in the pile by that alone, unless the house rule keeps them out."""
    if state.setup.options["pruned"] == "back":
        return state
    return replace(state, out_of_game=state.out_of_game + sum(not tile.is_pest for tile in tiles))
