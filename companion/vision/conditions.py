"""What is wrong with a picture itself: the true cause of many doubts, and what would help the camera."""

from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from companion.vision import geometry, messages
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.plane import LOW
from companion.vision.reading import Doubt, Piece, Reading

DARK = Doubt("dark", messages.Dark())
GLARE = Doubt("glare", messages.Glare())
SMALL = Doubt("small", messages.Small())
BLURRED = Doubt("blurred", messages.Blurred())
SMALLEST = {"cell": 18, "tile": 30, "die": 15, "stick": 40, "card": 55}  # pixels
_DARK = 60  # grey level of the picture's bright parts
_VEILED = 45  # grey levels by which glare lifts the darkest parts of a piece above those of the clearer ones
_BLURRED = 0.075  # the width of a piece's edges against its size
_FACE, _JUDGED = 64, 12  # pixels across a piece when it is judged, and how many are
_HIGH_ENOUGH = 40  # degrees from straight down


def cause(reading: Reading, suspects: Sequence[Piece], doubt: Doubt) -> Doubt:
    """The doubt, with its reason traced to the picture if a fault of that lies on the `suspects`."""
    if doubt.reason == "covered" or not (found := faults(reading, suspects)):
        return doubt
    return replace(doubt, reason=found[0].reason, why=found[0].why)


def faults(reading: Reading, suspects: Sequence[Piece]) -> list[Doubt]:
    """The most pressing first."""
    pyramid, pieces = Pyramid(reading.picture), [piece for piece in reading.pieces if piece.kind in SMALLEST]
    grey = cv2.cvtColor(pyramid.level(float(pyramid.size.max()) / 320)[0], cv2.COLOR_BGR2GRAY)
    found = [DARK] * bool(np.percentile(grey, 99) < _DARK) + [GLARE] * _glare(pyramid, grey, pieces, suspects)
    if reading.plane and reading.plane.tilt > LOW:
        found.append(too_low(reading.plane.tilt))
    if pieces and np.median([geometry.size_of(piece.outline) / SMALLEST[piece.kind] for piece in pieces]) < 1:
        found.append(SMALL)
    elif pieces and np.median([_edge_width(_face(pyramid, piece, 1.3)) for piece in pieces[:_JUDGED]]) > _BLURRED:
        # An edge is never sharper than a pixel, so small pieces only seem blurred.
        found.append(BLURRED if geometry.size_of(pieces[0].outline) * _BLURRED > 1.5 else SMALL)
    return found


def too_low(tilt: float) -> Doubt:
    higher = np.tan(np.radians(tilt)) / np.tan(np.radians(_HIGH_ENOUGH))
    much = messages.RaiseByHalf if higher < 1.75 else messages.RaiseTwofold if higher < 2.5 else messages.RaiseThreefold
    return Doubt("low", much())


def _face(pyramid: Pyramid, piece: Piece, margin: float) -> Array:
    return pyramid.face(piece.centre + geometry.SQUARE * geometry.size_of(piece.outline), (_FACE, _FACE), margin)


def _glare(pyramid: Pyramid, grey: Array, pieces: Sequence[Piece], suspects: Sequence[Piece]) -> bool:
    """A suspect under a veil of light that others are free of, or a burnt-out patch on a table that is not white."""

    def darkest(some: Sequence[Piece]) -> list[float]:
        return [
            float(np.percentile(_face(pyramid, piece, 2).min(axis=2), 3)) for piece in some[:: len(some) // _JUDGED + 1]
        ]

    if pieces and suspects and max(darkest(suspects)) > np.percentile(darkest(pieces), 25) + _VEILED:
        return True
    burnt = cv2.erode((grey >= 252).astype(np.uint8), np.ones((25, 25), np.uint8))
    return bool(burnt.any() and np.median(grey) < 200)


def _edge_width(face: Array) -> float:
    """The contrast across a piece over its steepest slope."""
    grey = cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return float(
        np.ptp(np.percentile(grey, (2, 98))) / (np.percentile(np.hypot(*np.gradient(grey)), 99) + 1) * 1.3 / _FACE
    )
