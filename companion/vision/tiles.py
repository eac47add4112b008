"""Reads any taught set of square tiles: the largest group that lies on one grid."""

from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from companion.errors import CompanionError
from companion.vision import doubts, lattice, messages, overhead, taught
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid
from companion.vision.networks import finder
from companion.vision.networks.hands import hands_in
from companion.vision.reading import Reading
from companion.vision.taught import joins
from companion.vision.taught.ground import Ground
from companion.vision.taught.textures import Textures
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack
from companion.words.message import NOTHING

_MISSED = 0.3  # tiles' worth of unread face that means that one was missed
_GLANCE = (32, 32)  # pixels


def prepare(pack: Pack | None) -> None:
    finder.prepare()
    _library(pack)


@lru_cache(maxsize=2)
def _library(pack: Pack | None) -> Library:
    if pack is None or not pack.samples:
        raise CompanionError(messages.TeachTilesFirst())
    library = Library(pack.samples)
    library.kinds = joins.learnt_from(pack.samples)
    if library.kinds is None and library.has_many_artworks():
        library.kinds = Textures(pack.samples)
    return library


@lru_cache(maxsize=2)
def _ground(pack: Pack) -> Ground:
    return Ground.of(pack.samples)


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    return overhead.read(partial(_read, pack), picture, earlier)


def _read(pack: Pack | None, pyramid: Pyramid, earlier: Reading | None) -> Reading:
    views, spots = finder.first_look(pyramid, "tile")
    search = taught.search(pyramid, _library(pack), "tile", taught.usual_size(spots), views, corners=True)
    hands, ground = hands_in(pyramid), _ground(pack)

    def may_be_a_tile(outline: Array) -> bool:
        return ground.fits(pyramid.face(outline, _GLANCE))

    search.found = [
        found for found in search.found if may_be_a_tile(found.outline) or found.strength >= search.strong_threshold
    ]
    grids = lattice.grids(search.outlines, taught.SLACK)
    grids = [grid for grid in grids if any(search.found[index].known for index in grid.members.values())]
    if not grids:
        return doubts.nothing(pyramid, {"cells": []}, messages.NoTiles(), hands)
    tiles = [replace(piece, grid=0) for piece in search.pieces_on(grids[0]).values()]
    tiles.sort(key=lambda tile: tile.place[::-1])
    outlines, middles = [tile.outline for tile in tiles], np.array([tile.centre for tile in tiles])
    hidden = doubts.UNDER_HAND if doubts.hand_near(hands, pyramid, outlines, 0.5) else NOTHING
    hidden = hidden or (doubts.CUT_OFF if doubts.at_edge(pyramid, outlines, 0) else NOTHING)
    others = [found.outline.mean(axis=0) for at, found in enumerate(search.found) if at not in grids[0].turns]
    unread = [middle for middle, area in search.unread(search.views) if area > _MISSED]
    others += [middle for middle in unread if may_be_a_tile(middle + outlines[0] - middles[0])]
    trouble = NOTHING
    if any(np.linalg.norm(middles - other, axis=1).min() < 1.6 * search.size for other in others):
        trouble = messages.AgainstTheTiles()
    table = {"cells": [{"col": tile.place[0], "row": tile.place[1], "label": tile.label} for tile in tiles]}
    homography = grids[0].homography(search.outlines)
    return doubts.verdict(pyramid, table, tiles, [homography], hands=hands, hidden=hidden, trouble=trouble)
