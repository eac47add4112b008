"""The night: who attacks next, what they may attack, and what the dice do."""

from dataclasses import replace
from typing import Any

from companion.games.engine import Illegal
from companion.games.fairy.messages import rulings
from companion.games.fairy.rules import day
from companion.games.fairy.rules.plant import GOLDEN, Tile
from companion.games.fairy.rules.state import Attack, Night, Place, Rolled, State
from companion.games.grid import Cell
from companion.words.message import Message


def fall(state: State) -> State:
    short = state.ran_short or (state.night is None and state.pile_or_shortfall < 0)
    night = Night(tuple(plant.thorns for plant in state.plants), tuple(range(len(state.plants))), state.owners_known)
    return call_next(replace(state, night=night, ran_short=short, eaten=(), last_roll=None, owed=state.still_owed))


def tonight(state: State) -> Night:
    if state.night is None:
        raise Illegal(rulings.StillDay(), "day")
    return state.night


def change(state: State, **changes: Any) -> State:
    return replace(state, night=replace(tonight(state), **changes))


def call_next(state: State) -> State:
    """Finds the next attacker, skipping those with no target; after the last one, dawn comes."""
    state = change(state, attack=None, tied=())
    night = tonight(state)
    if not night.ordered:
        return state
    if not night.waiting:
        return state if night.prizes else day.dawn(state)
    fewest = min(night.thorns[player] for player in night.waiting)
    next_up = [player for player in night.waiting if night.thorns[player] == fewest]
    if any(state.targets(player) for player in next_up):
        first = _break_tie(state, next_up)
        if first is None:
            return change(state, tied=tuple(next_up))
        if state.targets(first):
            return give_turn(state, first)
        next_up = [first]
    if night.prizes:  # once it is joined, the prize may be a target
        return state
    waiting = tuple(player for player in night.waiting if player not in next_up)
    return call_next(change(state, waiting=waiting, skipped=(*night.skipped, *next_up)))


def _break_tie(state: State, tied: list[int]) -> int | None:
    roller = tonight(state).last_roller
    if roller is not None:
        return min(tied, key=lambda player: (player - roller) % len(state.plants))
    youngest = (one for one in tied if all(one == other or (one, other) in state.younger for other in tied))
    return next(youngest, None)


def give_turn(state: State, player: int) -> State:
    night = tonight(state)
    cut_short = night.attack.player if night.attack and night.attack.begun else None
    waiting = tuple(other for other in night.waiting if other != cut_short)
    return change(state, attack=Attack(player, night.thorns[player]), waiting=waiting, tied=())


def aim(state: State, spot: Place, player: int | None, force: bool) -> State:
    state = _with_attacker(state, player, force)
    attack, (owner, cell) = tonight(state).attack, spot
    assert attack is not None
    if cell not in state.plants[owner].tiles:
        raise Illegal(rulings.NoTile(), "no_tile", [cell])
    if not force and spot not in state.targets(attack.player):
        raise Illegal(_why_not(state, spot), "target", [cell])
    needs = state.plants[owner].needs(cell, state.joined_only)
    return change(state, attack=replace(attack, target=spot, needs=needs, thrown=()))


def _with_attacker(state: State, player: int | None, force: bool) -> State:
    """Settles whose attack a newly marked target belongs to."""
    night, names = tonight(state), state.setup.players
    attack = night.attack
    if not night.ordered:
        return change(state, attack=Attack(None, None))
    if attack and attack.player is not None and attack.begun and not state.aims_each_die:
        if not force:
            raise Illegal(rulings.DiceLeft(names[attack.player], attack.dice_left or 0), "dice_left")
        player = player if player is not None else _following(state)
        return give_turn(state, player) if player is not None else change(state, attack=Attack(None, None))
    if player is None or (attack and player == attack.player):
        if attack:
            return state
        if force:
            return give_turn(state, night.tied[0]) if night.tied else change(state, attack=Attack(None, None))
        if night.tied:
            raise Illegal(rulings.YoungestFirst(tuple(names[one] for one in night.tied)), "tie")
        raise Illegal(rulings.PrizeFirst(), "prize")
    if not force and player not in night.tied:
        whose = rulings.WhoseAttack(names[attack.player]) if attack and attack.player is not None else None
        raise Illegal(whose or rulings.NotYourAttack(names[player]), "turn")
    return give_turn(state, player)


def _following(state: State) -> int | None:
    return _end_attack(state).turn


def _why_not(state: State, spot: Place) -> Message:
    plant, cell = state.plants[spot[0]], spot[1]
    if plant.tiles[cell].kind == "base":
        return rulings.BaseStays()
    if cell in plant.cut_off:
        return rulings.CutOff()
    if cell not in plant.ends:
        return rulings.NotAnEnd()
    if plant.pests_on(cell, "rot"):
        return rulings.RotProtects()
    return rulings.OwnPlant()


def roll(state: State, dice: tuple[int, ...], force: bool) -> State:
    attack = tonight(state).attack
    if attack is None or attack.target is None:
        raise Illegal(rulings.TargetFirst(), "no_target")
    allowed = 1 if state.aims_each_die else attack.dice_left
    if not force and attack.dice_left is not None and len(dice) > min(allowed or 0, attack.dice_left):
        one_by_one = state.aims_each_die and attack.dice_left > 0
        why = rulings.OneDieAtATime() if one_by_one else rulings.TooManyDice(attack.dice_left)
        raise Illegal(why, "dice")
    tile = state.plants[attack.target[0]].tiles[attack.target[1]]
    left = None if attack.dice_left is None else max(0, attack.dice_left - len(dice))
    attack = replace(attack, dice_left=left, thrown=(*attack.thrown, *dice), begun=True)
    state = replace(change(state, attack=attack, last_roller=attack.player), last_roll=Rolled(attack, dice, tile))
    return _end_attack(state) if left == 0 and not attack.hit else state


def prune(state: State, force: bool) -> State:
    night = tonight(state)
    attack = night.attack
    if attack is None or attack.target is None:
        raise Illegal(rulings.NotAttacked(), "no_target")
    (owner, cell), plant = attack.target, state.plants[attack.target[0]]
    if not attack.hit and not force:
        raise Illegal(rulings.Missed(attack.needs), "missed", [cell])
    tile = plant.tiles[cell]
    state = change(day.with_plant(state, owner, plant.pruned(cell)), won=night.won - {attack.target})
    has_room = attack.player is None or state.plants[attack.player].open_buds
    if tile.kind not in GOLDEN:
        state = day.discard(state, [tile])
    elif has_room:
        state = change(state, prizes=(*night.prizes, (attack.player, tile)))
    if state.aims_each_die and attack.dice_left and state.targets(attack.player):
        return change(state, attack=replace(attack, target=None, thrown=()))
    return _end_attack(state)


def _end_attack(state: State) -> State:
    night = tonight(state)
    return call_next(change(state, waiting=tuple(player for player in night.waiting if player != state.turn)))


def join_prize(state: State, owner: int, cell: Cell, tile: Tile, force: bool) -> State:
    night = tonight(state)
    prize = next((won for won in night.prizes if won[0] in (owner, None) and won[1].kind == tile.kind), None)
    if not state.is_owed(owner, tile) and not force:
        raise Illegal(rulings.NoGrowingAtNight(), "night", [cell])
    if not force:
        day.check_joins(state.plants[owner], cell, tile)
    state = day.with_plant(state, owner, state.plants[owner].with_tile(cell, tile))
    if prize is None:
        return replace(state, owed=state.still_owed)
    prizes = list(night.prizes)
    prizes.remove(prize)
    state = change(state, prizes=tuple(prizes), won=night.won | {(owner, cell)})
    return state if night.attack else call_next(state)


def after_correction(state: State) -> State:
    """Keeps the attack in step with plants that the family has put right."""
    if state.night is None or state.over:
        return state
    attack = state.night.attack
    if state.night.last_roller is None and state.last_roll is None:  # the count at nightfall was wrong too
        state = change(state, thorns=tuple(plant.thorns for plant in state.plants))
        if attack is None or attack.target is None:
            return fall(state)
        if attack.player is not None:
            attack = replace(attack, dice_left=state.plants[attack.player].thorns)
    if attack is None or attack.target is None:
        return state
    owner, cell = attack.target
    if cell in state.plants[owner].tiles:
        return change(state, attack=replace(attack, needs=state.plants[owner].needs(cell, state.joined_only)))
    if not attack.hit:
        return change(state, attack=replace(attack, target=None, thrown=()))
    if state.last_roll and state.last_roll.tile.kind in GOLDEN:  # taking it off was the pruning
        state = replace(state, owed=(*state.owed, (attack.player, state.last_roll.tile)))
    return _end_attack(state)


def prize_is_due(state: State) -> bool:
    """A golden tile was hit tonight, and has yet to be joined."""
    attack = tonight(state).attack
    hit = attack and attack.hit and state.last_roll and state.last_roll.tile.kind in GOLDEN
    return bool(hit or tonight(state).prizes)
