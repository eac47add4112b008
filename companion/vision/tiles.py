"""Reads any taught set of square tiles: the largest group that lies on one grid."""

from dataclasses import replace

import numpy as np

from companion.errors import CompanionError
from companion.memory import kept_for_a_game
from companion.vision import doubts, lattice, messages, networks, survey, taught
from companion.vision.arrays import Picture
from companion.vision.reading import Reading
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack

_NEAR = (1.7, 2.5)  # tiles between two middles: for what may be a tile, and for one that a missed tile may join up


def prepare(pack: Pack | None) -> None:
    networks.prepare()
    _library(pack)


@kept_for_a_game
def _library(pack: Pack | None) -> Library:
    if pack is None or not pack.samples:
        raise CompanionError(messages.TeachTilesFirst())
    return Library(pack.samples, backs=False)


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    return doubts.surest(survey.of(picture, "tile"), lambda seen: _reading(seen, _library(pack)))


def _reading(seen: survey.Survey, library: Library) -> Reading:
    found = taught.find(seen, library)
    present = [one for one in found if one.presence > 0]
    outlines = np.array([one.outline for one in present])
    grids = lattice.grids(outlines, taught.SLACK)
    grid = next((grid for grid in grids if any(present[at].label != UNKNOWN for at in grid.turns)), None)
    if grid is None:
        return doubts.nothing(doubts.reading_of(seen, {"cells": []}, ()), messages.NoTiles())
    placed = taught.on_grid(present, grid, "tile")
    tiles = [replace(placed[place], grid=0) for place in sorted(placed, key=lambda place: place[::-1])]
    table = {"cells": [{"col": tile.place[0], "row": tile.place[1], "label": tile.label} for tile in tiles]}
    own, counted = [tile.outline for tile in tiles], [present[at] for at in grid.turns]
    others = doubts.out_of_sight(seen.hands, seen.pyramid, own, 0.5, -0.1)
    middles = seen.flat(np.mean(own, axis=1))
    others += [
        doubts.overlooked("tile", one.presence)
        for one in found
        if one not in counted
        and np.hypot(*(middles - seen.flat(one.outline.mean(axis=0))).T).min() < _NEAR[one.presence > 0]
    ]
    beside = lattice.places_beside(np.array(own), corners=True)
    judged = [one.outline for one in found if one.presence > 0 or lattice.is_among(one.outline, beside, 3)]
    others += [*doubts.unseen(seen, "tile", judged, own), *doubts.blocked(seen, "tile", beside)]
    return doubts.verdict(doubts.reading_of(seen, table, tiles, [grid.homography(outlines)]), tiles, others)
