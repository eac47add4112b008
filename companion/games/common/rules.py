"""What the rest of the program asks of a game's `rules` module."""

from collections.abc import Mapping
from typing import Any, Protocol, TypeVar

from companion.games.common.events import Event
from companion.games.engine import Json, Option, Outcome, Setup, State
from companion.words.message import Message

E = TypeVar("E", bound=Event)  # a game's own union of events


class Rules(Protocol[State, E]):
    """A game's `rules` module. A state is a frozen value with at least `setup`, `turn` (a player, or None),
    `over` and `corrections` (what was added to each score by hand).
    """

    PLAYERS: range
    OPTIONS: tuple[Option, ...]

    @property
    def TITLE(self) -> str | Message: ...

    def start(self, setup: Setup) -> State: ...

    def read_event(self, event: object) -> E:
        """From its JSON. Raises `Malformed`."""

    def apply(self, state: State, event: E | Mapping[str, Any]) -> State:
        """The next state. Raises `Malformed` or `Illegal`."""

    def moves(self, state: State) -> list[Json]:
        """The legal moves that need no knowledge of a hidden tile, card or die."""

    def scores(self, state: State) -> list[int]: ...

    def outcome(self, state: State) -> Outcome | None: ...
