"""Which tiles, laid in which order, turn one pile into another."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations

from companion.games.engine import Json
from companion.games.fyra.referee.observed import ObservedPile
from companion.games.fyra.rules.pile import Pile, Placement, covering_spots, footprint
from companion.games.grid import Cell, neighbours
from companion.tracking.arms import Visit
from companion.tracking.registration import unit

MOST_TILES = 4  # a whole round that nobody saw; beyond it there are too many ways to have got there
MOST_WAYS = 200
MOST_PHANTOMS = 3
PHANTOM = 0.4  # confidence
OUT_OF_REACH = 8.0  # cells: counts against a tile that no arm was seen to reach
CHANGE_WORTH = 12.0  # cells of distance from the fingertips that a clear change in the picture outweighs
NO_MATCH_COST = 3.0  # cells likewise: a hand that can match nowhere is rare

Way = tuple[Placement, ...]


def ways(before: Pile, after: Pile) -> list[Way]:
    """The ways of laying the fewest tiles that add the new cells and change no other."""
    new = after.keys() - before.keys()
    if not new or len(new) > 4 * MOST_TILES or any(after.get(cell) != colour for cell, colour in before.items()):
        return []
    spots = [s for s in covering_spots({cell: after[cell] for cell in new}) if all(c in after for c in footprint(s))]
    if not new <= {cell for spot in spots for cell in footprint(spot)}:
        return []
    for tiles in range(math.ceil(len(new) / 4), MOST_TILES + 1):
        found = [way for way, _ in zip(_laid(before, after, spots, tiles), range(MOST_WAYS), strict=False)]
        if found:
            return found
    return []


def without_phantoms(observed: ObservedPile, known: Pile) -> ObservedPile:
    """Without those doubtful new corners that would take a further tile to explain, or that no tile could."""
    doubted = sorted(observed.doubts, key=lambda cell: observed.doubts[cell].confidence)[:MOST_PHANTOMS]

    def tiles_without(dropped: tuple[Cell, ...]) -> float:
        cells = {cell: colour for cell, colour in observed.cells.items() if cell not in dropped}
        return 0 if cells == known else len(found[0]) if (found := ways(known, cells)) else math.inf

    choices = [dropped for count in range(len(doubted) + 1) for dropped in combinations(doubted, count)]
    # One new corner alone may be a whole move, so it stays unless it is likelier not to be there.
    likely = [dropped for dropped in choices if all(observed.doubts[cell].confidence < PHANTOM for cell in dropped)]
    dropped = min(choices, key=lambda gone: tiles_without(gone) or int(gone not in likely)) if doubted else ()
    cells = {cell: colour for cell, colour in observed.cells.items() if cell not in dropped}
    return replace(
        observed, cells=cells, doubts={cell: observed.doubts[cell] for cell in observed.doubts.keys() - set(dropped)}
    )


def likeliest(found: Sequence[Way], observed: ObservedPile) -> tuple[Way, tuple[Visit | None, ...]]:
    """The way that best fits where the arms reached and where the picture changed, with the arm of each tile."""
    fits = [
        (_fit(way, arms, observed), way, arms)
        for way in found
        for arms in _castings(observed.observation.visits, len(way))
    ]
    _, way, arms = min(fits, key=lambda fit: fit[0])
    return way, tuple(
        arm if _reach(t, arm, observed) < OUT_OF_REACH else None for t, arm in zip(way, arms, strict=True)
    )


def placement(spot: Cell, before: Pile, after: Pile) -> Placement:
    cells = footprint(spot)
    return Placement(*spot, tuple(after[cell] for cell in cells), sum(cell in before for cell in cells))


def place_event(tile: Placement) -> Json:
    return {"event": "place", "col": tile.col, "row": tile.row, "corners": list(tile.corners)}


def stray_tile(before: Pile, after: Pile, observed: ObservedPile) -> Placement | None:
    """The one tile, legal or not, that explains all that differs."""
    differing = {cell for cell in before.keys() | after.keys() if before.get(cell) != after.get(cell)}
    spots = [s for s in covering_spots(dict.fromkeys(differing, "")) if differing <= set(footprint(s)) <= after.keys()]
    return likeliest([(placement(spot, before, after),) for spot in spots], observed)[0][0] if spots else None


def _laid(pile: Pile, after: Pile, spots: Sequence[Cell], tiles: int) -> Iterator[Way]:
    missing = len(after) - len(pile)
    if not missing or missing > 4 * tiles:
        if not missing and not tiles:
            yield ()
        return
    for spot in spots:
        tile = placement(spot, pile, after)
        if tile.overlap < 4 and (tile.overlap or _touches(pile, spot)):
            for rest in _laid({**pile, **tile.cells}, after, spots, tiles - 1):
                yield (tile, *rest)


def _touches(pile: Pile, spot: Cell) -> bool:
    return any(beside in pile for cell in footprint(spot) for beside in neighbours(cell))


def _castings(visits: Sequence[Visit], tiles: int) -> list[tuple[Visit | None, ...]]:
    """Arms for the tiles, in the order in which they came."""
    recent = visits[-(tiles + 2) :]
    if len(recent) >= tiles:
        return list(combinations(recent, tiles))
    return [(None,) * (tiles - len(recent)) + tuple(recent)]  # the latest turns are those that were seen


def _fit(way: Way, arms: Sequence[Visit | None], observed: ObservedPile) -> float:
    change = (
        sum(min(1.0, observed.comparison.shift((t.col, t.row))) for t in way if t.overlap)
        if observed.comparison
        else 0.0
    )
    reach = sum(_reach(tile, arm, observed) for tile, arm in zip(way, arms, strict=True))
    return reach + NO_MATCH_COST * sum(not tile.overlap for tile in way) - CHANGE_WORTH * change / len(way)


def _reach(tile: Placement, arm: Visit | None, observed: ObservedPile) -> float:
    """Cells between the tile and the farthest that an arm got."""
    spot = (tile.col, tile.row)
    outline = observed.outline(spot, 2)
    if arm is None or not observed.observation.passed_over(arm, outline):
        return OUT_OF_REACH
    return min(OUT_OF_REACH - 1, math.dist(arm.tip, outline.mean(axis=0)) / unit(observed.grid, spot))
