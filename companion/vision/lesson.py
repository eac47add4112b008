"""Cuts the pieces out of a teaching photo, and pairs them with their labels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.errors import CompanionError
from companion.vision import geometry, lattice, plane
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid
from companion.vision.lattice import Place
from companion.vision.networks import finder
from companion.vision.networks.finder import Detection
from companion.vision.taught.ground import Ground
from companion.vision.teaching import messages, mosaic, silhouettes
from companion.vision.teaching.pack import Sample
from companion.words.message import Message, sentences

_FACE = 112  # pixels across the stored face of a square piece
_PIXELS = {"tile": 46, "card": 70, "stick": 70, "cell": 28}  # across a piece in the closer view
_VIEWS = ((1, 0), (1.25, 90), (0.8, 180))  # the zoom and the turn of each closer view
_PRESENT = 0.3  # the finder's score
_PLAINLY_THERE = 0.65
_ASKEW = 0.3  # of a side, by which a piece may differ from the usual shape and angle
_NEW_ROW = 0.55  # piece heights between two middles that puts them in different rows
_FOUND_SHARE = 0.8  # of the labelled tiles on a grid, the least that must be seen for the grid to be trusted


class TeachingError(CompanionError):
    """The photo doesn't show what the labels say."""


@dataclass(frozen=True, eq=False)
class Face:
    outline: Array  # picture pixels, clockwise from the top left
    picture: Picture


def cut_face(picture: Picture, outline: Array) -> Picture:
    return _cut(Pyramid(picture), np.asarray(outline, float))


def find_rows(picture: Picture) -> list[list[Face]]:
    """The pieces, from the top row down and each row from the left."""
    pyramid = Pyramid(picture)
    return _faces(pyramid, next(_arrangements(pyramid)))


def samples_from(picture: Picture, labels: Sequence[Sequence[str]] | Mapping[Place, str]) -> list[Sample]:
    pyramid = Pyramid(picture)
    if isinstance(labels, Mapping):
        return _from_grid(pyramid, labels)
    wanted, seen = [len(row) for row in labels], []
    for rows in _arrangements(pyramid):
        seen.append([len(row) for row in rows])
        if seen[-1] == wanted:
            pairs = zip(labels, _faces(pyramid, rows), strict=True)
            return [Sample(label, face.picture) for names, row in pairs for label, face in zip(names, row, strict=True)]
    raise TeachingError(_mismatch(seen[0], wanted))


def _mismatch(seen: list[int], wanted: list[int]) -> Message:
    if not seen:
        return messages.NoPieces()
    if len(wanted) > len(seen) and wanted[-len(seen) :] == seen:
        return sentences(messages.MoreLines(), messages.TitleAdvice())
    rows = range(max(len(seen), len(wanted)))
    row = next(row for row in rows if seen[row : row + 1] != wanted[row : row + 1])
    pieces, names = sum(seen[row : row + 1]), sum(wanted[row : row + 1])
    return messages.RowMisfit(row + 1, pieces, names)


def _detections(pyramid: Pyramid, kind: str, first: Sequence[Detection]) -> list[Detection]:
    """What three closer views agree on, at the size of the detections that were found `first`."""
    if not (first := [detection for detection in first if detection.score > _PRESENT / 2]):
        return []
    views = [finder.closer(pyramid, first, _PIXELS[kind] * zoom, 2, turn) for zoom, turn in _VIEWS]
    detections = [
        detection
        for detection in finder.agreed(views, kind)
        if detection.score > _PRESENT and pyramid.room(detection.centre) > 0
    ]
    usual = (
        np.median([detection.size for detection in detections if detection.score > detections[0].score / 2])
        if detections
        else 1
    )
    kept: list[Detection] = []
    for detection in detections:
        apart = all(geometry.overlap(_boxed(detection.outline), _boxed(better.outline)) <= 0.3 for better in kept)
        if 0.7 < detection.size / usual < 1.45 and apart:
            kept.append(detection)
    return kept


def _arrangements(pyramid: Pyramid) -> Iterator[list[list[Array]]]:
    """Ways to see the photo as rows of outlines, the likeliest first."""
    for guess in _guesses(pyramid):
        if outlines := [geometry.turned_like(_boxed(outline), geometry.SQUARE) for outline in guess]:
            yield _rows(_by_colour(pyramid, np.array(outlines)))
        yield _rows(outlines)


def _guesses(pyramid: Pyramid) -> Iterator[list[Array]]:
    views = finder.at_every_size(pyramid)
    kinds = {kind: _detections(pyramid, kind, finder.clearest(views, kind)) for kind in _PIXELS}
    outlines = {kind: [detection.outline for detection in detections] for kind, detections in kinds.items()}
    outlines["cell"] = _blocks(outlines["cell"])
    likeliest = sorted(kinds, key=lambda kind: -sum(detection.score for detection in kinds[kind]))
    found = [outlines[kind] for kind in likeliest if outlines[kind]]
    plain = silhouettes.on_bare_table(pyramid)
    found.insert(0 if len(plain) > 2 * len(found[0] if found else ()) else len(found), plain)
    yield from found
    for view in views:  # strange artwork may mislead the finder about the size
        for kind in ("tile", "card"):
            yield [detection.outline for detection in _detections(pyramid, kind, view.detections(kind))]


def _by_colour(pyramid: Pyramid, guessed: Array) -> list[Array]:
    """The finder takes motifs of the cloth for pieces, and misses some. But it is mostly right, and so shows the
    pieces' colours and the table's, and these show where the pieces are."""
    sides = np.median(geometry.sides(guessed), axis=0)
    upright = [one for one in guessed if np.abs(np.linalg.solve(sides, geometry.sides(one)) - np.eye(2)).max() < _ASKEW]
    outlines = upright or list(guessed)
    for _ in range(2):  # the second time, with the colours learnt from better outlines
        edges = silhouettes.against_table(pyramid, np.array(outlines))
        outlines = silhouettes.lying_apart(edges, silhouettes.usual_sides(edges, outlines)) or outlines
    return outlines


def _blocks(cells: list[Array]) -> list[Array]:
    """Fyra's tiles are blocks of four cells. Unless all the cells make such blocks, they are a checked cloth's."""
    squares = np.array(cells)
    grids = lattice.grids(squares, 0.2, corners=False)
    if any(grid.members.keys() != {(0, 0), (1, 0), (0, 1), (1, 1)} for grid in grids):
        return []
    return [geometry.project(grid.homography(squares), 0.5 + 2 * geometry.SQUARE) for grid in grids]


def _boxed(outline: Array) -> Array:
    """A stick as a narrow rectangle."""
    if len(outline) == 4:
        return outline
    along = outline[1] - outline[0]
    return np.asarray(outline.mean(axis=0) + geometry.SQUARE @ (along, along[::-1] * (-0.06, 0.06)))


def _rows(outlines: list[Array]) -> list[list[Array]]:
    """Each row is followed from left to right, so that a photo taken a little askew still works."""
    rows: list[list[Array]] = []
    for outline in sorted(outlines, key=lambda outline: outline[:, 0].mean()):
        apart = [abs(row[-1][:, 1].mean() - outline[:, 1].mean()) for row in rows]
        if apart and min(apart) < _NEW_ROW * max(np.ptp(outline[:, 1]), geometry.size_of(outline)):
            rows[int(np.argmin(apart))].append(outline)
        else:
            rows.append([outline])
    return sorted(rows, key=lambda row: row[0][:, 1].mean())


def _faces(pyramid: Pyramid, rows: list[list[Array]]) -> list[list[Face]]:
    """Edges make each outline exact, and the other pieces, all alike, correct one that caught a wrong edge."""
    if not rows:
        return []
    outlines = np.array([outline for row in rows for outline in row])
    edges = silhouettes.against_table(pyramid, outlines)
    for sizes, turns in (((0.96, 1.0, 1.04, 1.08), range(-12, 13, 3)), ((0.98, 1.0, 1.02), range(-2, 3))):
        lengths = np.linalg.norm(geometry.sides(outlines), axis=1)
        alike = plane.fit(outlines, float(np.median(lengths[:, 1] / lengths[:, 0]))).trued(outlines)
        outlines = np.array(
            [silhouettes.snapped(edges, silhouettes.settled(edges, outline, sizes, turns)) for outline in alike]
        )
    faces = iter(Face(outline, _cut(pyramid, outline)) for outline in outlines)
    return [[next(faces) for _ in row] for row in rows]


def _cut(pyramid: Pyramid, outline: Array) -> Picture:
    lengths = np.linalg.norm(geometry.sides(outline), axis=0) + 1e-6
    width, height = np.clip(np.rint(_FACE * lengths / np.sqrt(lengths.prod())), 16, 2 * _FACE).astype(int).tolist()
    return pyramid.face(outline, (width, height))


def _from_grid(pyramid: Pyramid, labels: Mapping[Place, str]) -> list[Sample]:
    detections = _detections(pyramid, "tile", finder.first_look(pyramid, "tile")[1])
    try:
        return _from_marked_grid(pyramid, labels, detections)
    except TeachingError:
        outlines = mosaic.outlines_of(pyramid, list(labels), np.array([one.outline for one in detections]))
        if outlines is None:
            raise
    return [Sample(label, _square(pyramid, outline)) for label, outline in zip(labels.values(), outlines, strict=True)]


def _square(pyramid: Pyramid, outline: Array) -> Picture:
    return cv2.resize(_cut(pyramid, outline), (_FACE, _FACE))


def _from_marked_grid(pyramid: Pyramid, labels: Mapping[Place, str], detections: Sequence[Detection]) -> list[Sample]:
    outlines = np.array([detection.outline for detection in detections])
    grids = lattice.grids(outlines, 0.3, reach=2)
    if not grids or len(grids[0].members) < _FOUND_SHARE * len(labels):
        raise TeachingError(messages.NoGrid())
    grid, whole = grids[0], grids[0].homography(outlines)

    def face_at(place: Place) -> Picture:
        """The whole grid gives a truer shape than one tile does, and the tile a truer place."""
        outline = geometry.project(whole, place + geometry.SQUARE)
        if place in grid.members:
            outline += outlines[grid.members[place]].mean(axis=0) - outline.mean(axis=0)
        return _square(pyramid, outline)

    scores = {place: detections[index].score for place, index in grid.members.items()}
    east, south = max(
        {(seen[0] - col, seen[1] - row) for seen in scores for col, row in labels},
        key=lambda shift: sum(scores.get((col + shift[0], row + shift[1]), 0) for col, row in labels),
    )
    places = {(col + east, row + south): label for (col, row), label in labels.items()}
    if own := {place: index for place, index in grid.members.items() if place in places}:
        whole = replace(grid, members=own).homography(outlines)  # thick tiles look larger than a board's squares
    samples = [Sample(label, face_at(place)) for place, label in places.items()]
    middles = geometry.project(whole, list(places))
    misfits = [place for place, room in zip(places, pyramid.room(middles), strict=True) if room < 0]
    if len(unseen := places.keys() - grid.members.keys()) > (1 - _FOUND_SHARE) * len(labels):
        misfits += unseen
    ground = Ground.of(samples)  # a board's printed squares may lie on the grid too
    unlabelled = [place for place in scores.keys() - places.keys() if scores[place] > _PLAINLY_THERE]
    misfits += [place for place in unlabelled if ground.fits(face_at(place))]
    if misfits:
        row = min(row for _, row in misfits) - south
        raise TeachingError(messages.GridMisfit(int(row)))
    return samples
