"""What every game offers. The rest of the program knows no more of a game than its `Game` object."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from companion.errors import CompanionError

if TYPE_CHECKING:
    from companion.games.equipment import Equipment
    from companion.games.events import Event
    from companion.games.puzzles import Puzzles
    from companion.games.robots import Mind, Request

Json = dict[str, Any]
State = TypeVar("State")
E = TypeVar("E", bound="Event")  # a game's own union of events
Held = TypeVar("Held")  # a tile or card of a private hand
Item = TypeVar("Item")
StateIn = TypeVar("StateIn", contravariant=True)
EventIn = TypeVar("EventIn", contravariant=True)


class Malformed(CompanionError):
    """Not an event or a position of this game at all."""


class Misshapen(Malformed):
    """Its message names a field, and so is for programmers."""


class Illegal(CompanionError):
    """A move that the rules forbid here, explained in a child's words."""

    def __init__(self, why: str, code: str = "", places: Sequence[Sequence[int]] = ()) -> None:
        super().__init__(why)
        self.code = code  # which rule, for a referee that treats some of them specially
        self.places = [list(place) for place in places]  # the cells, sticks or tiles at fault


@dataclass(frozen=True)
class Option:
    """A house rule. The first choice is the default."""

    name: str
    question: str
    choices: tuple[tuple[str | int, str], ...]  # each value with its wording
    solo_only: bool = False
    always_ask: bool = False  # the start screen shows it unfolded, because the default is a guess
    up_to: int | None = None  # any whole number from the first choice to this one will do, listed or not


@dataclass(frozen=True)
class Seat:
    """What there is to say of a player, besides the name."""

    robot: int = 0  # its level, from 1 to 3
    head_start: int = 0  # points in the player's favour
    hints: bool = False  # offered on their turn, whatever the screen's setting
    avatar: str = ""


@dataclass(frozen=True)
class Setup:
    """What is settled before the first move. Build one with `companion.games.setup.make_setup`."""

    players: tuple[str, ...]  # names, in the order of play
    options: Mapping[str, str | int] = field(default_factory=dict)
    remembered: Mapping[str, Any] = field(default_factory=dict)  # see `Game.remember`
    seats: tuple[Seat, ...] = ()  # none where there is nothing to say

    def seat(self, player: int) -> Seat:
        return self.seats[player] if self.seats else Seat()

    @property
    def robots(self) -> list[int]:
        return [player for player, seat in enumerate(self.seats) if seat.robot]


@dataclass(frozen=True)
class Outcome:
    winners: tuple[int, ...]  # none in a solo game
    text: str


@dataclass(frozen=True)
class Hint:
    nudge: str  # shown first; does not give the move away
    move: str  # the move in words, and why it is good
    events: tuple["Event", ...] = ()  # the move itself
    marks: tuple[Json, ...] = ()  # to draw: `kind` and `place` as in a reading's pieces, with `role` and maybe `plant`


@dataclass(frozen=True)
class Instruction:
    """One thing to do in a first game, with the rule that it needs. Each `key` is told once."""

    key: str
    words: str
    marks: tuple[Json, ...] = ()


class Rules(Protocol[State, E]):
    """A game's `rules` module. A state is a frozen value with at least `setup`, `turn` (a player, or None) and
    `corrections` (what was added to each score by hand).
    """

    TITLE: str
    PLAYERS: range
    OPTIONS: tuple[Option, ...]

    def start(self, setup: Setup) -> State: ...

    def read_event(self, event: object) -> E:
        """From its JSON. Raises `Malformed`."""

    def apply(self, state: State, event: E | Mapping[str, Any]) -> State:
        """The next state. Raises `Malformed` or `Illegal`."""

    def moves(self, state: State) -> list[Json]:
        """The legal moves that need no knowledge of a hidden tile, card or die."""

    def scores(self, state: State) -> list[int]: ...

    def outcome(self, state: State) -> Outcome | None: ...


class Views(Protocol[StateIn, EventIn, Held]):
    """A game's `view` module: everything that is drawn or spoken."""

    @property
    def HOW_TO_PLAY(self) -> tuple[str, ...]: ...

    def view(self, state: StateIn, seat: int | None = None, hand: Sequence[Held] = ()) -> Json:
        """What one seat may see. `companion.games.wording.frame` lists the fields that all games share."""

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


class Judge(Protocol):
    """A game's `judge` module."""

    def judge(self, position: object) -> Json:
        """One line of `companion judge --json`. Raises `Malformed`."""

    def summary(self, verdict: Json) -> str:
        """The same for a person."""


@dataclass(frozen=True)
class Game(Generic[State, E, Held]):
    name: str
    rules: Rules[State, E]
    views: Views[State, E, Held]
    hints: Callable[[State, int | None, Sequence[Held]], list[Hint]]  # for a seat and its hand, best first
    judge: Judge
    playout: Callable[[Setup, Random], Sequence[E]]  # one whole legal game with the house set, played at random
    load_equipment: Callable[[], "Equipment[State, E]"]
    robot: Callable[[State, "Mind[Held]"], "Request | None"]  # what a robot asks for just now
    guide: Callable[[State], Sequence["Instruction"]]  # all that a family who is learning may be told just now
    puzzles: "Puzzles | None" = None
    most_head_start: int = 9
    lowest_wins: bool = False
    remember: Callable[[State], Json] = lambda state: {}  # what later games find in `Setup.remembered`
    # What a move comes to when an edit before it has made it illegal. With None it is forced.
    refit: Callable[[State, E, Illegal], Sequence[E] | None] = lambda state, event, objection: None
    # The state as it is put into words, when its grid lies turned by so many quarters in the picture.
    pictured: Callable[[State, int], State] = lambda state, quarters: state

    held: Callable[[Held], object] = lambda piece: piece  # as JSON, for `Views.read_hand`
    unturned: Callable[[Held], object] = lambda piece: piece  # the same however the piece is turned

    def puzzles_of(self, level: int) -> "Puzzles":
        if self.puzzles is None:
            raise Malformed(f"There are no puzzles for {self.rules.TITLE}.")
        if level not in self.puzzles.LEVELS:
            raise Malformed(f"The puzzles for {self.rules.TITLE} have levels 1 to {self.puzzles.LEVELS[-1]}.")
        return self.puzzles

    @cached_property
    def equipment(self) -> "Equipment[State, E]":
        """Loaded when first needed, so that the rules and the history do without OpenCV."""
        return self.load_equipment()


AnyGame = Game[Any, Any, Any]


def put(values: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    """A copy with one item replaced."""
    return (*values[:index], item, *values[index + 1 :])
