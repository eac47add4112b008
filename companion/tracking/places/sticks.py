"""Sticks on the edges of a grid.

Shapes alone can't say what happened: a line whose first stick moves to its far end is the same line. So each way of
laying the reading on the known sticks is kept, at a cost for how far the sticks would have had to slide.
"""

import math
from collections.abc import Hashable, Iterable

import numpy as np

from companion.games.grid import neighbours
from companion.games.refereeing.layouts import ASKEW, SPARES, STICK, Look, Place, Sticks
from companion.tracking.observation import Observation
from companion.tracking.places.aligned import Aligned, Found
from companion.tracking.places.registration import Point, Pose, drift, poses, project
from companion.vision.arrays import Array
from companion.vision.changes import likeness
from companion.vision.geometry import distances
from companion.vision.reading import Piece

# In steps of the grid:
IN_PLACE = 0.3  # by which a layout that has stayed put may seem to move, or a stick lie off its edge or its joint
NEAT = 0.16  # a stick apart from the rest must lie this exactly, to be more than a spare
ASTRAY = 2  # from the layout, within which a stick that lies so neatly was meant to be part of it
LANDMARK_ERROR = 0.12  # by which a thing seems misplaced from another viewpoint, for each step from the far joint
THE_SIDE = 1.2  # round a spare stick, in which another is a spare too
SQUARE, NEATLY_SQUARE = 22.0, 10.0  # degrees off square
# In nats:
SLID = 5.0  # all the sticks have moved, in a picture that has not
SPARE_COUNT = 2.5  # the spares were miscounted
CARRIED_OFF = 6.0  # a stick that is nowhere to be seen has not left its place
BROUGHT_BACK = 5.0  # it had been put aside, though it comes back at once
BY_CHANCE = 2.5  # a spare lies just where one of the layout would
WORTH_KEEPING = 4.0  # behind the likeliest way
SIDE_PLACES = 12  # where spare sticks have lately lain
MOST_WAYS = 6

Edge = tuple[int, int, int, int]


class OnEdges(Aligned):
    kinds = (STICK, *SPARES, *ASKEW)

    def __init__(
        self, layout: Sticks, now: Observation, earlier: "OnEdges | None", known: set[Edge], grid: Array | None
    ) -> None:
        super().__init__(now)
        self._count, self._known, self._same_view = layout.count, known, earlier and now.lies_over(earlier.observation)
        self.grids = {} if grid is None else {0: grid}
        self.spares: list[Piece] = []
        self.side: list[Array] = earlier.side if earlier and self._same_view else []
        self.landmarks: dict[int, Array] = earlier.landmarks if earlier else {}
        self.short = False  # some of the sticks are nowhere to be seen
        self.carried_off: set[Edge] = set()  # since all were last in view

    @property
    def edges(self) -> set[Edge]:
        return {place[1:] for place in self.found if place[0] == STICK}

    def outline(self, place: Place) -> Array | None:
        return _strip(project(self.grids[0], place[1:])) if self.grids and place[0] == STICK else None

    def group(self, place: Place) -> Hashable:
        return STICK

    def absence(self, place: Place) -> float | None:
        return CARRIED_OFF if self.short else None

    def would_show(self, place: Place) -> bool:
        return place == ASKEW

    def in_hand(self, place: Place) -> bool:
        return self.short and self.observation.arm_in_view

    def watched(self) -> list[Array]:
        return [outline for edge in self.edges if (outline := self.outline((STICK, *edge))) is not None]

    def lay(self, placed: dict[Edge, Piece], earlier: "OnEdges | None", opening: bool) -> "OnEdges":
        """Adds the loose sticks that belong to the layout after all: the reader gives only its largest group."""
        back, now = np.linalg.inv(self.grids[0]), self.observation
        joints = np.reshape([*self._known, *placed], (-1, 2))
        for piece in [piece for piece in now.reading.of_kind("stick") if piece not in placed.values()]:
            ends = project(back, piece.outline)
            edge, off_middle, off_square = _nearest_edge(ends)
            gap = float(np.linalg.norm(ends[:, None] - joints, axis=2).min())
            vacant = {
                e: math.dist(ends.mean(axis=0), np.reshape(e, (2, 2)).mean(axis=0)) for e in self._known - {*placed}
            }
            near = [e for e in vacant if vacant[e] < 2 * IN_PLACE and (e[0] == e[2]) == (edge[0] == edge[2])]
            if near and not self._same_view:  # a grid that rests on a few sticks is rough beyond them
                edge, off_middle = near[0], 0.0
            aside = any(math.dist(piece.centre, at) < THE_SIDE * math.dist(*piece.outline) for at in self.side)
            on_edge = off_middle < IN_PLACE and off_square < SQUARE and edge not in placed and not opening
            astray = self._same_view and off_middle < NEAT and off_square < NEATLY_SQUARE and gap < ASTRAY + NEAT
            if on_edge and (edge in self._known or (not aside and (gap < IN_PLACE or astray))):
                placed = placed | {edge: piece}
            elif gap < IN_PLACE and self._same_view and not aside:
                self.found[ASKEW] = Found(True, _strip(piece.outline), piece.confidence, bool(piece.doubt))
            else:
                self.spares.append(piece)
        spares = sum(not spare.doubt for spare in self.spares)  # a doubtful one may be a stripe of the cloth
        for edge in sorted((edge for edge in placed if placed[edge].doubt), key=lambda edge: placed[edge].confidence):
            placed = {e: piece for e, piece in placed.items() if e != edge or len(placed) + spares <= self._count}
        for edge, piece in placed.items():
            self.found[STICK, *edge] = Found(True, _strip(piece.outline), piece.confidence, bool(piece.doubt))
        self.short = len(self.found) + spares < self._count
        self.complete = not self.short
        counted = not (self.short and earlier and earlier.short)
        spares = spares if self.short else self._count - len(placed)
        with_doubtful: dict[Hashable, float] = {len(self.spares): 0.0} if self.short else {}
        self.found[SPARES] = Found(spares, None, rivals=with_doubtful, weight=SPARE_COUNT * counted)
        if earlier and len(placed) + len(self.spares) < self._count:
            self.carried_off = earlier.carried_off if earlier.short else earlier.edges - self.edges
        elif earlier and self.edges - earlier.edges:
            self.refuted = {(STICK, *edge): BROUGHT_BACK for edge in earlier.carried_off}
        self.side = [*self.side, *(spare.centre for spare in self.spares)][-SIDE_PLACES:]
        torn_off = any(piece.grid == 0 for piece in placed.values()) and any(s.grid == 0 for s in self.spares)
        self.cost = SLID * torn_off + (self._cost(earlier) if earlier and earlier.grids else 0.0)
        self.landmarks = {0: self.landmarks[0]} if 0 in self.landmarks else {}  # the next spare goes where the last lay
        self.landmarks |= self._landmarks()
        return self

    def look_for_the_missing(self, earlier: "OnEdges") -> None:
        """A stick that the reader has missed lies where an arm has been and the picture has changed most."""
        now, before = self.observation, earlier.observation
        if not (self.short and self._same_view and not earlier.short) or now.arm_in_view or before.arm_in_view:
            return
        joints = {(edge[at], edge[at + 1]) for edge in self.edges for at in (0, 2)}
        free = {_edge(joint, beside) for joint in joints for beside in neighbours(joint)} - self.edges - self._known
        strips = {edge: _strip(project(self.grids[0], edge)) for edge in free}
        alike = {e: likeness(before.picture, s, now.picture, s) for e, s in strips.items() if now.reached(s)}
        if alike and alike[edge := min(alike, key=alike.__getitem__)] < 0.5:
            self.found[STICK, *edge] = Found(True, strips[edge], 0.5, doubted=True)
            self.short = len(self.edges) + len(self.spares) < self._count

    def _cost(self, earlier: "OnEdges") -> float:
        joints = [(edge[at], edge[at + 1]) for edge in self._known | self.edges for at in (0, 2)]
        was = earlier.grids[0] if self.observation.carried is None else self.observation.carried @ earlier.grids[0]
        moved = drift(self.grids[0], was, joints)
        if self._same_view or self.observation.carried is not None:
            return 1.0 if self.grids[0] is was else moved if moved < IN_PLACE else min(SLID * moved, SLID + moved / 5)
        # From a new viewpoint, the spares and the cards are the only landmarks.
        old, new = earlier.landmarks, self._landmarks()
        errors = {kind: LANDMARK_ERROR * distances(new[kind], np.array(joints)).max(axis=1) for kind in new}
        slips = [float((distances(old[kind], new[kind]) / errors[kind]).min()) for kind in old.keys() & new.keys()]
        misplaced = sum(min(slip**2, SLID) for slip in slips) / max(len(slips), 1) ** 0.5
        return min(moved, 5) / 10 + misplaced + BY_CHANCE * len(self.spares)

    def _landmarks(self) -> dict[int, Array]:
        """On the grid: the cards by the number of their strokes, and the spares under 0."""
        loose, back = [*self.spares, *self.observation.reading.of_kind("card")], np.linalg.inv(self.grids[0])
        counts = {len(piece.pattern) for piece in loose}
        return {count: project(back, [p.centre for p in loose if len(p.pattern) == count]) for count in counts}


def ways(layout: Sticks, now: Observation, earlier: Aligned | None, look: Look, opening: bool) -> list[Aligned]:
    assert earlier is None or isinstance(earlier, OnEdges)
    known: set[Edge] = {place[1:] for place in look if place[0] == STICK}
    read = {_edge(p.place[:2], p.place[2:]): p for p in now.reading.of_kind("stick") if p.grid == 0}
    options = []
    for pose in _poses(read, known) or [Pose()] * bool(read):
        placed = {_edge(pose(edge[:2]), pose(edge[2:])): piece for edge, piece in read.items()}
        options.append(OnEdges(layout, now, earlier, known, pose.grid(now.reading.grids[0])))
        options[-1].lay(placed, earlier, opening)
    if earlier and earlier.grids and known and now.lies_over(earlier.observation):  # the reader's group may be spares
        options.append(OnEdges(layout, now, earlier, known, earlier.grids[0]).lay({}, earlier, opening))
    if now.reading.status != "ok" and not opening and not (earlier and now.lies_over(earlier.observation)):
        # With no pixels to check it by, an unsure reading is believed for one action at the most: it may be of stripes.
        options = [option for option in options if len(known - option.edges) <= 1]
    likely = sorted(((option.cost + len(option.edges ^ known), option) for option in options), key=lambda way: way[0])
    distinct: dict[frozenset[Edge], OnEdges] = {}
    for cost, option in likely:
        if cost < likely[0][0] + WORTH_KEEPING and len(distinct) < (1 if opening else MOST_WAYS):
            distinct.setdefault(frozenset(option.edges), option)
    for option in distinct.values() if earlier else ():
        option.look_for_the_missing(earlier)  # type: ignore[arg-type]
    return [*distinct.values()] or [OnEdges(layout, now, earlier, known, None)]


def _edge(one: Iterable[int], other: Iterable[int]) -> Edge:
    (x0, y0), (x1, y1) = sorted((tuple(one), tuple(other)))
    return x0, y0, x1, y1


def _poses(read: Iterable[Edge], known: Iterable[Edge]) -> list[Pose]:
    def middles(edges: Iterable[Edge]) -> dict[Point, bool]:  # doubled, to be whole numbers
        return {(x0 + x1, y0 + y1): x0 == x1 for x0, y0, x1, y1 in edges}

    found = poses(middles(read), middles(known), lambda upright, turns: upright != turns % 2, slack=2)
    return [Pose(pose.turns, (pose.shift[0] // 2, pose.shift[1] // 2)) for pose, _ in found]


def _nearest_edge(ends: Array) -> tuple[Edge, float, float]:
    """With how far the stick is from lying on it: steps between their middles, and degrees."""
    across, down = np.abs(ends[1] - ends[0])
    step = np.array([1, 0] if across >= down else [0, 1])
    start = np.round(ends.mean(axis=0) - step / 2).astype(int)
    off_square = math.degrees(math.atan2(min(across, down), max(across, down)))
    return _edge(start.tolist(), (start + step).tolist()), math.dist(ends.mean(axis=0), start + step / 2), off_square


def _strip(ends: Array) -> Array:
    """The outline round a stick with these ends, short of the joints that it shares with others."""
    along = ends[1] - ends[0]
    across, start, end = np.array([-along[1], along[0]]) / 8, ends[0] + along / 4, ends[1] - along / 4
    return np.array([start - across, end - across, end + across, start + across])
