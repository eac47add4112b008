"""`companion judge refused`: which pictures a group of cards completes, and what the others lack."""

from companion.games.common.events import Many, Record, parse
from companion.games.engine import Json
from companion.games.refused.messages import verdicts
from companion.games.refused.rules.cards import by_picture, image_card, missing, read_label
from companion.games.refused.rules.events import ShownCard
from companion.words.message import Message, sentences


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


def summary(verdict: Json) -> Message:
    return sentences(*map(_standing, verdict["pictures"])) or verdicts.NoPictures()


def _standing(picture: Json) -> Message:
    if picture["missing"]:
        return verdicts.Lacks(picture["picture"], tuple(picture["missing"]), picture["of"])
    return verdicts.IsComplete(picture["picture"])
