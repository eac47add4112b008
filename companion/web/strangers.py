"""Learning during play: pieces that were never taught, and pieces that the family has put right."""

from collections import deque

import cv2
import numpy as np

from companion.vision.reading import Array, Picture, Piece, Reading

UNKNOWN = "?"
REMEMBERED_PLACES = 200  # more than any table holds
CELL_CORNERS = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


class Strangers:
    """Each is asked about once. Having no name yet, it is known by where it lies."""

    def __init__(self) -> None:
        self._asked: deque[Array] = deque(maxlen=REMEMBERED_PLACES)

    def waiting(self, reading: Reading | None) -> list[Piece]:
        unknown = [piece for piece in reading.pieces if piece.label == UNKNOWN] if reading else []
        asked = list(self._asked)
        return [piece for piece in unknown if not any(_contains(piece, centre) for centre in asked)]

    def settle(self, pieces: list[Piece]) -> None:
        self._asked.extend(piece.centre for piece in pieces)


def knows_others(reading: Reading) -> bool:
    """Whether most of the taught kinds of piece in the picture were recognised."""
    labels = [piece.label for piece in reading.pieces if piece.kind in ("tile", "card")]
    return labels.count(UNKNOWN) * 2 < len(labels)


def face_at(reading: Reading, grid: Array, col: int, row: int) -> Picture | None:
    """The tile that the camera sees at a place of the game's own grid, cut out the same way up as that grid."""
    from companion.vision.teaching import cut_face

    corners = cv2.perspectiveTransform((CELL_CORNERS + np.array([col, row]))[None], np.asarray(grid, float))[0]
    tile = next((piece for piece in reading.of_kind("tile") if _contains(piece, corners.mean(axis=0))), None)
    if tile is None:
        return None
    top_left = int(np.argmin(np.linalg.norm(tile.outline - corners[0], axis=1)))
    return cut_face(reading.picture, np.roll(tile.outline, -top_left, axis=0))


def _contains(piece: Piece, point: Array) -> bool:
    return cv2.pointPolygonTest(piece.outline.astype(np.float32), (float(point[0]), float(point[1])), False) >= 0
