"""The ways in which pieces lie on a table. A game names those that it has, and the tracker finds their places.

A place is a kind and then where: `("tile", grid, col, row)`. A thing's place is its kind and a serial number.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import Any

Place = tuple[Any, ...]
Look = Mapping[Place, Hashable]

ANY = "*"  # in a look, whatever lies there or nothing; of a thing, that it is not known what or where
STICK, SPARES, ASKEW = "stick", ("spares",), ("askew",)
CARD, LID = "card", "lid"
THROW, SHOWN, MARKER, TOP, DISCARD, DRAWN = "throw", "shown", "marker", "top", "discard", "drawn"  # kinds of thing


@dataclass(frozen=True)
class Grid:
    """Square pieces side by side. `(kind, grid, col, row)` holds a label."""

    kind: str  # of the reader's pieces
    turned: Callable[[str, int], str] = lambda label, quarters: label
    anchor: str = ""  # how the label begins of a piece that each grid has one of. Without, there is one grid


@dataclass(frozen=True)
class Stacks:
    """Tiles of two by two places of the grid lie on each other. A `TOP` is the top left place of one that has come."""


@dataclass(frozen=True)
class Sticks:
    """`(STICK, x0, y0, x1, y1)` holds True, `SPARES` how many lie aside, and `ASKEW` one that lies on no edge."""

    count: int


@dataclass(frozen=True)
class Areas:
    """Cards before their owners, round a discard pile.

    `(CARD, label)` holds a player, and `(LID, player, set)` True. A `DISCARD` is the label of a new top card, and a
    `DRAWN` that of one which lay there earlier, or True for an empty pile.
    """

    set_of: Callable[[str], str | None]  # for a label; None for a card that lies in no area
    lid: str  # the label of the card that is laid on a set


@dataclass(frozen=True)
class Throws:
    """A `THROW` is the faces of the dice, in rising order."""


@dataclass(frozen=True)
class Shown:
    """A `SHOWN` is the pattern on a card that is laid face up, or held up."""

    same: Callable[[Any], Hashable]  # the one spelling of a pattern, however it is turned


@dataclass(frozen=True)
class Markers:
    """A `MARKER` is the place on a grid that a face-down tile touches."""


Layout = Grid | Stacks | Sticks | Areas | Throws | Shown | Markers
