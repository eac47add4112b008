"""Reads the pile: the finder names each corner by its colour and its mark, and the corners vote for a grid."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from companion.games.fyra.messages import COLOUR_NAMES
from companion.games.fyra.reader import messages, places, taught_cells
from companion.games.fyra.reader.places import PRESENT, SLACK
from companion.games.fyra.rules import pile
from companion.vision import changes, doubts, geometry, lattice, overhead
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid
from companion.vision.networks import closeups, finder, maps
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.networks.hands import hands_in
from companion.vision.pose import viewpoint_of
from companion.vision.reading import Piece, Reading
from companion.vision.teaching.pack import Pack
from companion.words.message import NOTHING, Message

_FIRST_AREA = 210_000  # pixels
_VIEWS = ((24, 0), (33, 90), (28, 180))  # pixels across a cell, and the turn; later ones only settle doubts
_WORTH_A_LOOK = 0.25  # the finder's score
_SURE_COLOUR = 0.85
_EDGE_ROOM = 0.35  # cells; in less, a corner beyond the last would not show
_STRAINED = 0.36
_PARALLAX = 0.27  # cells from the pile's plane
_SLANTED = 35  # degrees; from higher up, it is the lens that bends a pile
_FEWEST = 6  # cells in a pile: it starts with eight, and a lone tile has four
_MISSED = 0.3  # cells' worth of unread tile that means that one was missed


def prepare(pack: Pack | None = None) -> None:
    finder.prepare()
    closeups.prepare("cells")
    if pack and pack.samples:
        taught_cells.library(pack)


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    reading = overhead.read(partial(_read, pack), picture, earlier)
    camera = viewpoint_of(reading) if reading.status == "ok" and _parallax(reading) > _PARALLAX else None
    if camera and camera.tilt > _SLANTED:
        return replace(reading, status="unsure", why=overhead.advice(camera))
    return reading


def _parallax(reading: Reading) -> float:
    """From a low camera a high tile is seen beside its place, and hides as much of the corner behind it."""
    cells = [cell for cell in reading.pieces if cell.grid == 0]
    seen = geometry.project(np.linalg.inv(reading.grids[0]), [cell.centre for cell in cells])
    return float(np.abs(seen - [cell.place for cell in cells]).max())


def _read(pack: Pack | None, pyramid: Pyramid, earlier: Reading | None) -> Reading:
    quick = _where_it_lay(pyramid, earlier) if earlier and earlier.status == "ok" and not pack else None
    if quick and quick.status == "ok":
        return quick
    (first, *_), detections = finder.first_look(pyramid, "cell", _FIRST_AREA)
    hands = hands_in(pyramid)
    if not (pack and pack.samples):
        return _by_finder(pyramid, detections, hands)
    as_taught = _reading(pyramid, taught_cells.cells(pyramid, first, pack), [first], hands)
    if as_taught.status == "ok":
        return as_taught
    untaught = _by_finder(pyramid, detections, hands)
    return untaught if len(untaught.pieces) > len(as_taught.pieces) else as_taught


def read_tiles(picture: Picture, pack: Pack | None = None) -> list[pile.Corners]:
    """The tiles of a hand, lying apart or side by side, from the left. One with a doubtful corner is left out."""
    return _tiles(read(picture, pack).pieces)


def loose_tiles(reading: Reading) -> list[pile.Corners]:
    return _tiles([cell for cell in reading.pieces if cell.grid is None])


def _tiles(pieces: Sequence[Piece]) -> list[pile.Corners]:
    cells, tiles = [cell for cell in pieces if cell.confidence > PRESENT[1]], []
    for grid in lattice.grids(np.array([cell.outline for cell in cells]), SLACK, corners=False):
        for col, row in grid.members:
            corners = [cells[grid.members[at]] for at in pile.footprint((col, row)) if at in grid.members]
            if col % 2 == row % 2 == 0 and len(corners) == 4:
                tiles.append((corners[0].centre[0], tuple(corner.label for corner in corners)))
    return [corners for _, corners in sorted(tiles)]


def _where_it_lay(pyramid: Pyramid, earlier: Reading) -> Reading | None:
    """Looks only round the earlier pile and at what has changed. None if an arm is in view, or may be."""
    size = earlier.size_of("cell")
    changed = changes.between(earlier.picture, pyramid.levels[0], 2 * size) if size else None
    if not size or not changed or earlier.hands is None or earlier.hands.any() or changed.may_be_an_arm():
        return None
    outlines = [cell.outline for cell in earlier.pieces if cell.grid == 0]
    outlines += [corner + geometry.SQUARE * size for patch in changed.patches for corner in patch]
    return _by_finder(pyramid, [Detection.at(outline, 1.0) for outline in outlines], earlier.hands)


def _by_finder(pyramid: Pyramid, detections: Sequence[Detection], hands: Array) -> Reading:
    detections = [detection for detection in detections if detection.score > _WORTH_A_LOOK]
    reading = _reading(pyramid, [], [], hands)
    views: list[Heatmaps] = []
    for pixels, turn in _VIEWS if len(detections) >= _FEWEST // 2 else ():
        if not detections:
            break
        views.append(
            finder.closer(pyramid, detections, pixels, 1.5, turn, doubts.square_of(reading.pieces, reading.grids))
        )
        detections = places.corners(pyramid, finder.agreed(views, "cell"))
        reading = _reading(pyramid, detections, views, hands)
        if reading.status != "unsure" or reading.hidden:
            break
    return reading


def _reading(pyramid: Pyramid, detections: Sequence[Detection], views: Sequence[Heatmaps], hands: Array) -> Reading:
    outlines = np.array([detection.outline for detection in detections])
    grids = lattice.grids(outlines, SLACK, corners=False)
    sure = [
        detections[index]
        for grid in grids[:1]
        for index in grid.members.values()
        if detections[index].score > PRESENT[1]
    ]
    if len(sure) < _FEWEST or _colours_among(sure) < 2:
        return doubts.nothing(pyramid, pile.to_table({}), messages.NoPile(), hands, list(map(_loose, detections)))
    grid, cells = grids[0], []
    loose = [_loose(detection) for index, detection in enumerate(detections) if index not in grid.turns]
    for place, index in grid.members.items():
        cell = replace(_cell(detections[index], grid.outline(index, outlines)), grid=0, place=place)
        if grid.strain[index] > _STRAINED or not places.in_a_tile(place, grid.members):
            cell = replace(cell, doubt=cell.doubt or messages.LoneCorner())
        cells.append(cell)

    shown, hidden = [cell.outline for cell in cells], NOTHING
    if doubts.hand_near(hands, pyramid, shown, 0.8):
        hidden = doubts.UNDER_HAND
    elif doubts.at_edge(pyramid, shown, _EDGE_ROOM) or doubts.at_edge(pyramid, _beside(cells, views), 0):
        hidden = doubts.CUT_OFF
    table = pile.to_table({(cell.place[0], cell.place[1]): cell.label for cell in cells})
    trouble = _trouble(cells, grids, detections, views)
    homography = grid.homography(outlines)
    return doubts.verdict(pyramid, table, cells + loose, [homography], hands=hands, hidden=hidden, trouble=trouble)


def _beside(cells: Sequence[Piece], views: Sequence[Heatmaps]) -> list[Array]:
    """All that the finder marked next to the pile: half a corner at the picture's edge fails a close look."""
    detections = [detection for detection in views[0].detections("cell") if detection.score >= _WORTH_A_LOOK]
    middles = np.array([detection.outline for detection in detections]).reshape(-1, 4, 2).mean(axis=1)
    gaps = geometry.distances(middles, np.array([cell.outline for cell in cells]).mean(axis=1)).min(axis=1)
    return [
        detection.outline
        for detection, gap in zip(detections, gaps.tolist(), strict=True)
        if gap < 1.2 * detection.size
    ]


def _colours_among(detections: Sequence[Detection]) -> int:
    return len({int(detection.colours.argmax()) for detection in detections})


def _loose(detection: Detection) -> Piece:
    return replace(_cell(detection, detection.outline), doubt=NOTHING)


def _cell(detection: Detection, outline: Array) -> Piece:
    best, second = (-detection.colours).argsort()[:2]
    colour, rival, doubt = maps.COLOURS[best], maps.COLOURS[second], NOTHING
    if detection.score < PRESENT[1]:
        doubt = messages.MaybeNoTile()
    elif detection.colours[best] < _SURE_COLOUR:
        doubt = messages.TornColour(COLOUR_NAMES[colour], COLOUR_NAMES[rival])
    return Piece("cell", colour, outline, float(detection.score * detection.colours[best]), doubt=doubt, rival=rival)


def _trouble(
    cells: Sequence[Piece], grids: Sequence[lattice.Grid], detections: Sequence[Detection], views: Sequence[Heatmaps]
) -> Message:
    middles = np.array([cell.centre for cell in cells])
    size = float(np.median([geometry.size_of(cell.outline) for cell in cells]))

    def distance(point: Array) -> float:
        return float(np.linalg.norm(middles - point, axis=1).min()) / size

    for other in grids[1:]:
        sure = [detections[index] for index in other.members.values() if detections[index].score > PRESENT[1]]
        if len(sure) >= _FEWEST and _colours_among(sure) > 2 and _in_one_block(other):  # a checked cloth has two
            return messages.TwoPiles()
        if any(distance(detection.centre) < 1.2 for detection in sure):
            return messages.AgainstThePile()
    patches = doubts.unexplained(views, "cell", [detection.outline for detection in detections], size)
    if any(area > _MISSED and distance(middle) < 1.3 for middle, area in patches):
        return messages.UnreadPart()
    return NOTHING


def _in_one_block(grid: lattice.Grid) -> bool:
    """Anything but a row of up to three tiles, which is a hand laid out neatly."""
    narrow, long = sorted(np.ptp(list(grid.members), axis=0) + 1)
    return bool(narrow > 2 or long > 6)
