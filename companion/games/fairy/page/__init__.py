"""What Grow Fairy Kingdoms' part of the page asks of the camera."""

from collections.abc import Sequence
from dataclasses import asdict

from companion.errors import CompanionError
from companion.games.common import messages as shared
from companion.games.engine import Json
from companion.games.fairy.reader import box, library, read
from companion.games.fairy.rules.plant import from_label
from companion.vision.arrays import Picture
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.teaching.pack import Pack


def propose_labels(faces: Sequence[Picture]) -> list[str]:
    """The buds alone: the family taps the kind."""
    return [f":{buds}" for buds in box.propose_buds(faces)]


def read_hand(picture: Picture, pack: Pack | None) -> list[Json]:
    labels = [tile.label for tile in read(picture, pack).of_kind("tile") if tile.label != UNKNOWN and not tile.doubt]
    if not labels:
        raise CompanionError(shared.NoTilesSeen())
    return [asdict(from_label(label)) for label in labels]


def sort_lesson(faces: Sequence[Picture], pack: Pack | None) -> list[tuple[int | None, str]]:
    labels = box.named(faces, library(pack)) if pack else [""] * len(faces)
    return list(zip(box.twins(faces, pack.samples if pack else ()), labels, strict=True))
