"""What every game's `rules`, `view` and `hints` modules offer. The rest of the program knows no more of a game.

An event is a JSON object named by its `event` field. A move whose `player` is left out is made by the player on turn,
and `"force": true` is the family accepting a move that breaks a rule. Every game also takes these corrections:

| event    | fields                      | meaning                                                      |
|----------|-----------------------------|--------------------------------------------------------------|
| `table`  | those of the game's `scan`  | carry on from this table                                     |
| `turn`   | `player`                    | it is this player's turn                                     |
| `score`  | `player`, `score`           | this is the player's score now; later moves count from there |
| `pile`   | `count`                     | so many are left to draw; 0 is "the pile is empty"           |
| `finish` |                             | stop here and name the winner                                |
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Any, Protocol

from companion.errors import CompanionError

Json = dict[str, Any]
Event = Mapping[str, Any]


class Malformed(CompanionError):
    """Not an event or a position of this game at all."""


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
class Setup:
    """What is settled before the first move. Build one with `companion.games.setup.make_setup`."""

    players: tuple[str, ...]  # names, in the order of play
    options: Mapping[str, str | int] = field(default_factory=dict)
    remembered: Mapping[str, Any] = field(default_factory=dict)  # see `Rules`


@dataclass(frozen=True)
class Outcome:
    winners: tuple[int, ...]  # none in a solo game
    text: str


@dataclass(frozen=True)
class Hint:
    nudge: str  # shown first; does not give the move away
    move: str  # the move in words, and why it is good
    events: tuple[Event, ...] = ()  # the move itself
    marks: tuple[Json, ...] = ()  # to draw: `kind` and `place` as in a reading's pieces, with `role` and maybe `plant`


class Rules(Protocol):
    """A game's `rules` module. A state is a frozen value with at least `setup` and `turn` (a player, or None).

    A game that learns something worth keeping, such as a card's points, also has `remember(state) -> Json`. Later games
    find its keys and values in `Setup.remembered`. A game in which a low score is good sets `LOWEST_WINS`.
    """

    TITLE: str
    PLAYERS: range
    OPTIONS: tuple[Option, ...]

    def start(self, setup: Setup) -> Any: ...

    def apply(self, state: Any, event: Event) -> Any:
        """The next state. Raises `Malformed` or `Illegal`."""

    def moves(self, state: Any) -> list[Json]:
        """The legal moves that need no knowledge of a hidden tile, card or die."""

    def scores(self, state: Any) -> list[int]: ...

    def outcome(self, state: Any) -> Outcome | None: ...


class Views(Protocol):
    """A game's `view` module: everything that is drawn or spoken."""

    HOW_TO_PLAY: tuple[str, ...]

    def view(self, state: Any, seat: int | None = None, hand: Sequence[Any] = ()) -> Json:
        """What one seat may see. `companion.games.wording.frame` lists the fields that all games share."""

    def announce(self, before: Any, event: Event, after: Any) -> str:
        """What to say when an event has happened; empty when it is not worth a word."""

    def look(self, table: Mapping[str, Any], hand: Sequence[Any] = ()) -> Json:
        """What a table, as `scan` gives it, means when no game is being played."""

    def read_hand(self, hand: Any) -> tuple[Any, ...]:
        """A private hand from its JSON. Raises `Malformed`."""

    def hand_after(self, hand: tuple[Any, ...], seat: int, before: Any, event: Event, after: Any) -> tuple[Any, ...]:
        """The private hand without whatever this event played from it."""


class Hints(Protocol):
    """A game's `hints` module."""

    def hints(self, state: Any, seat: int | None = None, hand: Sequence[Any] = ()) -> list[Hint]:
        """Best first."""


class Judge(Protocol):
    """A game's `judge` module."""

    def judge(self, position: Any) -> Json:
        """One line of `companion judge --json`. Raises `Malformed`."""

    def summary(self, verdict: Json) -> str:
        """The same for a person."""


class Playout(Protocol):
    """A game's `playout` module: players who deal the house set and move at random."""

    def play(self, setup: Setup, rng: Random) -> list[Json]:
        """The events of one whole legal game."""
