"""The steps of a search for taught pieces: the finder proposes, the taught faces decide, and grids grow outward."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean

import numpy as np

from companion.vision import doubts, geometry, lattice, messages, plane
from companion.vision.arrays import Array
from companion.vision.changes import Changes
from companion.vision.geometry import Pyramid
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.notes import APART, Found
from companion.vision.plane import Plane
from companion.vision.reading import Piece
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.teaching.library import Library, Match, Naming
from companion.words.message import NOTHING

SLACK = 0.27  # how far a tile may lie from its place, in sides
_KNOWN = 0.55  # strength below which a face is none of those taught
_PLAIN = 0.7  # the same, below which a face is too weak to stand without the finder's word
_PLAIN_ENOUGH = 0.06  # or if it falls this far short of a strong match
_OUTLIER = 5  # times the usual mismatch
_STRONG_RANGE = (0.72, 0.89)  # the least and the most that is asked of a strong match
_KINDRED = 0.17  # strength short of the best few, beyond which a match may be cloth, and sets no standard
SHORT_LEAD = 0.25  # over the rival
_PROMISING = 0.6  # rough correlation that makes a place worth lining up
SURE_SPOT = 0.5  # the finder's score for a piece that is there, taught or not
_GROWTH_ROUNDS = 12
_MIRROR_TRIALS = 6
_MIRROR_BELOW = 0.95  # strength
_MIRROR_GAIN = 0.4  # the share of the mismatch that may be left when a face is flipped
_PITCH = 1.02  # sides from one tile's middle to the next
_ANGLE_STEP = np.radians(15)  # lining up makes good half of this
_SHIFT_STEP = 0.13  # sides
_THOROUGH = 6  # faces tried where the first few have failed
_SEEDS = 20  # detections that are lined up first, and freely, to learn the lamp and the perspective
_FINDER_WEIGHT = 0.1  # in choosing them, against their likeness
_SEED_MARGINS = (0.35, 0.1)  # how far short of the best a seed may fall, after each round
_COLOUR_WEIGHT = 0.3  # of a seed's colours against its shape, while the lamp is still unknown
_ZOOMS = (1.0, 1.2, 0.85)  # of the finder's outlines; lining up makes good the rest
_NOTICED = 0.02  # sides by which a corner must move for a piece to be worth matching again
_ONE_HUE = 0.06  # in shares of the three colours: what light and shade make of one paint
_GIVE = 0.1  # sides by which a corner may lie off the shape that the perspective gives it
_FAINTEST = 2.5  # times the usual mismatch, which noise makes in a face with little contrast
_MOST_RETRIES = 16
_MOST_WIDE_RETRIES = 4
_WIDE_STEP = 0.2  # sides
_NEIGHBOURHOOD = 2.3  # sides
_CROOKED = np.radians(5)
_STRAIGHTNESS = 0.03  # strength that a tile may lose by lying in line with its neighbours
_MOST = 250  # proposals that are lined up
_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


@dataclass
class Search:
    """The pieces of one kind in one picture."""

    pyramid: Pyramid
    library: Library
    kind: str
    views: list[Heatmaps] = field(default_factory=list)
    light: Array = field(default_factory=lambda: np.ones(3))
    table: Plane | None = None
    found: list[Found] = field(default_factory=list)
    changed: Changes | None = None  # where alone something can have come, if that is known

    @property
    def outlines(self) -> Array:
        return np.array([piece.outline for piece in self.found]).reshape(-1, 4, 2)

    @property
    def size(self) -> float:
        return float(np.median([geometry.size_of(piece.outline) for piece in self.found]))

    @property
    def strong_threshold(self) -> float:
        """The strength of a match that is not far worse than is usual in this picture. A weaker one may be ousted."""
        strengths = sorted(piece.strength for piece in self.found if piece.match) or [0.0]
        kindred = strengths[bisect_left(strengths, fmean(strengths[-3:]) - _KINDRED) :]
        usual = float(np.interp(0.6 * (len(kindred) - 1), range(len(kindred)), kindred))
        return min(max(1 - _OUTLIER * (1 - usual), _STRONG_RANGE[0]), _STRONG_RANGE[1])

    @property
    def poor_threshold(self) -> float:
        """The strength below which a match is poor: far worse than is usual in this picture."""
        return self.strong_threshold - _PLAIN_ENOUGH

    @property
    def least_known(self) -> float:
        """The strength up to which a picture is offered for teaching, and not named after its nearest."""
        return 2 * self.strong_threshold - 1

    @property
    def sought(self) -> str:
        """As the finder calls it."""
        return "face" if self.kind == "card" else self.kind

    def detections(self, least: float) -> list[Detection]:
        return self.views[0].detections(self.sought, least)

    def cover(self, outline: Array) -> float:
        """The finder's chance that this place is part of some piece."""
        view = self.views[0]
        cover, points = view.cover(self.sought), view.to_map(geometry.scaled(outline, 0.5))
        cols, rows = np.rint(points).astype(int).clip(0, np.array(cover.shape[::-1]) - 1).T
        return float(cover[rows, cols].mean())

    def propose(self, detections: Sequence[Detection]) -> None:
        """The best matches show the lamp and the perspective; with those known, every detection is tried again."""
        detections = detections[:_MOST]
        if not detections:
            return
        outlines, scores = (
            np.array([detection.outline for detection in detections]),
            [detection.score for detection in detections],
        )
        if scores[0] and len(detections) > _SEEDS:  # on a patterned cloth, the finder's favourites may all be motifs
            promise = self.library.promise(self.pyramid, outlines, self.light)
            best = self._seed_matches(outlines[np.argsort(-promise * np.power(scores, _FINDER_WEIGHT))[:_SEEDS]])
        else:
            best = self._seed_matches(outlines)
        if not best:
            return
        self.table = self._plane_of(best)
        self._try(self.table.trued(np.array([match.upright for match in best])), [1.0] * len(best))
        self.try_detections(detections)

    def try_detections(self, detections: Sequence[Detection]) -> None:
        """Those at which nothing has matched strongly, once the lamp and the perspective are known."""
        threshold = self.strong_threshold
        if self.table and (
            left := [detection for detection in detections[:_MOST] if self._is_free(detection.centre, threshold)]
        ):
            outlines = _standing(np.array([detection.outline for detection in left]), self.table)
            # However unpromising: a detection that is a little off its tile has a poor rough correlation.
            self._try(self.table.trued(outlines), [detection.score for detection in left])

    def refit(self) -> None:
        """The first few matches may all lie at one end of the table, and misjudge the size of pieces at the other."""
        known = [piece.match for piece in self.found if piece.match]
        if not known:
            return
        upright = np.array([match.upright for match in known])
        most_precise = np.argsort([-self.library.size_precision(match) for match in known])[:_SEEDS]
        matches = [match for match in self._stretched(upright[most_precise]) if match.strength > _PLAIN]
        if not matches:
            return
        self.table = self._plane_of(matches)
        trued = self.table.trued(upright)
        if (moved := np.abs(trued - upright).max(axis=(1, 2)) > _NOTICED * self.size).any():
            self._try(trued[moved], [1.0] * int(moved.sum()), tries=2)

    def retry(self, centres: Array, scores: Sequence[float], widely: bool = False) -> None:
        """Tries every angle, and then some shifts, at places where nothing has matched strongly.

        `widely` tries every angle at each of the shifts, for a few places whose middle is only roughly known.
        """
        if self.table is None or not len(centres):
            return
        threshold, most = self.strong_threshold, _MOST_WIDE_RETRIES if widely else _MOST_RETRIES
        left = [index for index, centre in enumerate(centres) if self._is_free(centre, threshold)][:most]
        if not left:
            return
        self._try(self._likeliest_at(centres[left], widely), [scores[index] for index in left], _PROMISING, _THOROUGH)

    def try_freely(self, centres: Array) -> None:
        """Something has come here. The perspective may be known from too few pieces to say how large it looks."""
        if self.table and len(centres):
            matches = self._stretched(self._likeliest_at(centres, widely=True))
            self._admit(
                [Found(match.outline, match) for match in matches if match.strength > max(_PLAIN, self.poor_threshold)]
            )

    def add_other_sizes(self, detections: Sequence[Detection]) -> None:
        """From a low camera, a near piece may be too large for the view that suits the far ones, or the reverse."""
        known = [piece for piece in self.found if piece.strength >= self.strong_threshold]
        free = [one.outline for one in detections if not any(piece.is_at(*one.centre) for piece in known)]
        matches = self._stretched(np.array(free[:_MOST_RETRIES])) if free else []
        matches = self._stretched(np.array([match.outline for match in matches])) if matches else []
        for piece in self._admit([Found(one.outline, one) for one in matches if one.strength > _STRONG_RANGE[1]]):
            self.found = [other for other in self.found if other is piece or not piece.is_at(*other.centre)]

    def _likeliest_at(self, centres: Array, widely: bool) -> Array:
        assert self.table
        angles = np.arange(0, np.pi if self.kind == "card" else np.pi / 2, _ANGLE_STEP)
        around = np.vstack([(0, 0), _STEPS]) * _WIDE_STEP * self.table.size if widely else np.zeros((1, 2))
        starts = (centres[:, None] + around).reshape(-1, 2)
        choices = self.table.outlines(np.repeat(starts, len(angles), axis=0), np.tile(angles, len(starts)))
        turned = self.library.likeliest(self.pyramid, choices.reshape(len(centres), -1, 4, 2), self.light)
        shifts = np.vstack([(0, 0), _STEPS]) @ geometry.sides(turned).transpose(0, 2, 1) * _SHIFT_STEP
        return self.library.likeliest(self.pyramid, turned[:, None] + shifts[:, :, None], self.light)

    def grow(self, corners: bool, start: Sequence[Found]) -> None:
        """Tries the places beside known tiles, which finds those that the finder missed or misplaced."""
        newest, threshold = start, self.strong_threshold
        for _ in range(_GROWTH_ROUNDS):
            strong_centres = self.outlines[[piece.strength >= threshold for piece in self.found]].mean(axis=1)
            places = self._beside([piece for piece in newest if piece.strength >= threshold], corners, strong_centres)
            if not places or self.table is None:
                return
            newest = self._try(self.table.trued(np.array(places)), [0.0] * len(places), _PROMISING, _THOROUGH)

    def places_beside(self, pieces: Sequence[Found], corners: bool, tried: Array) -> list[Array]:
        """The free places on these tiles' grids, but for those round the middles that were `tried`."""
        return self._beside(pieces, corners, np.vstack([self.outlines.mean(axis=1), tried]))

    def _beside(self, pieces: Sequence[Found], corners: bool, taken: Array) -> list[Array]:
        middles, places = [*taken], []
        for piece in pieces:
            beside = piece.centre + (_STEPS if corners else _STEPS[:4]) @ geometry.sides(piece.outline).T * _PITCH
            apart = np.abs((np.array([*middles, piece.centre]) - beside[:, None]) @ piece.to_own.T).max(axis=2)
            for middle in beside[(apart.min(axis=1) > APART) & (self.pyramid.room(beside) > 0)]:
                middles.append(middle)
                places.append(piece.outline + middle - piece.centre)
        return places

    def admit_if_free(self, piece: Found) -> bool:
        if free := not self._overlaps(piece.centre):
            self.found.append(piece)
        return free

    def straighten(self) -> None:
        """Turns tiles into line with those around them: a disc matches at any angle, and a diamond as a square."""
        if self.table is None or len(self.found) < 3:
            return
        centres, turns = self.outlines.mean(axis=1), np.exp(4j * self.table.angles(self.outlines))
        near = geometry.distances(centres, centres) < _NEIGHBOURHOOD * self.size
        usual = near @ turns
        known = np.array([piece.strength for piece in self.found]) >= self.poor_threshold  # not a tile's back
        if not len(crooked := np.flatnonzero(known & (np.abs(np.angle(usual / turns)) > 4 * _CROOKED))):
            return
        in_line = self.table.outlines(centres[crooked], np.angle(usual[crooked]) / 4)
        for index, match in zip(crooked, self.library.match(self.pyramid, in_line, self.light, True), strict=True):
            if match and match.strength > self.found[index].strength - _STRAIGHTNESS:
                self.found[index] = Found(match.outline, match)

    def stretch_weak_matches(self) -> None:
        """Lets the weaker matches stretch a little: a lens bends the table, and a taught face may be cut a bit off."""
        threshold = self.strong_threshold
        weak = [piece for piece in self.found if piece.match and piece.strength < (1 + 3 * threshold) / 4]
        weak = [piece for piece in weak if self.may_be_new(piece.outline)][:_MOST_RETRIES]
        if not weak or self.table is None:
            return
        for piece, match in zip(weak, self._stretched(np.array([piece.outline for piece in weak])), strict=True):
            stretched = Found(match.outline, match)
            # With enough stretching, a diamond is nearly a disc.
            same = piece.match and self.library.labels[piece.match.template] == self.library.labels[match.template]
            if self._is_in_shape(stretched) and (same or 1 - stretched.strength < (1 - piece.strength) / 2):
                self._admit([stretched])

    def add_unknown(self, detections: Sequence[Detection]) -> None:
        """Pieces that the finder is sure of, though they match nothing that was taught."""
        least = self.least_known
        poor = [piece for piece in self.found if piece.match and piece.strength <= least]
        self.found = [piece for piece in self.found if piece not in poor]
        sure = [detection.outline for detection in self.unclaimed(detections) if detection.score > SURE_SPOT]
        self._admit([Found(outline, None) for outline in [*sure, *(piece.outline for piece in poor)]])

    def unclaimed(self, detections: Sequence[Detection]) -> list[Detection]:
        """Those of a piece's size at which no piece was found."""
        free = [detection for detection in detections if not self._overlaps(detection.centre)]
        if not free or self.table is None:
            return free
        usual = self.table.trued(np.array([detection.outline for detection in free]))
        return [
            detection
            for detection, own in zip(free, usual, strict=True)
            if 0.75 < detection.size / geometry.size_of(own) < 1.33
        ]

    def piece(self, index: int, quarters: int = 0) -> Piece:
        """With its outline started `quarters` corners further clockwise."""
        found = self.found[index]
        outline = np.roll(found.outline, -quarters, axis=0)
        if not found.known:
            return Piece(self.kind, UNKNOWN, outline, 0.0, doubt=messages.Untaught(messages.PIECE_NAMES[self.kind]))
        allowed, doubt = 1 - self.strong_threshold, NOTHING
        if found.match:
            naming = self.library.name(found.match, self.light, quarters)
            allowed *= float(np.clip(self.library.faintness(found.match), 1, _FAINTEST))
        elif found.kind:
            label, rival = (self.library.turned(label, -quarters % 4) for label in (found.kind.label, found.kind.rival))
            naming = Naming(label, rival, 1.0, 1.0, found.kind.lead)
        if min(naming.likeness, naming.shape) < max(1 - allowed, _STRONG_RANGE[0]):
            doubt = messages.Unlike(messages.PIECE_NAMES[self.kind])
        elif naming.lead < SHORT_LEAD:
            doubt = messages.Torn(_spoken(naming.label), _spoken(naming.rival))
        confidence = float(np.clip(naming.likeness * min(1, naming.lead / (2 * SHORT_LEAD)), 0, 1))
        return Piece(self.kind, naming.label, outline, confidence, doubt=doubt, rival=naming.rival)

    def may_be_new(self, outline: Array) -> bool:
        return self.changed is None or self.changed.touch(outline)

    def is_poor(self, index: int) -> bool:
        return self.found[index].strength < self.poor_threshold

    def pieces_on(self, grid: lattice.Grid) -> dict[lattice.Place, Piece]:
        return {place: replace(self.piece(at, grid.turns[at]), place=place) for place, at in grid.members.items()}

    def mirrored(self) -> bool:
        """Whether the faces that match worst would match clearly better seen in a mirror."""
        threshold = self.strong_threshold
        worst = [piece for piece in self.found if piece.strength < max(threshold, _MIRROR_BELOW)][:_MIRROR_TRIALS]
        if not worst:
            return False
        flipped = self.library.match(self.pyramid, np.array([piece.outline[::-1] for piece in worst]), self.light)
        gains = [
            other is not None and 1 - other.strength < _MIRROR_GAIN * min(1 - piece.strength, 1 - _PLAIN)
            for piece, other in zip(worst, flipped, strict=True)
        ]
        return sum(gains) > max(1, len(gains) / 2)

    def unread(self, views: Sequence[Heatmaps]) -> list[tuple[Array, float]]:
        """The middle and area of each patch that looks like a piece, but for the corner of a box at the edge."""
        size = self.size
        patches = doubts.unexplained(views, self.sought, list(self.outlines), size)
        return [
            (middle, area)
            for middle, area in patches
            if self.may_be_new(middle + geometry.SQUARE * size * area**0.5)
            if self.pyramid.room(middle) > 1.5 * size
            or self._has_hues(middle + geometry.SQUARE * 0.55 * size * area**0.5)
        ]

    def _has_hues(self, outline: Array) -> bool:
        face = self.pyramid.face(outline, (12, 12)).reshape(-1, 3) + 20.0
        hues = face / face.sum(axis=1, keepdims=True)
        return bool(np.percentile(np.abs(hues - np.median(hues, axis=0)).sum(axis=1), 85) > _ONE_HUE)

    def _plane_of(self, matches: Sequence[Match]) -> Plane:
        weights = np.square([self.library.size_precision(match) for match in matches])
        aspect = self.library.aspect if self.kind == "card" else 1.0
        return plane.fit(np.array([match.upright for match in matches]), aspect, weights / weights.mean())

    def _seed_matches(self, outlines: Array) -> list[Match]:
        """The outlines that match best when they may stretch freely."""
        matches = self._best_sized(outlines)
        for again, margin in enumerate(_SEED_MARGINS):
            if again:
                matches = self._stretched(np.array([match.outline for match in matches]))
            shapes = np.array([match.shape for match in matches])
            merits = shapes + _COLOUR_WEIGHT * np.array([match.likeness for match in matches])
            matches = [match for match, merit in zip(matches, merits, strict=True) if merit >= merits.max() - margin]
        if shapes.max() < _PLAIN:
            return []
        self.light = self.library.light_on(matches)
        return matches

    def _best_sized(self, outlines: Array) -> list[Match]:
        """Bare stalks match at any size, so the size is that at which the pieces match best as a whole."""
        best = (-1.0, list[Match]())
        for zoom in _ZOOMS:
            matches = self._stretched(geometry.scaled(outlines, zoom))
            usual = fmean(match.shape for match in matches)
            best = max(best, (usual, matches), key=lambda tried: tried[0])
            if usual > _STRONG_RANGE[1]:
                break
        return best[1]

    def _stretched(self, outlines: Array) -> list[Match]:
        return [match for match in self.library.match(self.pyramid, outlines, self.light) if match]

    def _is_in_shape(self, piece: Found) -> bool:
        assert self.table and piece.match
        upright = piece.match.upright
        return bool(np.abs((self.table.trued(upright[None])[0] - upright) @ piece.to_own.T).max() < _GIVE)

    def _try(self, outlines: Array, scores: Sequence[float], least: float = -1, tries: int = 3) -> list[Found]:
        """A weak likeness is enough where the finder is sure that there is a piece."""
        matches, candidates = self.library.match(self.pyramid, outlines, self.light, True, least, tries), []
        unaided = max(_PLAIN, self.poor_threshold)
        for match, score in zip(matches, scores, strict=True):
            if match and match.strength > (_KNOWN if score > SURE_SPOT else unaided):
                candidates.append(Found(match.outline, match))
        return self._admit(candidates)

    def _overlaps(self, centre: Array) -> list[int]:
        x, y = centre.tolist()
        return [index for index, piece in enumerate(self.found) if piece.is_at(x, y)]

    def _is_free(self, centre: Array, strength: float) -> bool:
        """Whether nothing of this strength lies there."""
        return all(self.found[index].strength < strength for index in self._overlaps(centre))

    def _admit(self, candidates: list[Found]) -> list[Found]:
        """Keeps those that overlap nothing as good, in place of what they do overlap."""
        admitted = []
        for piece in sorted(candidates, key=lambda piece: -piece.strength):
            if self._is_free(piece.centre, piece.strength - 0.005):
                for index in self._overlaps(piece.centre)[::-1]:
                    del self.found[index]
                self.found.append(piece)
                admitted.append(piece)
        return admitted


def _standing(outlines: Array, table: Plane) -> Array:
    """Each started from a corner from which it runs across the piece, not down it."""
    ways = np.array([outlines, np.roll(outlines, 1, axis=1)])
    misfits = [np.abs(table.trued(way) - way).sum(axis=(1, 2)) for way in ways]
    return np.asarray(ways[np.argmin(misfits, axis=0), np.arange(len(outlines))])


def _spoken(label: str) -> str:
    return label.replace("_", " ").replace(":", " ")
