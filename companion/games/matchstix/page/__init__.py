"""What Matchstix's part of the page asks of the camera."""

from collections.abc import Sequence

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.games.matchstix.reader import read
from companion.vision.reading import Picture
from companion.vision.teaching.pack import Pack


def read_hand(picture: Picture, pack: Pack | None) -> list[Json]:
    cards = [card for card in read(picture, pack).of_kind("card") if card.pattern]
    if not cards:
        raise CompanionError("I can't see any cards. Spread them so that every pattern shows, and try again.")
    return [{"sticks": [[stick[:2], stick[2:]] for stick in card.pattern], "points": card.number} for card in cards]


def propose_labels(faces: Sequence[Picture]) -> list[str]:
    return ["stick"] * len(faces)
