"""What a game's `referee` module offers, and what it is given to work with.

A referee is shown readings of the table at rest, and explains what has changed by calling its desk. It compares each
reading with what the *camera* saw last and applies that difference to the state, so whatever the family has put right
by a tap stays as they left it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np

from companion.games.engine import Json
from companion.tracking.arms import Visit
from companion.tracking.seats import Seats
from companion.vision.masks import share_under
from companion.vision.reading import Array, Reading

ARM_PATIENCE = 7  # further looks, some five seconds, after which an arm in view is only resting there
COVERED_SHARE = 0.1  # of a piece: less is the blur at the edge of a mask


@dataclass(frozen=True, eq=False)
class Observation:
    """A reading, with what the watcher saw on the way to it. Outlines and margins are pixels of the picture."""

    reading: Reading
    time: float = 0.0
    visits: tuple[Visit, ...] = ()  # arms since the last sight that left no wish to look again, oldest first
    cover: Array | None = None  # the watcher's mask of resting arms and of whatever still moves
    looks: int = 0  # how often the referee has asked to look again since the table came to rest
    photo: bool = False  # a single photo: any viewpoint, no arms, many moves may have passed, and no second look
    player: int | None = None  # a photo of this player's pieces alone

    @property
    def arm_in_view(self) -> bool:
        return any(mask.any() for mask in self._masks())

    def covered(self, outline: Array, margin: float = 0.0) -> bool:
        """Whether an arm may hide this outline, or anything within `margin` of it."""
        least = 0.0 if margin else COVERED_SHARE
        return any(share_under(mask, outline, self.reading.picture.shape, margin) > least for mask in self._masks())

    def in_picture(self, outline: Array) -> bool:
        height, width = self.reading.picture.shape[:2]
        return bool(np.all((outline >= 0) & (outline < (width, height))))

    def passed_over(self, visit: Visit, outline: Array) -> bool:
        return share_under(visit.swept, outline, self.reading.picture.shape) > 0

    def reached(self, outline: Array) -> list[Visit]:
        """The arms that passed over an outline; first the one that stopped nearest to it."""
        centre = np.reshape(outline, (-1, 2)).mean(axis=0)
        over = [visit for visit in self.visits if self.passed_over(visit, outline)]
        return sorted(over, key=lambda visit: float(np.linalg.norm(visit.tip - centre)))

    def _masks(self) -> list[Array]:
        return [mask for mask in (self.cover, self.reading.hands) if mask is not None]


@dataclass(frozen=True, eq=False)
class Mark:
    """Something to draw on the camera's picture."""

    outline: Array
    role: str = "look"  # look, remove (take this away), restore (something belongs here)


@dataclass(frozen=True)
class Answer:
    label: str
    act: Callable[[], object] = lambda: None  # calls the desk; does nothing where the best guess stands


@dataclass(frozen=True)
class Question:
    """Play never waits for one: the referee goes on with its best guess, and an answer puts that right."""

    text: str
    answers: tuple[Answer, ...]
    marks: tuple[Mark, ...] = ()
    lasting: bool = False  # stays open when the game moves on; its answers must then `edit` by move number
    setup: bool = False  # about the family, not about what was seen, so a replay does not report it


@dataclass(frozen=True)
class Foul:
    """Something on the table that no legal move explains."""

    why: str
    put_back: str
    accept: tuple[Json, ...] = ()  # what is played if the family lets it stand
    marks: tuple[Mark, ...] = ()


class Desk(Protocol):
    """A referee's hold on the game. The game is locked while a referee or an answer runs."""

    seats: Seats

    @property
    def state(self) -> Any: ...

    @property
    def moves(self) -> Sequence[Any]:
        """The moves that stand, each with its `number`, `event`, `source` and the `state` after it."""

    @property
    def before(self) -> Any:
        """The state that `take_back` would return to; None unless the last step was the camera's."""

    @property
    def foul(self) -> Foul | None: ...

    def play(self, *events: Json) -> None:
        """Plays the events as one step, with a picture of the table. Raises `Illegal` and plays none."""

    def edit(self, number: int, *events: Json) -> None: ...

    def take_back(self) -> None:
        """Quietly undoes the last step, and reports a `takeback`."""

    def report(self, event: str, **fields: Any) -> None:
        """One line of `companion replay`."""

    def ask(self, question: Question) -> None:
        """Also reports a `question`. One with the same text as an open one is not asked twice."""

    def flag_foul(self, foul: Foul) -> None:
        """Shows the foul until `all_clear` or the camera's next move. Reports `illegal` unless one stands already."""

    def all_clear(self) -> None: ...

    def tell(self, text: str, marks: Sequence[Mark] = ()) -> None:
        """A remark that needs no answer. It is shown until the next one, or the next move."""

    def look_again(self, after: float = 0.2) -> None:
        """Not sure yet: read a later frame even if nothing moves, and keep this sight's arms for it."""


class Referee(Protocol):
    """`Referee(desk)` in a game's `referee` module. It may be made in the middle of a game, after a restart."""

    def watched(self) -> Sequence[Array]:
        """Outlines in the last picture. While an arm lies on one, pictures are seldom read."""

    def see(self, observation: Observation) -> None: ...

    def carry_on(self, observation: Observation) -> None:
        """The family's word that the game goes on from this table, whatever came before."""

    def grids(self) -> Sequence[Array | None]:
        """Homographies from the state's grids to the last picture: one, or one for each player."""

    def table(self, reading: Reading) -> Json:
        """The table as `scan` gives it, for the end of a replay. `reading` is of the last picture."""
