"""Square pieces on grids: finds each of the game's grids in a reading, by its labels and by where it lay."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, replace

import cv2
import numpy as np

from companion.games.refereeing.layouts import Grid, Look, Place
from companion.tracking.observation import Observation
from companion.tracking.places.aligned import Aligned, Found
from companion.tracking.places.registration import Point, Pose, drift, flattening, poses, project, similarity, square
from companion.vision.arrays import Array
from companion.vision.geometry import inside
from companion.vision.reading import Piece
from companion.vision.teaching.labels import UNKNOWN

FARTHEST_SHIFT = 3.5  # places, each of which counts as one that disagrees; beyond, where a grid lay says no more
FIRST_SEAT = 90.0  # degrees clockwise from the top of the picture: the first grid is guessed to lie just beyond
UNDER_SOMETHING = 2.5  # nats: what seems to lie on a missing piece may be the cloth that it has uncovered


@dataclass(frozen=True, eq=False)
class _Match:
    """A grid of the reading, laid on one of the game's."""

    read: int
    number: int
    pose: Pose
    grid: Array
    agreeing: float
    anchor: Point
    lacking: int  # of the game's pieces


class OnGrids(Aligned):
    def __init__(self, layout: Grid, now: Observation, earlier: Aligned | None, known: Look) -> None:
        super().__init__(now)
        self._layout, self.kinds = layout, (layout.kind,)
        self.carry: Array | None = None  # from the earlier picture to this one, where that is known
        read, labels = _read(layout, now), dict[int, dict[Point, str]]({} if layout.anchor else {0: {}})
        for (kind, *where), label in known.items():
            if kind == layout.kind:
                labels.setdefault(where[0], {})[where[1], where[2]] = str(label)
        if now.player is not None and layout.anchor:
            labels = {number: labels[number] for number in [*labels][now.player :][:1]}
        matches = [match for at in read for number in labels for match in self._matches(at, read[at], number, labels)]
        orders = [[*read][at:] + [*read][:at] for at in range(len(read) if earlier is None else 1)] or [[]]
        carries = _carries(matches, earlier, now)
        options = [(_assigned(matches, order, earlier, carry), carry) for order in orders for carry in carries]
        (_, chosen), self.carry = max(options, key=lambda option: option[0][0])
        for match in chosen:
            unchecked = earlier and not now.lies_over(earlier.observation) and now.reading.status != "ok"
            if unchecked and match.lacking > 1 + len(labels[match.number]) / 4:  # misread, rather than taken apart
                continue
            self.grids[match.number] = match.grid
            for cell, piece in read[match.read].items():
                label, rival = (name and layout.turned(name, match.pose.turns) for name in (piece.label, piece.rival))
                self.found[layout.kind, match.number, *match.pose(cell)] = Found.of(piece, label, rival)
        if earlier and not now.lies_over(earlier.observation) and len(both := self.found.keys() & earlier.found) > 2:
            old, new = (np.vstack([view.outline(place) for place in both]) for view in (earlier, self))  # type: ignore[misc]
            self.carry = cv2.findHomography(old, new)[0]

    def outline(self, place: Place) -> Array | None:
        return square(self.grids[place[1]], place[2:]) if place[1] in self.grids else None

    def group(self, place: Place) -> Hashable:
        return place[:2]

    def absence(self, place: Place) -> float | None:
        outline, pieces = self.outline(place), self.observation.reading.pieces
        over = [p.kind for p in pieces if outline is not None and not p.faint and inside(outline, p.centre)]
        return None if not over else 0.0 if "die" in over else UNDER_SOMETHING

    def watched(self) -> list[Array]:
        """None of several grids: there is nearly always a hand on one, and the others can be read meanwhile."""
        outlines = (found.outline for found in self.found.values() if not self._layout.anchor)
        return [outline for outline in outlines if outline is not None]

    def _matches(
        self, at: int, pieces: Mapping[Point, Piece], number: int, labels: Mapping[int, Mapping[Point, str]]
    ) -> Iterator[_Match]:
        layout, known, read = self._layout, labels[number], {cell: piece.label for cell, piece in pieces.items()}
        if layout.anchor:  # it never moves within its grid, so only the quarter turn is open
            own, home = _anchor(layout, read) or (0, 0), _anchor(layout, known) or (0, 0)
            turned = [(turns, Pose(turns)(own)) for turns in range(4)]
            ways = [Pose(turns, (home[0] - col, home[1] - row)) for turns, (col, row) in turned]
        else:
            home, ways = min(known, default=(0, 0)), [pose for pose, _ in poses(read, known, slack=3)][:40] or [Pose()]
        for pose in ways:
            agreeing = sum(known.get(pose(cell)) == layout.turned(label, pose.turns) for cell, label in read.items())
            grid = pose.grid(self.observation.reading.grids[at])
            yield _Match(at, number, pose, grid, agreeing - (len(known) - agreeing) / 2, home, len(known) - agreeing)


def _read(layout: Grid, now: Observation) -> dict[int, dict[Point, Piece]]:
    """The reading's grids, clockwise round the table."""
    grids: dict[int, dict[Point, Piece]] = {}
    for piece in now.reading.of_kind(layout.kind):
        if piece.grid is not None and piece.label != UNKNOWN:
            grids.setdefault(piece.grid, {})[piece.place[0], piece.place[1]] = piece
    middles = {at: np.mean([piece.centre for piece in pieces.values()], axis=0) for at, pieces in grids.items()}
    whole = [at for at in grids if _anchor(layout, {cell: piece.label for cell, piece in grids[at].items()})]
    return {at: grids[at] for at in sorted(whole, key=lambda at: (now.bearing(middles[at]) - FIRST_SEAT) % 360)}


def _anchor(layout: Grid, labels: Mapping[Point, str]) -> Point | None:
    return next((cell for cell, label in labels.items() if label.startswith(layout.anchor)), None)


def _carries(matches: list[_Match], earlier: Aligned | None, now: Observation) -> list[Array | None]:
    """The ways in which the earlier picture may lie on this one. From a new viewpoint, each likely match gives one."""
    if earlier is None or now.lies_over(earlier.observation) or now.carried is not None:
        return [None if earlier is None else np.eye(3) if now.carried is None else now.carried]
    was, flat = flattening(earlier.observation.reading), flattening(now.reading)
    carries: list[Array | None] = []
    for match in sorted(matches, key=lambda match: -match.agreeing):
        rivals = (other.agreeing for other in matches if (other.read, other.number) == (match.read, match.number))
        if match.number in earlier.grids and match.agreeing >= max(rivals):
            old, new = (square(grid, match.anchor) for grid in (was @ earlier.grids[match.number], flat @ match.grid))
            carries.append(np.linalg.inv(flat) @ similarity(old, new) @ was)
    return carries or [None]


def _assigned(
    matches: list[_Match], clockwise: list[int], earlier: Aligned | None, carry: Array | None
) -> tuple[float, list[_Match]]:
    """Each grid once, the best fits first; with how well they fit in all."""

    def fitted(match: _Match) -> _Match:
        if earlier is None or carry is None or match.number not in earlier.grids:
            in_order = clockwise.index(match.read) == match.number
            return replace(match, agreeing=match.agreeing - FARTHEST_SHIFT / 2 + in_order / 10)
        (col, row), was = match.anchor, carry @ earlier.grids[match.number]
        shift = drift(match.grid, was, [(col, row), (col + 1, row), (col, row + 1)])
        return replace(match, agreeing=match.agreeing - min(shift, FARTHEST_SHIFT) - min(shift, 99) / 100)

    chosen: list[_Match] = []
    for match in sorted(map(fitted, matches), key=lambda match: -match.agreeing):
        if all(match.read != other.read and match.number != other.number for other in chosen):
            chosen.append(match)
    return sum(match.agreeing for match in chosen), chosen


def on_grid(grid: Array, points: Array) -> Array:
    return project(np.linalg.inv(grid), points)
