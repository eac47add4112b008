"""What Fyra's part of the page asks of the camera."""

from companion.errors import CompanionError
from companion.games.common import messages as shared
from companion.games.fyra.reader import read_tiles
from companion.vision.arrays import Picture
from companion.vision.teaching.pack import Pack


def read_hand(picture: Picture, pack: Pack | None) -> list[list[str]]:
    tiles = read_tiles(picture, pack)
    if not tiles:
        raise CompanionError(shared.NoTilesSeen())
    return [list(tile) for tile in tiles]
