"""`companion judge matchstix`."""

from collections import Counter

from companion.games.common.events import Many, Record, parse
from companion.games.common.wording import listed, sentences, some
from companion.games.engine import Json, Malformed
from companion.games.matchstix.rules.atlas import distance
from companion.games.matchstix.rules.events import Face, Sticks, read_sticks
from companion.games.matchstix.rules.layout import KINDS, actions, in_one_piece, matches


class Position(Record, frozen=True):
    sticks: Sticks
    cards: Many[Face] = ()
    mirror: bool = False


def judge(position: object) -> Json:
    """A card whose pattern is not in one piece can never match: its `distance` is null."""
    given = parse(position, Position)
    layout, mirror = read_sticks(given.sticks), given.mirror
    if not in_one_piece(layout):
        raise Malformed("The sticks of a layout must be joined in one piece.")
    cards = [read_sticks(card.sticks) for card in given.cards]
    kinds = Counter(action.kind for action in actions(layout))
    return {
        "actions": {kind: kinds[kind] for kind in KINDS},
        "cards": [
            {"matches": matches(layout, card, mirror), "distance": distance(layout, card, mirror)} for card in cards
        ],
    }


def summary(verdict: Json) -> str:
    cards = [f"Card {number} {_standing(card['distance'])}." for number, card in enumerate(verdict["cards"], start=1)]
    return sentences(listed(some(number, kind) for kind, number in verdict["actions"].items()) + ".", *cards)


def _standing(away: int | None) -> str:
    if away is None:
        return "can never match"
    return f"is {some(away, 'action')} away" if away else "matches"
