"""What one seat may see of a game. Pages draw this and nothing else."""

from collections.abc import Mapping, Sequence
from typing import Any, Protocol, TypeVar

from msgspec import Struct

from companion.games.engine import Held, Json
from companion.words.message import NOTHING, Message

StateIn = TypeVar("StateIn", contravariant=True)
EventIn = TypeVar("EventIn", contravariant=True)


class Button(Struct, frozen=True):
    label: Message
    event: Json


class Closing(Button, frozen=True):
    prompt: Message


class PlayerView(Struct, kw_only=True):
    name: str
    score: int
    detail: Message = NOTHING
    colour: str | None = None
    out: bool = False
    robot: int = 0
    head_start: int = 0
    hints: bool = False
    avatar: str = ""


class View(Struct, kw_only=True):
    """The fields that all games share. A game's own view adds to them, and is named in `Game.view_type`."""

    players: list[PlayerView]
    turn: int | None
    prompt: Message  # what to do now
    over: bool = False
    closing: Closing | None = None  # while the game is over but something may still be scored
    lowest_wins: bool = False
    winners: list[int] = []
    result: Message = NOTHING
    table: Json = {}  # shaped like a `scan` line, on the game's own grid
    description: Message = NOTHING  # the table in words
    pile: int = 0  # left to draw
    buttons: list[Button] = []  # taps for this moment
    fixes: list[Button] = []  # corrections
    hand: list[Any] = []  # private to the seat, like `alert`
    alert: Message = NOTHING


class Views(Protocol[StateIn, EventIn, Held]):
    """A game's `view` module: everything that is drawn or spoken."""

    @property
    def HOW_TO_PLAY(self) -> tuple[str, ...]: ...

    def view(self, state: StateIn, seat: int | None = None, hand: Sequence[Held] = ()) -> Json:
        """What one seat may see. `companion.games.common.wording.frame` lists the fields that all games share."""

    def announce(self, before: StateIn, event: EventIn, after: StateIn) -> str:
        """What to say when an event has happened; empty when it is not worth a word."""

    def look(self, table: Mapping[str, Any], hand: Sequence[Held] = ()) -> Json:
        """What a table, as `scan` gives it, means when no game is being played."""

    def read_hand(self, hand: object) -> tuple[Held, ...]:
        """A private hand from its JSON. Raises `Malformed`."""

    def hand_after(
        self, hand: tuple[Held, ...], seat: int, before: StateIn, event: EventIn, after: StateIn
    ) -> tuple[Held, ...]:
        """The private hand without whatever this event played from it."""
