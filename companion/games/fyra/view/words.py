"""The pile and places on it, in words that a finger can follow.

Rows are counted from the far edge, and cells from the left end of their own row: both can be felt, which a column
number on a ragged pile can't. `facing` is the side of the grid at which the listener sits.
"""

from collections.abc import Callable, Mapping

from companion.games.common import messages as shared
from companion.games.fyra.messages import COLOUR_NAMES, MARKED_COLOURS, colour_names, narration
from companion.games.fyra.rules import State
from companion.games.fyra.rules.pile import Pile, Placement, footprint
from companion.games.fyra.view.structs import CellName
from companion.games.grid import Cell, reading_order, turn_cell
from companion.words.message import Message, sentences

QUARTERS_TO_BRING_NEAR = {"s": 0, "e": 1, "n": 2, "w": 3}
CORNER_NAMES = (narration.FarLeft(), narration.FarRight(), narration.NearRight(), narration.NearLeft())
# By the step from a tile's corner to the cell beside it.
BESIDE: dict[Cell, Callable[[Message, Message], Message]] = {
    (-1, 0): narration.LiesRightOf,
    (1, 0): narration.LiesLeftOf,
    (0, -1): narration.LiesNearerThan,
    (0, 1): narration.LiesBeyond,
}


def describe_counts(showing: Mapping[str, int]) -> Message:
    return shared.Listing(
        tuple(narration.ColourCount(count, COLOUR_NAMES[colour]) for colour, count in showing.items())
    )


def describe_colours(state: State) -> Message:
    """Whose is which."""
    return shared.Listing(tuple(map(narration.OwnsColour, state.setup.players, colour_names(state.colours))))


def describe_pile(pile: Pile, facing: str = "s") -> Message:
    if not pile:
        return narration.NoPileYet()
    seen = _as_seen(pile, facing)
    rows = sorted({row for _, row in seen})
    lines: list[Message] = [narration.PileSize(len(seen), narration.RowCount(len(rows)))]
    previous_start = None
    for number, row in enumerate(rows, start=1):
        cols = sorted(col for col, other in seen if other == row)
        shift, cells = 0 if previous_start is None else cols[0] - previous_start, _describe_row(seen, row, cols)
        if shift:
            lines.append(
                (narration.RowFurtherRight if shift > 0 else narration.RowFurtherLeft)(number, abs(shift), cells)
            )
        else:
            lines.append(narration.Row(number, cells))
        previous_start = cols[0]
    return sentences(*lines)


def name_cells(pile: Pile, facing: str = "s") -> list[CellName]:
    """Each cell's one address, as the other words give it."""
    seen, quarters = _as_seen(pile, facing), QUARTERS_TO_BRING_NEAR[facing]
    return [CellName(*cell, _address(seen, turn_cell(cell, quarters))) for cell in pile]


def describe_place(
    pile: Pile, placement: Placement, facing: str = "s", lying: bool = False, last: Cell | None = None
) -> Message:
    """Where a tile goes, by one cell of the pile, and which way round. One that is `lying` is part of the pile.

    A finger finds the `last` tile first, so a place that touches it is also told from there.
    """
    seen, tile = _as_seen(pile, facing), _as_seen(placement.cells, facing)
    corners = dict(zip(footprint(min(tile)), CORNER_NAMES, strict=True))
    way_round = tuple(narration.ColourAtCorner(MARKED_COLOURS[tile[cell]], name) for cell, name in corners.items())
    landmark = last and _from_last(placement, last, facing)
    return sentences(landmark or None, _anchor(seen, corners, lying), narration.LiesWith(way_round))


def last_spot(state: State) -> Cell | None:
    last = state.last
    return None if last is None or last.col is None or last.row is None else (last.col, last.row)


def _from_last(placement: Placement, last: Cell, facing: str) -> Message | None:
    right, nearer = turn_cell((placement.col - last[0], placement.row - last[1]), QUARTERS_TO_BRING_NEAR[facing])
    if max(abs(right), abs(nearer)) > 2:
        return None
    if abs(nearer) > abs(right):
        return narration.NearerThanLast() if nearer > 0 else narration.BeyondLast()
    return narration.RightOfLast() if right > 0 else narration.LeftOfLast() if right else narration.OnLast()


def _anchor(seen: Pile, corners: Mapping[Cell, Message], lying: bool) -> Message:
    for cell in sorted(corners, key=reading_order):
        if cell in seen:
            return (narration.CornerIs if lying else narration.CornerCovers)(corners[cell], _find(seen, cell))
    for (col, row), name in corners.items():
        for (right, down), lies in BESIDE.items():
            if (col + right, row + down) in seen:
                return lies(name, _find(seen, (col + right, row + down)))
    return narration.LiesApart()


def _find(seen: Pile, cell: Cell) -> Message:
    return narration.ColourAt(MARKED_COLOURS[seen[cell]], _address(seen, cell))


def _address(seen: Pile, cell: Cell) -> Message:
    row = len({other for _, other in seen if other <= cell[1]})
    along = sum(other == cell[1] and col <= cell[0] for col, other in seen)
    return narration.Address(row, along)


def _describe_row(seen: Pile, row: int, cols: list[int]) -> tuple[Message, ...]:
    cells: list[Message] = []
    for previous, col in zip([cols[0] - 1, *cols], cols, strict=False):
        if col - previous > 1:
            cells.append(narration.Gap(col - previous - 1))
        cells.append(MARKED_COLOURS[seen[col, row]])
    return tuple(cells)


def _as_seen(cells: Pile, facing: str) -> Pile:
    return {turn_cell(cell, QUARTERS_TO_BRING_NEAR[facing]): colour for cell, colour in cells.items()}
