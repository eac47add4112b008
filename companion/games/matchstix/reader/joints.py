"""Puts sticks on a grid by walking from joint to joint."""

import heapq
from dataclasses import dataclass, field

import numpy as np

from companion.games.grid import Cell, turn_cell
from companion.games.matchstix.rules.layout import Stick, between
from companion.vision import geometry
from companion.vision.arrays import Array

_OVERHANG = 1.14  # the grid's step against a stick's length, since joints have gaps
JOINED = 0.42  # steps between two sticks' grid points that still make one joint
_DOUBLED = np.radians(40)  # two sticks that leave a joint this close together lie side by side
_PERSPECTIVE_COST = 1.5  # so few sticks don't pin a perspective down; it must earn its place


@dataclass
class Group:
    ends: dict[int, tuple[Cell, Cell]] = field(default_factory=dict)  # for each stick, the grid point of each end
    widest: float = 0.0  # of the gaps that were crossed to join them, in steps

    @property
    def sticks(self) -> frozenset[Stick]:
        return frozenset(between(*ends) for ends in self.ends.values())

    def homography(self, lines: Array) -> Array:
        """From the grid to the picture."""
        places = np.array(list(self.ends.values()), float).reshape(-1, 2)
        points = grid_points(lines[list(self.ends)]).reshape(-1, 2)
        step, middle, centre = np.linalg.norm(points[0] - points[1]), points.mean(axis=0), places.mean(axis=0)
        (x, y), (u, v) = (places - centre).T, ((points - middle) / step).T
        one, none = np.ones_like(x), np.zeros_like(x)
        across = np.stack([x, y, one, none, none, none, -u * x, -u * y], 1)
        down = np.stack([none, none, none, x, y, one, -v * x, -v * y], 1)
        # A straight line says nothing of the other axis, so squareness is assumed, faintly.
        square = 0.05 * np.array([[1, 0, 0, 0, -1, 0, 0, 0], [0, 1, 0, 1, 0, 0, 0, 0]])
        rows = np.vstack([across, down, square, _PERSPECTIVE_COST * np.eye(8)[6:]])
        fitted = np.append(np.linalg.lstsq(rows, np.concatenate([u, v, np.zeros(4)]), rcond=None)[0], 1).reshape(3, 3)
        return np.asarray(geometry.scaling(float(step), middle) @ fitted @ geometry.scaling(1, -centre))

    def misses(self, lines: Array) -> dict[int, float]:
        """How far each stick's worse end lies from its grid point, in steps."""
        back = np.linalg.pinv(self.homography(lines))
        found = geometry.project(back, grid_points(lines[list(self.ends)]))
        apart = np.linalg.norm(found - np.array(list(self.ends.values())), axis=2).max(axis=1)
        return dict(zip(self.ends, apart.tolist(), strict=True))


def grid_points(lines: Array) -> Array:
    middles = lines.mean(axis=1, keepdims=True)
    return np.asarray(middles + (lines - middles) * _OVERHANG)


def gaps(lines: Array) -> Array:
    """Steps between each end of each stick and each end of each other: [stick, end, stick, end]."""
    points = grid_points(lines)
    steps = np.linalg.norm(points[:, 1] - points[:, 0], axis=1)
    apart = np.linalg.norm(points[:, :, None, None] - points, axis=-1)
    return np.asarray(apart / ((steps + steps[:, None]) / 2)[:, None, :, None])


def groups(lines: Array, apart: Array) -> list[Group]:
    """Every stick in some group, the largest first. `lines` holds each stick's two ends, and `apart` their gaps."""
    if not len(lines):
        return []
    outward = (lines[:, ::-1] - lines) @ (1, 1j)
    placed, found = set[int](), []
    for start in range(len(lines)):
        group, queue = Group(), [(0.0, start, ((0, 0), (1, 0)), 0.0)]
        while queue:
            _, stick, ends, gap = heapq.heappop(queue)
            if stick in placed or between(*ends) in group.sticks:
                continue
            placed.add(stick)
            group.ends[stick], group.widest = ends, max(group.widest, gap)
            for end, other, its_end in np.argwhere(apart[stick] < JOINED).tolist():
                angle = float(np.angle(outward[other, its_end] / outward[stick, end]))
                if other in placed or abs(angle) < _DOUBLED:
                    continue
                joint, far = ends[end], ends[1 - end]
                quarters = round(angle / (np.pi / 2)) or int(np.sign(angle))
                east, south = turn_cell((far[0] - joint[0], far[1] - joint[1]), quarters)
                beyond = (joint[0] + east, joint[1] + south)
                gap = float(apart[stick, end, other, its_end])
                cost = gap + 0.3 * abs(angle - quarters * np.pi / 2)
                heapq.heappush(queue, (cost, other, (beyond, joint) if its_end else (joint, beyond), gap))
        if group.ends:
            found.append(_upright(group, lines))
    return sorted(found, key=lambda group: -len(group.ends))


def _upright(group: Group, lines: Array) -> Group:
    """Turned so that it lies as nearly as it can the way that the picture does."""
    seen = np.diff(lines[list(group.ends)], axis=1)[:, 0] @ (1, 1j)
    placed = np.diff(list(group.ends.values()), axis=1)[:, 0] @ (1, 1j)
    quarters = round(float(np.angle((seen / placed).sum())) / (np.pi / 2))
    ends = {stick: (turn_cell(a, quarters), turn_cell(b, quarters)) for stick, (a, b) in group.ends.items()}
    return Group(ends, group.widest)
