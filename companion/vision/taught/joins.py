"""Names a tile whose art runs to its edges and joins up, though its own drawing was never taught.

Such a set has a few sorts of edge, such as field, road and town, and they say nearly all that a tile is. Labels with
the same edges are told apart by a badge, or by how the face is laid out.
"""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.networks import features
from companion.vision.taught.badges import Badges
from companion.vision.teaching.library import Kind
from companion.vision.teaching.pack import Sample

_SIDE = 96  # pixels across a face
_DEPTH = slice(4, 14)  # rows: past the seam, and short of any picture
_BRINK = slice(2, 5)  # a bold symbol may reach the others, but only art that joins up reaches these
_MIDDLE, _FLANKS = slice(38, 58), np.r_[24:37, 59:72]  # along an edge
_BLACK = 15  # levels, added to keep ratios sane
_LINE_WEIGHT = 0.6  # of what crosses the middle of an edge, against the colour beside it
_SORTS = range(2, 7)
_DISTINCT = 0.68  # 1 less an edge's distance from its own sort over that from the next, in the mean
_APART = 0.15  # the least distance between two sorts
_MIXED = 0.5  # the least share of the faces that have edges of several sorts
_LAMP_COST = 0.05  # of a change in the lamp's colour, against the edges' misfit
_FARTHEST = 1.45  # from the taught face's texture, against that between two of the set: beyond, a face is no tile
_UNCLEAR = 0.3  # the lead below which a taught edge may be of either sort
_MEETING = 0.2  # sides between the middles of two edges
_MOST_OF_A_LABEL = 3  # examples


def _edges(faces: Array, depth: slice = _DEPTH) -> Array:
    """For each side, its hue, and how whatever crosses its middle stands out."""
    strips = np.stack([np.rot90(faces, turn, (1, 2))[:, depth] for turn in range(4)], axis=1)
    logs = np.log(strips + np.float32(_BLACK))
    flanks = np.median(logs[..., _FLANKS, :], axis=3)
    line = ((logs[..., _MIDDLE, :] - flanks[..., None, :]) ** 3).mean(axis=3)  # cubed, so that a thin one counts
    line = _LINE_WEIGHT * np.sign(line) * np.sqrt(np.abs(line))
    return np.asarray(np.median(np.concatenate([flanks - flanks.mean(axis=3, keepdims=True), line], axis=3), axis=2))


def _unveiled(faces: Array) -> Array:
    """Glare lays white over some faces, which shows in their darkest parts."""
    darkest = np.percentile(faces[:, 8:-8:2, 8:-8:2].min(axis=3), 10, axis=(1, 2))
    veils = np.maximum(darkest - np.median(darkest), 0)
    veils = veils.astype(np.uint8)[:, None, None, None]
    return np.asarray(np.maximum(faces, veils) - veils)


def _shared(squares: Array, outlines: Array) -> Array:
    """Two edges that meet are of one sort, so each has a say in the other. If they differ, both are in doubt."""
    middles = ((outlines + np.roll(outlines, -1, axis=1)) / 2).reshape(-1, 2)
    meeting = geometry.distances(middles, middles) < _MEETING * geometry.size_of(outlines[0])
    return np.asarray(meeting / meeting.sum(axis=1, keepdims=True) @ np.concatenate(squares)).reshape(squares.shape)


def _squares(points: Array, others: Array) -> Array:
    return np.asarray(((points[..., None, :] - others) ** 2).sum(axis=-1))


def _sorts(edges: Array, count: int) -> Array:
    """K-means, started from edges that lie far apart."""
    sorts = edges[[_squares(edges, edges).sum(axis=1).argmin()]]
    while len(sorts) < count:
        gains = np.maximum(_squares(edges, sorts).min(axis=1)[:, None] - _squares(edges, edges), 0).sum(axis=0)
        sorts = np.vstack([sorts, edges[gains.argmax()]])
    for _ in range(6):
        members = np.eye(count)[_squares(edges, sorts).argmin(axis=1)]
        sorts = members.T @ edges / members.sum(axis=0).clip(1)[:, None]
    return sorts


def _distinctness(edges: Array, sorts: Array) -> float:
    own, other = np.sqrt(np.sort(_squares(edges, sorts), axis=1)[:, :2].T + 1e-6)
    return float(1 - (own / other).mean()) if _least_apart(sorts) > _APART else 0.0


def _least_apart(sorts: Array) -> float:
    return float(np.sqrt(np.sort(_squares(sorts, sorts), axis=1)[:, 1].min()))


def _layouts(faces: Array, maps: Array) -> list[Array]:
    """Coarse enough for two drawings of one kind to agree: the hues, and the pretrained features."""
    hues = np.log([cv2.resize(face[4:-4, 4:-4], (5, 5), interpolation=cv2.INTER_AREA) + 15.0 for face in faces])
    pooled = np.sqrt(maps[:, features.FINE]).reshape(len(maps), -1, 3, 4, 3, 4).mean(axis=(3, 5))
    return [(hues - hues.mean(axis=3, keepdims=True)).reshape(len(faces), -1), pooled.reshape(len(faces), -1)]


def _textures(maps: Array) -> Array:
    return np.asarray(np.sqrt(maps[:, features.FINE].mean(axis=(2, 3))))


def learnt_from(samples: Sequence[Sample]) -> "Joins | None":
    """None unless the faces have a few distinct sorts of edge."""
    labels = [sample.label for sample in samples]
    kept = [one for at, one in enumerate(samples) if labels[:at].count(one.label) < _MOST_OF_A_LABEL]
    faces = np.array([cv2.resize(one.picture, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA) for one in kept])
    faces = _unveiled(faces)
    edges = _edges(faces).reshape(4 * len(faces), -1)
    sorts = max((_sorts(edges, count) for count in _SORTS), key=lambda sorts: _distinctness(edges, sorts))
    sides, brinks = (_squares(_edges(faces, depth), sorts).argmin(axis=2) for depth in (_DEPTH, _BRINK))
    joined = (np.ptp(sides, axis=1) > 0) & (sides == brinks).all(axis=1)
    if len(set(labels)) < 3 * len(sorts) or _distinctness(edges, sorts) < _DISTINCT or joined.mean() < _MIXED:
        return None
    return Joins(faces, [one.label for one in kept], sorts)


class Joins:
    seamless = True

    def __init__(self, faces: Array, labels: Sequence[str], sorts: Array) -> None:
        turned = np.stack([np.rot90(faces, turn, (1, 2)) for turn in range(4)], axis=1).reshape(-1, *faces.shape[1:])
        self._labels, self._sorts, self._level = np.repeat(labels, 4), sorts, np.median(faces)
        squares = _squares(_edges(turned), sorts)
        self._sides = squares.argmin(axis=2)
        # A badge at an edge may make it look like another sort.
        self._possible = squares - squares.min(axis=2, keepdims=True) <= _UNCLEAR * _squares(sorts, sorts)[self._sides]
        maps = features.of(turned)
        self._layouts, self._badges = _layouts(turned, maps), Badges(turned, maps, self._labels.tolist())
        self._textures = _textures(maps)
        self._farthest = _FARTHEST**2 * np.median(_squares(self._textures[::4], self._textures))

    def name(self, pyramid: Pyramid, outlines: Array, others: Array) -> list[Kind | None]:
        count, outlines = len(outlines), np.concatenate([outlines, others])
        faces = _unveiled(pyramid.faces(outlines, (_SIDE, _SIDE)))
        gains = np.exp(self._lamp(_edges(faces).reshape(4 * len(faces), -1))[:3])
        gains *= self._level / max(np.median(faces[:, ::4, ::4] * gains), 1)
        faces = np.minimum(faces * gains.astype(np.float32), 255).astype(np.uint8)
        squares = _shared(_squares(_edges(faces), self._sorts), outlines)[:count]
        seen = zip(faces[:count], features.of(faces[:count])[:, None], squares, strict=True)
        return [kind if (kind := self._kind(*one)).strangeness < 1 else None for one in seen]

    def _lamp(self, edges: Array) -> Array:
        """The shift of hue that lays the edges on the taught sorts. Most of them may be of any one sort."""
        hue, tried = np.arange(edges.shape[1]) < 3, []
        for shift in (0 * self._sorts[0], *(self._sorts - np.median(edges, axis=0)) * hue):
            for _ in range(3):
                misses = self._sorts[_squares(edges + shift, self._sorts).argmin(axis=1)] - edges
                shift = np.median(misses, axis=0) * hue
            tried.append((np.linalg.norm(misses - shift, axis=1).mean() + _LAMP_COST * np.linalg.norm(shift), shift))
        return np.asarray(min(tried, key=lambda one: one[0])[1])

    def _kind(self, face: Array, maps: Array, squares: Array) -> Kind:
        """`squares` holds each side's distance from each sort."""
        costs = squares[np.arange(4), self._sides].sum(axis=1)
        sides = self._sides[costs.argmin()]
        apart = _squares(self._sorts[sides], self._sorts)
        leads = (squares - squares[np.arange(4), sides, None]) / np.where(apart, apart, np.nan)
        fitting = np.flatnonzero(self._possible[:, np.arange(4), sides].all(axis=1))
        best, doubts = int(fitting[0]), list[tuple[float, int]]()
        if len(set(self._labels[fitting])) > 1:
            best, doubts = self._among(fitting, face, maps)
        nearest = np.where(self._labels == self._labels[best], np.inf, costs + 1e3 * (costs == costs.min())).argmin()
        lead, rival = min([(float(np.nanmin(leads)), int(nearest)), *doubts])
        strangeness = float(_squares(_textures(maps), self._textures[fitting]).min() / self._farthest)
        return Kind(str(self._labels[best]), str(self._labels[rival]), lead, strangeness)

    def _among(self, fitting: Array, face: Array, maps: Array) -> tuple[int, list[tuple[float, int]]]:
        """The best of some taught faces that have the same edges, and its lead over each that has another label."""
        pairs = list(zip(_layouts(face[None], maps), (taught[fitting] for taught in self._layouts), strict=True))
        unlike = [_squares(seen, taught)[0] for seen, taught in pairs]
        # A difference between two taught faces says little if the face differs from both by more.
        apart = [
            _squares(taught, taught).clip(own.min() + 1e-9) for (_, taught), own in zip(pairs, unlike, strict=True)
        ]
        by_layout = np.mean([(own - own[:, None]) / gaps for own, gaps in zip(unlike, apart, strict=True)], axis=0)
        by_badge = self._badges.leads(face, fitting)
        leads = np.where(np.isnan(by_badge), by_layout, by_badge)
        leads[self._labels[fitting, None] == self._labels[fitting]] = np.inf
        best = int(leads.min(axis=1).argmax())
        return int(fitting[best]), list(zip(leads[best].tolist(), fitting.tolist(), strict=True))
