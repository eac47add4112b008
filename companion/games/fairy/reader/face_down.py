"""Tiles that lie face down. Their backs were never taught, and a plain dark one on a dark table is hard to see."""

from collections.abc import Sequence

import numpy as np

from companion.vision import geometry, taught
from companion.vision.arrays import Array
from companion.vision.changes import Changes
from companion.vision.masks import share_under
from companion.vision.networks import finder
from companion.vision.notes import Found
from companion.vision.reading import Piece, Reading

_FAINT = 0.25  # the finder's score
_TURNED = np.radians(20)
_SAME_PLACE, _OVERLAPS = 0.45, 0.7  # sides
_MARKING = 1.8  # sides between the middles of a marker and its target, at the most
_SIZES = 1.25  # a rim against a tile; two tiles that came together make a larger one
_BEYOND_DOUBT = 0.95  # strength


def arrived(changes: Changes, earlier: Reading) -> list[Array]:
    """Squares of change, but for those where a piece or a hand was, and so may have left."""
    left = np.array([piece.outline for piece in earlier.pieces if piece.kind != "die"])
    return [
        square
        for square in changes.squares()
        if not _is_among(square, left)
        and (earlier.hands is None or not share_under(earlier.hands, square, changes.shape))
    ]


def treat_false_matches_as_backs(search: taught.Search, squares: Sequence[Array]) -> None:
    """A match that isn't within its piece's own rim is a back: an emblem passes for a flower, a frame for a stalk."""
    if search.table is None:
        return
    seen = [detection.outline for detection in search.views[0].detections("tile", _FAINT)]
    for index, found in enumerate(search.found):
        if found.match is None or found.strength > _BEYOND_DOUBT:
            continue
        for rim in [*squares, *(seen if search.is_poor(index) else ())]:
            apart = np.abs(found.to_own @ (rim.mean(axis=0) - found.centre)).max()
            if apart < _OVERLAPS and 1 / _SIZES < geometry.size_of(rim) / geometry.size_of(found.outline) < _SIZES:
                turn = np.diff(search.table.angles(np.array([rim, found.outline])))[0]
                if abs(np.angle(np.exp(4j * turn))) > 4 * _TURNED or apart > taught.SLACK:
                    search.found[index] = Found(rim, None)
                break


def faint(search: taught.Search, changes: Changes | None, squares: Sequence[Array]) -> list[Piece]:
    """What may be a back, or a patch of cloth. To the finder it is as like a large blank die as a tile."""
    detections = [
        detection for kind in ("tile", "die", "card") for detection in search.views[0].detections(kind, _FAINT)
    ]
    detections = sorted(
        (detection for detection in detections if not changes or changes.cover(detection.outline)),
        key=lambda detection: -detection.score,
    )
    fingers = changes.from_the_rim() if changes else []
    detections = [
        detection for detection in detections if not any(geometry.inside(box, detection.centre) for box in fingers)
    ]
    come = [finder.Detection.at(square, _FAINT) for square in squares]
    detections = finder.distinct(search.unclaimed(detections + come))
    return [Piece("back", "", detection.outline, detection.score, faint=True) for detection in detections]


def still_lying(earlier: Reading, changes: Changes, taken: Sequence[Piece]) -> list[Piece]:
    """Those of the earlier reading that may mark a tile, where nothing has changed and no other piece has been read."""
    outlines = np.array([piece.outline for piece in taken])
    plants = np.array([tile.outline for tile in earlier.pieces if tile.grid is not None])
    near = [back for back in earlier.of_kind("back") if _is_among(back.outline, plants, _MARKING)]
    return [back for back in near if not (_is_among(back.outline, outlines) or changes.touch(back.outline))]


def _is_among(outline: Array, others: Array, sides: float = _SAME_PLACE) -> bool:
    apart = (others.reshape(-1, 4, 2) - outline).mean(axis=1) @ (1, 1j)
    return bool(np.any(np.abs(apart) < sides * geometry.size_of(outline)))
