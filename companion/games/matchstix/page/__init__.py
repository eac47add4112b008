"""What Matchstix's part of the page asks of the camera."""

from collections.abc import Sequence

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.games.matchstix.reader import read
from companion.games.matchstix.rules import State
from companion.games.matchstix.rules.deck import house_deck
from companion.games.matchstix.rules.layout import sticks_json
from companion.vision.reading import Picture, Reading
from companion.vision.teaching.pack import Pack

FACTS = {"house_cards": [{"sticks": sticks_json(card.sticks)} for card in house_deck()]}


def read_hand(picture: Picture, pack: Pack | None) -> list[Json]:
    cards = [card for card in read(picture, pack).of_kind("card") if card.pattern]
    if not cards:
        raise CompanionError("I can't see any cards. Spread them so that every pattern shows, and try again.")
    return [{"sticks": [[stick[:2], stick[2:]] for stick in card.pattern], "points": card.number} for card in cards]


def propose_labels(faces: Sequence[Picture]) -> list[str]:
    return ["stick"] * len(faces)


def shows_table(reading: Reading, state: State) -> bool:
    return bool(reading.grids) and not reading.of_kind("card")
