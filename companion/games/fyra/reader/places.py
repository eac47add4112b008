"""Weighs each place of a pile: the finder's word, a close-up, the likeness to other corners, and the rules.

The finder alone takes a hole in a pile on a red cloth for a red corner.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from companion.games.fyra.reader import likeness
from companion.vision import geometry, lattice
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.lattice import Place
from companion.vision.networks import closeups, maps
from companion.vision.networks.finder import Detection

SLACK = 0.42  # cells; a tile high on the pile is seen well beside the place that it covers
PRESENT = (0.2, 0.8)  # chance: below the first a detection is no corner, below the second a doubtful one
_SURE = 0.95
_CLEAR = 0.97  # chance, from one close-up, that needs no others
_EVEN_SCORE = 0.4  # the finder's score for a detection that is as likely a corner as not
_UNMARKED = 0.06  # the score that stands for a place that the finder did not mark at all
_FINDER_WEIGHT = 0.6  # against the close-up's
_ALONE = -4.0  # log odds, for a corner that makes no whole tile with its neighbours
_LOOSE_WEIGHT = 0.5  # of its likeness, for a loose tile, whose marks catch the light from another side
_TAKEN = 0.55  # sides from a detection, within which a place has been looked at
_NEAR = 1.3  # sides over which neighbours share their shape
_GROWTH_ROUNDS = 3
_STEPS = ((1, 0), (0, 1), (-1, 0), (0, -1))


def corners(pyramid: Pyramid, detections: Sequence[Detection]) -> list[Detection]:
    """The detections that bear a close look, and any beside them that the finder missed. Scores become chances."""
    found: list[Detection] = []
    fresh = _evened(detections)
    looked_at = [*fresh]
    for _ in range(_GROWTH_ROUNDS):
        if not (new := _present(_checked(pyramid, fresh))):
            break
        found += new
        outlines = np.array([detection.outline for detection in found])
        grid = lattice.grids(outlines, SLACK, corners=False)[0]
        fresh = _round_about(pyramid, grid, outlines, looked_at)
        looked_at += fresh
    return _present(_as_a_pile(pyramid, found, grid, outlines)) if found else []


def in_a_tile(place: Place, places: Collection[Place]) -> bool:
    """Tiles are two cells by two, so every cell of a pile belongs to a full square of four."""
    col, row = place
    return place in places and any(
        (x, row) in places and (col, y) in places and (x, y) in places
        for x in (col - 1, col + 1)
        for y in (row - 1, row + 1)
    )


def _present(detections: Sequence[Detection]) -> list[Detection]:
    return sorted(
        (detection for detection in detections if detection.score > PRESENT[0]), key=lambda detection: -detection.score
    )


def _evened(detections: Sequence[Detection]) -> list[Detection]:
    """Each in the shape of its neighbours: a bold X by itself is easily taken for the seams of a turned grid."""
    if not detections:
        return []
    outlines, sizes = (
        np.array([detection.outline for detection in detections]),
        np.array([detection.size for detection in detections]),
    )
    middles = outlines.mean(axis=1)
    apart = geometry.distances(middles, middles) / sizes[:, None]
    weights = np.exp(-0.5 * (apart / _NEAR) ** 2) * np.square([detection.score for detection in detections])
    shapes = weights @ maps.encode_shape(geometry.sides(outlines)) / weights.sum(axis=1, keepdims=True)
    outlines = maps.decode_outlines(shapes, line=False) + middles[:, None]
    return [replace(detection, outline=outline) for detection, outline in zip(detections, outlines, strict=True)]


def _checked(pyramid: Pyramid, detections: Sequence[Detection]) -> list[Detection]:
    if not detections:
        return []
    chances = _chances(pyramid, [detection.outline for detection in detections])
    colours = chances[:, 1:] * (np.array([detection.colours for detection in detections]) + 0.01) ** _FINDER_WEIGHT
    colours /= colours.sum(axis=1, keepdims=True)
    scores = np.clip([detection.score for detection in detections], _UNMARKED, 0.95)
    odds = _FINDER_WEIGHT * (_log_odds(scores) - _log_odds(_EVEN_SCORE)) - _log_odds(chances[:, 0])
    return list(map(Detection, _chance(odds).tolist(), [detection.outline for detection in detections], colours))


def _chances(pyramid: Pyramid, outlines: Sequence[Array]) -> Array:
    """Of no corner, and then of each colour. An unclear place is looked at in all four turns."""
    cuts = closeups.cut_all("cells", pyramid, outlines)
    chances = closeups.chances("cells", cuts)
    if len(unclear := np.flatnonzero(chances.max(axis=1) < _CLEAR)):
        turned = [np.rot90(cuts[index], turn) for index in unclear for turn in (1, 2, 3)]
        chances[unclear] += closeups.chances("cells", turned).reshape(len(unclear), 3, -1).sum(axis=1)
        chances[unclear] /= 4
    return chances


def _round_about(
    pyramid: Pyramid, grid: lattice.Grid, outlines: Array, looked_at: Sequence[Detection]
) -> list[Detection]:
    """The empty places beside the grid. Each is placed from its own neighbours."""
    squared = {place: grid.outline(index, outlines) for place, index in grid.members.items()}
    empty = list(lattice.around(grid.members))
    links = [(at, (col - x, row - y), (x, y)) for at, (col, row) in enumerate(empty) for x, y in _STEPS]
    which, beside, steps = zip(*((at, squared[near], step) for at, near, step in links if near in squared), strict=True)
    moved = np.array(beside) + (geometry.sides(np.array(beside)) @ np.array(steps)[..., None]).transpose(0, 2, 1)
    places = np.zeros((len(empty), 4, 2))
    np.add.at(places, list(which), moved / np.bincount(which)[list(which), None, None])
    middles = places.mean(axis=1)
    apart = np.array([detection.centre for detection in looked_at]) - middles[:, None]
    apart = np.abs(apart @ geometry.inverses(geometry.sides(places)).transpose(0, 2, 1))
    new = (np.maximum(apart[..., 0], apart[..., 1]).min(axis=1) > _TAKEN) & (pyramid.room(middles) > 0)
    return list(map(Detection.at, places[new]))


def _as_a_pile(
    pyramid: Pyramid, detections: Sequence[Detection], grid: lattice.Grid, outlines: Array
) -> list[Detection]:
    """With each judged against the grid's sure corners."""
    chances, members = np.array([detection.score for detection in detections]), list(grid.members.values())
    first = grid.outline(members[0], outlines)
    squared = geometry.turned_like(outlines, first)
    colours = np.array([detection.colours.argmax() for detection in detections])
    sure = np.isin(np.arange(len(detections)), members) & (chances > _SURE)
    said = likeness.evidence(pyramid, squared, colours, sure)
    middles = outlines.mean(axis=1)
    apart = geometry.distances(middles, middles[members]).min(axis=1) / geometry.size_of(first)
    odds = _log_odds(chances) + said * np.where(apart < _NEAR, 1, _LOOSE_WEIGHT)
    standing = {place for place, index in grid.members.items() if _chance(odds[index]) > PRESENT[0]}
    odds[[grid.members[place] for place in standing if not in_a_tile(place, standing)]] += _ALONE
    return [
        replace(detection, score=chance) for detection, chance in zip(detections, _chance(odds).tolist(), strict=True)
    ]


def _log_odds(chances: Array | float) -> Array:
    kept = np.clip(chances, 1e-4, 1 - 1e-4)
    return np.asarray(np.log(kept / (1 - kept)))


def _chance(log_odds: Array) -> Array:
    return np.asarray(1 / (1 + np.exp(-log_odds)))
