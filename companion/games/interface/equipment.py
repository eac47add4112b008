"""The side of a game that deals in pictures."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NoReturn, Protocol

from msgspec import Struct

from companion.errors import CompanionError
from companion.games.common.messages import NoPieces
from companion.games.common.rules import E
from companion.games.engine import State
from companion.games.interface.answers import Answer, Proof
from companion.games.refereeing.referee import Referee
from companion.staging.drawing import Drawing
from companion.staging.film import Film
from companion.staging.kit import Kit
from companion.vision.arrays import Picture
from companion.vision.reading import Piece, Reading
from companion.vision.teaching.pack import Pack


class Reader(Protocol):
    def prepare(self, pack: Pack | None = None) -> None:
        """Loads what the first picture would otherwise wait for."""

    def read(self, picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
        """It may build on `earlier`, the last settled reading from the same camera."""


class PageFacts(Struct):
    """What a game's part of the page needs to know of the house set. A game adds its fields."""


def _no_pieces(*arguments: object) -> NoReturn:
    raise CompanionError(NoPieces())


@dataclass(frozen=True)
class Equipment(Generic[State, E]):
    reader: Reader
    referee: Referee[State, E]
    # A game whose pieces are not known leaves out the rest.
    canonical_label: Callable[[str], str] = _no_pieces  # a taught label's one right spelling; raises `LabelError`
    piece: Callable[[str], Drawing] = _no_pieces  # in the house artwork, by name
    kit: Callable[[], Kit] = _no_pieces
    demo: Callable[[], Film] = _no_pieces
    answer: Callable[[Reading], Answer] = _no_pieces  # to the question that a family asks in the middle of a game
    read_hand: Callable[[Picture, Pack | None], Sequence[object]] = (
        _no_pieces  # from a phone's photo, or a robot's spot
    )
    house_pack: Callable[[], Pack] | None = None
    propose_labels: Callable[[Sequence[Picture]], list[str]] = lambda faces: [""] * len(faces)  # for a lesson
    # For each face of a lesson: an earlier one that is the same, or -1 if it is known; and its label, if that is plain.
    sort_lesson: Callable[[Sequence[Picture], Pack | None], list[tuple[int | None, str]]] | None = None
    loose: Callable[[Reading], Sequence[object]] = lambda reading: ()  # the pieces beside the table, for a puzzle
    # Whether a piece, wherever it lies, is among those that robots hold or have put aside.
    is_a_robots: Callable[[Piece, State, Sequence[Any]], bool] = lambda piece, state, held: False
    check_labels: Callable[[Sequence[str]], None] = lambda labels: None  # of a whole pack; raises `LabelError`
    # In place of `answer`, where a house rule can change it.
    answer_by_rules: Callable[[Reading, Mapping[str, str | int]], Answer] | None = None
    facts: PageFacts = field(default_factory=PageFacts)
    proof_type: type[Proof] = Proof  # in a sure `answer`, for describing the routes
