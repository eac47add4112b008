"""A game's append-only log, and the fold that turns it into moves and states."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

from companion.games.engine import E, Game, Illegal, Json, Malformed, Setup, State

Source = Literal["camera", "tap"]
Kind = Literal["play", "edit", "undo", "redo"]


@dataclass(frozen=True)
class Entry:
    """One thing that was done to a game. Nothing is ever taken out of the log: an undo is one more entry."""

    version: int  # counts the entries, from 1
    kind: Kind
    source: Source
    time: float  # seconds since 1970
    events: tuple[Json, ...] = ()  # played; or, in an edit, what stands in for the move (nothing removes it)
    number: int | None = None  # the move that an edit replaces
    tap: str | None = None
    has_picture: bool = False
    count: int = 1  # of the moves that an edit replaces


@dataclass(frozen=True)
class Move(Generic[State, E]):
    """An event that stands, with the state that it led to."""

    number: int  # its place among the moves that stand, from 1
    version: int  # of the entry that played it
    json: Json  # the event as it is stored
    source: Source
    time: float
    picture: int | None  # the version under which the table's picture is kept
    state: State
    said: str
    event: E | None = None  # None if it is skipped
    skipped: str = ""  # why it has no effect, since an earlier move was edited


class Timeline(Generic[State, E]):
    """The moves that stand after a run of entries. Undo and redo step over whole entries, edits included."""

    def __init__(self, game: Game[State, E, Any], setup: Setup, entries: Iterable[Entry] = ()) -> None:
        self._rules, self._views = game.rules, game.views
        self.opening = self._rules.start(setup)
        self.moves: tuple[Move[State, E], ...] = ()
        self.version = 0
        self._undone: list[tuple[Move[State, E], ...]] = []
        self._earlier: list[tuple[Move[State, E], ...]] = []
        for entry in entries:
            self.add(entry, stored=True)

    @property
    def state(self) -> State:
        return self.state_at(len(self.moves))

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    @property
    def undoes(self) -> int | None:
        """The version of the moves that an undo would take off, if that is all that it would do."""
        earlier = self._earlier[-1] if self._earlier else self.moves
        only_played = len(earlier) < len(self.moves) and (not earlier or earlier[-1] is self.moves[len(earlier) - 1])
        return (
            self.moves[-1].version
            if only_played and self.moves[len(earlier)].version == self.moves[-1].version
            else None
        )

    def state_at(self, number: int) -> State:
        return self.moves[number - 1].state if number else self.opening

    def add(self, entry: Entry, stored: bool = False) -> None:
        """Takes the whole entry, or raises and changes nothing.

        A `stored` entry was accepted once, so it still counts should a later release judge it differently.
        """
        if entry.kind == "undo":
            if not self.can_undo:
                raise Illegal("There is nothing to undo.")
            self._undone.append(self.moves)
            self.moves = self._earlier.pop()
        elif entry.kind == "redo":
            if not self.can_redo:
                raise Illegal("There is nothing to redo.")
            self._earlier.append(self.moves)
            self.moves = self._undone.pop()
        else:
            moves = self._edited(entry, stored) if entry.kind == "edit" else self._played(entry, stored)
            self._earlier.append(self.moves)
            self._undone.clear()
            self.moves = moves
        self.version = entry.version

    def _played(self, entry: Entry, stored: bool) -> tuple[Move[State, E], ...]:
        picture = entry.version if entry.has_picture else None
        new = [
            Move[State, E](0, entry.version, event, entry.source, entry.time, picture, self.opening, "")
            for event in entry.events
        ]
        return self._extended(self.moves, new, lenient=stored)

    def _edited(self, entry: Entry, stored: bool) -> tuple[Move[State, E], ...]:
        if entry.number is None or not 1 <= entry.number <= len(self.moves) + 1 - entry.count:
            raise Malformed("There is no such move.")
        old = self.moves[entry.number - 1]
        new = [replace(old, json=event, source=entry.source) for event in entry.events]
        mended = self._extended(self.moves[: entry.number - 1], new, lenient=stored)
        return self._extended(mended, self.moves[entry.number - 1 + entry.count :], lenient=True)

    def _extended(
        self, moves: Sequence[Move[State, E]], more: Iterable[Move[State, E]], lenient: bool
    ) -> tuple[Move[State, E], ...]:
        extended = list(moves)
        for move in more:
            before = extended[-1].state if extended else self.opening
            event, after, skipped = self._applied(before, move.json, lenient)
            said = self._views.announce(before, event, after) if event else ""
            extended.append(
                replace(move, number=len(extended) + 1, event=event, state=after, said=said, skipped=skipped)
            )
        return tuple(extended)

    def _applied(self, state: State, json: Json, lenient: bool) -> tuple[E | None, State, str]:
        """If `lenient`, the move really happened on the table, so as much of it is kept as still makes sense."""
        why = ""
        for attempt in (json, json | {"force": True}):
            try:
                event = self._rules.read_event(attempt)
                return event, self._rules.apply(state, event), ""
            except (Illegal, Malformed) as error:
                if not lenient:
                    raise
                why = why or str(error)
        return None, state, why
