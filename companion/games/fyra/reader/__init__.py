"""Reads the pile: each corner is named by its colour and its mark, and the corners vote for a grid."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from companion.games.fyra.reader import corners, messages
from companion.games.fyra.reader.corners import Corner
from companion.games.fyra.rules import pile
from companion.games.grid import Cell
from companion.vision import conditions, doubts, geometry, lattice, networks, survey
from companion.vision.arrays import Picture
from companion.vision.reading import Doubt, Piece, Reading
from companion.vision.survey import Survey
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Pack
from companion.words.message import NOTHING

_EDGE_ROOM = 0.35  # cells; in less, a corner beyond the last would not show
_FEWEST = 6  # cells in a pile: it starts with eight, and a lone tile has four
_AGAINST = 1.25  # cells between the middles of two that touch


def prepare(pack: Pack | None = None) -> None:
    networks.prepare("cells")
    corners.library(pack)


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    taught, earlier = corners.library(pack), earlier if earlier and earlier.status == "ok" else None
    seen = survey.of(picture, "square" if taught else "cell", earlier=earlier)
    return doubts.surest(seen, lambda view: _reading(view, taught))


def _reading(seen: Survey, taught: Library | None) -> Reading:
    found = corners.find(seen, taught)
    present = [corner for corner in found if corner.presence > 0]
    outlines = np.array([corner.outline for corner in present])
    grids = lattice.grids(outlines, corners.SLACK, corners=False) or [lattice.Grid()]
    grid, *rest = sorted(grids, key=lambda grid: not _is_a_pile([present[at] for at in grid.turns], 3))
    if not _is_a_pile([present[at] for at in grid.turns], 2):
        reading = doubts.reading_of(seen, pile.to_table({}), [*map(_loose, present)])
        return doubts.nothing(reading, messages.NoPile())
    cells = [_cell(present[at], place, grid) for place, at in grid.members.items()]
    loose = [_loose(corner) for at, corner in enumerate(present) if at not in grid.turns]
    table = pile.to_table({(cell.place[0], cell.place[1]): cell.label for cell in cells})
    reading = doubts.reading_of(seen, table, cells + loose, [grid.homography(outlines)])
    own = [cell.outline for cell in cells]
    others = doubts.out_of_sight(seen.hands, seen.pyramid, own, 0.8, _EDGE_ROOM)
    if any(_is_a_pile([present[at] for at in other.turns], 3) and not _is_a_hand(other) for other in rest):
        others.append(Doubt("count", messages.TwoPiles()))
    others += _left_out(seen, [corner for at, corner in enumerate(found) if at not in grid.turns], cells)
    others += doubts.unseen(seen, "corner", list(outlines), own)
    others += doubts.blocked(seen, "corner", lattice.places_beside(np.array(own)))
    return doubts.verdict(reading, cells, [*others, _behind_high_tiles(seen, reading, cells)])


def read_tiles(picture: Picture, pack: Pack | None = None) -> list[pile.Corners]:
    """The tiles of a hand, lying apart or side by side, from the left. One with a doubtful corner is left out."""
    return _tiles(read(picture, pack).pieces)


def loose_tiles(reading: Reading) -> list[pile.Corners]:
    return _tiles([cell for cell in reading.pieces if cell.grid is None])


def _tiles(pieces: Sequence[Piece]) -> list[pile.Corners]:
    cells, tiles = [cell for cell in pieces if cell.confidence > doubts.OK], []
    for grid in lattice.grids(np.array([cell.outline for cell in cells]), corners.SLACK, corners=False):
        for col, row in grid.members:
            four = [cells[grid.members[at]] for at in pile.footprint((col, row)) if at in grid.members]
            if col % 2 == row % 2 == 0 and len(four) == 4:
                tiles.append((four[0].centre[0], tuple(corner.label for corner in four)))
    return [colours for _, colours in sorted(tiles)]


def _is_a_pile(joined: Sequence[Corner], colours: int) -> bool:
    """It has so many colours at the least, since a checked cloth has two."""
    return len(joined) >= _FEWEST and len({int(corner.colours.argmax()) for corner in joined}) >= colours


def _is_a_hand(grid: lattice.Grid) -> bool:
    """A row of up to three tiles, laid out neatly."""
    narrow, long = sorted(np.ptp(list(grid.members), axis=0) + 1)
    return bool(narrow <= 2 and long <= 6)


def _loose(corner: Corner) -> Piece:
    return replace(corner.piece(), doubt=NOTHING)


def _cell(corner: Corner, place: Cell, grid: lattice.Grid) -> Piece:
    at = grid.members[place]
    found = [doubts.askew("corner", grid.strain[at])]
    if not corners.in_a_tile(place, grid.members):
        found.append(Doubt("crooked", messages.LoneCorner()))
    return doubts.doubted(replace(corner.piece(grid.turns[at]), grid=0, place=place), *found)


def _left_out(seen: Survey, others: Sequence[Corner], cells: Sequence[Piece]) -> Iterator[Doubt]:
    middles = seen.flat(np.array([cell.centre for cell in cells]))
    seen_of_it = float(np.cos(np.radians(seen.plane.tilt)))  # a corner behind a higher tile is easily rejected
    for corner in others:
        if np.hypot(*(middles - seen.flat(corner.outline.mean(axis=0))).T).min() < _AGAINST:
            yield (
                Doubt("crooked", messages.AgainstThePile())
                if corner.presence > 0
                else doubts.overlooked("corner", corner.presence * seen_of_it)
            )


def _behind_high_tiles(seen: Survey, reading: Reading, cells: Sequence[Piece]) -> Doubt:
    """From a low camera a high tile is seen beside its place, and hides as much of the corner behind it."""
    places = geometry.project(np.linalg.inv(reading.grids[0]), [cell.centre for cell in cells])
    parallax = float(np.abs(places - [cell.place for cell in cells]).max())
    measures = (parallax * float(np.sin(np.radians(seen.plane.tilt))),)
    return replace(conditions.too_low(seen.plane.tilt), model="parallax", measures=measures)
