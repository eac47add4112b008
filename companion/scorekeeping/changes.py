"""What an edit or an undo does to a game, in words and figures."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from companion.games.common.rules import Rules
from companion.scorekeeping import messages
from companion.scorekeeping.log import Move
from companion.words.message import NOTHING, Message, first_sentence, sentences

Moves = Sequence[Move[Any, Any]]


class ChangedMove(Struct):
    was: Message
    now: Message


class DroppedMove(Struct):
    number: int  # as it is before the change
    was: Message
    why: Message


class EditPreview(Struct):
    scores: tuple[list[int], list[int]]  # before and after, like `results`
    results: tuple[Message, Message]
    made: list[Message]  # what is played anew
    later: list[ChangedMove]  # the later moves that come out otherwise
    dropped: list[DroppedMove]  # those that no longer count


def compared(rules: Rules[Any, Any], opening: Any, old: Moves, new: Moves) -> EditPreview:
    def result(state: Any) -> Message:
        outcome = rules.outcome(state)
        return outcome.message if outcome else NOTHING

    was, now = (moves[-1].state if moves else opening for moves in (old, new))
    earlier, later = ({move.told: first_sentence(move.said) for move in moves} for moves in (old, new))
    skipped = {move.told: move.skipped for move in new if move.skipped}
    return EditPreview(
        scores=(rules.scores(was), rules.scores(now)),
        results=(result(was), result(now)),
        made=[said for told, said in later.items() if told not in earlier],
        later=[ChangedMove(earlier[told], said) for told, said in later.items() if earlier.get(told, said) != said],
        dropped=[
            DroppedMove(move.number, earlier[move.told] or messages.MoveNumber(move.number), skipped[move.told])
            for move in old
            if move.told in skipped and not move.skipped
        ],
    )


def undone(old: Moves, new: Moves) -> Message:
    """What the moves that have gone were. Nothing, if it is a correction that has gone."""
    standing = {move.told for move in new}
    gone = [first_sentence(move.said) for move in old if move.told not in standing]
    return sentences(*gone) if len(new) < len(old) else NOTHING


def doubly_counted(rules: Rules[Any, Any], before: Any, after: Any) -> set[int]:
    """Players whose moves now earn them something else: a score that was set by hand may have made up for that."""
    earned = ([score - by for score, by in zip(rules.scores(s), s.corrections, strict=True)] for s in (before, after))
    return {player for player, (old, new) in enumerate(zip(*earned, strict=True)) if old != new}
