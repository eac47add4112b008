"""Finds taught pieces: the finder proposes, the taught faces decide, and grids grow outward from what is sure."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from companion.vision import doubts, finder, geometry, lattice
from companion.vision.finder import Spot, Survey
from companion.vision.geometry import Pyramid
from companion.vision.library import Library, Match, Naming
from companion.vision.reading import Array, Piece

UNKNOWN = "?"
SLACK = 0.27  # how far a tile may lie from its place, in sides
_PIXELS = {"tile": 42, "card": 66, "cell": 27}  # across a piece in the closer view
_KNOWN = (0.6, 0.5)  # likeness and shape below which a face is none of those taught
_PLAIN = (0.75, 0.68)  # the same, below which a face is doubtful, and too weak to stand without the finder's word
_SHORT_LEAD = 0.25  # over the rival
_PROMISING = 0.4  # rough correlation that makes an empty place worth lining up
_SURE_SPOT = 0.5  # the finder's score for a piece that is there, taught or not
_APART = 0.72  # sides between the middles of two pieces, at the least
_GROWTH_ROUNDS = 12
_MOST = 250  # proposals that are lined up
_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)])


@dataclass(frozen=True, eq=False)
class Found:
    outline: Array
    match: Match | None  # None for a piece that was never taught
    strength: float


@dataclass
class Search:
    """The pieces of one kind in one picture."""

    pyramid: Pyramid
    library: Library
    kind: str
    views: list[Survey] = field(default_factory=list)
    light: Array = field(default_factory=lambda: np.ones(3))
    found: list[Found] = field(default_factory=list)

    @property
    def outlines(self) -> Array:
        return np.array([piece.outline for piece in self.found]).reshape(-1, 4, 2)

    @property
    def size(self) -> float:
        return float(np.median([geometry.size_of(piece.outline) for piece in self.found if piece.match]))

    def look(self, spots: Sequence[Spot]) -> list[Spot]:
        """A closer view of the finder's first spots."""
        likely = [spot for spot in spots if spot.score > 0.5 * spots[0].score]
        usual = np.median([spot.size for spot in likely[:12]])
        alike = [spot for spot in spots if 0.55 < spot.size / usual < 1.8 and spot.score > 0.3 * spots[0].score]
        self.views = [finder.closer(self.pyramid, alike or likely, _PIXELS[self.kind], 1.2)]
        return self.views[0].spots(self.kind)

    def propose(self, spots: Sequence[Spot]) -> None:
        spots = spots[:_MOST]
        if not spots:
            return
        matches = self.library.match(self.pyramid, [spot.outline for spot in spots], self.light)
        shapely = [match for match in matches if match and self.library.name(match, self.light).shape > _PLAIN[1]]
        if shapely:
            self.light = self.library.light_on(shapely)
        known = [self._known(match, spot.score) for spot, match in zip(spots, matches, strict=True)]
        self._admit([piece for piece in known if piece])

    def grow(self, corners: bool) -> None:
        """Tries the empty places beside known tiles, which finds those that the finder missed."""
        newest = [piece for piece in self.found if piece.match]
        steps = _STEPS if corners else _STEPS[:4]
        for _ in range(_GROWTH_ROUNDS):
            middles, places = [piece.outline.mean(axis=0) for piece in self.found], []
            for piece in newest:
                reach, beside = _APART * self._narrowest(piece), steps[:, None] * 1.02 + geometry.SQUARE
                for outline in beside @ geometry.sides(piece.outline).T + piece.outline.mean(axis=0):
                    middle = outline.mean(axis=0)
                    if np.hypot(*(middles - middle).T).min() > reach and self.pyramid.room(middle) > 0:
                        middles.append(middle)
                        places.append(outline)
            if not places:
                return
            matches = self.library.match(self.pyramid, places, self.light, _PROMISING)
            newest = self._admit([piece for match in matches if (piece := self._known(match, 0))])

    def add_strangers(self, spots: Sequence[Spot]) -> None:
        """Pieces of the same size that the finder is sure of, though they match nothing that was taught."""
        size = self.size if self.found else None
        sure = [spot for spot in spots if spot.score > _SURE_SPOT and (size is None or 0.7 < spot.size / size < 1.45)]
        self._admit([Found(spot.outline, None, spot.score) for spot in sure])

    def piece(self, index: int, quarters: int = 0) -> Piece:
        """With its outline started `quarters` corners further clockwise."""
        found = self.found[index]
        outline = np.roll(found.outline, -quarters, axis=0)
        if found.match is None:
            doubt = f"I don't know this {self.kind}. Teach it to me, or take it off the table."
            return Piece(self.kind, UNKNOWN, outline, 0.0, doubt=doubt)
        naming, doubt = self.library.name(found.match, self.light, quarters), ""
        if not _at_least(naming, _PLAIN):
            doubt = (
                f"This {self.kind} is not quite like any that I was taught. Look for glare on it, or teach it to me."
            )
        elif naming.lead < _SHORT_LEAD:
            doubt = f"I can't tell whether this is {_spoken(naming.label)} or {_spoken(naming.rival)}. Add more light."
        confidence = float(np.clip(naming.likeness * min(1, naming.lead / (2 * _SHORT_LEAD)), 0, 1))
        return Piece(self.kind, naming.label, outline, confidence, doubt=doubt, rival=naming.rival)

    def pieces_on(self, grid: lattice.Grid) -> dict[lattice.Place, Piece]:
        return {place: replace(self.piece(at, grid.turns[at]), place=place) for place, at in grid.members.items()}

    def unread(self, views: Sequence[Survey]) -> list[tuple[Array, float]]:
        return doubts.unexplained(views, self.kind, list(self.outlines), self.size)

    def _known(self, match: Match | None, score: float) -> Found | None:
        if match is None:
            return None
        naming = self.library.name(match, self.light)
        enough = _at_least(naming, _KNOWN if score > _SURE_SPOT else _PLAIN)
        return Found(match.outline, match, naming.likeness + naming.shape + 0.3 * score) if enough else None

    def _admit(self, candidates: list[Found]) -> list[Found]:
        """Keeps those that overlap nothing better."""
        admitted, middles = [], [piece.outline.mean(axis=0) for piece in self.found]
        for piece in sorted(candidates, key=lambda piece: -piece.strength):
            middle, back = piece.outline.mean(axis=0), np.linalg.pinv(geometry.sides(piece.outline))
            if not middles or np.abs((middles - middle) @ back.T).max(axis=1).min() > _APART:
                middles.append(middle)
                admitted.append(piece)
        self.found += admitted
        return admitted

    @staticmethod
    def _narrowest(piece: Found) -> float:
        return float(np.linalg.norm(geometry.sides(piece.outline), -2))


def search(pyramid: Pyramid, library: Library, kind: str, spots: Sequence[Spot], corners: bool = False) -> Search:
    """`spots` are from the first look. With `corners`, tiles that touch only by a corner are looked for too."""
    result = Search(pyramid, library, kind)
    if spots:
        spots = result.look(spots)
        result.propose(spots)
        if kind != "card":
            result.grow(corners)
        result.add_strangers(spots)
    return result


def _at_least(naming: Naming, bar: tuple[float, float]) -> bool:
    return naming.likeness >= bar[0] and naming.shape >= bar[1]


def _spoken(label: str) -> str:
    return label.replace("_", " ").replace(":", " ")
