"""`companion judge refused`: which pictures a group of cards completes, and what the others lack."""

from typing import Any

from companion.games import fields
from companion.games.engine import Json
from companion.games.refused.rules.cards import by_picture, missing, parse, read_label
from companion.games.wording import listed, sentences


def judge(position: Any) -> Json:
    labels = [read_label(fields.value(card, "label")) for card in fields.items(position, "cards")]
    pictures = by_picture({card for label in labels if (card := parse(label))})
    return {
        "pictures": [
            {"picture": name, "of": cards[0].of, "missing": [card.place for card in missing(cards)]}
            for name, cards in pictures.items()
        ]
    }


def summary(verdict: Json) -> str:
    return sentences(*map(_standing, verdict["pictures"])) or "No picture cards."


def _standing(picture: Json) -> str:
    lacking = (
        f"lacks {listed(map(str, picture['missing']))} of {picture['of']}" if picture["missing"] else "is complete"
    )
    return f"{picture['picture']} {lacking}."
