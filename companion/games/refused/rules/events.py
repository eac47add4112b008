"""What can happen in Re-Fused. A `card` is a label such as `shark:2/3`."""

from typing import Annotated

from msgspec import Meta

from companion.games.common import events
from companion.games.common.events import Corrections, Many, Move, Record, Turn, one_of

CARDS_PER_ACTION = 2
LARGEST_SET = 9


class Play(Move, frozen=True, kw_only=True):
    player: int | None = None


class Draw(Play, frozen=True):
    """It may be left out."""

    pile: Annotated[str, one_of("draw", "discard")]


class Lay(Play, frozen=True):
    """From the hand to the own area."""

    card: str


class Collect(Play, frozen=True):
    """A complete `picture`, double if all of it was laid in this turn; or a set of some `size` that nobody entered."""

    picture: str | None = None
    size: Annotated[int, Meta(ge=1, le=LARGEST_SET)] | None = None
    double: bool | None = None


class ScoreSet(Play, frozen=True, tag="set"):
    """A set is collected without its cards being entered: the rest of a `picture` that lies there, or another."""

    size: Annotated[int, Meta(ge=1, le=LARGEST_SET)]
    picture: str | None = None
    double: bool = False


class Discard(Play, frozen=True):
    """From the own area."""

    card: str


class Relocation(Record, frozen=True):
    card: str
    to: int


class Relocate(Play, frozen=True):
    moves: Annotated[tuple[Relocation, ...], Meta(min_length=1, max_length=CARDS_PER_ACTION)]


class Reduce(Play, frozen=True):
    cards: Annotated[tuple[str, ...], Meta(min_length=1, max_length=CARDS_PER_ACTION)]


class Lock(Play, frozen=True, tag="refuse"):
    owner: int
    picture: str


class PickUp(Move, frozen=True):
    """The player's `refuse` is taken off again. With `force` any is cleared away, and a `picture` says which."""

    picture: str | None = None


class Reuse(Move, frozen=True):
    """Anyone, at any time, puts a forgotten `refuse` on another picture."""

    player: int
    owner: int
    picture: str


class EndTurn(Play, frozen=True):
    card: object = None  # the one that is discarded from the hand; not read


class FixCard(events.Event, frozen=True, tag="card"):
    """Corrects where a card lies, or what it `was` taken for."""

    card: str
    player: int | None = None
    was: str | None = None


class ShownCard(Record, frozen=True):
    label: str
    player: object = None  # if it lies in an area; read only for a picture card


class Table(events.Event, frozen=True):
    """Carry on from these cards."""

    cards: Many[ShownCard]


InTurn = Draw | Lay | Collect | ScoreSet | Discard | Relocate | Reduce | Lock | PickUp | EndTurn
Event = InTurn | Reuse | FixCard | Table | Turn | Corrections
