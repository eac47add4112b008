"""The checks that stand between a reading and the word `ok`."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np

from companion.vision import geometry, messages
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.networks import maps
from companion.vision.networks.finder import Heatmaps
from companion.vision.reading import Piece, Reading, Status
from companion.words.message import NOTHING, Message

UNDER_HAND = messages.UnderHand()
CUT_OFF = messages.CutOff()
MIRRORED = messages.Mirrored()
TOO_LOW = messages.TooLow()
_SQUASHED = 1.7  # a square's long side against its short one: about 54 degrees from straight down
_EDGE_ROOM = 0.04  # piece sizes; a piece nearer the edge than this may have a neighbour beyond it


def hand_near(hands: Array, pyramid: Pyramid, outlines: Sequence[Array], reach: float) -> bool:
    """Whether a hand is within `reach` piece sizes of any outline."""
    if not hands.any() or not len(outlines):
        return False
    shrink = np.array(hands.shape[::-1]) / pyramid.size
    distance = cv2.distanceTransform((~hands).astype(np.uint8), cv2.DIST_L2, 3)
    for outline in outlines:
        points = np.vstack([outline, (outline + np.roll(outline, 1, axis=0)) / 2, outline.mean(axis=0)])
        cols, rows = np.clip(points * shrink, 0, np.array(hands.shape[::-1]) - 1).astype(int).T
        if distance[rows, cols].min() <= reach * geometry.size_of(outline) * shrink.mean():
            return True
    return False


def at_edge(pyramid: Pyramid, outlines: Sequence[Array], room: float = _EDGE_ROOM) -> bool:
    if not len(outlines):
        return False
    return bool(
        (pyramid.room(np.array(outlines)).min(axis=1) < room * np.array([*map(geometry.size_of, outlines)])).any()
    )


def unexplained(
    views: Sequence[Heatmaps], kind: str, outlines: Sequence[Array], size: float
) -> list[tuple[Array, float]]:
    """Patches that the views take for part of such a piece, where none was read: each middle, and area in pieces."""
    view = views[0]
    cover, witnesses = view.cover(kind), np.ones(view.drawn.shape[1:], np.float32)
    for other in views[1:]:
        onto = np.linalg.inv(view.to_picture) @ other.to_picture
        cover = cover + cv2.warpPerspective(other.cover(kind), onto, cover.shape[::-1])
        witnesses += cv2.warpPerspective(np.ones(other.drawn.shape[1:], np.float32), onto, cover.shape[::-1])
    left = (cover > 0.6 * witnesses).astype(np.uint8)
    side = size / view.pixel / maps.STRIDE
    for points in np.rint(view.to_map(np.array(outlines)) * 16).astype(np.int32) if len(outlines) else ():
        cv2.fillPoly(left, [points], (0,), shift=4)
        cv2.polylines(left, [points], True, (0,), max(3, round(side * 0.25)), shift=4)
    _, _, stats, middles = cv2.connectedComponentsWithStats(left)
    whole = 1.5 * side if kind in ("stick", "stroke") else side**2
    return list(zip(geometry.project(view.to_picture, middles[1:]), stats[1:, cv2.CC_STAT_AREA] / whole, strict=True))


def square_of(pieces: Sequence[Piece], grids: Sequence[Array]) -> Array | None:
    """The sides of one square of the first grid, in the picture. Its spacing shows the tilt better than one piece."""
    places = [piece.place[:2] for piece in pieces if piece.grid == 0 and piece.kind != "stick"]
    return geometry.sides(geometry.project(grids[0], np.mean(places, axis=0) + geometry.SQUARE)) if places else None


def seen_from_too_low(pieces: Sequence[Piece], grids: Sequence[Array]) -> bool:
    square = square_of(pieces, grids)
    squares = [geometry.sides(piece.outline) for piece in pieces if piece.kind == "die"] if square is None else [square]
    return bool(squares) and bool(np.median(np.linalg.cond(squares)) > _SQUASHED)


def verdict(
    pyramid: Pyramid,
    table: dict[str, Any],
    pieces: Sequence[Piece],
    grids: Sequence[Array] = (),
    *,
    hands: Array,
    hidden: Message = NOTHING,
    trouble: Message = NOTHING,
) -> Reading:
    """`hidden` and `trouble` are reasons for doubt beyond those of single pieces."""
    why = hidden or next((piece.doubt for piece in pieces if piece.doubt), NOTHING) or trouble
    if why and not hidden and seen_from_too_low(pieces, grids):
        why = TOO_LOW
    status: Status = "unsure" if why else "ok"
    return Reading(pyramid.levels[0], status, why, table, tuple(pieces), tuple(grids), hands, bool(hidden))


def nothing(
    pyramid: Pyramid, table: dict[str, Any], why: Message, hands: Array, loose: Sequence[Piece] = ()
) -> Reading:
    return Reading(pyramid.levels[0], "empty", why, table, tuple(loose), (), hands)
