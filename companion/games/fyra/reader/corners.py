"""Weighs each place of a pile by the finder's word and a close-up, or by the family's own pictures."""

import math
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from functools import partial

import cv2
import numpy as np

from companion.games.fyra.messages import COLOUR_NAMES
from companion.games.fyra.reader import messages
from companion.games.grid import Cell
from companion.memory import kept_for_a_game
from companion.vision import doubts, geometry, lattice
from companion.vision.arrays import Array, Picture
from companion.vision.networks import closeups, finder, fitted, maps, namer
from companion.vision.networks.finder import Detection
from companion.vision.reading import Doubt, Piece
from companion.vision.survey import Survey, apart
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack, Sample

SLACK = 0.45  # cells; a tile high on the pile is seen well beside the place that it covers
_HOPELESS, _SURE = -4, 5  # log odds of being a corner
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
        cell = Piece("cell", colour, self.outline[(np.arange(4) + quarters) % 4], rival=rival)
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
    """Whatever the tiles look like, the corners of one colour look alike in one picture, and a hole does not.

    So the unclear ones on the largest grid are weighed again: by the nearest sure ones, and by the rules.
    """
    hopeful = [corner for corner in found if corner.presence > _HOPELESS]
    outlines, odds = np.array([one.outline for one in hopeful]), np.array([one.presence for one in hopeful])
    if not (odds > _SURE).any():
        return list(found)
    grid = max(lattice.grids(outlines, SLACK, corners=False), key=lambda grid: (odds[[*grid.turns]] > _SURE).sum())
    trios = {
        place: [at, *kin]
        for place, at in grid.members.items()
        if odds[at] <= _SURE and (kin := _nearest_alike(hopeful, grid, place))
    }
    if not trios:
        return list(found)
    needed, rows = np.unique([*trios.values()], return_inverse=True)
    faces = seen.pyramid.faces([grid.outline(at, outlines) for at in needed], (namer.PIXELS,) * 2)
    embeddings, rows = namer.describe(faces).embeddings, rows.reshape(-1, 3)
    gaps = [_shortfall(embeddings[row], np.dot) * namer.SHARPNESS for row in rows]
    marks = [_shortfall(faces[row], _same_mark) * _SURE * 2 for row in rows]
    standing = {place for place, at in grid.members.items() if odds[at] > -1}
    whole, unclear = [in_a_tile(place, standing) for place in trios], [hopeful[at] for at, *_ in trios.values()]
    detections = [Detection.at(one.outline, float(fitted.chance(one.presence))) for one in unclear]
    # A true corner is unlike the rest too, where a higher tile or some other thing hides a part of it.
    middles, unlike = np.array([one.centre for one in detections]), np.clip([gaps, marks], 0, 2 * _SURE)
    hiding = seen.view.at(cv2.dilate(seen.view.things, np.ones((9, 9))), middles)
    excuses = np.array([hiding, np.sin(np.radians(seen.plane.slant_at(middles))) ** 4]) * unlike.sum(axis=0)
    weighed = finder.presence("piled corner", detections, *unlike, *excuses, np.array(whole))
    again = dict(zip(unclear, weighed.tolist(), strict=True))
    return [replace(corner, presence=again.get(corner, corner.presence)) for corner in found]


def _shortfall(trio: Array, likeness: Callable[[Array, Array], float]) -> float:
    """How much less the first is like either of the others than they are like each other."""
    return likeness(trio[1], trio[2]) - max(likeness(trio[0], other) for other in trio[1:])


def _same_mark(face: Picture, other: Picture) -> float:
    """A mark in the corner's own colour is too faint for the namer, which has to overlook shadows."""
    own, known = (cv2.blur(one, (5, 5)) - cv2.blur(one.astype(np.float32), (19, 19)) for one in (face, other))
    return float(cv2.matchTemplate(own, known[10:-10, 10:-10], cv2.TM_CCOEFF_NORMED).max())


def _nearest_alike(found: Sequence[Corner], grid: lattice.Grid, place: Cell) -> list[int]:
    """Two sure corners of this one's colour, or none."""
    colour, places = found[grid.members[place]].colours.argmax(), sorted(grid.members, key=partial(math.dist, place))
    kin = [at for at in map(grid.members.__getitem__, places) if found[at].colours.argmax() == colour]
    kin = [at for at in kin if found[at].presence > _SURE][:2]
    return kin if len(kin) == 2 else []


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
    cuts = closeups.cut("cells", seen.pyramid, outlines)
    chances = closeups.chances("cells", cuts)
    if len(unclear := np.flatnonzero(chances.max(axis=1) < _CLEAR)):
        turned = [np.rot90(cuts[index], turn) for index in unclear for turn in (1, 2, 3)]
        chances[unclear] += closeups.chances("cells", turned).reshape(len(unclear), 3, -1).sum(axis=1)
        chances[unclear] /= 4
    return chances
