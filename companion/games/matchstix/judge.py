"""`companion judge matchstix`."""

from collections import Counter
from collections.abc import Callable

from companion.games.common import messages as shared
from companion.games.common.events import Many, Record, parse
from companion.games.engine import Json, Malformed
from companion.games.matchstix.messages import advice, verdicts
from companion.games.matchstix.rules.atlas import distance
from companion.games.matchstix.rules.events import Face, Sticks, read_sticks
from companion.games.matchstix.rules.layout import KINDS, actions, in_one_piece, matches
from companion.words.message import Message, sentences

ACTION_COUNTS: dict[str, Callable[[int], Message]] = {
    "add": verdicts.Adds,
    "remove": verdicts.Removes,
    "pivot": verdicts.Pivots,
    "move": verdicts.Moves,
}


class Position(Record, frozen=True):
    sticks: Sticks
    cards: Many[Face] = ()
    mirror: bool = False


def judge(position: object) -> Json:
    """A card whose pattern is not in one piece can never match: its `distance` is null."""
    given = parse(position, Position)
    layout, mirror = read_sticks(given.sticks), given.mirror
    if not in_one_piece(layout):
        raise Malformed(verdicts.NotOnePiece())
    cards = [read_sticks(card.sticks) for card in given.cards]
    kinds = Counter(action.kind for action in actions(layout))
    return {
        "actions": {kind: kinds[kind] for kind in KINDS},
        "cards": [
            {"matches": matches(layout, card, mirror), "distance": distance(layout, card, mirror)} for card in cards
        ],
    }


def summary(verdict: Json) -> Message:
    cards = [_standing(number, card["distance"]) for number, card in enumerate(verdict["cards"], start=1)]
    return sentences(
        shared.Listing(tuple(ACTION_COUNTS[kind](count) for kind, count in verdict["actions"].items())), *cards
    )


def _standing(number: int, away: int | None) -> Message:
    if away is None:
        return verdicts.NeverMatches(number)
    return advice.Away(number, away) if away else verdicts.CardMatches(number)
