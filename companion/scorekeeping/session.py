"""A game in progress. It is the one owner of the game: the camera's events and a finger's take the same road."""

import json
import logging
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

import msgspec
from msgspec import Struct

from companion.errors import CompanionError
from companion.games.common.events import Event, Score
from companion.games.common.rules import E
from companion.games.engine import Json, Malformed, Outcome, Setup, State
from companion.games.interface.game import Game
from companion.games.interface.hints import HintView
from companion.games.interface.views import View
from companion.scorekeeping import changes, edits, messages
from companion.scorekeeping.log import Entry, Kind, Move, Source, Timeline
from companion.words.message import NOTHING, Message, sentences

MAX_TAP_ID_LENGTH = 100
MAX_ENTRY_BYTES = 100_000  # ten times the JSON of the fullest table


class Stale(CompanionError):
    """The tap was aimed at a game that has moved on since."""


@dataclass(frozen=True)
class Change:
    """What subscribers are told."""

    version: int
    kind: Kind
    source: Source
    said: Message
    moves: tuple[Move, ...] = ()  # those that were just played


class StoryMove(Struct):
    number: int
    event: Json
    said: Message
    source: Source
    time: float
    picture: int | None
    played: list[Json]
    skipped: Message
    scores: list[int]  # after it


class Record(Protocol):
    """Where a session keeps its log. Neither method raises when the disk fails: `trouble` says so instead."""

    @property
    def trouble(self) -> Message: ...

    def append(self, entry: Entry, picture: bytes | None, state: Any) -> None: ...

    def picture(self, version: int) -> bytes | None: ...

    def keep_notes(self, notes: str) -> None: ...

    def keep_aids(self, aids: Json) -> None: ...


class Session(Generic[State, E]):
    """Safe to call from any thread. Hold `lock` to read the state and act on it as one step.

    A tap passes `seen`, the version on its screen, and `tap`, an id of its own. A tap that is sent again gets its
    first answer and changes nothing; one that saw an older version raises `Stale`.
    """

    def __init__(
        self,
        game: Game[State, E, Any],
        setup: Setup,
        *,
        id: int | None = None,
        record: Record | None = None,
        entries: Sequence[Entry] = (),
        notes: str = "",
        aids: Json | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.game, self.setup, self.id = game, setup, id
        self.rules, self._views = game.rules, game.views
        self.notes = notes  # the tracker's seats and open questions, as JSON
        self.aids = aids or {}  # what its robots and its guide remember
        self.turned = 0  # quarter turns of the game's grid in the camera's picture
        self.camera: Callable[[], bytes | None] = lambda: None  # for a tapped move that `Game.keeps_picture` of
        self.lock = threading.RLock()
        self._doubled: set[int] = set()  # players whose correction may have been made needless by a tap since
        self._record, self._clock = record, clock
        self._timeline = Timeline(game, setup, entries)
        self._taps = {
            entry.tap: Change(entry.version, entry.kind, entry.source, NOTHING) for entry in entries if entry.tap
        }
        self._hands: dict[int, tuple[tuple[Any, ...], int]] = {}  # seat: its hand, and the version when it was shown
        self._subscribers: list[Callable[[Change], None]] = []
        self._said = next((move.said for move in reversed(self.moves) if move.said), NOTHING)

    @property
    def state(self) -> State:
        with self.lock:
            return self._timeline.state

    @property
    def title(self) -> Message:
        return self.game.title(self.setup)

    @property
    def version(self) -> int:
        return self._timeline.version

    @property
    def moves(self) -> tuple[Move[State, E], ...]:
        return self._timeline.moves

    @property
    def undoes(self) -> int | None:
        return self._timeline.undoes

    @property
    def outcome(self) -> Outcome | None:
        return self.rules.outcome(self.state)

    @property
    def under_way(self) -> bool:
        """A move has been made, and the result is not yet known."""
        return bool(self.moves) and (self.outcome is None or self.view().closing is not None)

    def play(
        self,
        *events: E | Json,
        source: Source = "tap",
        seen: int | None = None,
        tap: str | None = None,
        picture: bytes | None = None,
    ) -> Change:
        """Plays all the events or none, as one step of undo. `picture` is a small JPEG of the table."""
        if not events:
            raise Malformed(messages.NoMove())
        if picture is None and any(self.game.keeps_picture(self.rules.read_event(e)) for e in _as_stored(events)):
            picture = self.camera()
        return self._add("play", source, seen, tap, events, picture=picture)

    def edit(
        self,
        number: int,
        *events: E | Json,
        count: int = 1,
        source: Source = "tap",
        seen: int | None = None,
        tap: str | None = None,
    ) -> Change:
        """Puts events, or none, in the place of `count` past moves. Later moves and the scores follow."""
        return self._add("edit", source, seen, tap, events, number=self._move_number(number), count=count)

    def preview(self, number: int, *events: E | Json, count: int = 1) -> changes.EditPreview:
        """What `edit` would change. It raises whatever that would."""
        with self.lock:
            edit = Entry(0, "edit", "tap", 0, _as_stored(events), self._move_number(number), count=count)
            return self._preview(edits.worked_out(self.game, self._timeline, edit))

    def preview_undo(self) -> changes.EditPreview:
        with self.lock:
            return self._preview(Entry(0, "undo", "tap", 0), undoing=True)

    def undo(self, *, source: Source = "tap", seen: int | None = None, tap: str | None = None) -> Change:
        return self._add("undo", source, seen, tap)

    def redo(self, *, source: Source = "tap", seen: int | None = None, tap: str | None = None) -> Change:
        return self._add("redo", source, seen, tap)

    def keep_notes(self, notes: str) -> None:
        with self.lock:
            if notes != self.notes and self._record:
                self._record.keep_notes(notes)
            self.notes = notes

    def keep_aid(self, name: str, value: object) -> None:
        with self.lock:
            self.aids = self.aids | {name: value}
            if self._record:
                self._record.keep_aids(self.aids)

    def state_at(self, number: int) -> State:
        return self._timeline.state_at(number)

    def hand_since(self, seat: int, hand: tuple[Any, ...], version: int) -> tuple[Any, ...]:
        """What is left of a hand that was shown then. Being worked out from the moves, it follows an undo."""
        for move in self.moves:
            if move.version > version and move.event:
                hand = self._views.hand_after(hand, seat, move.before, move.event, move.state)
        return hand

    def subscribe(self, subscriber: Callable[[Change], None]) -> Callable[[], None]:
        """Returns the function that unsubscribes. Subscribers are called in order, under `lock`: keep them short."""
        with self.lock:
            self._subscribers.append(subscriber)

        def unsubscribe() -> None:
            with self.lock:
                if subscriber in self._subscribers:
                    self._subscribers.remove(subscriber)

        return unsubscribe

    def show_hand(self, seat: int, hand: Any) -> None:
        """Remembers a seat's private tiles or cards. They never enter the state, the log or another seat's view."""
        if not isinstance(seat, int) or not 0 <= seat < len(self.setup.players):
            raise Malformed(messages.NoSuchPlayer())
        with self.lock:
            self._hands[seat] = (self._views.read_hand(hand), self.version)

    def view(self, seat: int | None = None, at: int | None = None, hand: Any = None, side: int = 0) -> View:
        """What a seat may see now, or `at` so many moves into the game. The table screen is no seat.

        A `hand` is one that was entered just for this. Places are told from this `side` of the picture.
        """
        with self.lock:
            number = len(self.moves) if at is None else self._move_number(at)
            shown = self.moves[:number]
            state = self.game.pictured(self._timeline.state_at(number), (self.turned + side) % 4)
            held = self._views.read_hand(hand) if hand is not None else self._hand(seat) if at is None else ()
            view = self._views.view(state, seat, held)
            for player, (entry, by) in enumerate(zip(view.players, state.corrections, strict=True)):  # type: ignore[attr-defined]
                entry.correction, entry.counted_twice = by, bool(by) and at is None and player in self._doubled
            return msgspec.structs.replace(
                view,
                id=self.id,
                game=self.game.name,
                title=self.title,
                options=dict(self.setup.options),
                seats=self.setup.seats,
                version=self.version,
                seat=seat,
                at=number,
                move_count=len(self.moves),
                last=self._said if at is None else shown[-1].said if shown else NOTHING,
                picture=shown[-1].told.picture if shown else None,
                can_undo=self._timeline.can_undo,
                can_redo=self._timeline.can_redo,
                trouble=self._record.trouble if self._record else NOTHING,
            )

    def story(self) -> list[StoryMove]:
        """Every move that stands, with the scores after it: for the list of moves, the scrubber and the chart."""
        return [
            StoryMove(
                number=move.number,
                event=dict(move.json),
                said=move.said,
                source=move.source,
                time=move.told.time,
                picture=move.told.picture,
                played=[dict(event) for event in move.played],
                skipped=move.skipped,
                scores=self.rules.scores(move.state),
            )
            for move in self.moves
        ]

    def hints(self, seat: int | None = None, hand: Any = None, side: int = 0) -> list[HintView]:
        """For the seat's private hand, or for a `hand` that was entered just for this."""
        with self.lock:
            state, held = self.state, self._hand(seat) if hand is None else self._views.read_hand(hand)
        return [
            hint.view() for hint in self.game.hints(self.game.pictured(state, (self.turned + side) % 4), seat, held)
        ]

    def picture(self, version: int) -> bytes | None:
        """The JPEG that a move's `picture` names. A session with no record keeps none."""
        return self._record.picture(version) if self._record else None

    def _add(
        self,
        kind: Kind,
        source: Source,
        seen: int | None,
        tap: str | None,
        events: Sequence[E | Json] = (),
        number: int | None = None,
        picture: bytes | None = None,
        count: int = 1,
    ) -> Change:
        if tap is not None and not (isinstance(tap, str) and len(tap) <= MAX_TAP_ID_LENGTH and tap.isascii()):
            raise Malformed(messages.BadTap())
        with self.lock:
            if tap in self._taps:
                return self._taps[tap]
            if seen is not None and seen != self.version:
                raise Stale(messages.MovedOn())
            what = (_as_stored(events), number, tap, bool(picture), count)
            entry, earlier, before = Entry(self.version + 1, kind, source, self._clock(), *what), self.moves, self.state
            if kind == "edit":
                entry = edits.worked_out(self.game, self._timeline, entry)
            self._timeline.add(entry)
            if source == "tap":
                self._doubled |= changes.doubly_counted(self.rules, before, self.state)
                self._doubled -= {
                    move.event.player for move in self.moves[-1:] if isinstance(move.event, Score) and kind == "play"
                }
            if self._record:  # before anyone is told, so that a crash loses no move that was shown
                self._record.append(entry, picture, self.state)
            played = self.moves[-len(events) :] if kind == "play" else ()
            change = Change(entry.version, kind, source, self._announcement(kind, source, played, earlier), played)
            self._said = change.said or self._said
            if tap:
                self._taps[tap] = change
            self._tell(change)
            return change

    def _preview(self, entry: Entry, undoing: bool = False) -> changes.EditPreview:
        moves = self._timeline.preview(entry)
        preview = changes.compared(self.rules, self._timeline.opening, self.moves, moves)
        if undoing:
            preview.made.insert(0, _undoing(self.moves, moves))
        return preview

    def _announcement(self, kind: Kind, source: Source, played: Sequence[Move], earlier: Sequence[Move]) -> Message:
        if kind == "play":
            return sentences(*(move.said for move in played))
        done: Message = messages.TakenBack() if source == "camera" else messages.PutRight()
        if source == "tap" and kind == "undo":
            done = _undoing(earlier, self.moves)
        elif kind == "redo":
            moves = changes.undone(self.moves, earlier)
            done = messages.Redone(moves) if moves else messages.CorrectionRedone()
        reopened = earlier and self.rules.outcome(earlier[-1].state) and not self.outcome
        return sentences(done, messages.Reopened() if reopened else None, self._views.view(self.state).prompt)

    def _tell(self, change: Change) -> None:
        for subscriber in list(self._subscribers):
            try:
                subscriber(change)
            except Exception:  # the move is made and saved: one broken screen must not hide it from the others
                logging.getLogger(__name__).exception("A subscriber failed")

    def _hand(self, seat: int | None) -> tuple[Any, ...]:
        return self.hand_since(seat, *self._hands[seat]) if seat is not None and seat in self._hands else ()

    def _move_number(self, number: object) -> int:
        if not isinstance(number, int) or isinstance(number, bool) or not 0 <= number <= len(self.moves):
            raise Malformed(messages.NoSuchMove())
        return number


def _undoing(old: Sequence[Move], new: Sequence[Move]) -> Message:
    moves = changes.undone(old, new)
    return messages.Undone(moves) if moves else messages.CorrectionUndone()


def _as_stored(events: Sequence[Event | Json]) -> tuple[Json, ...]:
    """Private copies that went through JSON, so that a resumed game folds exactly what the live one did."""
    if not all(isinstance(event, Mapping | Event) for event in events):
        raise Malformed(messages.NotAnObject())
    try:
        text = json.dumps(
            [event.to_json() if isinstance(event, Event) else dict(event) for event in events], allow_nan=False
        )
    except (TypeError, ValueError, RecursionError) as error:
        raise Malformed(messages.NotPlainJson(str(error))) from None
    if len(text) > MAX_ENTRY_BYTES:
        raise Malformed(messages.MoveTooBig())
    return tuple(json.loads(text))
