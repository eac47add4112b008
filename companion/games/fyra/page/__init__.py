"""What Fyra's part of the page asks of the camera."""

from companion.errors import CompanionError
from companion.games.fyra.reader import read_tiles
from companion.games.fyra.referee.observed import observe_next
from companion.games.fyra.rules import STARTING_TILES, State
from companion.tracking.observation import Observation
from companion.vision.reading import Picture, Reading
from companion.vision.teaching.pack import Pack


def read_hand(picture: Picture, pack: Pack | None) -> list[list[str]]:
    tiles = read_tiles(picture, pack)
    if not tiles:
        raise CompanionError("I can't see any tiles. Lay them face up with gaps between, and try again.")
    return [list(tile) for tile in tiles]


def shows_table(reading: Reading, state: State) -> bool:
    """Three tiles side by side look like a pile too, but not like this game's."""
    if not state.pile:
        return len(reading.table.get("cells", ())) == 4 * STARTING_TILES
    return bool(reading.grids) and observe_next(Observation(reading, photo=True), state.pile, None) is not None
