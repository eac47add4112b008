"""A base that lies alone, as at the start of a game, has no neighbour from which a search could grow to it."""

import cv2
import numpy as np

from companion.vision import geometry, taught
from companion.vision.geometry import Pyramid
from companion.vision.networks.finder import Heatmaps
from companion.vision.reading import Array
from companion.vision.taught.library import Library

_PIXELS = 9  # across a tile in the picture that is searched
_EMBLEM = 3  # pixels across the middle of it
_BLACK = 12  # levels, added to keep ratios sane
_BRIGHTNESS_SAY = 0.35  # against hue, since shadows change it
_ALIKE = 0.6  # of the difference between a base and the table
_MOST = 8
_DIE = 0.3  # the finder's score
_PLAINLY_TAUGHT = 0.9  # strength
_YOUNG = 2.5  # tiles to a plant


def find_more(search: taught.Search) -> None:
    """Only while there are few tiles to each base: later a plant is found by its other tiles."""
    known = [piece for piece in search.found if piece.match]
    bases = [piece for piece in known if search.library.labels[piece.match.template].startswith("base")]  # type: ignore[union-attr]
    if bases and len(known) < _YOUNG * len(bases):
        places = _lookalikes(search, max(bases, key=lambda base: base.strength).outline)
        before = [*search.found]
        search.retry(places, [0.0] * len(places))
        search.grow(False, [piece for piece in search.found if piece not in before])


def among_dice(pyramid: Pyramid, library: Library, view: Heatmaps) -> taught.Search | None:
    """With no other tile in sight, a base with a round emblem may look to the finder like a die that shows one."""
    search = taught.Search(pyramid, library, "tile", [view])
    search.propose(view.detections("die", _DIE)[:_MOST])
    return search if search.found and all(piece.strength > _PLAINLY_TAUGHT for piece in search.found) else None


def _lookalikes(search: taught.Search, base: Array) -> Array:
    """The middles of the places whose colours, in the middle and round it, are most like those of one base."""
    scale = _PIXELS / geometry.size_of(base)
    level, into = search.pyramid.level(1 / scale)
    small = cv2.resize(level, None, fx=scale / into[0, 0], fy=scale / into[0, 0], interpolation=cv2.INTER_AREA)
    lit = small + np.float32(_BLACK)
    colours = np.log(np.dstack([cv2.blur(lit, (side, side)) for side in (_EMBLEM, _PIXELS - 2)]))
    colours -= (1 - _BRIGHTNESS_SAY) * colours.mean(axis=2, keepdims=True)
    col, row = np.clip((base.mean(axis=0) + 0.5) * scale, 0, np.array(small.shape[1::-1]) - 1).astype(int)
    unlike = np.linalg.norm(colours - colours[row, col], axis=2)
    best = (unlike == cv2.erode(unlike, np.ones((_PIXELS, _PIXELS)))) & (unlike < _ALIKE * np.median(unlike))
    places = np.argwhere(best)[np.argsort(unlike[best])]
    return np.asarray((places[: _MOST + len(search.found), ::-1] + 0.5) / scale - 0.5)
