"""Where a marked piece lies, for someone who can't see the mark: from their own seat, and by counting pieces."""

from collections.abc import Sequence

import numpy as np

from companion.games.grid import turn_cell
from companion.games.refereeing.questions import Mark
from companion.play import messages
from companion.vision.arrays import Array
from companion.vision.geometry import turn_of
from companion.vision.reading import Piece, Reading
from companion.words.message import NOTHING, Message, sentences

PARTS = (  # of the pieces on the table, by thirds
    (messages.FarLeft(), messages.FarMiddle(), messages.FarRight()),
    (messages.OnTheLeft(), messages.InTheMiddle(), messages.OnTheRight()),
    (messages.NearLeft(), messages.NearMiddle(), messages.NearRight()),
)


def describe_marks(marks: Sequence[Mark], reading: Reading | None, side: int) -> Message:
    """`side` counts from the picture's bottom: then its right, top and left."""
    if not marks or reading is None or not reading.pieces:
        return NOTHING
    middle = np.concatenate([mark.outline for mark in marks]).mean(axis=0)
    points = np.array([middle, *(piece.centre for piece in reading.pieces)])
    seen = (points @ (1, 1j)) * 1j**side
    col, row = (_third(values) for values in (seen.real, seen.imag))
    piece = min(reading.pieces, key=lambda piece: np.linalg.norm(piece.centre - middle))
    alone = len(marks) == 1 and np.ptp(marks[0].outline, axis=0).max() < 1.5 * np.ptp(piece.outline, axis=0).max()
    return sentences(PARTS[row][col], _counted(piece, reading, side) if alone else None)


def _third(values: Array) -> int:
    """In which the first of them lies."""
    return min(2, int(3 * (values[0] - values.min()) / np.ptp(values))) if np.ptp(values) > 1 else 1


def _counted(piece: Piece, reading: Reading, side: int) -> Message | None:
    """Among those on its own grid, if it has a cell there."""
    if piece.grid is None or len(piece.place) != 2:
        return None
    quarters = round(turn_of(reading.grids[piece.grid], (0, 0)) / 90) + side
    cells = [turn_cell((one.place[0], one.place[1]), quarters) for one in reading.pieces if one.grid == piece.grid]
    col, row = turn_cell((piece.place[0], piece.place[1]), quarters)
    return messages.Counted(len({y for _, y in cells if y <= row}), sum(y == row and x <= col for x, y in cells))
