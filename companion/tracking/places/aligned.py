"""What every layout makes of an observation: which piece lies at which of the game's places."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from itertools import count

from companion.games.refereeing.layouts import Place
from companion.tracking.observation import Observation
from companion.vision.arrays import Array
from companion.vision.changes import UNTOUCHED, likeness
from companion.vision.doubts import OK, confidence
from companion.vision.reading import Piece

PLAIN_THING, DOUBTFUL_THING = 8.0, 4.0  # nats for passing a thing over: more than a foul, and less
_serials = count()


@dataclass(frozen=True, eq=False)
class Found:
    """What was read at a place."""

    value: Hashable
    outline: Array | None
    confidence: float = 1.0
    doubted: bool = False
    rivals: Mapping[Hashable, float] = field(default_factory=dict)  # other values, by the nats that they are behind
    weight: float | None = None  # nats for disbelieving it, where the layout knows better than its confidence
    doubt: float = 0.0  # nats for believing it
    until: float = math.inf  # the time by which it had come
    number: int | None = None
    moved: bool = False
    beneath: Place | None = None
    undoes: Place | None = None  # the thing whose move this one takes back

    @staticmethod
    def of(piece: Piece, value: Hashable, rival: Hashable = None) -> "Found":
        rivals = {rival: 1.0} if piece.doubt and rival else {}
        return Found(value, piece.outline, piece.confidence, bool(piece.doubt), rivals)


class Aligned:
    """One way of laying an observation on a layout's places. It is also what the layout remembers for the next."""

    kinds: tuple[str, ...] = ()  # of its places

    def __init__(self, observation: Observation) -> None:
        self.observation = observation
        self.found: dict[Place, Found] = {}  # at the places of the state's look
        self.things: dict[Place, Found] = {}  # that lie there, old and new
        self.grids: dict[int, Array] = {}  # homographies to the picture
        self.cost = 0.0
        self.refuted: dict[Place, float] = {}  # nats against a last move that rests on this place alone
        self.waiting = False  # for a hand to go
        own = {doubt for piece in observation.reading.pieces for doubt in piece.doubts}
        others = [doubt for doubt in observation.reading.doubts if doubt not in own]
        self.complete = confidence(others) >= OK  # no piece was missed
        self.in_order = confidence(
            [d for d in others if d.reason in ("crooked", "unclear", "untaught")]
        )  # none misplaced

    def outline(self, place: Place) -> Array | None:
        """In the picture. None if it is not known where the place is."""
        return None

    def outline_before(self, place: Place, earlier: "Aligned") -> Array | None:
        return earlier.outline(place)

    def group(self, place: Place) -> Hashable:
        """Places are judged together if a hand on one of them may be in the middle of a move on another."""
        return place

    def absence(self, place: Place) -> float | None:
        """The most that it costs to disbelieve that a place is empty, where that is less plain than usual."""
        return None

    def would_show(self, place: Place) -> bool:
        """Whether a piece would be in the picture, though it is not known where."""
        return False

    def in_hand(self, place: Place) -> bool:
        """Whether a piece that has left this place may be on its way to another."""
        return False

    def watched(self) -> list[Array]:
        """Outlines on which an arm makes the picture not worth reading."""
        return []


def new_place(kind: str) -> Place:
    return kind, next(_serials)


def is_unchanged(before: Observation, now: Observation, outline: Array) -> bool | None:
    """None if the pictures can't tell."""
    if not now.lies_over(before) or before.covered(outline):
        return None
    return likeness(before.picture, outline, now.picture, outline) > UNTOUCHED
