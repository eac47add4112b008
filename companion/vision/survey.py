"""The finder's two passes over a picture: one for the table's plane, and one on the table as if seen from above."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from companion.vision import changes, geometry, lattice, plane
from companion.vision.arrays import Array, Picture
from companion.vision.changes import Changes
from companion.vision.geometry import SQUARE, Pyramid
from companion.vision.networks import finder, fitted, maps
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.networks.hands import hands_in
from companion.vision.plane import Plane
from companion.vision.reading import Reading

# Across a piece, as the finder sees it best.
PIXELS = {"cell": 26, "square": 32, "tile": 38, "card": 54, "stick": 66, "pattern": 70}
LIKELY = 0.4  # the finder's score for a piece whose shape can be trusted
_ROOM = {"cell": 3, "square": 3, "tile": 2, "card": 1.5, "stick": 1.5}  # pieces, from the middles of those first seen
_CHEAP, _MOST_AREA = 120_000, 480_000  # pixels in the second view: one that may as well show all, and the largest
_SCATTERED = ("tile", "card", "stick")  # a pile is in one piece
_TINY, _FINE_AREA = 0.8, 1_000_000  # a piece in the first view, against its best size; and pixels in a finer view
_SIZES = 1.7  # the most that a piece outsizes the usual one, or the other way
_FEWEST = 3  # pieces; with fewer, what lies beside them sets the scale, such as a card that is held up
_SLACK = 0.4  # sides by which a piece may lie off its place in a grid
_FAR_OUT = 0.85  # how squashed the table may still be in the view from above
_SHARP, _SHARPER = 0.78, 0.04  # the usual score below which a second guess is made, and by which that must win
_TILTS = (12, 57)  # degrees: of a high camera, and of a low one
_OTHER_VIEWS = ((1.3, 90), (0.82, 180))  # the zoom and the turn of each
_APART = 0.6  # of a detection: if more of it lies on others, it is of their pieces
_KNOCKED, _FEWEST_KNOCKED = 0.8, 4  # the share and the number of known pieces that must have changed at once
_PROBES = np.vstack([SQUARE * 0.6, (0, 0)])


@dataclass(frozen=True, eq=False)
class Survey:
    pyramid: Pyramid
    kind: str
    plane: Plane
    size: float  # of a piece, on the plane's table
    view: Heatmaps  # from above
    first: Sequence[Heatmaps]  # of the whole picture; none if only what has changed was looked at
    earlier: Reading | None = None
    changed: Changes | None = None  # since then
    others: Sequence[Heatmaps] = ()  # of the same table as `view`, at other sizes and turns
    from_afar: bool = False  # what is smaller than a piece may show in no view but that from above

    @cached_property
    def hands(self) -> Array:
        before = self.earlier.hands if self.earlier else None
        if self.changed and before is not None and not before.any() and not self.changed.may_be_an_arm():
            return before
        return hands_in(self.pyramid)

    def flat(self, points: Array) -> Array:
        """On the table, in pieces."""
        return self.plane.flat(points) / self.size

    def in_picture(self, points: Array) -> Array:
        return geometry.project(np.linalg.inv(self.plane.to_table), points * self.size)

    def detections(self, kind: str = "", least: float = finder.FAINT) -> list[Detection]:
        """Of about the usual size, and one for each piece. Best first."""
        if self.others:
            return self.plausible(finder.agreed([self.view, *self.others], kind or self.kind))
        return self.plausible(self.view.detections(kind or self.kind, least))

    def with_other_views(self) -> "Survey":
        """The finder errs differently at each size and turn, so what three views agree on is the truer."""
        places = self.flat(np.array([one.centre for one in self.detections()]).reshape(-1, 2))
        if not len(places):
            return self
        middle, span, views = (places.min(axis=0) + places.max(axis=0)) / 2, np.ptp(places, axis=0), []
        for zoom, turn in _OTHER_VIEWS:
            to_table, pixels = np.eye(3), PIXELS[self.kind] * zoom
            size = finder.in_blocks((span + 2 * _ROOM[self.kind])[:: -1 if turn % 180 else 1] * pixels)
            to_table[:2, :2] = geometry.rotation(turn) / pixels
            to_table[:2, 2] = middle - to_table[:2, :2] @ (np.array(size) - 1) / 2
            to_picture = np.linalg.inv(self.plane.to_table) @ geometry.scaling(self.size) @ to_table
            views += finder.heatmaps_of(self.pyramid, [to_picture], size) if np.prod(size) < 2 * _MOST_AREA else []
        return replace(self, others=views)

    def plausible(self, detections: Sequence[Detection]) -> list[Detection]:
        found = [one for one in detections if self.pyramid.room(one.centre) > 0]
        found = [one for one in found if abs(np.log(geometry.size_of(self.flat(one.outline)))) < np.log(_SIZES)]
        return apart(found, (), self.kind == "card") if found and len(found[0].outline) == 4 else found

    def presence(self, model: str, detections: Sequence[Detection], *more: Array) -> Array:
        """The log odds that each is a piece, by what the finder says and by `more` measures of each."""
        if not detections:
            return np.zeros(0)
        outlines = np.array([detection.outline for detection in detections])
        shares = _PROBES if outlines.shape[1] == 4 else np.linspace(-1, 1, len(_PROBES))[:, None] * (1 / 3, 0)
        probes = outlines.mean(axis=1)[:, None] + shares @ np.array([*map(maps.sides_of, outlines)]).swapaxes(1, 2)
        cover, thing = (self.view.at(drawn, probes) for drawn in (self.view.cover(self.kind), self.view.things))
        sizes = np.abs(np.log([geometry.size_of(outline) for outline in self.flat(outlines)]))
        return finder.presence(model, detections, fitted.log_odds(cover.mean(axis=1)), thing.mean(axis=1), sizes, *more)

    def hinted(self, places: Array, least: float) -> list[Detection]:
        """Those of the outlines that the finder covers at least so much, though it may have seen no middle there."""
        if not len(places := places[self.pyramid.room(places.mean(axis=1)) > 0]):
            return []
        scores = self.view.at(self.view.centres(self.kind), places.mean(axis=1)).tolist()
        covers = self.view.at(self.view.cover(self.kind), geometry.scaled(places, 0.5)).mean(axis=1)
        return [Detection.at(places[at], scores[at]) for at in np.argsort(-covers) if covers[at] > least]

    def patches(self, drawn: Array, explained: Sequence[Array] = ()) -> list[tuple[Array, float]]:
        side = 1 / geometry.size_of(self.flat(geometry.project(self.view.to_picture, SQUARE)))
        return self.view.patches(drawn, explained, side)


def apart(detections: Sequence[Detection], taken: Sequence[Array] = (), fanned: bool = False) -> list[Detection]:
    """Those that lie on no earlier one, nor on what is `taken`. A `fanned` card may lie partly on one at each side."""
    outlines = [*taken, *(detection.outline for detection in detections)]
    if not outlines:
        return []
    middles, sizes = np.mean(outlines, axis=1), np.array([*map(geometry.size_of, outlines)])
    near, kept = geometry.distances(middles, middles) < (sizes + sizes[:, None]) / 2, [True] * len(taken)
    for at in range(len(taken), len(outlines)):
        others = np.flatnonzero(near[at, :at] * kept)
        shares = np.array([geometry.overlap(outlines[at], outlines[other]) for other in others])
        share = shares.max(initial=0) if fanned else shares.sum()
        kept.append(bool(share < _APART and (shares * (sizes[at] / sizes[others]) ** 2 < _APART).all()))
    return [detection for detection, alone in zip(detections, kept[len(taken) :], strict=True) if alone]


def of(
    picture: Picture, kind: str, beside: str = "", earlier: Reading | None = None, only_changes: bool = False
) -> Survey:
    """For pieces of one kind, and those of another `beside` them. An `earlier` reading spares the first pass."""
    pyramid = Pyramid(picture)
    if earlier and earlier.plane and (changed := _changes(earlier, picture)):
        places = [patch for box in changed.patches for patch in box]
        places += [] if only_changes and places else [piece.centre for piece in earlier.pieces if not piece.faint]
        room = _ROOM[kind] - only_changes / 2
        view = _from_above(pyramid, earlier.plane, earlier.unit / PIXELS[kind], np.array(places), room * earlier.unit)
        return Survey(pyramid, kind, earlier.plane, earlier.unit, view, (), earlier, changed)
    first = finder.at_every_size(pyramid)
    size = np.median([one.size for one in first[0].detections(kind, LIKELY)] or [0]) / first[0].pixel
    if kind in _SCATTERED and size < _TINY * PIXELS[kind] and pyramid.size.prod() > 2.5 * _FINE_AREA:
        # In a photo from afar some would be missed, so it is looked at more finely, and more widely round the rest.
        seen = with_first_pass(pyramid, [finder.heatmaps(pyramid, _FINE_AREA), *first], kind, beside, _MOST_AREA)
        return replace(seen, from_afar=True)
    return with_first_pass(pyramid, first, kind, beside)


def with_first_pass(pyramid: Pyramid, first: Sequence[Heatmaps], kind: str, beside: str = "", area: int = 0) -> Survey:
    views = {one: finder.clearest(first, one) for one in (kind, beside) if one}
    alone = beside and len(views[kind].detections(kind, LIKELY)) < _FEWEST and views[beside].detections(beside, LIKELY)
    leader = beside if alone else kind
    seen = {one: views[leader].detections(one) for one in views}
    trusted = {one: _trusted(detections) for one, detections in seen.items()}
    flat = _plane(pyramid, trusted)
    if not seen[leader]:
        unit = geometry.size_of(flat.flat(SQUARE * PIXELS[kind] * first[0].pixel))
        return Survey(pyramid, kind, flat, unit, first[0], first)
    places = np.array([one.centre for detections in seen.values() for one in detections])
    room = _ROOM[kind] if seen[leader][0].score > LIKELY else np.inf

    def looked_at(flat: Plane, outlines: Array = trusted[leader]) -> Survey:
        size = _usual_size(flat, outlines) * PIXELS[kind] / PIXELS[leader]
        for _ in range(2):  # from a low camera, the first pass may be far out
            view, guessed = _from_above(pyramid, flat, size / PIXELS[kind], places, room * size, area), flat
            again = {one: _trusted(view.detections(one)) for one in seen}
            if len(again[kind]) and not alone:
                flat = _plane(pyramid, again)
                size = _usual_size(flat, again[kind])
            if np.cos(np.radians(flat.tilt)) > _FAR_OUT * np.cos(np.radians(guessed.tilt)):
                break
        return Survey(pyramid, kind, flat, size, view, first)

    # Where seams are faint, the finder cuts tiles into whatever squares the view suggests, and so bears out any tilt.
    found = looked_at(flat)
    several = len(found.view.detections(kind, LIKELY)) > _FEWEST  # fewer are as easily cut in some other way
    if kind == "tile" and several and (sharpness := _sharpness(found)) < _SHARP:
        guesses = [looked_at(Plane(pyramid.picture_size, tilt)) for tilt in _TILTS]
        for view in first[first.index(views[kind]) + 1 :][:1]:  # or the clearest view was too close, and cut them up
            guesses += [looked_at(flat, _trusted(larger))] if (larger := view.detections(kind, LIKELY)) else []
        return max([found, *(one for one in guesses if _sharpness(one) > sharpness + _SHARPER)], key=_sharpness)
    return found


def _sharpness(seen: Survey) -> float:
    """The finder's usual score. It is low where pieces are marked in several ways at once."""
    scores = np.array([one.score for one in seen.view.detections(seen.kind, LIKELY / 2)])
    return float(scores @ scores / (scores.sum() + finder.FAINT))


def _trusted(detections: Sequence[Detection]) -> Array:
    return np.array([one.outline for one in detections if one.score > detections[0].score * 0.6])


def _plane(pyramid: Pyramid, pieces: dict[str, Array]) -> Plane:
    """The spacing of a grid shows the perspective far better than the outline of one of its pieces does."""
    for kind in pieces.keys() & {"cell", "square", "tile"}:
        grids = [grid for grid in lattice.grids(pieces[kind], _SLACK) if len(grid.members) > _FEWEST]
        if spaced := [grid.as_spaced(pieces[kind]) for grid in grids]:
            pieces = pieces | {kind: np.concatenate(spaced)}
    return plane.fit(pyramid.picture_size, pieces)


def _usual_size(flat: Plane, outlines: Array) -> float:
    return float(np.median([geometry.size_of(outline) for outline in flat.flat(outlines)]))


def _changes(earlier: Reading, picture: Picture) -> Changes | None:
    """None where there is nothing to build on."""
    known = [piece.outline for piece in earlier.pieces if not piece.doubt and piece.kind not in ("die", "back")]
    if not known:
        return None
    size = float(np.median([*map(geometry.size_of, known)])) * (2 if earlier.of_kind("cell") else 1)
    changed = changes.between(earlier.picture, picture, size)
    if changed and sum(map(changed.touch, known)) >= max(_KNOCKED * len(known), _FEWEST_KNOCKED):
        return None  # on a plain cloth, only the pieces show that the camera has moved
    return changed


def _from_above(pyramid: Pyramid, flat: Plane, step: float, places: Array, room: float, area: float = 0) -> Heatmaps:
    """The table within `room` of these places, or as much as fills an `area`, with `step` of it to a pixel."""
    frame = (np.mgrid[0:1:17j, 0:1:17j].reshape(2, -1).T) * pyramid.size
    frame, places = (flat.flat(points[flat.slant_at(points) < plane.GRAZING]) for points in (frame, places))
    low, high = frame.min(axis=0), frame.max(axis=0)
    if len(places) and (high - low).prod() / step**2 > _CHEAP:
        across, down = np.ptp(places, axis=0)
        room = max(room, (np.sqrt((across - down) ** 2 + 4 * area * step**2) - across - down) / 4)
        low, high = np.maximum(low, places.min(axis=0) - room), np.minimum(high, places.max(axis=0) + room)
    step = max(step, np.sqrt(np.abs(high - low).prod() / _MOST_AREA))
    size = finder.in_blocks((high - low) / step + maps.BLOCK * 0.75)
    to_table = geometry.scaling(step, (low + high - step * (np.array(size) - 1)) / 2)
    return finder.heatmaps_of(pyramid, [np.linalg.inv(flat.to_table) @ to_table], size)[0]
