"""What would help the camera, in a family's words."""

import msgspec
import numpy as np

from companion.vision import conditions, geometry
from companion.vision.arrays import Array
from companion.vision.plane import LOW
from companion.vision.reading import Reading
from companion.words.message import Message

_LEGIBLE = 0.8  # of the smallest size that is advised
_TOO_LOW, _STEEPEST = 65, 72  # degrees from straight down: in the middle of the picture, and anywhere


class Advice(msgspec.Struct, frozen=True):
    code: str  # dark, mirrored, glare, blurred, low, far or edge
    text: Message


class Gauge(msgspec.Struct, frozen=True):
    tilt: int  # of the camera, in degrees from straight down
    verdict: str  # good, low or too low
    unreadable: float  # the share of the picture, from the top, in which pieces are too small to be read


def advise(reading: Reading) -> list[Advice]:
    """The most pressing first; nothing when the picture is good."""
    faults = conditions.faults(reading, [piece for piece in reading.pieces if piece.doubt])
    own = [Advice(reading.reason, reading.why)] if reading.reason in ("mirrored", "edge") else []
    return own + [Advice("far" if fault.reason == "small" else fault.reason, fault.why) for fault in faults]


def gauge(reading: Reading) -> Gauge | None:
    plane, pieces = reading.plane, [piece for piece in reading.pieces if piece.kind in conditions.SMALLEST]
    if plane is None or not pieces:
        return None
    piece, points = pieces[len(pieces) // 2], np.linspace((plane.size[0] / 2, 0), np.multiply(plane.size, (0.5, 1)), 51)

    def scales(points: Array) -> Array:
        """Pixels to a unit of table, in the mean of across and away."""
        return np.asarray(np.maximum(points @ plane.to_table[2, :2] + plane.to_table[2, 2], 0) ** 1.5)

    sizes = geometry.size_of(piece.outline) * scales(points) / scales(piece.centre)
    readable = (sizes > _LEGIBLE * conditions.SMALLEST[piece.kind]) & (plane.slant_at(points) < _STEEPEST)
    verdict = "good" if plane.tilt < LOW else "low" if plane.tilt < _TOO_LOW else "too low"
    return Gauge(round(plane.tilt), verdict, round(1 - float(readable.mean()), 2))
