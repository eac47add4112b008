"""A plain dark back on a dark table hardly shows, but an attacker's marker is known by its coming."""

from collections.abc import Sequence

import numpy as np

from companion.vision.masks import share_under
from companion.vision.networks.finder import Detection
from companion.vision.reading import Piece
from companion.vision.survey import LIKELY, Survey, apart
from companion.vision.teaching.library import Named

_POSSIBLE = -3  # log odds of being a tile
_BESIDE = 2  # tiles between two middles


def faint(seen: Survey, found: Sequence[Named], plants: Sequence[Piece], loose: Sequence[Piece]) -> list[Piece]:
    """What may be a back beside a plant, or a patch of cloth."""
    outlines = [one.outline for one in found if one.presence <= 0 and (one.presence > _POSSIBLE or one.score > LIKELY)]
    if (earlier := seen.earlier) and (changed := seen.changed):
        left = [piece.outline for piece in earlier.pieces if piece.kind != "die"]
        come = [one.outline for one in apart([*map(Detection.at, changed.squares())], left)]
        come = [one for one in come if earlier.hands is None or not share_under(earlier.hands, one, changed.shape)]
        lying = [piece.outline for piece in earlier.pieces if piece.faint and not changed.touch(piece.outline)]
        outlines = [outline for outline in outlines if changed.cover(outline)] + come + lying
    middles = seen.flat(np.array([tile.centre for tile in plants]))
    outlines = [one for one in outlines if np.hypot(*(middles - seen.flat(one.mean(axis=0))).T).min() < _BESIDE]
    backs = apart([*map(Detection.at, outlines)], [piece.outline for piece in (*plants, *loose)])
    return [Piece("back", "", back.outline, 0.0, faint=True) for back in backs]
