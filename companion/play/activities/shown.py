"""What the activities on the table show."""

from typing import Any

from msgspec import Struct

from companion.games.interface.hints import GridMark, HintView, Instruction
from companion.games.interface.puzzles import Stage
from companion.games.interface.views import Look, View
from companion.words.message import Message

Spot = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the camera's picture


class RobotRequest(Struct):
    number: int  # with which the family says that it is done
    words: Message
    marks: list[GridMark]
    piece: str
    wants: int
    task: bool  # there is something to do with the pieces


class RobotView(Struct):
    seat: int
    hand: list[Any]
    spot: Spot | None
    request: RobotRequest | None


class GuideView(Struct):
    instruction: Instruction | None


class PuzzleView(Struct):
    player: str
    level: int
    seed: int
    stage: Stage
    words: Message
    pieces: tuple[str, ...]
    hint: HintView | None
    start: Look | None


class OnTable(Struct, kw_only=True):
    """Each activity fills in its own fields."""

    view: View | None = None
    robots: list[RobotView] = []
    guide: GuideView | None = None
    seated: list[int] = []
    unseated: int | None = None  # the seat that another phone has taken from this one
    demo: bool = False
    look: Look | None = None
    puzzle: PuzzleView | None = None
