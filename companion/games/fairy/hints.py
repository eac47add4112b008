"""By night, each target's chance and what its owner would lose. By day, where a tile earns most."""

from collections.abc import Sequence

from companion.games.common.wording import listed, sentences, some
from companion.games.engine import Json
from companion.games.fairy.rules.events import AtPlace, Grow, Target
from companion.games.fairy.rules.plant import GOLDEN, Tile, chance
from companion.games.fairy.rules.state import Place, State
from companion.games.fairy.strategy import ADVISER, after_meals, attack_worth, dice_of
from companion.games.fairy.view.words import name_tile
from companion.games.grid import OPPOSITE, step
from companion.games.interface.hints import Hint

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
    spots = sorted(state.targets(attacker), key=lambda spot: -attack_worth(state, attacker, spot))
    return [_target_hint(state, spot, dice_of(state, attacker)) for spot in spots]


def _target_hint(state: State, spot: Place, dice: int) -> Hint:
    owner, cell = spot
    plant, tile = state.plants[owner], state.plants[owner].tiles[cell]
    after, odds = plant.pruned(cell), chance(plant.needs(cell, state.joined_only), dice)
    points, thorns = plant.points - after.points, plant.thorns - after.thorns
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
    return Hint(nudge, words, (event,), (mark(event, "target"),))


def _place_hint(state: State, player: int, tile: Tile) -> Hint | None:
    """A pest goes where it takes most from a rival."""
    plans = ADVISER.plans(state, player, [tile])
    if not plans or not isinstance(event := plans[0].events[0], Grow):
        return None
    plant, way = state.plants[event.plant], Tile(event.kind, event.buds)
    grown = plant.with_tile(event.cell, way)
    gain = (after_meals(grown) if tile.kind == "caterpillar" else grown).points - plant.points
    if tile.is_pest and gain < 0:
        nudge, effect = f"That {way.name} can take {some(-gain, 'point')} away.", "That hurts most."
    elif not tile.is_pest and gain > 0:
        nudge, effect = f"That {way.name} can earn {some(gain, 'point')}.", f"It earns {some(gain, 'point')}."
    else:
        nudge = f"That {way.name} won't help your score today, so think about tomorrow."
        effect = (
            "It blocks a bud." if tile.is_pest else "It does least harm there." if gain else "It leaves room to grow."
        )
    marks = (mark(event, "lay") | {"label": way.label, "art": way.label},)
    return Hint(nudge, f"Lay the {way.name} {where(state, event)}. {effect}", (event,), marks)


def where(state: State, event: Grow) -> str:
    buds = state.plants[event.plant].open_buds
    side = next(side for side in event.buds if (step(event.cell, side), OPPOSITE[side]) in buds)
    return f"{DIRECTIONS[OPPOSITE[side]]} {name_tile(state, (event.plant, step(event.cell, side)))}"


def mark(event: AtPlace, role: str) -> Json:
    return {"kind": "tile", "plant": event.plant, "place": list(event.cell), "role": role}
