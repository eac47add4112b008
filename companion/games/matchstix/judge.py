"""`companion judge matchstix`."""

from collections import Counter
from typing import Any

from companion.games import fields
from companion.games.engine import Json, Malformed
from companion.games.matchstix.rules.atlas import distance
from companion.games.matchstix.rules.layout import KINDS, actions, in_one_piece, matches, read_sticks
from companion.games.wording import listed, sentences, some


def judge(position: Any) -> Json:
    """A card whose pattern is not in one piece can never match: its `distance` is null."""
    layout, mirror = read_sticks(position), fields.flag(position, "mirror")
    if not in_one_piece(layout):
        raise Malformed("The sticks of a layout must be joined in one piece.")
    cards = [] if position.get("cards") is None else [read_sticks(card) for card in fields.items(position, "cards")]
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
