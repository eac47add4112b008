"""With no other tile in sight, a base with a round emblem may look to the finder like a die that shows one."""

from companion.vision import taught
from companion.vision.geometry import Pyramid
from companion.vision.networks.finder import Heatmaps
from companion.vision.teaching.library import Library

_MOST = 8
_DIE = 0.3  # the finder's score
_PLAINLY_TAUGHT = 0.9  # strength


def among_dice(pyramid: Pyramid, library: Library, view: Heatmaps) -> taught.Search | None:
    search = taught.Search(pyramid, library, "tile", [view])
    search.propose(view.detections("die", _DIE)[:_MOST])
    if not search.found or any(piece.strength <= _PLAINLY_TAUGHT for piece in search.found):
        return None
    taught.sweep(search)
    return search
