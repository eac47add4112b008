"""The camera knows none of this game's pieces, and follows only its dice."""

from collections.abc import Hashable, Iterator, Mapping

from companion.games.other.rules import Event, Roll, State
from companion.games.refereeing.layouts import THROW, Throws
from companion.games.refereeing.referee import Move, Referee, Scene


class DiceReferee(Referee[State, Event]):
    layouts = (Throws(),)

    def moves(self, state: State, scene: Scene) -> Iterator[Move[Event]]:
        for throw in scene.new(THROW):
            yield Move((Roll(throw.value),), uses=(throw.place, throw.value), any_time=True)

    def shows(self, before: State, event: Event) -> Mapping[str, Hashable]:
        return {THROW: tuple(sorted(event.dice))} if isinstance(event, Roll) else {}

    def stakes(self, state: State) -> Hashable:
        return state.dice
