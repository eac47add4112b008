"""The search for tiles that need not look like any taught one: their rims place them, and their kinds name them."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.vision import geometry, lattice, plane, rims
from companion.vision.arrays import Array
from companion.vision.networks.finder import Detection
from companion.vision.notes import Found
from companion.vision.taught.steps import SHORT_LEAD, SURE_SPOT, Search
from companion.vision.teaching.library import Kind

_WORTH_A_LOOK = 0.25  # the finder's score
_SIZES = 1.3  # the most that a detection may differ from the size that a tile has there
_COVERED = 0.5  # the finder's chance that a place is part of some tile
_UNAIDED = 0.72  # the strangeness up to which a face needs no word from the finder
_BARE = 0.06  # the spread of the logarithm of a bare table's colour
_SLACK = 0.2  # sides
_EXACT = 0.93  # strength
_ONE_COLOUR = 0.35  # in its logarithm
_COMPARED = 30  # tiles
_BEYOND = ((0, -1), (1, 0), (0, 1), (-1, 0))  # each side
_ROUNDS = 8
_MOST = 250


def find(search: Search, detections: Sequence[Detection], corners: bool) -> None:
    """Adds to what has been found."""
    likely = [detection for detection in detections[:_MOST] if detection.score > _WORTH_A_LOOK]
    if not likely:
        return
    outlines, scores = np.array([one.outline for one in likely]), np.array([one.score for one in likely])
    table = search.table or plane.fit(outlines, weights=scores**2)
    ratios = [one.size / geometry.size_of(own) for one, own in zip(likely, table.trued(outlines), strict=True)]
    sized = np.abs(np.log(ratios)) < np.log(_SIZES)
    if not sized.any():
        return
    outlines, scores = outlines[sized], scores[sized]
    outlines = table.trued(outlines) if search.table else rims.at_their_pitch(outlines)
    grids = lattice.grids(outlines, _SLACK, corners)
    # One that is in line with no other may lie across two tiles, so the grids have the first claim on its place.
    alone = np.isin(range(len(outlines)), [index for grid in grids if len(grid.members) == 1 for index in grid.turns])
    for chosen in (~alone, alone):
        _grow(search, _name(search, outlines[chosen], scores[chosen]), corners)
    _look_again(search)


def from_matches(search: Search, corners: bool) -> None:
    """Where the art joins up the finder sees few tiles. Those that are like a taught drawing then show the grid."""
    outlines = search.outlines[[piece.strength >= search.poor_threshold for piece in search.found]]
    search.found = []
    for grid in lattice.grids(outlines, _SLACK, corners, reach=2):
        if len(grid.members) > 1 or len(outlines) == 1:
            places = geometry.project(grid.homography(outlines), np.array([*grid.members])[:, None] + geometry.SQUARE)
            _grow(search, _name(search, places, np.ones(len(places))), corners)


def _grow(search: Search, newest: Sequence[Found], corners: bool) -> None:
    tried = np.zeros((0, 2))
    for _ in range(_ROUNDS):
        known = [piece for piece in newest if piece.known]
        places = search.places_beside(known, corners, tried)
        places = [place for place in places if search.may_be_new(place) and _leads_to(known, place)]
        if not (places := [place for place in places if _is_likely(search, place)]):
            return
        tried = np.vstack([tried, np.mean(places, axis=1)])
        newest = _name(search, np.array(places), np.zeros(len(places)))


def _look_again(search: Search) -> None:
    """A tile that was named early had few neighbours to place it, and to have a say in its edges."""
    kinds = search.library.kinds
    earlier = {at: piece.kind for at, piece in enumerate(search.found) if piece.kind}
    if not (earlier and kinds and kinds.seamless):
        return
    matched = search.outlines[[piece.match is not None for piece in search.found]]
    outlines = rims.snapped(search.pyramid, search.outlines[[*earlier]], matched)
    later = kinds.name(search.pyramid, outlines, matched)
    for (at, first), outline, second in zip(earlier.items(), outlines, later, strict=True):
        if second and second.strangeness < _UNAIDED:
            search.found[at] = Found(outline, None, _weighed(first, second))


def _weighed(first: Kind, second: Kind) -> Kind:
    """Two looks at one tile. If they disagree, the surer has only as much lead as the other leaves it."""
    if first.label == second.label:
        return replace(second, lead=(first.lead + second.lead) / 2)
    weaker, surer = sorted((first, second), key=lambda kind: kind.lead)
    return replace(surer, rival=weaker.label, lead=(surer.lead - max(weaker.lead, 0)) / 2)


def _leads_to(pieces: Sequence[Found], place: Array) -> bool:
    """A plant goes on only at a bud. Elsewhere a striped cloth would pass for stems."""
    for piece in pieces:
        step = tuple(np.rint(piece.to_own @ (place.mean(axis=0) - piece.centre)).tolist())
        sides = piece.kind.open_sides if piece.kind else None
        if max(map(abs, step)) == 1 if sides is None else step in [_BEYOND[side] for side in sides]:
            return True
    return False


def _is_likely(search: Search, outline: Array) -> bool:
    """Whether the finder sees anything there, or it has the colour of some tile on the table."""
    faces = search.pyramid.faces([outline, *search.outlines[:_COMPARED]], (4, 4), 0.8)
    own, *others = np.log(np.median(faces, axis=(1, 2)) + 20)
    return search.cover(outline) > _COVERED / 4 or bool(np.abs(others - own).max(axis=1).min() < _ONE_COLOUR)


def _is_bare(search: Search, outline: Array) -> bool:
    face = np.log(search.pyramid.face(outline, (8, 8), 0.7) + 20.0)
    return bool(np.percentile(np.abs(face - np.median(face, axis=(0, 1))), 80) < _BARE)


def _runs_on(search: Search, outline: Array) -> bool:
    """Whether its colour goes on where no tile lies. A bare table may be like the plainest tile, but has no rim."""
    face = np.log(search.pyramid.face(outline, (12, 12), 1.5) + 20.0)
    for turn, step in enumerate(_BEYOND):
        beyond = outline + geometry.sides(outline) @ step
        free = not any(piece.is_at(*beyond.mean(axis=0)) for piece in search.found) and search.cover(beyond) < _COVERED
        if free and np.ptp(np.median(np.rot90(face, turn)[:5, 3:-3], axis=1), axis=0).max() < _BARE:
            return True
    return False


def _name(search: Search, outlines: Array, scores: Array) -> list[Found]:
    library, pyramid = search.library, search.pyramid
    if not len(outlines) or library.kinds is None:
        return []
    known = search.outlines[[piece.known for piece in search.found]]
    outlines = rims.snapped(pyramid, outlines, known)
    found, seamless = [], library.kinds.seamless
    for outline, kind, score in zip(outlines, library.kinds.name(pyramid, outlines, known), scores, strict=True):
        marked = score > SURE_SPOT or (kind and search.cover(outline) > _COVERED)
        if not (kind and kind.strangeness < _UNAIDED):
            if not marked or _is_bare(search, outline):
                continue
            kind = kind and replace(kind, lead=kind.lead - (kind.strangeness - _UNAIDED))
        elif not marked and _is_bare(search, outline) and _runs_on(search, outline):
            continue
        piece = Found(outline, None, kind)
        if kind is None or kind.lead < SHORT_LEAD:
            match = library.match(pyramid, outline[None], search.light, rigid=True)[0]
            # A small badge hardly changes a match, so where the art joins up a match can only confirm a kind.
            if (
                match
                and match.strength > _EXACT
                and not (kind and seamless and kind.label != library.labels[match.template])
            ):
                piece = Found(match.outline, match)
        found.append(piece)
    admitted = [piece for piece in found if search.admit_if_free(piece)]
    if any(piece.known for piece in search.found):
        search.table = plane.fit(search.outlines)
    return admitted
