"""Weighs each place of a pile by the finder's word and a close-up, or by the family's own pictures."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from companion.games.fyra.messages import COLOUR_NAMES
from companion.games.fyra.reader import likeness, messages
from companion.games.grid import Cell
from companion.memory import kept_for_a_game
from companion.vision import doubts, geometry, lattice
from companion.vision.arrays import Array
from companion.vision.networks import closeups, finder, fitted, maps, namer
from companion.vision.networks.finder import Detection
from companion.vision.reading import Doubt, Piece
from companion.vision.survey import Survey, apart
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack, Sample

SLACK = 0.45  # cells; a tile high on the pile is seen well beside the place that it covers
_SURE = 3  # log odds
_CLEAR = 0.97  # chance, from one close-up, that needs no others
_FINDERS_SAY = 0.6  # in a corner's colour, against the close-up's
_NEAR = 1.3  # sides over which neighbours share their shape
_HINT = 0.05  # the finder's cover, at an empty place that is worth a look
_GROWTH_ROUNDS = 3


@dataclass(frozen=True, eq=False)
class Corner:
    outline: Array
    presence: float  # log odds
    colours: Array  # the logarithm of each one's chance

    def piece(self, quarters: int = 0) -> Piece:
        best, second = np.argsort(-self.colours)[:2]
        colour, rival, lead = maps.COLOURS[best], maps.COLOURS[second], self.colours[best] - self.colours[second]
        why = messages.TornColour(COLOUR_NAMES[colour], COLOUR_NAMES[rival])
        cell = Piece("cell", colour, np.roll(self.outline, -quarters, axis=0), rival=rival)
        torn = Doubt("unclear", why, "torn corner", (float(lead),))
        return doubts.doubted(cell, doubts.imagined("corner", self.presence), torn)


@kept_for_a_game
def library(pack: Pack | None) -> Library | None:
    corners: list[Sample] = []
    for sample in pack.samples if pack else ():
        top, bottom = (np.array_split(half, 2, axis=1) for half in np.array_split(sample.picture, 2))
        faces = map(np.ascontiguousarray, (*top, *bottom[::-1]))
        corners += map(Sample, sample.label.split("-"), faces)
    return Library(corners, backs=False) if corners else None


def find(seen: Survey, taught: Library | None) -> list[Corner]:
    """All that may be one: the finder's detections, and the places beside them that it may have missed."""
    found, fresh = list[Corner](), apart(_evened(seen.detections()))
    for _ in range(_GROWTH_ROUNDS):
        found += (new := _weighed(seen, fresh, taught))
        if not any(corner.presence > 0 for corner in new):
            break
        places = lattice.places_beside(np.array([corner.outline for corner in found if corner.presence > 0]))
        fresh = apart(seen.hinted(places, _HINT), [corner.outline for corner in found])
    return sorted(_as_a_pile(seen, found), key=lambda corner: -corner.presence)


def in_a_tile(place: Cell, places: Collection[Cell]) -> bool:
    """Tiles are two cells by two, so every cell of a pile belongs to a full square of four."""
    col, row = place
    squares = (((x, row), (col, y), (x, y)) for x in (col - 1, col + 1) for y in (row - 1, row + 1))
    return any(all(cell in places for cell in square) for square in squares)


def _as_a_pile(seen: Survey, found: Sequence[Corner]) -> list[Corner]:
    """Those on the largest grid are weighed again: by their likeness to its sure corners, and by the rules."""
    hopeful = [corner for corner in found if corner.presence > -_SURE * 2]
    outlines, odds = np.array([one.outline for one in hopeful]), np.array([one.presence for one in hopeful])
    grids = lattice.grids(outlines, SLACK, corners=False)
    if not grids or not (odds > _SURE).any():
        return list(found)
    grid = max(grids, key=lambda grid: (odds[list(grid.turns)] > _SURE).sum())
    members, standing = (
        [hopeful[at] for at in grid.turns],
        {place for place, at in grid.members.items() if odds[at] > -1},
    )
    squared, odds = np.array([grid.outline(at, outlines) for at in grid.turns]), odds[list(grid.turns)]
    alike = likeness.evidence(seen.pyramid, squared, np.array([one.colours.argmax() for one in members]), odds > _SURE)
    whole = np.array([in_a_tile(place, standing) for place in grid.members])
    detections = [Detection.at(one.outline, float(fitted.chance(one.presence))) for one in members]
    again = dict(zip(members, finder.presence("piled corner", detections, alike, whole).tolist(), strict=True))
    return [replace(corner, presence=again.get(corner, corner.presence)) for corner in found]


def _evened(detections: Sequence[Detection]) -> list[Detection]:
    """Each in the shape of its neighbours: a bold X by itself is easily taken for the seams of a turned grid."""
    if not detections:
        return []
    outlines = np.array([detection.outline for detection in detections])
    middles = outlines.mean(axis=1)
    away = geometry.distances(middles, middles) / np.array([detection.size for detection in detections])[:, None]
    weights = np.exp(-0.5 * (away / _NEAR) ** 2) * np.square([detection.score for detection in detections])
    shapes = weights @ maps.encode_shape(geometry.sides(outlines)) / weights.sum(axis=1, keepdims=True)
    outlines = maps.decode_outlines(shapes, line=False) + middles[:, None]
    return [replace(detection, outline=outline) for detection, outline in zip(detections, outlines, strict=True)]


def _weighed(seen: Survey, detections: Sequence[Detection], taught: Library | None) -> list[Corner]:
    if not detections:
        return []
    outlines = [detection.outline for detection in detections]
    chances = _close_up(seen, outlines)
    there = -fitted.log_odds(chances[:, 0])
    colours = np.log(chances[:, 1:] + 1e-6) + _FINDERS_SAY * np.log([one.colours + 1e-3 for one in detections])
    if taught:
        odds = taught.scores(namer.describe(seen.pyramid.faces(outlines, (namer.PIXELS,) * 2)).embeddings)
        known = odds.max(axis=1) > 0
        colours[known] = 0
        colours[np.ix_(known, [maps.COLOURS.index(label) for label in taught.labels])] = odds[known]
        there[known] = np.maximum(there, odds.max(axis=1))[known]
    return list(map(Corner, outlines, seen.presence("corner", detections, there).tolist(), colours))


def _close_up(seen: Survey, outlines: Sequence[Array]) -> Array:
    """The chance of no corner, and then of each colour. An unclear place is looked at in all four turns."""
    cuts = closeups.cut_all("cells", seen.pyramid, outlines)
    chances = closeups.chances("cells", cuts)
    if len(unclear := np.flatnonzero(chances.max(axis=1) < _CLEAR)):
        turned = [np.rot90(cuts[index], turn) for index in unclear for turn in (1, 2, 3)]
        chances[unclear] += closeups.chances("cells", turned).reshape(len(unclear), 3, -1).sum(axis=1)
        chances[unclear] /= 4
    return chances
