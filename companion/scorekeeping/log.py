"""A game's append-only log, and the fold that turns it into moves and states."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal

from companion.games.common.rules import E
from companion.games.engine import Illegal, Json, Malformed, Setup, State
from companion.games.interface.game import Game
from companion.scorekeeping import messages
from companion.words.message import NOTHING, Message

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
    refits: bool = False  # later moves that no longer fit go through `Game.refit`; in version 1 all were forced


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


@dataclass(frozen=True)
class _Script:
    """The events that stand. A script shares its list with those that it grew from, so growing copies nothing."""

    shared: list[Told]
    length: int = 0
    refit_from: int | None = None  # the first that may be refitted

    @property
    def told(self) -> list[Told]:
        return self.shared[: self.length]

    def after(self, entry: Entry) -> "_Script":
        if entry.kind == "play":
            picture = entry.version if entry.has_picture else None
            new = (Told(entry.version, event, entry.source, entry.time, picture) for event in entry.events)
            shared = self.shared if len(self.shared) == self.length else self.told
            shared += new
            return _Script(shared, len(shared), self.refit_from)
        if entry.number is None or not 1 <= entry.number <= self.length + 1 - entry.count:
            raise Malformed(messages.NoSuchMove())
        first = entry.number - 1
        new = (replace(self.shared[first], json=event, source=entry.source) for event in entry.events)
        refit_from = min(first, first if self.refit_from is None else self.refit_from) if entry.refits else None
        told = [*self.shared[:first], *new, *self.shared[first + entry.count : self.length]]
        return _Script(told, len(told), refit_from)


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
        for entry in entries:
            self._keep(entry, self._next(entry))
        self.moves = self._folded(self._script, 0)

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
        now = self._script.told
        earlier = self._earlier[-1].told if self._earlier else now
        only_played = len(earlier) < len(now) and now[: len(earlier)] == earlier
        return now[-1].version if only_played and now[len(earlier)].version == now[-1].version else None

    def state_at(self, number: int) -> State:
        return self.moves[number - 1].state if number else self.opening

    def add(self, entry: Entry) -> None:
        """Takes the whole entry, or raises and changes nothing."""
        script = self._next(entry)
        self.moves = self._refolded(script, len(entry.events))
        self._keep(entry, script)

    def preview(self, entry: Entry) -> tuple[Move[State, E], ...]:
        """The moves that would stand."""
        return self._refolded(self._next(entry), len(entry.events))

    def _refolded(self, script: _Script, checked: int) -> tuple[Move[State, E], ...]:
        pairs = enumerate(zip(self._script.told, script.told, strict=False))
        same = next((at for at, (old, new) in pairs if old is not new), min(len(self.moves), script.length))
        return self._folded(script, same, checked)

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

    def _folded(self, script: _Script, first: int, checked: int = 0) -> tuple[Move[State, E], ...]:
        """Moves before `first` are as they were. The next few are `checked`: they are new, and must be legal."""
        moves = list(self.moves[:first])
        for at, told in enumerate(script.told[first:], start=first):
            before = moves[-1].state if moves else self.opening
            try:
                moves.append(self._move(at + 1, told, before, [told.json]))
            except (Illegal, Malformed) as error:
                if at < first + checked:
                    raise
                refits = script.refit_from is not None and at >= script.refit_from
                moves.append(self._salvaged(at + 1, told, before, error, refits))
        return tuple(moves)

    def _salvaged(
        self, number: int, told: Told, before: State, error: Illegal | Malformed, refits: bool
    ) -> Move[State, E]:
        """The move really happened on the table, so as much of it is kept as still makes sense."""
        try:
            events: Sequence[Json] | None = None
            if refits and isinstance(error, Illegal):
                refitted = self._game.refit(before, self._game.rules.read_event(told.json), error)
                events = None if refitted is None else [event.to_json() for event in refitted]
            if events is None or events:
                return self._move(number, told, before, events or [told.json | {"force": True}])
        except (Illegal, Malformed):
            pass
        return Move(number, told, (), before, NOTHING, skipped=error.message)

    def _move(self, number: int, told: Told, state: State, played: Sequence[Json]) -> Move[State, E]:
        for json in played:
            before, event = state, self._game.rules.read_event(json)
            state = self._game.rules.apply(before, event)
        return Move(number, told, tuple(played), state, self._game.views.announce(before, event, state), event)
