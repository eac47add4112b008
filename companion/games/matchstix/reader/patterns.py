"""Reads a card's pattern from a close-up. A network weighs each edge of each grid that could hold one."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from companion.games.matchstix.rules import atlas
from companion.games.matchstix.rules.layout import STICKS, Pattern, at_origin, orientations, turned
from companion.vision import geometry, networks
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.networks import closeups

FEWEST = 4  # strokes on a card
_ROOM = 0.8  # strokes, on each side of those that the finder marked: it may have missed one
_ZOOMS = (1.0, 0.9, 1.1, 1.0)  # of the glance in each quarter turn


@dataclass(frozen=True)
class Catalogue:
    patterns: list[Pattern]  # each in every turn. The first is empty, for print that is no pattern
    outputs: Array  # for each, which of the network's count for it: that of its grid's size, and one for each stroke
    turned: Array  # the one that each becomes by a quarter turn anticlockwise


@cache
def catalogue() -> Catalogue:
    shapes = (shape for size in range(FEWEST, STICKS + 1) for shape in atlas.shapes(size))
    patterns = [(), *sorted({at_origin(way) for shape in shapes for way in orientations(shape)})]
    numbers, columns = {pattern: at for at, pattern in enumerate(patterns)}, dict[tuple[int, ...], int]()
    own = []
    for at, pattern in enumerate(patterns):
        size = [max((stroke[axis] for stroke in pattern), default=0) for axis in (2, 3)]
        own += [(at, columns.setdefault((*size, *part), len(columns))) for part in ((), *pattern)]
    outputs = np.zeros((len(patterns), len(columns)), np.float32)
    outputs[tuple(np.transpose(own))] = 1
    return Catalogue(patterns, outputs, np.array([numbers[at_origin(turned(one, 3))] for one in patterns]))


def framed(strokes: Array, axes: Array) -> Array:
    """A square round these strokes' ends. `axes` are the card's, as columns that are equally long on the table."""
    ends = strokes @ np.linalg.inv(axes).T
    low, high, step = ends.min(axis=(0, 1)), ends.max(axis=(0, 1)), np.median([*map(geometry.size_of, ends)])
    return np.asarray(((low + high) / 2 + geometry.SQUARE * ((high - low).max() + 2 * _ROOM * step)) @ axes.T)


def glances(pyramid: Pyramid, square: Array) -> Array:
    """For each of four glances, the logarithm of each pattern's chance."""
    outlines = [np.roll(geometry.scaled(square, zoom), -turn, axis=0) for turn, zoom in enumerate(_ZOOMS)]
    scores = networks.run("patterns", closeups.cut("patterns", pyramid, outlines))[..., 0, 0] @ catalogue().outputs.T
    for turn in range(1, len(scores)):
        scores[turn:] = scores[turn:, catalogue().turned]
    return np.asarray(scores - np.logaddexp.reduce(scores, axis=1, keepdims=True))
