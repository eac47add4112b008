"""What Re-Fused's part of the page needs to know of the house deck, and asks of the camera."""

from collections.abc import Sequence

from companion.errors import CompanionError
from companion.games.interface.equipment import PageFacts
from companion.games.refused.artwork.down import DOWN
from companion.games.refused.messages import HOUSE_PICTURES, picture_name, verdicts
from companion.games.refused.reader import read
from companion.games.refused.reader.dots import read_dots
from companion.games.refused.rules.cards import by_picture, image_card
from companion.games.refused.rules.deck import LABELS
from companion.vision.arrays import Picture
from companion.vision.teaching.labels import LabelError
from companion.vision.teaching.pack import Pack
from companion.words.message import Message


class RefusedFacts(PageFacts):
    house_cards: list[str]
    running_down: list[str]  # the pictures whose parts lie one below another
    picture_names: dict[str, Message]  # of the house deck


FACTS = RefusedFacts(list(LABELS), list(DOWN), HOUSE_PICTURES)


def propose_labels(faces: Sequence[Picture]) -> list[str]:
    """The place and the size of the set, from the dots: the family names the picture."""
    return [":{}/{}".format(*dots) if (dots := read_dots(face)) else "" for face in faces]


def check_labels(labels: Sequence[str]) -> None:
    """All the cards of a picture have as many dots, so if they differ, one was misread."""
    for picture, cards in by_picture(filter(None, map(image_card, labels))).items():
        if len(sizes := sorted({card.of for card in cards})) > 1:
            raise LabelError(verdicts.DotsDiffer(picture_name(picture), tuple(sizes)))


def read_hand(picture: Picture, pack: Pack | None) -> list[str]:
    if not (labels := [card.label for card in read(picture, pack).of_kind("card") if not card.doubt]):
        raise CompanionError(verdicts.NoCardsSeen())
    return labels
