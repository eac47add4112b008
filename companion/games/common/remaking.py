"""What a game adds to the one way in which moves are played again after an earlier one was changed.

That way is in `companion/scorekeeping/edits.py`: a later move was made on the table, so it is forced if need be, and
dropped if it is impossible or comes after the end. Only a game knows which of its moves follow from which.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

from companion.games.common.events import Event, Move
from companion.games.common.rules import E
from companion.games.engine import State


@dataclass(frozen=True)
class Then(Generic[State, E]):
    """How the game stood around a move until this edit. For a new move, around those that it replaces."""

    before: State
    after: State
    stood: bool  # it counted
    next: E | None  # the move that follows it

    def allowed(self, event: Event) -> bool:
        """Whether the family's word covers a rule that the move broke already then."""
        return self.stood and isinstance(event, Move) and event.forced


class Remaker(Generic[State, E]):
    """Each method is given the state that the edit has led to."""

    def lead_up(self, state: State, event: E, then: Then[State, E]) -> Sequence[E]:
        """What must have happened on the table before this move could be made."""
        return ()

    def remade(self, state: State, event: E, then: Then[State, E]) -> E:
        """The move as it really was. Raises `Illegal` if it only followed from something that is no longer so."""
        return event

    def stand_in(self, state: State, event: E, then: Then[State, E]) -> Sequence[E]:
        """In the place of a move that is dropped, so that those after it stay what they were."""
        return ()

    def follow_up(self, state: State, event: E, then: Then[State, E], new: bool) -> Sequence[E]:
        """What the move, just played, brings with it because play has gone on since."""
        return ()
