"""By night, each target's chance and what its owner would lose. By day, where a tile earns most."""

from collections.abc import Sequence

from companion.games.common import messages as shared
from companion.games.fairy.messages import advice, narration
from companion.games.fairy.rules.events import AtPlace, Grow, Target
from companion.games.fairy.rules.plant import GOLDEN, Tile, chance
from companion.games.fairy.rules.state import Place, State
from companion.games.fairy.strategy import ADVISER, after_meals, attack_worth, dice_of
from companion.games.fairy.view.places import where
from companion.games.fairy.view.words import name_tile
from companion.games.interface.hints import GridMark, Hint, MarkRole
from companion.words.message import Message, sentences


def hints(state: State, seat: int | None = None, hand: Sequence[Tile] = ()) -> list[Hint]:
    if state.over:
        return []
    if state.night:
        prizes = [_place_hint(state, player, tile) for player, tile in state.night.prizes if player is not None]
        return [*filter(None, prizes), *_target_hints(state, state.turn if seat is None else seat)]
    if not hand:
        return [Hint(advice.LineScores(), advice.EnterTile())]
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
    name = state.setup.players[owner] if state.owners_known else None
    words = sentences(
        advice.AttackChance(name_tile(state, spot), round(100 * odds), dice),
        _losses(name, points, thorns),
        advice.WouldWinGolden() if tile.kind in GOLDEN else None,
    )
    nudge = advice.LookAtPlant(name) if name else advice.LookForEnd(tile.name)
    event = Target(owner, *cell)
    return Hint(nudge, words, (event,), (mark(event, "target"),))


def _losses(name: str | None, points: int, thorns: int) -> Message:
    if points < 0:
        return advice.WouldGain(name, -points) if name else advice.OwnerWouldGain(-points)
    losses: tuple[Message, ...] = (shared.Points(points),) * (points > 0)
    losses += (narration.Thorns(thorns),) * (thorns > 0)
    if losses:
        return advice.WouldLose(name, losses) if name else advice.OwnerWouldLose(losses)
    return advice.WouldLoseNothing(name) if name else advice.OwnerWouldLoseNothing()


def _place_hint(state: State, player: int, tile: Tile) -> Hint | None:
    """A pest goes where it takes most from a rival."""
    plans = ADVISER.plans(state, player, [tile])
    if not plans or not isinstance(event := plans[0].events[0], Grow):
        return None
    plant, way = state.plants[event.plant], Tile(event.kind, event.buds)
    grown = plant.with_tile(event.cell, way)
    gain = (after_meals(grown) if tile.kind == "caterpillar" else grown).points - plant.points
    nudge: Message
    effect: Message
    if tile.is_pest and gain < 0:
        nudge, effect = advice.CanTake(way.name, -gain), advice.HurtsMost()
    elif not tile.is_pest and gain > 0:
        nudge, effect = advice.CanEarn(way.name, gain), advice.Earns(gain)
    else:
        nudge = advice.NoHelpToday(way.name)
        effect = advice.BlocksBud() if tile.is_pest else advice.LeastHarm() if gain else advice.LeavesRoom()
    marks = (mark(event, "lay", label=way.label, art=way.label),)
    return Hint(
        nudge, sentences(advice.LayThere(way.name, where(state, event.plant, event.cell, way)), effect), (event,), marks
    )


def mark(event: AtPlace, role: MarkRole, label: str | None = None, art: str | None = None) -> GridMark:
    return GridMark(event.cell, role, "tile", label, event.plant, art)
