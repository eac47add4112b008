"""Fyra's moves after one that was changed."""

from companion.games.common.remaking import Remaker, Then
from companion.games.engine import Illegal
from companion.games.fyra.messages import rulings
from companion.games.fyra.rules import State
from companion.games.fyra.rules.events import Event, FixCell


class FyraRemaker(Remaker[State, Event]):
    def remade(self, state: State, event: Event, then: Then[State, Event]) -> Event:
        """A corner that was put right goes with its tile."""
        if isinstance(event, FixCell) and (cell := (event.col, event.row)) not in state.pile:
            added_a_corner = then.stood and cell not in then.before.pile
            if not added_a_corner:
                raise Illegal(rulings.CornerGone())
        return event
