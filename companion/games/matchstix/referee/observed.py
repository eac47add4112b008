"""One reading of the sticks, put into the game's own grid.

Shapes alone can't say what happened: a line whose first stick moves to its far end is the same line. So the sticks
that lie where they lay in the last picture anchor the grid, and the shape decides only when all of them have moved.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from companion.games.matchstix.referee.pictures import Comparison
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import Layout, Stick
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.registration import Pose, drift, poses, project
from companion.vision.arrays import Array
from companion.vision.reading import Piece

IN_PLACE = 0.3  # steps of the grid: a layout that seems to have moved less has stayed put
UNMOVED_BONUS = 2.5  # sticks that a shifted layout must agree on in addition, to outweigh one that stayed put
ON_EDGE = 0.3  # steps from a stick's middle to the middle of the edge that it lies on
SQUARE = 22.0  # degrees off square that still count as lying on an edge
NEAT, NEATLY_SQUARE = 0.16, 10.0  # a stick apart from the rest must lie this exactly, to be more than a spare
ASTRAY = 2  # steps from the layout within which a stick that lies so neatly was meant to be part of it
AT_JOINT = 0.3  # steps from a joint to the end of a stick that belongs to it
MOST_TOUCHED = 3  # sticks; if all but so many lie exactly as they lay, the layout and the camera have stayed put
THE_SIDE = 1.2  # stick lengths round a spare stick in which another is a spare too
HALF_WIDTH = 0.06  # of a stick's length


@dataclass(frozen=True, eq=False)
class ObservedSticks:
    """The sticks as the camera saw them."""

    observation: Observation
    grid: Array  # from the state's joints to the picture
    layout: Layout
    spares: tuple[Piece, ...] = ()
    askew: tuple[Piece, ...] = ()  # at a joint of the layout, but on no edge
    doubted: Layout = frozenset()
    unseen: Layout = frozenset()  # under an arm or beyond the picture, and taken to be as they were

    def ends(self, stick: Stick) -> Array:
        return project(self.grid, sticks.ends(stick))

    def outline(self, stick: Stick) -> Array:
        return strip(self.ends(stick))

    @property
    def count(self) -> int:
        """A doubtful spare may be a stripe of the cloth, standing in for a stick that is in somebody's hand."""
        return len(self.layout) + sum(not spare.doubt for spare in self.spares) + len(self.askew)


def strip(ends: Array) -> Array:
    """The outline of a stick with these ends, short of the joints that it shares with others."""
    along = ends[1] - ends[0]
    across = np.array([-along[1], along[0]]) * HALF_WIDTH
    start, end = ends[0] + 0.15 * along, ends[1] - 0.15 * along
    return np.array([start - across, end - across, end + across, start + across])


def read_layout(observation: Observation) -> dict[Stick, Piece]:
    joined = [piece for piece in observation.reading.of_kind("stick") if piece.grid == 0]
    return {sticks.between((p.place[0], p.place[1]), (p.place[2], p.place[3])): p for p in joined}


def observe_first(observation: Observation) -> ObservedSticks | None:
    """Sticks that nothing is known of: the reading's grid becomes the game's."""
    read = read_layout(observation)
    spares = tuple(piece for piece in observation.reading.of_kind("stick") if piece.grid != 0)
    return ObservedSticks(observation, observation.reading.grids[0], frozenset(read), spares) if read else None


def observe_next(
    observation: Observation, known: Layout, earlier: ObservedSticks | None, side: list[Array]
) -> ObservedSticks | None:
    """`side` holds places in the picture where spare sticks have lain. None if no stick can be placed."""
    read = read_layout(observation)
    candidates = []
    for pose in _poses(frozenset(read), known):
        placed = {sticks.between(*map(pose, sticks.ends(stick))): piece for stick, piece in read.items()}
        candidates.append((pose.grid(observation.reading.grids[0]), placed))
    steady: Comparison | None = None
    if earlier and observation.lies_over(earlier.observation):
        lay = {stick: earlier.ends(stick) for stick in earlier.layout - earlier.unseen}
        comparison = Comparison(earlier.observation.reading.picture, observation.reading.picture, list(lay.values()))
        untouched = [stick for stick, ends in lay.items() if comparison.along(ends) == "none"]
        if len(untouched) >= max(1, len(earlier.layout) - MOST_TOUCHED):
            steady = comparison
            joints = {end for stick in untouched for end in sticks.ends(stick)}
            candidates = [(grid, placed) for grid, placed in candidates if drift(grid, earlier.grid, joints) < IN_PLACE]
        candidates.append((earlier.grid, {}))  # the reader may have taken some spares for the layout
    anew = earlier is None or not observation.lies_over(earlier.observation)
    if anew and observation.reading.status == "ok":  # all six are in view, and which of them are joined is plain
        spares = tuple(piece for piece in observation.reading.of_kind("stick") if piece.grid != 0)
        looks = [ObservedSticks(observation, grid, frozenset(placed), spares) for grid, placed in candidates]
        return max(looks, key=lambda observed: _fit_score(observed, known, earlier), default=None)
    looks = [_placed(observation, grid, placed, known, [] if anew else side, anew) for grid, placed in candidates]
    looks = [_with_hidden(observed, known) for observed in looks if observed.layout or steady]
    best = max(looks, key=lambda observed: _fit_score(observed, known, earlier), default=None)
    return _by_pictures(best, known, earlier, steady) if best and earlier and steady else best


def _poses(read: Layout, known: Layout) -> list[Pose]:
    def middles(layout: Layout) -> dict[tuple[int, int], bool]:  # doubled, to be whole numbers
        return {(x0 + x1, y0 + y1): x0 == x1 for x0, y0, x1, y1 in layout}

    found = poses(middles(read), middles(known), lambda upright, turns: upright != turns % 2, slack=int(UNMOVED_BONUS))
    return [Pose(pose.turns, (pose.shift[0] // 2, pose.shift[1] // 2)) for pose, _ in found]


def _fit_score(observed: ObservedSticks, known: Layout, earlier: ObservedSticks | None) -> float:
    agreeing = len((observed.layout - observed.unseen) & known) - len(observed.layout - known) / 100
    if earlier is None:
        return agreeing
    if observed.grid is earlier.grid:
        return agreeing - 2 * IN_PLACE  # where the reader's fresh grid does as well, it is the better one
    moved = drift(observed.grid, earlier.grid, {end for stick in observed.layout & known for end in sticks.ends(stick)})
    if not observed.observation.lies_over(earlier.observation):
        return agreeing - min(moved, 5) / 10
    return agreeing - (moved if moved < IN_PLACE else UNMOVED_BONUS + min(moved, 5) / 5)


def _placed(
    observation: Observation, grid: Array, placed: dict[Stick, Piece], known: Layout, side: list[Array], first: bool
) -> ObservedSticks:
    """Adds the loose sticks that belong to the layout after all: the reader gives only its largest group."""
    back = np.linalg.inv(grid)
    joints = np.array([end for stick in {*known, *placed} for end in sticks.ends(stick)])
    spares, askew = [], []
    for piece in [piece for piece in observation.reading.of_kind("stick") if piece not in placed.values()]:
        ends = project(back, piece.outline)
        edge, off_middle, off_square = _nearest_edge(ends)
        gap = float(np.linalg.norm(ends[:, None] - joints, axis=2).min())
        length = math.dist(*piece.outline)
        at_side = any(math.dist(piece.centre, place) < THE_SIDE * length for place in side)
        on_edge = off_middle < ON_EDGE and off_square < SQUARE and edge not in placed
        astray = not first and off_middle < NEAT and off_square < NEATLY_SQUARE and gap < ASTRAY + NEAT
        if on_edge and (edge in known or (not at_side and (gap < AT_JOINT or astray))):
            placed = placed | {edge: piece}
        elif gap < AT_JOINT and not at_side:
            askew.append(piece)
        else:
            spares.append(piece)
    doubted = frozenset(stick for stick, piece in placed.items() if piece.doubt)
    return ObservedSticks(observation, grid, frozenset(placed), tuple(spares), tuple(askew), doubted)


def _nearest_edge(ends: Array) -> tuple[Stick, float, float]:
    """With how far the stick is from lying on it: steps between their middles, and degrees."""
    across, down = np.abs(ends[1] - ends[0])
    step = np.array([1, 0] if across >= down else [0, 1])
    start = np.round(ends.mean(axis=0) - step / 2).astype(int)
    (x0, y0), (x1, y1) = start.tolist(), (start + step).tolist()
    off_square = math.degrees(math.atan2(min(across, down), max(across, down)))
    return (x0, y0, x1, y1), math.dist(ends.mean(axis=0), start + step / 2), off_square


def _with_hidden(observed: ObservedSticks, known: Layout) -> ObservedSticks:
    """What is under an arm or beyond the picture has not moved."""
    observation, gone = observed.observation, known - observed.layout
    if observed.count >= sticks.STICKS and not observation.arm_in_view:
        return observed
    unseen = frozenset(
        s for s in gone if observation.covered(observed.outline(s)) or not observation.in_picture(observed.ends(s))
    )
    return replace(observed, layout=observed.layout | unseen, unseen=unseen)


def _by_pictures(
    observed: ObservedSticks, known: Layout, earlier: ObservedSticks, comparison: Comparison
) -> ObservedSticks:
    """With a camera that stood still, what has changed since the earlier picture outranks a doubtful reading."""
    observation = observed.observation

    def change(stick: Stick) -> str:
        return comparison.along(earlier.ends(stick))

    def has_come(edge: Stick) -> bool:
        outline = observed.outline(edge)
        witnessed = observation.reached(outline) and not earlier.observation.covered(outline)
        return bool(witnessed) and change(edge) == "stick" and comparison.is_painted(earlier.ends(edge))

    # The cloth that a stick has uncovered may look a little like one.
    layout = observed.layout - {stick for stick in known & observed.doubted if change(stick) == "stick"}
    unmoved = frozenset(stick for stick in layout - known if comparison.along(observed.ends(stick)) == "none")
    if observation.reading.status != "ok" or observation.arm_in_view:
        layout -= unmoved
    layout |= {stick for stick in known - observed.layout - earlier.unseen if change(stick) == "none"}
    askew = tuple(piece for piece in observed.askew if comparison.along(piece.outline) != "none")
    if not askew and not observation.arm_in_view:
        layout |= set(filter(has_come, sticks.around(layout) - layout - known))
    spares = tuple(spare for spare in observed.spares if _edge_under(spare, observed) not in layout)
    return replace(observed, layout=layout, spares=spares, askew=askew, doubted=observed.doubted | unmoved)


def _edge_under(piece: Piece, observed: ObservedSticks) -> Stick | None:
    nearest, off_middle, off_square = _nearest_edge(project(np.linalg.inv(observed.grid), piece.outline))
    return nearest if off_middle < ON_EDGE and off_square < SQUARE else None
