"""Matchstix's moves after one that was changed. A card that was scored on the table stays scored."""

from collections.abc import Sequence

from companion.games.common.events import seat
from companion.games.common.remaking import Remaker, Then
from companion.games.matchstix.rules import ACTIONS_PER_TURN, events
from companion.games.matchstix.rules.events import Event, as_sticks
from companion.games.matchstix.rules.layout import Pattern, matches, pattern
from companion.games.matchstix.rules.state import State


class MatchstixRemaker(Remaker[State, Event]):
    def lead_up(self, state: State, event: Event, then: Then[State, Event]) -> Sequence[Event]:
        """A card that was seen to match shows how the sticks lay."""
        card = _lost_card(state, event, then)
        seen = (
            card
            and isinstance(event, events.Claim)
            and event.sticks
            and matches(then.before.layout, card, state.mirror)
        )
        return [events.Table(as_sticks(then.before.layout))] if seen else []

    def remade(self, state: State, event: Event, then: Then[State, Event]) -> Event:
        if isinstance(event, events.Claim) and (card := _lost_card(state, event, then)):
            return events.Claim(event.player, as_sticks(card), event.points, force=True)
        return event

    def stand_in(self, state: State, event: Event, then: Then[State, Event]) -> Sequence[Event]:
        """An action that has become impossible still used up its half of a turn."""
        if not isinstance(event, events.Act) or state.solo:
            return []
        player = seat(state.setup, event.player, state.turn)
        made = 1 + (state.actions if player == state.turn else 0)
        return [
            events.MidTurn(player, made) if made < ACTIONS_PER_TURN else events.MidTurn((player + 1) % len(state.hands))
        ]


def _lost_card(state: State, event: Event, then: Then[State, Event]) -> Pattern | None:
    """The card that this claim scored, if it would not now. One shown for the changed action is judged anew."""
    if not isinstance(event, events.Claim) or len(then.after.scored) == len(then.before.scored):
        return None
    card = then.after.scored[-1].card
    if event.sticks is None:
        return None if card == pattern(state.layout) else card
    for_the_changed_action = then.before.previous is not None and then.before.previous in (state.previous, state.layout)
    return None if for_the_changed_action or matches(state.layout, card, state.mirror) else card
