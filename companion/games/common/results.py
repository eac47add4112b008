"""Who has won, and what is announced of the corrections that every game takes."""

from collections.abc import Callable, Sequence

from companion.games.common import messages as shared
from companion.games.common.events import DropCorrection, Event, LeftToDraw, Score
from companion.games.engine import Outcome, Setup
from companion.words.message import NOTHING, Message


def best(scores: Sequence[int], lowest: bool = False) -> tuple[int, ...]:
    winning = min(scores) if lowest else max(scores)
    return tuple(player for player, score in enumerate(scores) if score == winning)


def won_by(
    setup: Setup, winners: Sequence[int], alone: Callable[..., Message], together: Callable[..., Message], *figures: int
) -> Outcome:
    """`alone` and `together` take the winners' names, and then the `figures`."""
    names = tuple(setup.players[player] for player in winners)
    return Outcome(tuple(winners), (alone if len(names) == 1 else together)(names, *figures))


def won_with(setup: Setup, winners: Sequence[int], points: int) -> Outcome:
    return won_by(setup, winners, shared.WinsWith, shared.ShareWinWith, points)


def announce_correction(event: Event, setup: Setup) -> Message:
    match event:
        case Score(player, score):
            return shared.ScoreSet(setup.players[player], score)
        case DropCorrection(player):
            return shared.CorrectionDropped(setup.players[player])
        case LeftToDraw(count):
            return shared.LeftToDraw(count) if count else shared.NothingToDraw()
    return shared.CarryingOn() if event.__struct_config__.tag == "table" else NOTHING
