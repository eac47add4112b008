"""How many ways there are to join some tiles to a plant, by their points, quickly enough to set a puzzle.

A puzzle has no pests, and all its tiles are joined. So flowers score wherever they lie, and only the branches depend on
the places: it is enough to lay the tiles' shapes, as bits, whatever their kinds.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import factorial, prod

from companion.games.fairy.rules.plant import POINTS, Plant, Tile
from companion.games.grid import SIDES

ROW = 64  # a cell is the number col + ROW * row
STEPS = (
    (1, -ROW, 4),
    (2, 1, 8),
    (4, ROW, 1),
    (8, -1, 2),
)  # a side's bit, the step across it, and the bit that meets it
Shape = tuple[int, ...]  # a tile's buds, in each of its turns
Shapes = tuple[Shape, ...]
Meeting = dict[int, dict[int, int]]  # for each empty cell: each bit that would join a tile, with that tile's cell
Links = dict[int, tuple[int, ...]]  # each tile's cell, with those that it is joined to


def tally(plant: Plant, tiles: Sequence[Tile]) -> tuple[Counter[int], int]:
    """The number of ways to lay all the tiles, for each score; and the best score that fewer tiles can reach."""
    shapes = sorted(map(_shape, tiles))
    flowers = plant.points - len(plant.victory_branches)
    branches = _branches_by_shapes(plant, tuple(shapes))
    # Tiles of one shape and different kinds can change places.
    swaps = prod(map(factorial, Counter(shapes).values()))
    swaps //= prod(map(factorial, Counter(min(tile.turns()) for tile in tiles).values()))
    whole = Counter(
        {flowers + _flowers(tiles) + n: ways * swaps for n, ways in branches.get(tuple(shapes), {}).items()}
    )
    fewer = (some for count in range(len(tiles)) for some in combinations(tiles, count))
    reached = ((some, branches.get(tuple(sorted(map(_shape, some))))) for some in fewer)
    return whole, max(flowers + _flowers(some) + max(counts) for some, counts in reached if counts)


def _flowers(tiles: Sequence[Tile]) -> int:
    return sum(POINTS.get(tile.kind, 0) for tile in tiles)


def _bits(tile: Tile) -> int:
    return sum(1 << SIDES.index(side) for side in tile.buds)


@cache
def _shape(tile: Tile) -> Shape:
    return tuple(sorted(map(_bits, tile.turns())))


def _branches_by_shapes(plant: Plant, shapes: Shapes) -> dict[Shapes, Counter[int]]:
    """For each choice of the shapes, the number of ways in which it gives so many victory branches."""
    numbers = {cell: cell[0] + ROW * cell[1] for cell in plant.body}
    base = next(numbers[cell] for cell in plant.body if plant.tiles[cell].kind == "base")
    joined = {numbers[cell]: tuple(map(numbers.__getitem__, to)) for cell, to in plant.body.items()}
    open_buds: Meeting = {}
    for cell, number in numbers.items():
        open_buds = _opened(open_buds, joined, number, _bits(plant.tiles[cell]))
    found = defaultdict[Shapes, Counter[int]](Counter)
    seen = set[int]()
    slots: dict[int, int] = defaultdict(lambda: 4 * len(slots))  # a way is one number, with four bits for each cell

    def grow(links: Links, meeting: Meeting, laid: int, used: Shapes, left: Shapes) -> None:
        for cell, offers in meeting.items():
            slot, offered = slots[cell], sum(offers)
            grown: dict[int, tuple[Links, int]] = {}
            for shape, more, rest in _choices(used, left):
                for bits in shape:
                    if not (joins := bits & offered) or (way := laid | bits << slot) in seen:
                        continue
                    seen.add(way)
                    if joins not in grown:
                        after = links | {cell: ()}
                        for meets, host in offers.items():
                            if joins & meets:
                                after[host], after[cell] = (*after[host], cell), (*after[cell], host)
                        grown[joins] = after, _branches(after, base)
                    found[more][grown[joins][1]] += 1
                    if rest:
                        grow(grown[joins][0], _opened(meeting, links, cell, bits), way, more, rest)

    found[()][len(plant.victory_branches)] = 1
    grow(joined, open_buds, 0, (), shapes)
    return found


def _opened(meeting: Meeting, taken: Links, cell: int, bits: int) -> Meeting:
    """Once a tile with these buds lies on the cell."""
    after = dict(meeting)
    after.pop(cell, None)
    for bit, step, meets in STEPS:
        if bits & bit and cell + step not in taken:
            after[cell + step] = after.get(cell + step, {}) | {meets: cell}
    return after


@cache
def _choices(used: Shapes, left: Shapes) -> list[tuple[Shape, Shapes, Shapes]]:
    """Each shape that can be laid next, with those that are then used, and left."""
    return [(left[at], tuple(sorted((*used, left[at]))), left[:at] + left[at + 1 :]) for at in {*map(left.index, left)}]


def _branches(links: Links, base: int) -> int:
    count = 0
    for end, joined in links.items():
        if len(joined) == 1 and end != base and (middle := joined[0]) != base and len(links[middle]) == 2:
            inner = sum(links[middle]) - end
            count += inner != base and len(links[inner]) == 2
    return count
