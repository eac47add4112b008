"""What a reader says about one picture. It knows nothing of turns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

import numpy as np

from companion.vision.arrays import Array, Picture
from companion.vision.plane import Plane
from companion.vision.teaching.library import Named
from companion.words.message import NOTHING, Message

Status = Literal["ok", "unsure", "empty"]
Reason = Literal[
    "hand", "edge", "covered", "mirrored", "untaught", "crooked", "count", "dark", "glare", "low", "small", "blurred",
    "unclear", "none",
]  # fmt: skip


@dataclass(frozen=True, eq=False)
class Doubt:
    """One way in which a reading may be wrong."""

    reason: Reason
    why: Message
    model: str = ""  # the fitted one that turns the measures into a risk; with none, it is a plain objection
    measures: tuple[float, ...] = ()


@dataclass(frozen=True, eq=False)
class Piece:
    """One thing on the table.

    | kind    | label                                   | place                             |
    |---------|-----------------------------------------|-----------------------------------|
    | `cell`  | a Fyra colour                           | `(col, row)`                      |
    | `stick` | empty                                   | `(x0, y0, x1, y1)`                |
    | `tile`  | as taught; Fairy `kind:BUDS` as it lies | `(col, row)`                      |
    | `card`  | as taught; empty for Matchstix          | none; Matchstix fills `pattern`   |
    | `die`   | the top face, `1` to `6`                | none                              |
    | `back`  | empty: a Fairy tile lying face down     | none                              |
    """

    kind: str
    label: str
    outline: Array  # picture pixels: a stick's two ends, else four corners clockwise from its grid's top left
    confidence: float = 1.0
    grid: int | None = None  # index into `Reading.grids`; None for a loose piece
    place: tuple[int, ...] = ()
    doubt: Message = NOTHING  # why a person should look at this piece
    rival: str = ""  # the next likeliest label
    pattern: tuple[tuple[int, int, int, int], ...] = ()
    rival_pattern: tuple[tuple[int, int, int, int], ...] = ()
    number: int | None = None  # the points printed on a Matchstix card, where they could be read
    faint: bool = False  # a back that could barely be seen, and may be a patch of cloth
    doubts: tuple[Doubt, ...] = ()  # however slight

    @cached_property
    def centre(self) -> Array:
        return np.asarray(self.outline.sum(axis=0) / len(self.outline))


@dataclass(frozen=True, eq=False)
class Reading:
    picture: Picture
    status: Status
    why: Message = NOTHING
    table: dict[str, Any] = field(default_factory=dict)  # the game's fields of a `scan` line
    pieces: tuple[Piece, ...] = ()
    # Homographies from grid to picture. A cell's centre, or a stick's end, lies at whole coordinates.
    grids: tuple[Array, ...] = ()
    hands: Array | None = None  # a small boolean mask of hands and arms, stretched over the whole picture
    hidden: bool = False  # a hand or the picture's edge may be hiding pieces
    reason: Reason | None = None  # the code for `why`
    confidence: float = 0.0  # the chance that the table is exactly right
    doubts: tuple[Doubt, ...] = ()  # from which that comes
    plane: Plane | None = None
    unit: float = 0.0  # a piece's size on that plane
    named: tuple[Named, ...] = ()  # taught pieces, for when this is the `earlier` of a later picture

    @property
    def is_whole(self) -> bool:
        """Nothing is in doubt for want of being seen, so a later picture need be read only where it differs."""
        return self.status == "ok" or any(piece.doubt == self.why for piece in self.pieces)

    def of_kind(self, kind: str) -> list[Piece]:
        return [piece for piece in self.pieces if piece.kind == kind]
