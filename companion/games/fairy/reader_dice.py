"""The dice among the plants."""

from collections.abc import Sequence

import numpy as np

from companion.vision import dice, geometry
from companion.vision.changes import UNTOUCHED, Changes, resemblance
from companion.vision.finder import Spot, Survey
from companion.vision.geometry import Pyramid
from companion.vision.reading import Piece, Reading

_SIZES = (0.15, 0.85)  # against a tile
_USUAL_SIZE = 0.36
_MOST_SUSPECTS = 8


def find(
    pyramid: Pyramid, views: Sequence[Survey], tiles: Sequence[Piece], earlier: Reading | None, changed: Changes | None
) -> list[Piece]:
    if earlier is None or changed is None:
        return [die for die in dice.dice_among(pyramid, views) if _is_die(die, tiles)]
    lying = [die.outline for die in earlier.of_kind("die") if not die.doubt]

    def possible(spot: Spot) -> bool:
        """What was no die in the earlier picture, and looks just as it did, is cloth or artwork."""
        if any(geometry.inside(outline, spot.centre) for outline in lying):
            return True
        return resemblance(earlier.picture, spot.outline, pyramid.levels[0], spot.outline) < UNTOUCHED

    faces = [tile.outline for tile in (*tiles, *earlier.of_kind("tile"))]
    specks = [speck for speck in changed.specks() if not any(geometry.inside(face, speck) for face in faces)]
    square = geometry.SQUARE * (earlier.size_of("die") or _USUAL_SIZE * changed.size)
    suspects = [Spot.at(speck + square) for speck in specks[:_MOST_SUSPECTS]] + list(map(Spot.at, lying))
    return [die for die in dice.dice_among(pyramid, views, possible, suspects) if _is_die(die, tiles)]


def _is_die(die: Piece, tiles: Sequence[Piece]) -> bool:
    """A die may have rolled onto a tile, but a doubtful one there is part of the artwork."""
    if not tiles:
        return True
    nearest = min(tiles, key=lambda tile: float(np.hypot(*(tile.centre - die.centre))))
    if not _SIZES[0] < geometry.size_of(die.outline) / geometry.size_of(nearest.outline) < _SIZES[1]:
        return False
    return die.confidence > 0.8 or not geometry.inside(nearest.outline, die.centre)
