"""How the tiles of Grow Fairy Kingdoms are drawn in a scene."""

from collections.abc import Callable
from functools import cache

import numpy as np

from companion.games.fairy import artwork
from companion.staging.paint import Sprite
from companion.staging.pieces import FACE

Style = Callable[[str, str], Sprite]  # from a tile's kind and its buds
_PRINTED = ("N", "NS", "NE", "NES", "NESW")  # every other set of buds is one of these, turned


def turning(printed: Style) -> Style:
    """A look in which a tile with its buds elsewhere is the same tile, turned."""

    @cache
    def tile(kind: str, buds: str) -> Sprite:
        for turns in range(4):
            upright = "".join(side for index, side in enumerate("NESW") if "NESW"[(index + turns) % 4] in buds)
            if upright in _PRINTED:
                return np.ascontiguousarray(np.rot90(printed(kind, upright), -turns))
        raise ValueError(f"a tile needs at least one bud, not {buds!r}")

    return tile


@cache
def house_style() -> Style:
    return turning(lambda kind, buds: artwork.tile(kind, buds).to_picture(FACE + FACE // 2))
