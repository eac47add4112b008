"""What one seat may see of a game. Pages draw this and nothing else."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict
from typing import Any, Protocol, Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from companion.games.common import messages as shared
from companion.games.common.events import Event, Turn
from companion.games.engine import Held, Json, Outcome, Seat, Setup
from companion.words.encoding import NO_MESSAGE
from companion.words.message import Message

StateIn = TypeVar("StateIn", contravariant=True)
EventIn = TypeVar("EventIn", contravariant=True)


class Button(Struct, frozen=True):
    label: Message
    event: Json


class Closing(Button, frozen=True):
    prompt: Message


class ScorePart(Struct):
    words: Message
    points: int


class PlayerView(Struct, kw_only=True):
    name: str
    score: int
    score_parts: list[ScorePart] = []  # with the head start and the correction, they add up to it
    detail: Message = NO_MESSAGE
    colour: str | None = None
    out: bool = False
    robot: int = 0
    head_start: int = 0
    hints: bool = False
    avatar: str = ""
    correction: int = 0  # added to the score by hand
    counted_twice: bool = False  # a move that was tapped since may have made the correction needless


class Shown(Struct, frozen=True):
    """How the game on the table is presented: as going on, for as long as something may still be scored."""

    over: bool = False
    winners: tuple[int, ...] = ()
    prompt: Message = NO_MESSAGE


class View(Struct, kw_only=True):
    """The fields that all games share. A game's own view adds to them, and is named in `Game.view_type`."""

    players: Sequence[PlayerView]
    turn: int | None
    prompt: Message  # what to do now
    over: bool = False
    closing: Closing | None = None  # while the game is over but something may still be scored
    lowest_wins: bool = False
    winners: list[int] = []
    result: Message = NO_MESSAGE
    shown: Shown = field(default_factory=Shown)
    table: Struct  # shaped like a `scan` line, on the game's own grid
    description: Message = NO_MESSAGE  # the table in words
    pile: int = 0  # left to draw
    buttons: list[Button] = []  # taps for this moment
    fixes: list[Button] = []  # corrections
    hand: Sequence[Any] = ()  # private to the seat, like `alert`
    alert: Message = NO_MESSAGE
    # The session fills in the rest.
    id: int | None = None
    game: str = ""
    title: Message = NO_MESSAGE
    options: dict[str, str | int] = {}
    seats: tuple[Seat, ...] = ()
    version: int = 0
    seat: int | None = None
    at: int = 0  # moves into the game
    move_count: int = 0
    last: Message = NO_MESSAGE  # the newest announcement
    picture: int | None = None
    can_undo: bool = False
    can_redo: bool = False
    trouble: Message = NO_MESSAGE  # why moves are not being saved

    def with_outcome(self, outcome: Outcome | None) -> Self:
        """The last step in building a view."""
        if outcome is None:
            return replace(self, shown=Shown(prompt=self.prompt))
        result = outcome.message
        shown = Shown(prompt=self.closing.prompt) if self.closing else Shown(True, outcome.winners, result)
        return replace(
            self, turn=None, prompt=result, over=True, winners=list(outcome.winners), result=result, shown=shown
        )


class Look(Struct, kw_only=True):
    """What a table means when no game is being played. A game's own adds to it, and is named in `Game.look_type`."""

    table: Struct
    description: Message
    summary: Message


def player_views(
    setup: Setup,
    scores: Sequence[int],
    details: Sequence[Message],
    parts: Callable[[int], list[ScorePart]] = lambda player: [],
) -> list[PlayerView]:
    return [
        PlayerView(name=name, score=score, score_parts=parts(player), detail=detail, **asdict(setup.seat(player)))
        for player, (name, score, detail) in enumerate(zip(setup.players, scores, details, strict=True))
    ]


def button(label: Message, event: Event) -> Button:
    return Button(label, event.to_json())


def turn_buttons(setup: Setup, players: Iterable[int]) -> list[Button]:
    return [button(shared.GiveTurn(setup.players[player]), Turn(player)) for player in players]


class Views(Protocol[StateIn, EventIn, Held]):
    """A game's `view` module: everything that is drawn or spoken."""

    @property
    def HOW_TO_PLAY(self) -> tuple[Message, ...]: ...

    def view(self, state: StateIn, seat: int | None = None, hand: Sequence[Held] = ()) -> View:
        """What one seat may see."""

    def announce(self, before: StateIn, event: EventIn, after: StateIn) -> Message:
        """What to say when an event has happened, if anything. Its `first_sentence` names the move."""

    def look(self, table: Mapping[str, Any], hand: Sequence[Held] = ()) -> Look:
        """What a table, as `scan` gives it, means when no game is being played."""

    def read_hand(self, hand: object) -> tuple[Held, ...]:
        """A private hand from its JSON. Raises `Malformed`."""

    def hand_after(
        self, hand: tuple[Held, ...], seat: int, before: StateIn, event: EventIn, after: StateIn
    ) -> tuple[Held, ...]:
        """The private hand without whatever this event played from it."""
