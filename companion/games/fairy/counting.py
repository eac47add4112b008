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


def _branches_by_shapes(plant: Plant, shapes: tuple[Shape, ...]) -> dict[tuple[Shape, ...], Counter[int]]:
    """For each choice of the shapes, the number of ways in which it gives so many victory branches."""
    numbers = {cell: cell[0] + ROW * cell[1] for cell in plant.body}
    base = next(numbers[cell] for cell in plant.body if plant.tiles[cell].kind == "base")
    buds = {numbers[cell]: _bits(plant.tiles[cell]) for cell in plant.body}
    found = defaultdict[tuple[Shape, ...], Counter[int]](Counter)
    seen = set[int]()
    slots = defaultdict[int, int](lambda: 4 * len(slots))  # a way is one number, with four bits for each cell

    def grow(links: Links, laid: int, used: tuple[Shape, ...], left: tuple[Shape, ...]) -> None:
        meeting: dict[int, list[tuple[int, int]]] = {}  # for each empty cell: the bits that would join, and to what
        for cell, bits in buds.items():
            for bit, step, meets in STEPS:
                if bits & bit and cell + step not in buds:
                    meeting.setdefault(cell + step, []).append((meets, cell))
        choices = [(shape, *_taken(shape, used, left)) for shape in set(left)]
        for cell, offers in meeting.items():
            slot, offered, grown = slots[cell], sum(meets for meets, _ in offers), dict[int, tuple[Links, int]]()
            for shape, more, rest in choices:
                for bits in shape:
                    if not (joins := bits & offered) or (way := laid | bits << slot) in seen:
                        continue
                    seen.add(way)
                    if joins not in grown:
                        hosts = tuple(host for meets, host in offers if joins & meets)
                        after = links | {host: (*links[host], cell) for host in hosts} | {cell: hosts}
                        grown[joins] = after, _branches(after, base)
                    found[more][grown[joins][1]] += 1
                    if rest:
                        buds[cell] = bits
                        grow(grown[joins][0], way, more, rest)
                        del buds[cell]

    found[()][len(plant.victory_branches)] = 1
    grow({numbers[cell]: tuple(map(numbers.__getitem__, to)) for cell, to in plant.body.items()}, 0, (), shapes)
    return found


@cache
def _taken(shape: Shape, used: tuple[Shape, ...], left: tuple[Shape, ...]) -> tuple[tuple[Shape, ...], ...]:
    """Those that are used, and those that are left, once this one is laid."""
    at = left.index(shape)
    return tuple(sorted((*used, shape))), left[:at] + left[at + 1 :]


def _branches(links: Links, base: int) -> int:
    count = 0
    for end, joined in links.items():
        if len(joined) == 1 and end != base and (middle := joined[0]) != base and len(links[middle]) == 2:
            inner = sum(links[middle]) - end
            count += inner != base and len(links[inner]) == 2
    return count
