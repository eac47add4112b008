"""`companion judge refused`: which pictures a group of cards completes, and what the others lack."""

from companion.games.common.events import Many, Record, parse
from companion.games.common.wording import listed, sentences
from companion.games.engine import Json
from companion.games.refused.rules.cards import by_picture, image_card, missing, read_label
from companion.games.refused.rules.events import ShownCard


class Position(Record, frozen=True):
    cards: Many[ShownCard]


def judge(position: object) -> Json:
    labels = [read_label(card.label) for card in parse(position, Position).cards]
    pictures = by_picture({card for label in labels if (card := image_card(label))})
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
