"""Layouts and card patterns as sets of unit edges, and the actions that change a layout."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from companion.games.grid import Cell, neighbours, turn_cell

STICKS = 6
KINDS = ("add", "remove", "pivot", "move")

Stick = tuple[int, int, int, int]  # x0, y0, x1, y1, with the upper or left end first
Layout = frozenset[Stick]
Pattern = tuple[Stick, ...]  # the one spelling that a layout shares with all its shifts and quarter turns


@dataclass(frozen=True)
class Action:
    lift: Stick | None
    lay: Stick | None

    @property
    def kind(self) -> str:
        if self.lift is None:
            return "add"
        if self.lay is None:
            return "remove"
        return "pivot" if is_pivot(self.lift, self.lay) else "move"

    def after(self, layout: Layout) -> Layout:
        return frozenset(stick for stick in (*layout, self.lay) if stick is not None and stick != self.lift)


def between(one: Cell, other: Cell) -> Stick:
    return (*one, *other) if one < other else (*other, *one)


def ends(stick: Stick) -> tuple[Cell, Cell]:
    return stick[:2], stick[2:]


def is_upright(stick: Stick) -> bool:
    return stick[0] == stick[2]


def is_pivot(lift: Stick, lay: Stick) -> bool:
    return is_upright(lift) != is_upright(lay) and not set(ends(lift)).isdisjoint(ends(lay))


def line(length: int) -> Layout:
    return frozenset((x, 0, x + 1, 0) for x in range(length))


def around(sticks: Iterable[Stick]) -> set[Stick]:
    """Every edge that shares an end with one of the sticks, their own edges included."""
    return {between(end, beyond) for stick in sticks for end in ends(stick) for beyond in neighbours(end)}


def groups(sticks: Iterable[Stick]) -> list[Layout]:
    """The sets of sticks that hang together, largest first."""
    left, found = sorted(set(sticks)), []
    while left:
        group, joints = left[:1], set(ends(left.pop(0)))
        while touching := [stick for stick in left if stick[:2] in joints or stick[2:] in joints]:
            group += touching
            joints.update(*map(ends, touching))
            left = [stick for stick in left if stick not in touching]
        found.append(frozenset(group))
    return sorted(found, key=len, reverse=True)


def in_one_piece(sticks: Iterable[Stick]) -> bool:
    return len(groups(sticks)) == 1


def actions(layout: Layout) -> list[Action]:
    """Every legal action, leaving aside the ban on undoing the previous one."""
    right, down = (min((stick[axis] for stick in layout), default=0) for axis in (0, 1))

    def back(stick: Stick | None) -> Stick | None:
        return stick and (stick[0] + right, stick[1] + down, stick[2] + right, stick[3] + down)

    return [Action(back(action.lift), back(action.lay)) for action in _actions(shifted(layout, -right, -down))]


@lru_cache(maxsize=512)
def _actions(layout: Layout) -> list[Action]:
    found = [Action(None, lay) for lay in sorted(around(layout) - layout)] if len(layout) < STICKS else []
    for lift in sorted(layout):
        parts = groups(layout - {lift})
        if len(parts) == 1:
            found.append(Action(lift, None))
        if parts:
            places = set.intersection(*map(around, parts)) - layout
        else:
            places = {lay for lay in around([lift]) if is_pivot(lift, lay)}
        found += [Action(lift, lay) for lay in sorted(places)]
    return found


def turned(sticks: Iterable[Stick], quarters: int) -> Layout:
    return frozenset(between(turn_cell(stick[:2], quarters), turn_cell(stick[2:], quarters)) for stick in sticks)


def mirrored(sticks: Iterable[Stick]) -> Layout:
    return frozenset(between((-x0, y0), (-x1, y1)) for x0, y0, x1, y1 in sticks)


def shifted(sticks: Iterable[Stick], right: int, down: int) -> Layout:
    return frozenset((x0 + right, y0 + down, x1 + right, y1 + down) for x0, y0, x1, y1 in sticks)


def at_origin(sticks: Iterable[Stick]) -> Pattern:
    listed = list(sticks)
    left, top = min((stick[0] for stick in listed), default=0), min((stick[1] for stick in listed), default=0)
    return tuple(sorted(shifted(listed, -left, -top)))


def orientations(sticks: Iterable[Stick], mirror: bool = False) -> Iterator[Layout]:
    layout = frozenset(sticks)
    for side in (layout, mirrored(layout)) if mirror else (layout,):
        for quarters in range(4):
            yield turned(side, quarters)


def pattern(sticks: Iterable[Stick], mirror: bool = False) -> Pattern:
    return _pattern(frozenset(sticks), mirror)


@lru_cache(maxsize=512)
def _pattern(sticks: Layout, mirror: bool) -> Pattern:
    return min(map(at_origin, orientations(sticks, mirror)))


def matches(layout: Iterable[Stick], card: Iterable[Stick], mirror: bool = False) -> bool:
    return pattern(layout, mirror) == pattern(card, mirror)


def closest_fit(layout: Layout, card: Iterable[Stick], mirror: bool = False) -> Layout:
    """The card's pattern laid over the layout so that the two share as many sticks as they can."""
    fits = (
        shifted(way, stick[0] - own[0], stick[1] - own[1])
        for way in orientations(card, mirror)
        for own in sorted(way)
        for stick in sorted(layout)
        if is_upright(own) == is_upright(stick)
    )
    return max(fits, key=lambda fit: len(fit & layout), default=frozenset(card))


def stick_json(stick: Stick) -> list[list[int]]:
    return [list(end) for end in ends(stick)]


def sticks_json(sticks: Iterable[Stick]) -> list[list[list[int]]]:
    return [stick_json(stick) for stick in sorted(sticks)]
