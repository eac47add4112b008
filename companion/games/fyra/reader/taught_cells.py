"""Finds corners by the family's own pictures, for tiles that look like nothing that the finder expects."""

import numpy as np

from companion.memory import kept_for_a_game
from companion.vision import geometry, taught
from companion.vision.geometry import Pyramid
from companion.vision.networks import maps
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack, Sample

_MOST_GUESSES = 40  # of each kind; one that is right is enough, since the grid grows from it


@kept_for_a_game
def library(pack: Pack) -> Library:
    corners = []
    for sample in pack.samples:
        top, bottom = (np.array_split(half, 2, axis=1) for half in np.array_split(sample.picture, 2))
        for colour, face in zip(sample.label.split("-"), (*top, *bottom[::-1]), strict=True):
            corners.append(Sample(colour, np.ascontiguousarray(face)))
    return Library(corners)


def cells(pyramid: Pyramid, first: Heatmaps, pack: Pack) -> list[Detection]:
    """To the finder, a strange corner may look like a corner, a whole tile, or a quarter of one."""
    guesses = [
        detection for kind in ("cell", "tile", "die") for detection in first.detections(kind, 0.05)[:_MOST_GUESSES]
    ]
    outlines = [detection.outline for detection in guesses]
    for detection in first.detections("tile", 0.05)[: _MOST_GUESSES // 4]:
        outlines += [
            geometry.project(geometry.onto(detection.outline), (geometry.SQUARE + at) / 2) for at in geometry.SQUARE
        ]
    search = taught.Search(pyramid, library(pack), "cell")
    search.propose([Detection.at(outline) for outline in outlines])
    search.grow(False, [*search.found])
    detections = []
    for piece in map(search.piece, range(len(search.found))):
        colours = np.zeros(len(maps.COLOURS))
        colours[maps.COLOURS.index(piece.rival)] = 0.4 if piece.doubt else 0
        colours[maps.COLOURS.index(piece.label)] = 0.6 if piece.doubt else 1
        detections.append(Detection(1, piece.outline, colours))
    return detections
