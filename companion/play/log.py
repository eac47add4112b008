"""A game's append-only log, and the fold that turns it into moves and states."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from companion.games import part
from companion.games.engine import Event, Illegal, Malformed, Rules, Setup, Views

Source = Literal["camera", "tap"]
Kind = Literal["play", "edit", "undo", "redo"]


@dataclass(frozen=True)
class Entry:
    """One thing that was done to a game. Nothing is ever taken out of the log: an undo is one more entry."""

    version: int  # counts the entries, from 1
    kind: Kind
    source: Source
    time: float  # seconds since 1970
    events: tuple[Event, ...] = ()  # played; or, in an edit, what stands in for the move (nothing removes it)
    number: int | None = None  # the move that an edit replaces
    tap: str | None = None
    has_picture: bool = False


@dataclass(frozen=True)
class Move:
    """An event that stands, with the state that it led to."""

    number: int  # its place among the moves that stand, from 1
    version: int  # of the entry that played it
    event: Event
    source: Source
    time: float
    picture: int | None  # the version under which the table's picture is kept
    state: Any
    said: str
    skipped: str = ""  # why it has no effect, since an earlier move was edited


class Timeline:
    """The moves that stand after a run of entries. Undo and redo step over whole entries, edits included."""

    def __init__(self, game: str, setup: Setup, entries: Iterable[Entry] = ()) -> None:
        self._rules: Rules = part(game, "rules")
        self._views: Views = part(game, "view")
        self.opening = self._rules.start(setup)
        self.moves: tuple[Move, ...] = ()
        self.version = 0
        self._undone: list[tuple[Move, ...]] = []
        self._earlier: list[tuple[Move, ...]] = []
        for entry in entries:
            self.add(entry, stored=True)

    @property
    def state(self) -> Any:
        return self.state_at(len(self.moves))

    @property
    def can_undo(self) -> bool:
        return bool(self._earlier)

    @property
    def can_redo(self) -> bool:
        return bool(self._undone)

    def state_at(self, number: int) -> Any:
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

    def _played(self, entry: Entry, stored: bool) -> tuple[Move, ...]:
        picture = entry.version if entry.has_picture else None
        new = [Move(0, entry.version, event, entry.source, entry.time, picture, None, "") for event in entry.events]
        return self._extended(self.moves, new, lenient=stored)

    def _edited(self, entry: Entry, stored: bool) -> tuple[Move, ...]:
        if entry.number is None or not 1 <= entry.number <= len(self.moves):
            raise Malformed("There is no such move.")
        old = self.moves[entry.number - 1]
        new = [replace(old, event=event, source=entry.source) for event in entry.events]
        mended = self._extended(self.moves[: entry.number - 1], new, lenient=stored)
        return self._extended(mended, self.moves[entry.number :], lenient=True)

    def _extended(self, moves: Sequence[Move], more: Iterable[Move], lenient: bool) -> tuple[Move, ...]:
        extended = list(moves)
        for move in more:
            before = extended[-1].state if extended else self.opening
            after, skipped = (
                self._insist(before, move.event) if lenient else (self._rules.apply(before, move.event), "")
            )
            said = "" if skipped else self._views.announce(before, move.event, after)
            extended.append(replace(move, number=len(extended) + 1, state=after, said=said, skipped=skipped))
        return tuple(extended)

    def _insist(self, state: Any, event: Event) -> tuple[Any, str]:
        """The move really happened on the table, so keep as much of it as still makes sense."""
        why = ""
        for attempt in (event, {**event, "force": True}):
            try:
                return self._rules.apply(state, attempt), ""
            except (Illegal, Malformed) as error:
                why = why or str(error)
        return state, why
