"""Grow Fairy Kingdoms' moves after one that was changed.

Each stays in its own day or night, and each attack with its attacker. A pruning follows from its die, and a prize from
its pruning.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from companion.games.common.events import Turn
from companion.games.common.remaking import Remaker, Then
from companion.games.engine import Illegal
from companion.games.fairy import rules
from companion.games.fairy.messages import rulings
from companion.games.fairy.rules import events
from companion.games.fairy.rules.events import Event
from companion.games.fairy.rules.plant import GOLDEN, read_tile
from companion.games.fairy.rules.state import Attack, State


class FairyRemaker(Remaker[State, Event]):
    def lead_up(self, state: State, event: Event, then: Then[State, Event]) -> Sequence[Event]:
        """Play had gone on: past a die that now hits, or into a day for which the night now has dice left."""
        if state.night and then.before.night is None and (state.last_roll or state.round < then.before.round):
            return [events.Dawn(force=True)]
        pruned_here = isinstance(event, events.Roll | events.Prune) or _is_hit(then.before)
        return [events.Prune()] if _is_hit(state) and not pruned_here else []

    def remade(self, state: State, event: Event, then: Then[State, Event]) -> Event:
        match event:
            case events.Target():
                return _target(state, event, then)
            case events.Prune() if (attack := _attack(state)) and attack.target and not attack.hit:
                if not then.allowed(event) or _is_hit(then.before):
                    raise Illegal(rulings.Missed(attack.needs))
            case events.Grow() if event.kind in GOLDEN:
                _check_prize(state, event, then)
        return event

    def stand_in(self, state: State, event: Event, then: Then[State, Event]) -> Sequence[Event]:
        """The dice of a target that is dropped must not land on the one before."""
        attack = _attack(state)
        if isinstance(event, events.Target) and attack and attack.target:
            return [events.Prune() if attack.hit else Turn(attack.player or 0)]
        return self._last_dawn(state, then)

    def follow_up(self, state: State, event: Event, then: Then[State, Event], new: bool) -> Sequence[Event]:
        earlier = _attack(then.after)
        had_ended = then.before.night is not None and not (earlier and earlier.thrown)
        if isinstance(event, events.Roll) and _is_hit(state) and had_ended and not isinstance(then.next, events.Prune):
            pruned = rules.apply(state, events.Prune())
            return [events.Prune(), *self._last_dawn(pruned, then)]
        return [] if new else self._last_dawn(state, then)

    def _last_dawn(self, state: State, then: Then[State, Event]) -> Sequence[Event]:
        """The night that ended the game still ends, if there are now dice left in it. A prize is waited for."""
        ended = then.after.over and not then.before.over and not then.after.finished
        waits = state.night is None or state.over or state.night.prizes or _is_hit(state)
        return [events.Dawn(force=True)] if ended and not waits else []


def _attack(state: State) -> Attack | None:
    return state.night.attack if state.night else None


def _is_hit(state: State) -> bool:
    attack = _attack(state)
    return bool(attack and attack.hit)


def _target(state: State, event: events.Target, then: Then[State, Event]) -> events.Target:
    if state.night is None and not state.todays_tiles and state.round > then.before.round:
        raise Illegal(rulings.NightIsOver())
    attacker = then.after.turn if then.stood else None
    try:
        same = attacker in (None, rules.apply(state, event).turn)
    except Illegal:
        same = attacker is None
    return event if same else replace(event, player=attacker)


def _check_prize(state: State, event: events.Grow, then: Then[State, Event]) -> None:
    tile = read_tile(event.kind, event.buds)
    was_owed = then.stood and then.before.is_owed(event.plant, tile)
    laid_at_night = then.before.night is not None and not then.allowed(event)
    if (was_owed or laid_at_night) and not state.is_owed(event.plant, tile):
        raise Illegal(rulings.NotWon())
