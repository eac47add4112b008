"""All 550 shapes of one to six sticks and the actions that lead from one to another, for finding shortest ways.

A layout is held as a bit mask, so that a shift is one operation and "is it in one piece?" is one look-up.
"""

import heapq
from collections.abc import Iterable
from functools import cache, lru_cache

from companion.games.matchstix.rules.layout import (
    KINDS,
    STICKS,
    Layout,
    Pattern,
    Stick,
    around,
    at_origin,
    is_pivot,
    is_upright,
    line,
    mirrored,
    turned,
)

ROW_WIDTH = 2 * STICKS + 4  # joints; wide enough that no shape wraps round into the next row
ALL_FREE = frozenset(KINDS)
PRICE_OF_A_CARD = 1_000  # in actions: more than any way is long, so that cost decides before length


def shapes(size: int) -> list[Pattern]:
    """One layout for each shape of so many sticks, where quarter turns count as the same."""
    return [shape for shape in _catalogue()[0] if len(shape) == size]


def shape_number(sticks: Iterable[Stick]) -> int | None:
    """None for sticks that are not one piece of at most six."""
    spelling = at_origin(sticks)
    if not spelling or max(map(max, spelling)) > STICKS:
        return None
    return _catalogue()[1].get(_slid_home(_mask(spelling)))


def is_paid(kind: str, free: frozenset[str]) -> bool:
    """A pivot is a move too, so it costs the lesser of the two."""
    return kind not in free and not (kind == "pivot" and "move" in free)


def price(kind: str, free: frozenset[str]) -> int:
    return 1 + PRICE_OF_A_CARD * is_paid(kind, free)


def distance(layout: Layout, card: Layout, mirror: bool = False) -> int | None:
    """The fewest actions after which the card matches, or None if it never can."""
    return prices_to(card, mirror).get(shape_number(layout))


@lru_cache(maxsize=128)
def prices_to(card: Layout, mirror: bool = False, free: frozenset[str] = ALL_FREE) -> dict[int | None, int]:
    """For each shape, the least total `price` of the actions that make it match the card."""
    goals = {shape_number(card), shape_number(mirrored(card) if mirror else card)}
    cost = {kind: price(kind, free) for kind in KINDS}
    best: dict[int | None, int] = {goal: 0 for goal in goals if goal is not None}
    queue = [(0, goal) for goal in goals if goal is not None]
    while queue:
        so_far, shape = heapq.heappop(queue)
        if so_far > best[shape]:
            continue
        for kind, sources in _ways_in()[shape].items():
            total = so_far + cost[kind]
            for source in sources:
                if source not in best or total < best[source]:
                    best[source] = total
                    heapq.heappush(queue, (total, source))
    return best


@cache
def _bit(stick: Stick) -> int:
    return 1 << (2 * ((stick[1] + 1) * ROW_WIDTH + stick[0] + 1) + is_upright(stick))


def _mask(sticks: Iterable[Stick]) -> int:
    return sum(map(_bit, sticks))


def _slid_home(mask: int) -> int:
    """The same for all shifts of a layout. It slides by whole joints, two bits each."""
    return mask >> ((mask & -mask).bit_length() - 1 & ~1)


@cache
def _touching(stick: Stick) -> frozenset[Stick]:
    return frozenset(around([stick]))


def _free_places(shape: Pattern) -> frozenset[Stick]:
    return frozenset().union(*map(_touching, shape)).difference(shape)


@cache
def _catalogue() -> tuple[list[Pattern], dict[int, int]]:
    """The shapes, and each shape's number under the masks of its four turns."""
    found: list[Pattern] = []
    numbers: dict[int, int] = {}

    def enter(sticks: Iterable[Stick]) -> None:
        found.append(at_origin(sticks))
        for quarters in range(4):
            numbers[_slid_home(_mask(at_origin(turned(found[-1], quarters))))] = len(found) - 1

    enter(line(1))
    for shape in found:  # grows as it is walked
        if len(shape) < STICKS:
            mask = _mask(shape)
            for lay in sorted(_free_places(shape)):
                if _slid_home(mask | _bit(lay)) not in numbers:
                    enter((*shape, lay))
    return found, numbers


@cache
def _swings(stick: Stick) -> frozenset[int]:
    return frozenset(_bit(lay) for lay in _touching(stick) if is_pivot(stick, lay))


@cache
def _ways_in() -> list[dict[str, set[int]]]:
    """For each shape, the shapes from which each kind of action leads to it."""
    found, numbers = _catalogue()
    ways: list[dict[str, set[int]]] = [{kind: set() for kind in KINDS} for _ in found]
    for number, shape in enumerate(found[1:], start=1):
        mask, places = _mask(shape), [_bit(lay) for lay in _free_places(shape)]
        for lift in shape:
            rest, swings = mask ^ _bit(lift), _swings(lift)
            if (smaller := numbers.get(_slid_home(rest))) is not None:
                ways[smaller]["remove"].add(number)
                ways[number]["add"].add(smaller)
            for lay in places:
                if (other := numbers.get(_slid_home(rest | lay))) is not None:
                    ways[other]["pivot" if lay in swings else "move"].add(number)
    return ways
