"""What Grow Fairy Kingdoms' part of the page asks of the camera."""

from collections.abc import Sequence

from companion.games.fairy.reader.buds import propose_buds
from companion.vision.reading import Picture


def propose_labels(faces: Sequence[Picture]) -> list[str]:
    """The buds alone: the family taps the kind."""
    return [f":{buds}" for buds in propose_buds(faces)]
