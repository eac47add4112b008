"""Finds corners by the family's own pictures, for tiles that look like nothing that the finder expects."""

import numpy as np

from companion.memory import kept_for_a_game
from companion.vision import geometry, maps, taught
from companion.vision.finder import Spot, Survey
from companion.vision.geometry import Pyramid
from companion.vision.library import Library
from companion.vision.pack import Pack, Sample

_MOST_GUESSES = 40  # of each kind; one that is right is enough, since the grid grows from it


@kept_for_a_game
def library(pack: Pack) -> Library:
    corners = []
    for sample in pack.samples:
        top, bottom = (np.array_split(half, 2, axis=1) for half in np.array_split(sample.picture, 2))
        for colour, face in zip(sample.label.split("-"), (*top, *bottom[::-1]), strict=True):
            corners.append(Sample(colour, np.ascontiguousarray(face)))
    return Library(corners)


def cells(pyramid: Pyramid, first: Survey, pack: Pack) -> list[Spot]:
    """To the finder, a strange corner may look like a corner, a whole tile, or a quarter of one."""
    guesses = [spot for kind in ("cell", "tile", "die") for spot in first.spots(kind, 0.05)[:_MOST_GUESSES]]
    outlines = [spot.outline for spot in guesses]
    for spot in first.spots("tile", 0.05)[: _MOST_GUESSES // 4]:
        outlines += [geometry.carry(geometry.onto(spot.outline), (geometry.SQUARE + at) / 2) for at in geometry.SQUARE]
    search = taught.Search(pyramid, library(pack), "cell")
    search.propose([Spot.at(outline) for outline in outlines])
    search.grow(False, [*search.found])
    spots = []
    for piece in map(search.piece, range(len(search.found))):
        colours = np.zeros(len(maps.COLOURS))
        colours[maps.COLOURS.index(piece.rival)] = 0.4 if piece.doubt else 0
        colours[maps.COLOURS.index(piece.label)] = 0.6 if piece.doubt else 1
        spots.append(Spot(1, piece.outline, colours))
    return spots
