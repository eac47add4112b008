"""By night, each target's chance and what its owner would lose. By day, where a tile earns most."""

from collections.abc import Sequence

from companion.games.engine import Hint, Json
from companion.games.fairy.rules.events import Target, grow
from companion.games.fairy.rules.plant import GOLDEN, Plant, Tile, chance
from companion.games.fairy.rules.state import Place, State
from companion.games.fairy.view.words import name_tile
from companion.games.grid import OPPOSITE, Cell, step
from companion.games.wording import listed, sentences, some

WORTH_OF_A_THORN = 0.4  # points: it is one more die each night, but twelve are needed to win where five points do
WORTH_OF_A_PRIZE = 1.0  # points, for a golden tile that changes plants
WORTH_OF_THE_LEAD = 0.1  # for each point that the victim has: the leader is the one to stop
WORTH_OF_A_SHIELD = 0.1  # points, for each pip that a rival's die must show
DIRECTIONS = {"N": "above", "E": "to the right of", "S": "below", "W": "to the left of"}


def hints(state: State, seat: int | None = None, hand: Sequence[Tile] = ()) -> list[Hint]:
    if state.over:
        return []
    if state.night:
        prizes = [_place_hint(state, player, tile) for player, tile in state.night.prizes if player is not None]
        return [*filter(None, prizes), *_target_hints(state, state.turn if seat is None else seat)]
    if not hand:
        return [
            Hint(
                "A line of three tiles that ends a branch is a point, whatever the tiles are.",
                "Enter a tile to see where it earns most.",
            )
        ]
    owners = range(len(state.plants)) if seat is None else [seat]
    return list(filter(None, (_place_hint(state, owner, tile) for owner in owners for tile in dict.fromkeys(hand))))


def _target_hints(state: State, attacker: int | None) -> list[Hint]:
    assert state.night is not None
    attack = state.night.attack
    dice = 1 if attacker is None or state.aims_each_die else state.night.thorns[attacker]
    if attack and attack.player == attacker and not state.aims_each_die:
        dice = attack.dice_left or dice
    rated = [
        _rate_target(state, attacker, spot, chance(needs, dice), dice)
        for spot, needs in state.targets(attacker).items()
    ]
    return [hint for _, hint in sorted(rated, key=lambda pair: -pair[0])]


def _rate_target(state: State, attacker: int | None, spot: Place, odds: float, dice: int) -> tuple[float, Hint]:
    owner, cell = spot
    plant, tile = state.plants[owner], state.plants[owner].tiles[cell]
    after = plant.pruned(cell)
    points, thorns = plant.points - after.points, plant.thorns - after.thorns
    harm = points + WORTH_OF_A_THORN * thorns + WORTH_OF_A_PRIZE * (tile.kind in GOLDEN)
    harm += -WORTH_OF_A_THORN if tile.is_pest else WORTH_OF_THE_LEAD * plant.points
    name = state.setup.players[owner] if state.owners_known else "Its owner"
    losses = [some(lost, noun) for lost, noun in ((points, "point"), (thorns, "thorn")) if lost > 0]
    effect = f"{name} would lose {listed(losses)}." if losses else f"{name} would lose no points."
    words = sentences(
        f"Attack {name_tile(state, spot)}: a {odds:.0%} chance with {some(dice, 'die', 'dice')}.",
        f"{name} would gain {some(-points, 'point')}." if points < 0 else effect,
        "You would win the golden tile." if tile.kind in GOLDEN else "",
    )
    nudge = f"Look at {name}'s plant." if state.owners_known else f"Look for a {tile.name} at the end of a branch."
    event = Target(owner, *cell)
    return odds * (-harm if owner == attacker else harm), Hint(nudge, words, (event,), (_mark(spot, "target"),))


def _place_hint(state: State, player: int, tile: Tile) -> Hint | None:
    """A pest goes where it takes most from a rival."""
    owners = [rival for rival in range(len(state.plants)) if rival != player] if tile.is_pest else [player]
    places = [(owner, cell, way) for owner in owners for cell, way in state.plants[owner].places_for(tile)]
    if not places:
        return None
    owner, cell, way = max(places, key=lambda place: _merit(state, state.plants[place[0]], place[1], place[2]))
    plant = state.plants[owner]
    gain = _outlook(plant, cell, way).points - plant.points
    side = next(side for side in way.buds if (step(cell, side), OPPOSITE[side]) in plant.open_buds)
    where = f"Lay the {tile.name} {DIRECTIONS[OPPOSITE[side]]} {name_tile(state, (owner, step(cell, side)))}."
    if tile.is_pest and gain < 0:
        nudge, effect = f"That {tile.name} can take {some(-gain, 'point')} away.", "That hurts most."
    elif not tile.is_pest and gain > 0:
        nudge, effect = f"That {tile.name} can earn {some(gain, 'point')}.", f"It earns {some(gain, 'point')}."
    else:
        nudge = f"That {tile.name} won't help your score today, so think about tomorrow."
        effect = (
            "It blocks a bud." if tile.is_pest else "It does least harm there." if gain else "It leaves room to grow."
        )
    event = grow(owner, cell, way)
    return Hint(nudge, f"{where} {effect}", (event,), (_mark((owner, cell), "lay") | {"label": way.label},))


def _outlook(plant: Plant, cell: Cell, tile: Tile) -> Plant:
    """The plant with the tile on it; for a caterpillar, after its meal."""
    grown = plant.with_tile(cell, tile)
    if tile.kind != "caterpillar":
        return grown
    return plant.without(*(host for host in grown.joined(cell) if grown.tiles[host].kind != "base"))


def _merit(state: State, plant: Plant, cell: Cell, tile: Tile) -> tuple[float, ...]:
    after = _outlook(plant, cell, tile)
    gain = after.points - plant.points + WORTH_OF_A_THORN * (after.thorns - plant.thorns)
    if tile.is_pest:
        return -gain, plant.points
    return bool(after.open_buds), gain + WORTH_OF_A_SHIELD * after.needs(cell, state.joined_only), len(after.open_buds)


def _mark(spot: Place, role: str) -> Json:
    return {"kind": "tile", "plant": spot[0], "place": list(spot[1]), "role": role}
