"""What would help the camera, in a family's words."""

import cv2
import numpy as np
from msgspec import Struct

from companion.vision import doubts, geometry, messages, overhead
from companion.vision.geometry import Pyramid
from companion.vision.pose import viewpoint_of
from companion.vision.reading import Piece, Reading
from companion.words.message import Message

_DARK = 60  # grey level of the picture's bright parts
_WASHED_OUT = 0.85  # a piece's darkest parts against full white
_BLURRED = 0.075  # the width of a piece's edges against its size
_SMALLEST = {"cell": 18, "tile": 30, "die": 15, "stick": 40, "card": 55}  # pixels
_LEGIBLE = 0.8  # of those, at the least
_TOO_LOW, _STEEPEST = 65, 72  # degrees from straight down: in the middle of the picture, and anywhere
_FACE = 64  # pixels across a piece when its sharpness is judged
_JUDGED = 12  # pieces


class Advice(Struct, frozen=True):
    code: str  # dark, mirrored, glare, blurred, low, far or edge
    text: Message


class Gauge(Struct, frozen=True):
    tilt: int  # of the camera, in degrees from straight down
    verdict: str  # good, low or too low
    unreadable: float  # the share of the picture, from the top, in which pieces are too small to be read


def advise(reading: Reading) -> list[Advice]:
    """The most pressing first; nothing when the picture is good."""
    pyramid, advice = Pyramid(reading.picture), []
    pieces = [piece for piece in reading.pieces if piece.kind in _SMALLEST]
    grey = cv2.cvtColor(pyramid.level(float(pyramid.size.max()) / 320)[0], cv2.COLOR_BGR2GRAY)
    if np.percentile(grey, 99) < _DARK:
        advice.append(Advice("dark", messages.Dark()))
    if reading.why == doubts.MIRRORED:
        advice.append(Advice("mirrored", doubts.MIRRORED))
    if reading.why == doubts.CUT_OFF:
        advice.append(Advice("edge", doubts.CUT_OFF))
    if _glare(pyramid, grey, pieces):
        advice.append(Advice("glare", messages.Glare()))
    if doubts.seen_from_too_low(reading.pieces, reading.grids):
        advice.append(Advice("low", doubts.TOO_LOW))
    if pieces and np.median([geometry.size_of(piece.outline) / _SMALLEST[piece.kind] for piece in pieces]) < 1:
        advice.append(Advice("far", messages.Small()))
    elif pieces and np.median([_edge_width(pyramid, piece) for piece in pieces[:_JUDGED]]) > _BLURRED:
        advice.append(Advice("blurred", messages.Blurred()))
    return advice


def gauge(reading: Reading) -> Gauge | None:
    camera, pieces = viewpoint_of(reading), [piece for piece in reading.pieces if piece.kind in _SMALLEST]
    if camera is None or not pieces:
        return None
    width, height = camera.size
    piece = pieces[len(pieces) // 2]

    def scales(rows: np.ndarray) -> np.ndarray:
        """Pixels to a unit of table, in the mean of across and away."""
        depths = np.maximum(np.column_stack([rows * 0 + width / 2, rows, rows * 0 + 1]) @ camera.to_table[2], 0)
        return np.asarray(depths**1.5)

    rows = np.linspace(0, height, 51)
    sizes = geometry.size_of(piece.outline) * scales(rows) / (scales(piece.centre[1:]) + 1e-9)
    readable = (sizes > _LEGIBLE * _SMALLEST[piece.kind]) & (rows >= camera.row_at(_STEEPEST))
    verdict = "good" if camera.tilt < overhead.LOW else "low" if camera.tilt < _TOO_LOW else "too low"
    return Gauge(round(camera.tilt), verdict, round(1 - float(readable.mean()), 2))


def _around(piece: Piece) -> np.ndarray:
    return piece.centre + geometry.SQUARE * geometry.size_of(piece.outline)


def _glare(pyramid: Pyramid, grey: np.ndarray, pieces: list[Piece]) -> bool:
    """A piece washed out, or a burnt-out patch on a table that is not white itself."""
    doubted = [pyramid.face(_around(piece), (16, 16)) for piece in pieces if piece.doubt]
    if any(np.percentile(face, 5) > 255 * _WASHED_OUT for face in doubted):
        return True
    burnt = cv2.erode((grey >= 252).astype(np.uint8), np.ones((25, 25), np.uint8))
    return bool(burnt.any() and np.median(grey) < 200)


def _edge_width(pyramid: Pyramid, piece: Piece) -> float:
    """The contrast across a piece over its steepest slope."""
    face = cv2.cvtColor(pyramid.face(_around(piece), (_FACE, _FACE), 1.3), cv2.COLOR_BGR2GRAY).astype(np.float32)
    slope = np.percentile(np.hypot(*np.gradient(face)), 99)
    return float(np.ptp(np.percentile(face, (2, 98))) / (slope + 1e-3) * 1.3 / _FACE)
