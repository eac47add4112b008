"""Re-Fused's moves after one that was changed."""

from companion.games.common.events import seat
from companion.games.common.remaking import Remaker, Then
from companion.games.engine import Illegal
from companion.games.refused.messages import picture_name, rulings
from companion.games.refused.rules import events
from companion.games.refused.rules.cards import missing, read_card
from companion.games.refused.rules.events import Event
from companion.games.refused.rules.state import State
from companion.words.message import NOTHING, Message


class RefusedRemaker(Remaker[State, Event]):
    def remade(self, state: State, event: Event, then: Then[State, Event]) -> Event:
        """Collecting a set only follows from having it."""
        if (why := _why_no_set(state, event)) and not (then.allowed(event) and _why_no_set(then.before, event)):
            raise Illegal(why)
        return event


def _why_no_set(state: State, event: Event) -> Message:
    if isinstance(event, events.Lay):
        picture = read_card(event.card).picture
    elif isinstance(event, events.Collect | events.ScoreSet):
        picture = event.picture or ""
    else:
        return NOTHING
    if state.was_collected(picture):
        return rulings.CollectedAlready(picture_name(picture))
    cards = state.pictures(seat(state.setup, event.player, state.turn)).get(picture)
    lacking = missing(cards) if cards else []
    if isinstance(event, events.Collect) and event.size is None and lacking:
        return rulings.Incomplete(picture_name(picture))
    if isinstance(event, events.ScoreSet) and any(state.holder(card) is not None for card in lacking):
        return rulings.RivalHoldsPart()
    return NOTHING
