"""What Re-Fused's part of the page needs to know of the house deck, and asks of the camera."""

from collections.abc import Sequence

from companion.games.refused.artwork.down import DOWN
from companion.games.refused.reader.dots import read_dots
from companion.games.refused.rules.deck import LABELS
from companion.vision.reading import Picture

FACTS = {"house_cards": list(LABELS), "running_down": list(DOWN)}


def propose_labels(faces: Sequence[Picture]) -> list[str]:
    """The place and the size of the set, from the dots: the family names the picture."""
    return [":{}/{}".format(*dots) if (dots := read_dots(face)) else "" for face in faces]
