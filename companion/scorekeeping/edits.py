"""The one meaning of a change to a past move: the game is what playing it so would have given.

A later move stays, even if it now breaks a rule, since it was made on the table. It is dropped if it is impossible, if
it only followed from what was changed, or if it comes after the end. What the family vouched for stays.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any, Generic

import msgspec

from companion.games.common import events
from companion.games.common import messages as shared
from companion.games.common.remaking import Then
from companion.games.common.rules import E
from companion.games.engine import Illegal, Json, Malformed, State
from companion.games.interface.game import Game
from companion.scorekeeping.log import Entry, Move, Remade, Source, Timeline

OF_THE_MOMENT = ("table", "turn")  # corrections that say how far play had got, and not what was right


def worked_out(game: Game[State, E, Any], timeline: Timeline[State, E], edit: Entry) -> Entry:
    """The edit with what each move from there on comes to. Raises if one of its own events is not legal."""
    first, last = timeline.span(edit)
    replaced, later = timeline.moves[first:last], timeline.moves[last:]
    # An event that the edit repeats, such as the move after which another is added, is no new one.
    repeated = [next((move for move in replaced if move.json == json), None) for json in edit.events]
    moves: list[tuple[Json, Source, Move[State, E] | None]] = [
        *((json, edit.source, move) for json, move in zip(edit.events, repeated, strict=True)),
        *((move.json, move.source, move) for move in later),
    ]
    replay, remade = _Replay(game, timeline.state_at(first)), []
    for at, (json, source, old) in enumerate(moves):
        number, following = first + at + 1, replay.read(moves[at + 1][0]) if at + 1 < len(moves) else None
        if old is None:
            remade.append(replay.new(number, json, Then(replaced[0].before, replaced[-1].state, False, following)))
        else:
            remade.append(replay.again(number, json, source, Then(old.before, old.state, not old.skipped, following)))
    differing = (move for move, (json, *_) in zip(remade, moves, strict=True) if move != Remade(move.number, json))
    return replace(edit, remade=tuple(differing))


class _Replay(Generic[State, E]):
    def __init__(self, game: Game[State, E, Any], state: State) -> None:
        self._rules, self._remaker, self._state = game.rules, game.remaker, state
        self._cut_short = False  # a move was dropped because the game had ended

    def read(self, json: Json) -> E | None:
        with suppress(Malformed):
            return self._rules.read_event(json)
        return None

    def new(self, number: int, json: Json, then: Then[State, E]) -> Remade:
        event = self._rules.read_event(json)
        self._state = self._rules.apply(self._state, event)
        return Remade(number, json, after=self._each(self._remaker.follow_up(self._state, event, then, new=True)))

    def again(self, number: int, json: Json, source: Source, then: Then[State, E]) -> Remade:
        try:
            event = self._rules.read_event(json)
        except Malformed as error:
            return Remade(number, None, skipped=error.message)
        before = () if self._over else self._each(self._remaker.lead_up(self._state, event, then))
        try:
            self._check_in_time(event, source, then)
            played = self._play(self._remaker.remade(self._state, event, then))
        except (Illegal, Malformed) as error:
            after = () if self._over else self._each(self._remaker.stand_in(self._state, event, then))
            return Remade(number, None, before, after, error.message)
        after = self._each(self._remaker.follow_up(self._state, event, then, new=False))
        return Remade(number, json if played == event else played.to_json(), before, after)

    @property
    def _over(self) -> bool:
        return _is_over(self._state)

    def _check_in_time(self, event: E, source: Source, then: Then[State, E]) -> None:
        if not self._over:
            self._cut_short = False
            return
        was_after_the_end = then.stood and _is_over(then.before)
        if isinstance(event, events.Move):
            if was_after_the_end and event.forced:  # the family chose to play on
                return
            objection = self._objection(msgspec.structs.replace(event, force=None))
            late = self._cut_short = self._cut_short or bool(
                objection and (objection.code == "over" or not was_after_the_end)
            )
        else:
            vouched = source == "tap" and event.__struct_config__.tag not in OF_THE_MOMENT
            late = not vouched and (self._cut_short or not was_after_the_end)
        if late:
            raise Illegal(shared.Over(), "over")

    def _objection(self, event: E) -> Illegal | None:
        try:
            self._rules.apply(self._state, event)
        except Illegal as error:
            return error
        return None

    def _play(self, event: E) -> E:
        try:
            self._state = self._rules.apply(self._state, event)
        except Illegal:
            self._state = self._rules.apply(self._state, event := events.forcing(event))
        return event

    def _each(self, implied: Sequence[E]) -> tuple[Json, ...]:
        return tuple(self._play(event).to_json() for event in implied)


def _is_over(state: Any) -> bool:
    return bool(state.over)
