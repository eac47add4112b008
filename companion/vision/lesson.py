"""Cuts the pieces out of a teaching photo, and pairs them with their labels."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.errors import CompanionError
from companion.vision import geometry, lattice, survey, taught
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE, Pyramid
from companion.vision.lattice import Place
from companion.vision.networks import finder, fitted, namer
from companion.vision.networks.finder import Detection
from companion.vision.survey import Survey
from companion.vision.teaching import messages, silhouettes
from companion.vision.teaching.library import OBLONG, Library
from companion.vision.teaching.pack import Sample
from companion.words.message import Message, sentences

_FACE = 112  # pixels across the stored face of a square piece
_LIKELY, _PLAINLY_THERE = -1, 3  # log odds: in a lesson there is little but pieces
_ROUGH, _FINE = ((0.92, 0.96, 1, 1.04, 1.08), range(-12, 13, 3)), ((0.98, 1, 1.02), range(-2, 3))  # sizes, turns
_BARE = 0.1  # the finder's cover, of a place where no tile lies
_NEW_ROW = 0.55  # piece heights between two middles that puts them in different rows
_FOUND_SHARE = 0.6  # of the labelled tiles on a grid, the least that must be seen for the grid to be trusted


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
    seen = survey_of(picture)
    return _faces(seen, next(_arrangements(seen)))


def samples_from(picture: Picture, labels: Sequence[Sequence[str]] | Mapping[Place, str]) -> list[Sample]:
    if isinstance(labels, Mapping):
        return _from_grid(survey.of(picture, "tile"), labels)
    seen, wanted, counts = survey_of(picture), [len(row) for row in labels], []
    for rows in _arrangements(seen):
        counts.append([len(row) for row in rows])
        if counts[-1] == wanted:
            pairs = zip(labels, _faces(seen, rows), strict=True)
            return [Sample(label, face.picture) for names, row in pairs for label, face in zip(names, row, strict=True)]
    raise TeachingError(_mismatch(counts[0], wanted))


def _arrangements(seen: Survey) -> Iterator[list[list[Array]]]:
    """The photo as rows of outlines: as the colours of the finder's pieces show them, as both do, and as it does."""
    found, odds = pieces_in(seen)
    outlines = [one.outline for one, presence in zip(found, odds, strict=True) if presence > _LIKELY]
    outlines = _blocks(outlines) if seen.kind == "cell" else [*map(_boxed, outlines)]
    if outlines := [geometry.turned_like(outline, SQUARE) for outline in outlines]:
        coloured, sides = outlines, np.median(geometry.sides(np.array(outlines)), axis=0)
        for _ in range(2):  # the second time, with the colours learnt from better outlines
            edges = silhouettes.against_table(seen.pyramid, np.array(coloured))
            coloured = silhouettes.lying_apart(edges, sides) or coloured
        yield _rows(coloured)
        missed = survey.apart([*map(Detection.at, outlines)], coloured)  # for having the table's own colour
        yield _rows([*coloured, *(one.outline for one in missed)])
    yield _rows(outlines)


def _faces(seen: Survey, rows: list[list[Array]]) -> list[list[Face]]:
    """Edges make each outline exact, and the other pieces, all alike, correct one that caught a wrong edge."""
    if not rows:
        return []
    outlines = np.array([outline for row in rows for outline in row])
    edges = silhouettes.against_table(seen.pyramid, outlines)
    for sizes, turns in (_ROUGH, _ROUGH, _FINE):
        outlines = np.array([silhouettes.settled(edges, one, sizes, turns) for one in _alike(seen, outlines)])
        outlines = np.array([silhouettes.snapped(edges, outline) for outline in outlines])
    faces = iter(Face(outline, _cut(seen.pyramid, outline)) for outline in outlines)
    return [[next(faces) for _ in row] for row in rows]


def _mismatch(seen: list[int], wanted: list[int]) -> Message:
    if not seen:
        return messages.NoPieces()
    if len(wanted) > len(seen) and wanted[-len(seen) :] == seen:
        return sentences(messages.MoreLines(), messages.TitleAdvice())
    rows = range(max(len(seen), len(wanted)))
    row = next(row for row in rows if seen[row : row + 1] != wanted[row : row + 1])
    pieces, names = sum(seen[row : row + 1]), sum(wanted[row : row + 1])
    return messages.RowMisfit(row + 1, pieces, names)


def survey_of(picture: Picture) -> Survey:
    """For whichever kind of piece the picture shows most plainly."""
    first = finder.at_every_size(pyramid := Pyramid(picture))
    seen = {kind: finder.clearest(first, kind).detections(kind) for kind in ("tile", "stick", "cell")}
    kind = max(seen, key=lambda kind: finder.clarity(seen[kind]))
    if kind == "tile" and seen[kind]:
        kind = "card" if np.linalg.cond(geometry.sides(seen[kind][0].outline)) > OBLONG else kind
    return survey.with_first_pass(pyramid, first, kind)


def pieces_in(seen: Survey) -> tuple[list[Detection], Array]:
    """What three views agree on, and the log odds that each is a piece."""
    found = seen.with_other_views().detections()
    found = survey.apart(found) if seen.kind == "card" else found
    if seen.kind not in ("tile", "card") or not found:
        return found, fitted.log_odds([one.score for one in found])
    faces = namer.describe(seen.pyramid.faces([one.outline for one in found], (namer.PIXELS, namer.PIXELS)))
    return found, seen.presence("face", found, faces.framed.clip(-taught.PLAIN, taught.PLAIN))


def _alike(seen: Survey, outlines: Array) -> Array:
    """All of one size, as they really are, with each nearly a rectangle on the table."""
    sides = geometry.sides(flat := seen.flat(outlines))
    turns = np.array([geometry.rotation(np.degrees(np.arctan2(c - b, a + d))) for (a, b), (c, d) in sides])
    middles, own = flat.mean(axis=1), turns.swapaxes(1, 2) @ sides
    near = np.exp(-geometry.distances(middles, middles) / 2)  # the plane is only roughly known
    usual = np.tensordot(near / near.sum(axis=1, keepdims=True), own, 1)
    return seen.in_picture(middles[:, None] + SQUARE @ (turns @ usual).swapaxes(1, 2))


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


def _cut(pyramid: Pyramid, outline: Array) -> Picture:
    lengths = np.linalg.norm(geometry.sides(outline), axis=0) + 1e-6
    width, height = np.clip(np.rint(_FACE * lengths / np.sqrt(lengths.prod())), 16, 2 * _FACE).astype(int).tolist()
    return pyramid.face(outline, (width, height))


def _from_grid(seen: Survey, labels: Mapping[Place, str]) -> list[Sample]:
    found, odds = pieces_in(seen)
    present = [one for one, presence in zip(found, odds, strict=True) if presence > _LIKELY]
    outlines = np.array([one.outline for one in present])
    grids = lattice.grids(outlines, taught.SLACK, reach=2)
    if not grids or len(grids[0].members) < _FOUND_SHARE * len(labels):
        raise TeachingError(messages.NoGrid())
    grid, odds = grids[0], odds[odds > _LIKELY] - _LIKELY
    east, south = max(
        {(place[0] - col, place[1] - row) for place in grid.members for col, row in labels},
        key=lambda by: sum(odds[at] for (col, row), at in grid.members.items() if (col - by[0], row - by[1]) in labels),
    )
    places = {(col + east, row + south): label for (col, row), label in labels.items()}
    own = {place: at for place, at in grid.members.items() if place in places}
    squares = geometry.project(replace(grid, members=own).homography(outlines), np.array([*places])[:, None] + SQUARE)
    for square, place in zip(squares, places, strict=True):  # the grid gives the truer shape, the tile the truer place
        square += (outlines[own[place]] - square).mean(axis=0) if place in own else 0
    covers = seen.view.at(seen.view.cover("tile"), geometry.scaled(squares, 0.5)).mean(axis=1)
    misfits = [place for place, cover in zip(places, covers, strict=True) if place not in own and cover < _BARE]
    samples = [
        Sample(label, cv2.resize(_cut(seen.pyramid, square), (_FACE, _FACE)))
        for label, square in zip(places.values(), squares, strict=True)
    ]
    # A board's printed squares may lie on the grid too, but they are like none of the tiles.
    unlabelled = {place: present[at] for place, at in grid.members.items() if place not in places}
    named = taught.named(seen, Library(samples, backs=False), [*unlabelled.values()])
    misfits += [place for place, one in zip(unlabelled, named, strict=True) if one.presence > _PLAINLY_THERE]
    if misfits:
        row = min(row for _, row in misfits) - south
        raise TeachingError(messages.GridMisfit(row))
    return samples
