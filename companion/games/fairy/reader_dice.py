"""The dice among the plants."""

from collections.abc import Sequence

import numpy as np

from companion.vision import dice, geometry
from companion.vision.changes import UNTOUCHED, Changes, resemblance
from companion.vision.finder import Spot, Survey
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array, Piece, Reading

_SIZES = (0.15, 0.85)  # against a tile
_USUAL_SIZE = 0.36
_PATCHES = (0.12, 0.85)  # the same, for a patch of change that may be one die or several
_MOST_PATCHES = 20
_DISTURBED = 0.85  # resemblance


def find(
    pyramid: Pyramid, views: Sequence[Survey], tiles: Sequence[Piece], earlier: Reading | None, changed: Changes | None
) -> list[Piece]:
    if earlier is None or changed is None:
        return [die for die in dice.dice_among(pyramid, views) if _is_die(die, tiles)]

    def likeness(outline: Array) -> float:
        return resemblance(earlier.picture, outline, pyramid.levels[0], outline)

    lying = [die for die in earlier.of_kind("die") if not die.doubt and likeness(die.outline) > UNTOUCHED]

    def possible(spot: Spot) -> bool:
        """What looks just as it did is a die that was read then, or else cloth or artwork."""
        free = not any(geometry.inside(die.outline, spot.centre, spot.size / 3) for die in lying)
        return free and likeness(spot.outline) < UNTOUCHED

    square = geometry.SQUARE * (earlier.size_of("die") or _USUAL_SIZE * changed.size)
    places = [patch.mean(axis=0) + square for patch in changed.patches(_PATCHES)[:_MOST_PATCHES]]
    places += [die.outline for die in earlier.of_kind("die") if die not in lying]
    suspects = [Spot.at(place) for place in places if likeness(place) < _DISTURBED]
    thrown = dice.dice_among(pyramid, views, possible, suspects)
    return lying + [die for die in thrown if _is_die(die, tiles)]


def _is_die(die: Piece, tiles: Sequence[Piece]) -> bool:
    """A die may have rolled onto a tile, but a doubtful one there is part of the artwork."""
    if not tiles:
        return True
    nearest = min(tiles, key=lambda tile: float(np.hypot(*(tile.centre - die.centre))))
    if not _SIZES[0] < geometry.size_of(die.outline) / geometry.size_of(nearest.outline) < _SIZES[1]:
        return False
    return die.confidence > 0.8 or not geometry.inside(nearest.outline, die.centre)
