"""A game's append-only log, and the fold that turns it into moves and states."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Literal

from companion.games.common.rules import E
from companion.games.engine import Illegal, Json, Malformed, Setup, State
from companion.games.interface.game import Game
from companion.scorekeeping import messages
from companion.words.message import NOTHING, Message, sentences

Source = Literal["camera", "tap"]
Kind = Literal["play", "edit", "undo", "redo"]


@dataclass(frozen=True)
class Remade:
    """What a move comes to after an edit."""

    number: int
    event: Json | None  # None if it is dropped
    before: tuple[Json, ...] = ()  # events that are implied
    after: tuple[Json, ...] = ()
    skipped: Message = NOTHING  # why it is dropped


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
    # The moves that an edit leaves otherwise than they were entered. Being stored, they outlast a change of the rules.
    remade: tuple[Remade, ...] = field(default=(), compare=False)


@dataclass(frozen=True, eq=False)
class Told:
    """An event as it was entered."""

    version: int  # of the entry that played it
    json: Json
    source: Source
    time: float
    picture: int | None  # the version under which the table's picture is kept


@dataclass(frozen=True, eq=False)
class Move(Generic[State, E]):
    """An event that stands, with the state that it led to."""

    number: int  # its place among the moves that stand, from 1
    told: Told
    played: tuple[Json, ...]  # what it comes to, since earlier moves were edited: as a rule, just itself
    before: State  # just before its own event
    state: State
    said: Message
    event: E | None = None  # None if it is skipped
    skipped: Message = NOTHING  # why it has no effect

    @property
    def version(self) -> int:
        return self.told.version

    @property
    def json(self) -> Json:
        return self.told.json

    @property
    def source(self) -> Source:
        return self.told.source


@dataclass(frozen=True, eq=False)
class _Line:
    told: Told
    remade: Remade | None = None


@dataclass(frozen=True)
class _Script:
    """The events that stand. A script shares its list with those that it grew from, so growing copies nothing."""

    shared: list[_Line]
    length: int = 0

    @property
    def lines(self) -> list[_Line]:
        return self.shared[: self.length]

    def span(self, edit: Entry) -> tuple[int, int]:
        if edit.number is None or edit.count < 1 or not 1 <= edit.number <= self.length + 1 - edit.count:
            raise Malformed(messages.NoSuchMove())
        return edit.number - 1, edit.number - 1 + edit.count

    def after(self, entry: Entry) -> "_Script":
        if entry.kind == "play":
            picture = entry.version if entry.has_picture else None
            shared = self.shared if len(self.shared) == self.length else self.lines
            shared += (_Line(Told(entry.version, event, entry.source, entry.time, picture)) for event in entry.events)
            return _Script(shared, len(shared))
        (first, last), remade = self.span(entry), {move.number: move for move in entry.remade}
        told = [replace(self.shared[first].told, json=event, source=entry.source) for event in entry.events]
        told += (line.told for line in self.shared[last : self.length])
        lines = self.shared[:first] + [_Line(one, remade.get(number)) for number, one in enumerate(told, first + 1)]
        return _Script(lines, len(lines))


class Timeline(Generic[State, E]):
    """The moves that stand after a run of entries. Undo and redo step over whole entries, edits included.

    Stored entries were accepted once, so they still count should a later release judge them differently. They are
    sorted out first and played once, however many of them are edits.
    """

    def __init__(self, game: Game[State, E, Any], setup: Setup, entries: Iterable[Entry] = ()) -> None:
        self._game = game
        self.opening = game.rules.start(setup)
        self.moves: tuple[Move[State, E], ...] = ()
        self.version = 0
        self._script = _Script([])
        self._undone: list[_Script] = []
        self._earlier: list[_Script] = []
        self.extend(entries)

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
        now = self._script.lines
        earlier = self._earlier[-1].lines if self._earlier else now
        only_played = len(earlier) < len(now) and now[: len(earlier)] == earlier
        return now[-1].told.version if only_played and now[len(earlier)].told.version == now[-1].told.version else None

    def state_at(self, number: int) -> State:
        return self.moves[number - 1].state if number else self.opening

    def span(self, edit: Entry) -> tuple[int, int]:
        """The slice of `moves` that an edit replaces."""
        return self._script.span(edit)

    def extend(self, stored: Iterable[Entry]) -> None:
        script = self._script
        for entry in stored:
            self._keep(entry, self._next(entry))
        self.moves = self._folded(script, self._script)

    def add(self, entry: Entry) -> None:
        """Takes the whole entry, or raises and changes nothing. An edit has been through `edits.worked_out`."""
        script = self._next(entry)
        self.moves = self._folded(self._script, script, checked=entry.kind == "play")
        self._keep(entry, script)

    def preview(self, entry: Entry) -> tuple[Move[State, E], ...]:
        """The moves that would stand."""
        return self._folded(self._script, self._next(entry))

    def _next(self, entry: Entry) -> _Script:
        if entry.kind in ("play", "edit"):
            return self._script.after(entry)
        if scripts := self._earlier if entry.kind == "undo" else self._undone:
            return scripts[-1]
        raise Illegal(messages.NothingToUndo() if entry.kind == "undo" else messages.NothingToRedo())

    def _keep(self, entry: Entry, script: _Script) -> None:
        (self._undone if entry.kind == "undo" else self._earlier).append(self._script)
        if entry.kind in ("undo", "redo"):
            (self._earlier if entry.kind == "undo" else self._undone).pop()
        else:
            self._undone.clear()
        self._script, self.version = script, entry.version

    def _folded(self, old: _Script, new: _Script, checked: bool = False) -> tuple[Move[State, E], ...]:
        """The moves that both scripts begin with are as they were. If the rest are `checked`, they must be legal."""
        pairs = enumerate(zip(old.lines, new.lines, strict=False))
        same = next((at for at, (one, other) in pairs if one is not other), min(old.length, new.length))
        moves = list(self.moves[:same])
        for number, line in enumerate(new.lines[same:], start=same + 1):
            state = moves[-1].state if moves else self.opening
            try:
                moves.append(self._move(line.told, line.remade or Remade(number, line.told.json), state, checked))
            except (Illegal, Malformed) as error:
                if checked:
                    raise
                moves.append(Move(number, line.told, (), state, state, NOTHING, skipped=error.message))
        return tuple(moves)

    def _move(self, told: Told, remade: Remade, state: State, checked: bool) -> Move[State, E]:
        rules, played = self._game.rules, list[Json]()

        def play(json: Json) -> tuple[E, Message]:
            nonlocal state
            earlier = state
            try:
                state = rules.apply(earlier, event := rules.read_event(json))
            except Illegal:
                if checked:
                    raise
                state = rules.apply(earlier, event := rules.read_event(json := json | {"force": True}))
            played.append(json)
            return event, self._game.views.announce(earlier, event, state)

        for json in remade.before:
            play(json)
        before = state
        event, said = (None, NOTHING) if remade.event is None else play(remade.event)
        implied = [play(json)[1] for json in remade.after]
        said = sentences(said, *implied) if event else NOTHING
        return Move(remade.number, told, tuple(played), before, state, said, event, remade.skipped)
