"""Learning during play: pieces that were never taught, and pieces that the family has put right."""

from collections import deque

import numpy as np

from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE, inside, project
from companion.vision.reading import Piece, Reading
from companion.vision.teaching.labels import UNKNOWN

REMEMBERED_PLACES = 200  # more than any table holds


class UnknownPieces:
    """Each is asked about once. Having no name yet, it is known by where it lies."""

    def __init__(self) -> None:
        self._asked: deque[Array] = deque(maxlen=REMEMBERED_PLACES)

    def waiting(self, reading: Reading | None) -> list[Piece]:
        unknown = [piece for piece in reading.pieces if piece.label == UNKNOWN] if reading else []
        asked = list(self._asked)
        return [piece for piece in unknown if not any(inside(piece.outline, centre) for centre in asked)]

    def settle(self, pieces: list[Piece]) -> None:
        self._asked.extend(piece.centre for piece in pieces)


def knows_others(reading: Reading) -> bool:
    """Whether most of the taught kinds of piece in the picture were recognised."""
    labels = [piece.label for piece in reading.pieces if piece.kind in ("tile", "card")]
    return labels.count(UNKNOWN) * 2 < len(labels)


def face_at(reading: Reading, grid: Array, col: int, row: int) -> Picture | None:
    """The tile that the camera sees at a place of the game's own grid, cut out the same way up as that grid."""
    from companion.vision.lesson import cut_face

    corners = project(grid, SQUARE + np.array([col, row]))
    tile = next((piece for piece in reading.of_kind("tile") if inside(piece.outline, corners.mean(axis=0))), None)
    if tile is None:
        return None
    top_left = int(np.argmin(np.linalg.norm(tile.outline - corners[0], axis=1)))
    return cut_face(reading.picture, np.roll(tile.outline, -top_left, axis=0))
