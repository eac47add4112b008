"""All that a game tells the tracker: what the table should look like in a state, and which moves may come next.

Aligning, weighing, waiting, take-backs, fouls, seats and corrections are the tracker's. Costs are in nats: what costs
1 more is e times less likely.
"""

from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol

from companion.games.common.rules import E
from companion.games.engine import Illegal, Json, State
from companion.games.refereeing.layouts import Layout, Look, Place
from companion.games.refereeing.questions import Mark, Question, Remark
from companion.words.message import NOTHING, Message

EXPECTED, USUAL, UNUSUAL, RARE = 0.5, 1.0, 2.5, 4.5


@dataclass(frozen=True)
class Thing:
    """Something that comes and goes and that no state keeps, such as a throw of the dice."""

    place: Place
    values: tuple[Any, ...]  # what it may be, the likeliest first
    doubted: bool = False
    number: int | None = None  # printed on it

    @property
    def value(self) -> Any:
        return self.values[0]


@dataclass(frozen=True)
class Move(Generic[E]):
    """Events that are played, and taken back, together. If the rules forbid them, the tracker calls a foul."""

    events: tuple[E, ...]
    at: tuple[Place, ...] = ()  # where it is made. Other places that it changes may follow later
    uses: tuple[Place, Hashable] | None = None  # the thing that it accounts for, and what it takes that to be
    player: int | None = None  # who makes it, if it matters
    any_time: bool = False  # it needs no turn
    cost: float = USUAL
    due: bool = False  # it follows from the moves before it, and needs nothing to show for it
    unproven: float = 0.0  # a further cost, unless it was seen being made
    told: tuple[E, ...] | None = None  # the events that a replay reports, if not all
    amends: bool = False  # it takes the place of the last move
    retractable: bool = False  # it is taken back by taking its thing away
    choice: tuple[Message, Message] | None = None  # a question, and the answer to it that this move is
    questions: tuple[Question, ...] = ()
    remark: Remark | None = None


class Step(Protocol[State, E]):  # type: ignore[misc]
    """A move that stands."""

    @property
    def events(self) -> tuple[E, ...]: ...
    @property
    def before(self) -> State: ...
    @property
    def after(self) -> State: ...
    @property
    def tapped(self) -> bool: ...


class Scene(Protocol):
    """How the table seems to lie. A place that is hidden, or that the family has put right, is as the state has it."""

    @property
    def table(self) -> Look: ...
    @property
    def changed(self) -> Mapping[Place, Any]:
        """Where that differs from the state's look. None is an empty place."""

    @property
    def steps(self) -> Sequence[Step[Any, Any]]: ...
    @property
    def begun(self) -> bool:
        """Whether the game has been matched to a table yet."""

    @property
    def grids_read(self) -> int: ...

    def new(self, kind: str) -> list[Thing]:
        """Those that no move accounts for yet."""

    def lying(self, kind: str) -> list[Thing]: ...

    def doubts(self, place: Place) -> tuple[Any, ...]:
        """What a doubtful piece may be, the likeliest first. Nothing for a sure one."""

    def may_hold(self, place: Place, value: Hashable) -> bool:
        """Whether that is nearly as likely as what the table has there."""

    def has_moved(self, place: Place) -> bool:
        """Whether a loose piece has just come, or lies elsewhere than it did."""

    def beneath(self, place: Place) -> Place | None:
        """The piece that is out of the game, and still lay where this one has come."""

    def marks(self, places: Iterable[Place], role: str = "look") -> tuple[Mark, ...]: ...


class Referee(Generic[State, E]):
    """A game overrides `layouts`, `moves` and `shows`; and the rest if its state has pieces on the table."""

    layouts: tuple[Layout, ...] = ()  # one that has a grid comes first

    def look(self, state: State) -> Look:
        """What lies at each place that is not empty."""
        return {}

    def moves(self, state: State, scene: Scene) -> Iterable[Move[E]]:
        """Each next move that would bring the state nearer to the scene, whether the rules allow it or not."""
        return ()

    def shows(self, before: State, event: E) -> Mapping[str, Hashable]:
        """The things, by kind, that come on to the table with an event."""
        return {}

    def join(self, state: State, scene: Scene) -> Move[E] | None:
        """Carrying on from this table, whatever came before. None if no game could.

        Where it is `unproven`, the tracker waits for the family's word, or until they play on.
        """
        return Move(())

    def correct(self, state: State, changes: Mapping[Place, Any]) -> tuple[E, ...]:
        """The events that make the state's look so, with no move made."""
        return ()

    def objection(self, state: State, scene: Scene) -> Message | None:
        """What is wrong with a table that no move explains. None if that is no foul."""
        return None

    def put_back(self, state: State, scene: Scene) -> Message:
        """How to mend a foul."""
        return NOTHING

    def ruling(self, state: State, event: E, error: Illegal) -> Illegal | Remark | None:
        """For an event that the rules forbid: a foul, or that it is forced, with a remark or without."""
        return error

    def notices(self, state: State, scene: Scene) -> Iterable[Question | Remark]:
        """What there is to ask or say for as long as things stand so."""
        return ()

    def stakes(self, state: State) -> Hashable:
        """What is worth a question, if two likely histories differ in it."""
        return state.turn  # type: ignore[attr-defined,no-any-return]

    def grids(self, state: State) -> Sequence[int]:
        """The numbers of the grids, in the order in which the pages show them."""
        return ()

    def table(self, state: State, scene: Scene, read: Json, sure: bool) -> Json:
        """For the end of a replay, as `scan` gives it. `read` is the last picture's."""
        return read
