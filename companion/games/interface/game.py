"""What every game offers. The rest of the program knows no more of a game than its `Game` object."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import TYPE_CHECKING, Any, Generic, Protocol

from companion.games.common import messages as shared
from companion.games.common.remaking import Remaker
from companion.games.common.rules import E, Rules
from companion.games.engine import Held, Json, Malformed, Setup, State
from companion.games.interface.hints import Hint, Instruction
from companion.games.interface.puzzles import Puzzles
from companion.games.interface.robots import Mind, Request
from companion.games.interface.views import Look, View, Views
from companion.words.message import Message

if TYPE_CHECKING:  # it loads OpenCV
    from companion.games.interface.equipment import Equipment


class Judge(Protocol):
    """A game's `judge` module."""

    def judge(self, position: object) -> Json:
        """One line of `companion judge --json`. Raises `Malformed`."""

    def summary(self, verdict: Json) -> Message:
        """The same for a person."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[State, E, Held]):
    name: str
    rules: Rules[State, E]
    views: Views[State, E, Held]
    playout: Callable[[Setup, Random], Sequence[E]]  # one whole legal game with the house set, played at random
    load_equipment: Callable[[], "Equipment[State, E]"]
    view_type: type[View]  # what `views.view` gives, for describing the routes
    look_type: type[Look]  # and `views.look`
    # For a seat and its hand, best first.
    hints: Callable[[State, int | None, Sequence[Held]], list[Hint]] = lambda state, seat, hand: []
    judge: Judge | None = None
    robot: Callable[[State, Mind[Held]], Request | None] | None = None  # what a robot asks for just now
    guide: Callable[[State], Sequence[Instruction]] = lambda state: ()  # all that a learning family may be told now
    puzzles: Puzzles | None = None
    lines: Callable[[State, E, State], Iterable[Json]] = lambda before, event, after: ()  # as a replay prints a move
    most_head_start: int = 9
    wins_lowest: Callable[[Setup], bool] = lambda setup: False
    keeps_picture: Callable[[E], bool] = lambda event: False  # of the table, though the move was tapped
    remember: Callable[[State], Json] = lambda state: {}  # what later games find in `Setup.remembered`
    remaker: Remaker[State, E] = field(default_factory=Remaker)  # of the moves after one that is changed
    # The state as it is put into words, when its grid lies turned by so many quarters in the picture.
    pictured: Callable[[State, int], State] = lambda state, quarters: state

    held: Callable[[Held], object] = lambda piece: piece  # as JSON, for `Views.read_hand`
    unturned: Callable[[Held], object] = lambda piece: piece  # the same however the piece is turned

    def title(self, setup: Setup | None = None) -> Message:
        """The family's own, where a game has the option `title` and they have typed one."""
        title = str(setup.options.get("title", "")) if setup else ""
        return shared.Name(shown) if isinstance(shown := title or self.rules.TITLE, str) else shown

    def puzzles_of(self, level: int) -> Puzzles:
        if self.puzzles is None:
            raise Malformed(shared.NoPuzzles(self.title()))
        if level not in self.puzzles.LEVELS:
            raise Malformed(shared.NoSuchLevel(self.title(), self.puzzles.LEVELS[-1]))
        return self.puzzles

    @cached_property
    def equipment(self) -> "Equipment[State, E]":
        """Loaded when first needed, so that the rules and the history do without OpenCV."""
        return self.load_equipment()


AnyGame = Game[Any, Any, Any]
