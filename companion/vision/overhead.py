"""Reads a picture from a low camera a second time, redrawn as if it were taken from above."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

import cv2
import numpy as np

from companion.vision import doubts, geometry, messages
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid, Redrawn
from companion.vision.pose import viewpoint_of
from companion.vision.reading import Overhead, Piece, Reading
from companion.vision.teaching.labels import UNKNOWN
from companion.vision.viewpoint import Viewpoint
from companion.words.message import Message, sentences

Read = Callable[[Pyramid, Reading | None], Reading]
LOW = 47  # degrees from straight down
GRAZING = 77  # degrees, beyond which too few pixels fall on a piece
_MAYBE_LOW = 36
_MOVED = 7  # degrees of tilt, for which the picture is redrawn afresh
_ROOM = 0.8  # of the pieces' own breadth: the table round them that is redrawn
_MOST_PIXELS = 2_000_000


def read(reader: Read, picture: Picture, earlier: Reading | None) -> Reading:
    source = Pyramid(picture)
    if earlier and (last := earlier.overhead) and earlier.picture.shape == picture.shape:
        height, width = last.reading.picture.shape[:2]
        again = _back(reader, Redrawn(source, last.to_source, (width, height)), last.camera, last.reading)
        camera = viewpoint_of(again)
        if camera and abs(camera.tilt - last.camera.tilt) < _MOVED and again.why != doubts.CUT_OFF:
            return again
        earlier = None
    direct = reader(source, earlier)
    camera = viewpoint_of(direct) if direct.why not in (doubts.UNDER_HAND, doubts.MIRRORED) else None
    # The tilt of a picture that was badly read is often underrated.
    if camera is None or camera.tilt < (LOW if direct.status == "ok" or earlier else _MAYBE_LOW):
        return direct
    best = _better(direct, _back(reader, _redrawn(source, camera, direct), camera, None))
    truer = viewpoint_of(best)
    if truer and (abs(truer.tilt - camera.tilt) > _MOVED / 2 or (truer.focal != camera.focal and best.status != "ok")):
        best = _better(best, _back(reader, _redrawn(source, truer, best), truer, None))
    too_low = best.status == "unsure" and not best.hidden and camera.tilt >= LOW
    return replace(best, why=advice(camera)) if too_low else best


def advice(camera: Viewpoint) -> Message:
    higher = np.tan(np.radians(camera.tilt)) / np.tan(np.radians(LOW - _MOVED))
    much = messages.RaiseByHalf if higher < 1.75 else messages.RaiseTwofold if higher < 2.5 else messages.RaiseThreefold
    return sentences(doubts.TOO_LOW, much())


def _redrawn(source: Pyramid, camera: Viewpoint, seen: Reading) -> Redrawn:
    width, height = source.size
    top = max(camera.row_at(GRAZING), 0)
    frame = geometry.project(camera.to_table, [(0, top), (width, top), (width, height), (0, height)])
    middles = np.array([piece.centre for piece in seen.pieces if piece.centre[1] > top] or [source.size * (0.5, 1)])
    places = geometry.project(camera.to_table, middles)
    step = np.median(geometry.project(camera.to_table, middles + np.array([1, 0]))[:, 0] - places[:, 0])
    room = max(_ROOM * np.ptp(places, axis=0).max(), step * width / 2)
    low, high = np.maximum(frame.min(axis=0), places.min(0) - room), np.minimum(frame.max(axis=0), places.max(0) + room)
    step = max(step, np.sqrt((high - low).prod() / _MOST_PIXELS))
    across, down = np.ceil((high - low) / step).astype(int).tolist()
    return Redrawn(source, np.linalg.inv(camera.to_table) @ geometry.scaling(step, low), (across, down))


def moved(piece: Piece, homography: Array) -> Piece:
    return replace(piece, outline=geometry.project(homography, piece.outline))


def _back(reader: Read, redrawn: Redrawn, camera: Viewpoint, earlier: Reading | None) -> Reading:
    """The reading of the redrawn picture, with every place given in the camera's own."""
    above, to_source, hands = reader(redrawn, earlier), redrawn.to_source, None
    if above.hands is not None:
        size = (96, round(96 * camera.size[1] / camera.size[0]))
        into, out = geometry.scaling(redrawn.size[0] / above.hands.shape[1]), geometry.scaling(96 / camera.size[0])
        hands = cv2.warpPerspective(above.hands.astype(np.uint8), out @ to_source @ into, size) > 0
    pieces = tuple(moved(piece, to_source) for piece in above.pieces)
    grids, kept = tuple(to_source @ grid for grid in above.grids), Overhead(camera, to_source, above)
    picture = redrawn.source.levels[0]
    return replace(above, picture=picture, pieces=pieces, grids=grids, hands=hands, notes=None, overhead=kept)


def _named(reading: Reading) -> Counter[tuple[str, str]]:
    """Without a tile's buds, which depend on the way that its grid is turned."""
    counted = (piece for piece in reading.pieces if piece.grid is not None or piece.kind in ("card", "stick", "die"))
    return Counter((piece.kind, piece.label.partition(":")[0]) for piece in counted if piece.label != UNKNOWN)


def _better(direct: Reading, above: Reading) -> Reading:
    """Pieces are more often missed than imagined, so a view that lacks some of the other's sure ones is no `ok`."""
    sure = replace(direct, pieces=tuple(piece for piece in direct.pieces if not piece.doubt))
    if above.status == "ok" and _named(sure).total() <= _named(above).total():
        return above
    if direct.status == "ok" and above.status != "empty" and _named(above).total() > _named(direct).total():
        return above
    return direct if direct.status == "ok" or _named(direct).total() > _named(above).total() else above
