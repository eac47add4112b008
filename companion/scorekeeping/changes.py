"""What an edit or an undo does to a game, in words and figures."""

from collections.abc import Sequence
from typing import Any

from companion.games.common.rules import Rules
from companion.games.common.wording import first_sentence
from companion.games.engine import Json
from companion.scorekeeping.log import Move

Moves = Sequence[Move[Any, Any]]


def compared(rules: Rules[Any, Any], opening: Any, old: Moves, new: Moves) -> Json:
    """The scores and the result before and after, what is played anew, and the later moves that come out otherwise."""
    was, now = (moves[-1].state if moves else opening for moves in (old, new))
    earlier = {move.told: first_sentence(move.said) for move in old}
    outcomes = [rules.outcome(state) for state in (was, now)]
    return {
        "scores": [rules.scores(was), rules.scores(now)],
        "results": [outcome.text if outcome else "" for outcome in outcomes],
        "made": [first_sentence(move.said) for move in new if move.told not in earlier],
        "later": [
            {"was": earlier[move.told], "now": first_sentence(move.said)}
            for move in new
            if earlier.get(move.told) not in (None, first_sentence(move.said))
        ],
    }


def undone(old: Moves, new: Moves) -> str:
    """What the moves that have gone were, or else that a correction has."""
    standing = {move.told for move in new}
    gone = [first_sentence(move.said) for move in old if move.told not in standing and move.said]
    return " ".join(gone) if gone and len(new) < len(old) else "the last correction."


def doubly_counted(rules: Rules[Any, Any], before: Any, after: Any) -> set[int]:
    """Players whose moves now earn them something else: a score that was set by hand may have made up for that."""
    earned = ([score - by for score, by in zip(rules.scores(s), s.corrections, strict=True)] for s in (before, after))
    return {player for player, (old, new) in enumerate(zip(*earned, strict=True)) if old != new}
