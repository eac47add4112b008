"""What the activities on the table show."""

from typing import Any

from msgspec import Struct

from companion.games.interface.hints import GridMark, HintView, Instruction
from companion.games.interface.puzzles import Stage
from companion.games.interface.views import Look, View
from companion.words.encoding import NO_MESSAGE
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
    game: str
    player: str
    level: int
    seed: int
    stage: Stage
    words: Message
    pieces: tuple[str, ...]
    hint: HintView | None
    start: Look | None
    table: Look | None  # as it was last read plainly
    differences: tuple[GridMark, ...]  # on that table
    asks_where: bool
    why: Message  # the last picture could not be judged
    aside: bool  # it goes by photos, on one device, while a game keeps the table


class OnTable(Struct, kw_only=True):
    """Each activity fills in its own fields."""

    view: View | None = None
    happened: Message = NO_MESSAGE  # the view's `last`, without what to do next
    robots: list[RobotView] = []
    guide: GuideView | None = None
    seated: list[int] = []
    unseated: int | None = None  # the seat that another phone has taken from this one
    demo: bool = False
    look: Look | None = None
    puzzle: PuzzleView | None = None
