"""The dice among the plants."""

import math
from collections.abc import Sequence
from itertools import islice

import numpy as np

from companion.vision import dice, geometry, overhead
from companion.vision.arrays import Array
from companion.vision.changes import UNTOUCHED, Changes
from companion.vision.dice import PLAINLY_A_DIE, die_resemblance
from companion.vision.geometry import Pyramid, Redrawn
from companion.vision.masks import share_under
from companion.vision.networks import finder
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.reading import Piece, Reading

_SIZES = (0.15, 0.85)  # against a tile
_EMBLEM = 0.7  # of a back, at the most
_USUAL_SIZE = 0.36
_ALIKE = 1.5  # the most that a die outsizes those thrown before
_MOST_PEAKS = 6  # of change, round which dice are looked for
_DISTURBED = 0.85  # resemblance
_UNDER_HAND = 0.5  # of a place


def find(
    pyramid: Pyramid,
    views: Sequence[Heatmaps],
    tiles: Sequence[Piece],
    hands: Array,
    earlier: Reading | None,
    changed: Changes | None,
) -> list[Piece]:
    if isinstance(pyramid, Redrawn):
        source, back = pyramid.source, np.linalg.inv(pyramid.to_source)
        tiles = [overhead.moved(tile, pyramid.to_source) for tile in tiles]
        thrown = dice.dice_among(source, finder.at_every_size(source), low=True)
        return [overhead.moved(die, back) for die in thrown if _is_die(die, tiles)]
    if earlier is None or changed is None:
        return [die for die in dice.dice_among(pyramid, views) if _is_die(die, tiles)]

    def likeness(outline: Array) -> float:
        return die_resemblance(earlier.picture, pyramid.levels[0], outline)

    known = {die: likeness(die.outline) for die in earlier.of_kind("die") if not die.doubt}
    lying = [die for die, like in known.items() if like > UNTOUCHED]

    def possible(detection: Detection) -> bool:
        """What looks just as it did is a die that was read then, or else cloth or artwork."""
        free = not any(geometry.inside(die.outline, detection.centre, detection.size / 3) for die in lying)
        return free and likeness(detection.outline) < UNTOUCHED

    size, faces = earlier.size_of("die") or _USUAL_SIZE * changed.size, [*tiles, *earlier.of_kind("tile")]
    peaks = (peak for peak in changed.peaks(size) if not any(geometry.inside(face.outline, peak) for face in faces))
    places = [peak + geometry.SQUARE * size for peak in islice(peaks, _MOST_PEAKS)]
    places += [die.outline for die in earlier.of_kind("die") if die not in lying]
    places = [place for place in places if share_under(hands, place, changed.shape) < _UNDER_HAND]
    suspects = [Detection.at(place) for place in places if likeness(place) < _DISTURBED]
    thrown = dice.dice_among(pyramid, views, possible, suspects, alike=True)
    largest = _ALIKE * (earlier.size_of("die") or math.inf)  # a marker with an emblem is rather like a large die
    thrown = [die for die in thrown if not die.doubt or geometry.size_of(die.outline) < largest]
    found = lying + [die for die in thrown if _is_die(die, tiles)]
    hardly_changed = [die for die, like in known.items() if like >= _DISTURBED]  # too little to be looked for again
    return found + [old for old in hardly_changed if not any(geometry.inside(die.outline, old.centre) for die in found)]


def without_emblems(thrown: Sequence[Piece], backs: Sequence[Array]) -> list[Piece]:
    """A round emblem in the middle of a tile's back is like a one."""

    def is_emblem(die: Piece, back: Array) -> bool:
        size = geometry.size_of(back)
        in_the_middle = np.hypot(*(die.centre - back.mean(axis=0))) < size / 5
        small = geometry.size_of(die.outline) < _EMBLEM * size
        return bool(in_the_middle and small and die.label == "1" and die.confidence < PLAINLY_A_DIE)

    return [die for die in thrown if not any(is_emblem(die, back) for back in backs)]


def _is_die(die: Piece, tiles: Sequence[Piece]) -> bool:
    """A die may have rolled onto a tile, but a doubtful one there is part of the artwork."""
    if not tiles:
        return True
    nearest = min(tiles, key=lambda tile: float(np.hypot(*(tile.centre - die.centre))))
    if not _SIZES[0] < geometry.size_of(die.outline) / geometry.size_of(nearest.outline) < _SIZES[1]:
        return False
    return die.confidence > PLAINLY_A_DIE or not geometry.inside(nearest.outline, die.centre)
