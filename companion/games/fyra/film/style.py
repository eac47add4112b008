"""How Fyra tiles are drawn in a scene."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from companion.games.fyra import artwork
from companion.staging.paint import Colour, Sprite

CELL_PIXELS = 56  # pixels across a corner


@dataclass(frozen=True)
class Style:
    tile: Callable[[Sequence[str]], Sprite]  # from its corners, clockwise from the top left
    thickness: float = 2.0  # millimetres
    side: Colour = (35, 35, 35)


def house_style() -> Style:
    cells: dict[tuple[str, ...], Sprite] = {}

    def tile(corners: Sequence[str]) -> Sprite:
        key = tuple(corners)
        if key not in cells:
            cells[key] = artwork.tile(key).to_picture(2 * CELL_PIXELS)  # type: ignore[arg-type]
        return cells[key]

    return Style(tile, 1.5)
