"""The pile and places on it, in words that a finger can follow.

Rows are counted from the far edge, and cells from the left end of their own row: both can be felt, which a column
number on a ragged pile can't. `facing` is the side of the grid at which the listener sits.
"""

from companion.games.common.wording import listed, some
from companion.games.engine import Json
from companion.games.fyra.rules.pile import MARKS, Pile, Placement, footprint
from companion.games.grid import Cell, reading_order, turn_cell

QUARTERS_TO_BRING_NEAR = {"s": 0, "e": 1, "n": 2, "w": 3}
CORNER_NAMES = ("far left", "far right", "near right", "near left")
BESIDE = {(-1, 0): "to the right of", (1, 0): "to the left of", (0, -1): "on the near side of", (0, 1): "beyond"}


def felt(colour: str) -> str:
    return f"{colour} {MARKS[colour]}"


def describe_pile(pile: Pile, facing: str = "s") -> str:
    if not pile:
        return "There is no pile yet."
    seen = _as_seen(pile, facing)
    rows = sorted({row for _, row in seen})
    lines = [f"The pile has {some(len(seen), 'cell')} in {some(len(rows), 'row')}. From the far row, left to right."]
    previous_start = None
    for number, row in enumerate(rows, start=1):
        cols = sorted(col for col, other in seen if other == row)
        shift = 0 if previous_start is None else cols[0] - previous_start
        indent = f", starting {abs(shift)} further {'right' if shift > 0 else 'left'}" if shift else ""
        lines.append(f"Row {number}{indent}: {_describe_row(seen, row, cols)}.")
        previous_start = cols[0]
    return " ".join(lines)


def name_cells(pile: Pile, facing: str = "s") -> list[Json]:
    """Each cell's one address, as the other words give it."""
    seen, quarters = _as_seen(pile, facing), QUARTERS_TO_BRING_NEAR[facing]
    return [{"col": col, "row": row, "name": _address(seen, turn_cell((col, row), quarters))} for col, row in pile]


def describe_place(pile: Pile, placement: Placement, facing: str = "s") -> str:
    """Where a tile lies, by one cell of the pile as it was without it, and which way round."""
    seen, tile = _as_seen(pile, facing), _as_seen(placement.cells, facing)
    corners = dict(zip(footprint(min(tile)), CORNER_NAMES, strict=True))
    way_round = listed(f"{felt(tile[cell])} {name}" for cell, name in corners.items())
    return f"{_anchor(seen, corners)} It lies with {way_round}."


def _anchor(seen: Pile, corners: dict[Cell, str]) -> str:
    for cell in sorted(corners, key=reading_order):
        if cell in seen:
            return f"Its {corners[cell]} corner covers {_find(seen, cell)}."
    for (col, row), name in corners.items():
        for (right, down), relation in BESIDE.items():
            if (col + right, row + down) in seen:
                return f"Its {name} corner lies just {relation} {_find(seen, (col + right, row + down))}."
    return "It lies apart from the pile."


def _find(seen: Pile, cell: Cell) -> str:
    return f"the {felt(seen[cell])} in {_address(seen, cell)}"


def _address(seen: Pile, cell: Cell) -> str:
    row = len({other for _, other in seen if other <= cell[1]})
    along = sum(other == cell[1] and col <= cell[0] for col, other in seen)
    return f"row {row} from the far edge, cell {along} from the left"


def _describe_row(seen: Pile, row: int, cols: list[int]) -> str:
    words = []
    for previous, col in zip([cols[0] - 1, *cols], cols, strict=False):
        if col - previous > 1:
            words.append(f"a gap of {col - previous - 1}")
        words.append(felt(seen[col, row]))
    return ", ".join(words)


def _as_seen(cells: Pile, facing: str) -> Pile:
    return {turn_cell(cell, QUARTERS_TO_BRING_NEAR[facing]): colour for cell, colour in cells.items()}
