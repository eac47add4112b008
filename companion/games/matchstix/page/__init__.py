"""What Matchstix's part of the page asks of the camera."""

from collections.abc import Sequence

from msgspec import Struct

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.games.interface.equipment import PageFacts
from companion.games.matchstix.messages import verdicts
from companion.games.matchstix.reader import read
from companion.games.matchstix.rules import State
from companion.games.matchstix.rules.deck import Card, house_deck
from companion.games.matchstix.rules.events import Ends, as_sticks
from companion.games.matchstix.rules.layout import matches
from companion.vision.arrays import Picture
from companion.vision.reading import Piece
from companion.vision.teaching.pack import Pack


class HouseCard(Struct):
    sticks: tuple[Ends, ...]


class MatchstixFacts(PageFacts):
    house_cards: list[HouseCard]


FACTS = MatchstixFacts([HouseCard(as_sticks(card.sticks)) for card in house_deck()])


def read_hand(picture: Picture, pack: Pack | None) -> list[Json]:
    cards = [card for card in read(picture, pack).of_kind("card") if card.pattern and not card.doubt]
    if not cards:
        raise CompanionError(verdicts.NoCardsSeen())
    return [{"sticks": [[stick[:2], stick[2:]] for stick in card.pattern], "points": card.number} for card in cards]


def propose_labels(faces: Sequence[Picture]) -> list[str]:
    return ["stick"] * len(faces)


def is_a_robots(piece: Piece, state: State, held: Sequence[Card]) -> bool:
    """A robot scores by itself, so a card of its own that comes into view is nobody's claim."""
    scored = [claim.card for claim in state.scored if claim.player in state.setup.robots]
    return bool(piece.pattern) and any(matches(piece.pattern, card) for card in (*scored, *(c.sticks for c in held)))
