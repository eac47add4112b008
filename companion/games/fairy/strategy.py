"""What a player of Grow Fairy Kingdoms can do, and what a position is worth to them."""

from functools import lru_cache

from companion.games.fairy import rules, view
from companion.games.fairy.rules.day import LAYING_ORDER
from companion.games.fairy.rules.events import Event, Target, grow
from companion.games.fairy.rules.plant import GOLDEN, Plant, Tile, chance
from companion.games.fairy.rules.state import Place, State
from companion.games.grid import Cell, step
from companion.games.interface.search import Adviser

WORTH_OF_A_THORN = 0.4  # points: it is one more die each night, but twelve are needed to win where five points do
WORTH_OF_A_PRIZE = 1.0  # points, for a golden tile that changes plants
WORTH_OF_THE_LEAD = 0.3  # of the harm done, for each point that the victim has: the leader is the one to stop
WORTH_OF_A_BUD, USEFUL_BUDS = 0.25, 3
CHANCE_OF_ATTACK = 0.5  # on the end that it would hurt most to lose
USUAL_DICE = 2


def steps(state: State, seat: int, hand: tuple[Tile, ...]) -> list[tuple[Event, ...]]:
    """Plant tiles come before pests. By night there are prizes to join, and then a target to mark."""
    night = state.night
    if state.over:
        return []
    tiles = [tile for player, tile in night.prizes if player == seat] if night else hand
    for order in (0, *sorted(LAYING_ORDER.values())):
        due = dict.fromkeys(min(tile.turns()) for tile in tiles if LAYING_ORDER.get(tile.kind, 0) == order)
        if ways := [way for tile in due for way in ways_to_lay(state, seat, tile)]:
            return ways
    aiming = night and night.attack and night.attack.player == seat and night.attack.target is None
    return [(Target(owner, *cell),) for owner, cell in state.targets(seat)] if aiming else []


def ways_to_lay(state: State, seat: int, tile: Tile) -> list[tuple[Event, ...]]:
    """By day a plant must be left a bud to grow from."""
    owners = [rival for rival in range(len(state.plants)) if rival != seat] if tile.is_pest else [seat]
    return [
        (grow(owner, cell, way),)
        for owner in owners
        for cell, way in state.plants[owner].places_for(tile)
        if tile.is_pest or state.night or _leaves_a_bud(state.plants[owner], cell, way)
    ]


def _leaves_a_bud(plant: Plant, cell: Cell, tile: Tile) -> bool:
    return any(step(*bud) != cell for bud in plant.open_buds) or bool(plant.with_tile(cell, tile).open_buds)


def worth(state: State, seat: int, hand: tuple[Tile, ...]) -> float:
    values = [_value(frozenset(plant.tiles.items()), state.joined_only) for plant in state.plants]
    points = rules.scores(state)
    rivals = sum(value * (1 + WORTH_OF_THE_LEAD * points[at]) for at, value in enumerate(values) if at != seat)
    attack = state.night.attack if state.night else None
    aimed = attack_worth(state, seat, attack.target) if attack and attack.player == seat and attack.target else 0
    return values[seat] - rivals / len(values) + aimed


def dice_of(state: State, attacker: int | None) -> int:
    """In the attacker's next throw."""
    if attacker is None or state.aims_each_die or state.night is None:
        return 1
    attack = state.night.attack
    return (attack.dice_left if attack and attack.player == attacker else 0) or state.night.thorns[attacker]


def attack_worth(state: State, attacker: int | None, spot: Place) -> float:
    owner, cell = spot
    plant = state.plants[owner]
    after, tile = plant.pruned(cell), plant.tiles[cell]
    harm = plant.points - after.points + WORTH_OF_A_THORN * (plant.thorns - after.thorns)
    harm += WORTH_OF_A_PRIZE * (tile.kind in GOLDEN) + WORTH_OF_A_THORN * (-1 if tile.is_pest else 0.25)
    odds = chance(plant.needs(cell, state.joined_only), dice_of(state, attacker))
    return odds * (-harm if owner == attacker else harm * (1 + WORTH_OF_THE_LEAD * rules.scores(state)[owner]))


def after_meals(plant: Plant) -> Plant:
    """As it will be in the morning, if no caterpillar is pruned."""
    eating = [cell for cell in plant.pests if plant.tiles[cell].kind == "caterpillar"]
    meals = [host for cell in eating for host in plant.joined(cell) if plant.tiles[host].kind != "base"]
    return plant.without(*eating, *meals) if eating else plant


@lru_cache(maxsize=4096)
def _value(tiles: frozenset[tuple[Cell, Tile]], joined_only: bool) -> float:
    plant = after_meals(Plant(dict(tiles)))
    risks = (
        chance(needs, USUAL_DICE) * (plant.points - plant.pruned(cell).points)
        for cell, needs in plant.targets(joined_only).items()
    )
    growth = WORTH_OF_A_BUD * min(len(plant.open_buds), USEFUL_BUDS) + WORTH_OF_A_THORN * plant.thorns
    return plant.points + growth - CHANCE_OF_ATTACK * max(max(risks, default=0), 0)


ADVISER = Adviser(rules, view, steps, worth, noticed=(2, 5), depth=3)
