"""Re-Fused's cards and their labels."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from companion.games.engine import Malformed
from companion.games.refused.messages import ACTION_NAMES, narration, picture_name, rulings
from companion.games.refused.rules.deck import ACTIONS
from companion.limits import LABEL_LENGTH
from companion.words.message import Message

IMAGE_LABEL = re.compile(r"([^:\s]+):([1-9])/([1-9])")


@dataclass(frozen=True, order=True)
class Card:
    """An image card: part `place` of a picture that has `of` parts."""

    picture: str
    place: int
    of: int

    @property
    def label(self) -> str:
        return f"{self.picture}:{self.place}/{self.of}"

    @property
    def name(self) -> Message:
        return narration.PartOf(self.place, picture_name(self.picture))


def whole_set(picture: str, size: int) -> list[Card]:
    return [Card(picture, place, size) for place in range(1, size + 1)]


def by_picture(cards: Iterable[Card]) -> dict[str, list[Card]]:
    pictures: dict[str, list[Card]] = {}
    for card in sorted(cards):
        pictures.setdefault(card.picture, []).append(card)
    return pictures


def missing(cards: list[Card]) -> list[Card]:
    """The parts that these cards of one picture still lack."""
    return [card for card in whole_set(cards[0].picture, cards[0].of) if card not in cards]


def image_card(label: Any) -> Card | None:
    """None for anything but an image card's label."""
    fits = isinstance(label, str) and len(label) <= LABEL_LENGTH and label.isprintable()
    found = IMAGE_LABEL.fullmatch(label.lower()) if fits else None
    return Card(found[1], int(found[2]), int(found[3])) if found and found[2] <= found[3] else None


def name_of(label: str) -> Message:
    """Of an image card, an action card, or anything else that was taught."""
    card = image_card(label)
    return card.name if card else ACTION_NAMES.get(label) or picture_name(label)


def read_card(label: Any) -> Card:
    card = image_card(label)
    if card is None:
        raise Malformed(rulings.BadCard())
    return card


def read_label(label: Any) -> str:
    """Of an image card or an action card."""
    return label.lower() if isinstance(label, str) and label.lower() in ACTIONS else read_card(label).label


def read_picture(name: str | None) -> str:
    card = image_card(f"{name}:1/1") if name else None
    if card is None:
        raise Malformed(rulings.BadPicture())
    return card.picture
