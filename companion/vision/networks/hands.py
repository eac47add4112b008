"""Marks hands and sleeves by their shape. It builds on features that were learnt from real photographs."""

import cv2
import numpy as np

from companion.vision import geometry, networks
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid

STRIDE = 8  # pixels of the view to one of the network's map
_AREA, _BLOCK = 30_000, 32  # pixels in the view; its sides are whole blocks
_FINER = 4  # the mask against the map
_CLOSER, _ROOM = 2, 24  # the second view against the first, and its pixels round what the first has marked
_LEAST = (0.004, 0.015)  # of the picture, for a patch that comes in from its edge and for one that doesn't


def features_of(pictures: Picture) -> Array:
    return networks.run("features", pictures[..., ::-1])


def hands_in(pyramid: Pyramid) -> Array:
    """A small mask over the whole picture."""
    size = np.rint(pyramid.size * np.sqrt(_AREA / pyramid.size.prod()) / _BLOCK).clip(2, 12).astype(int) * _BLOCK
    hands = _without_specks(_seen(pyramid, size, np.zeros(2, int), size, _FINER))
    if not hands.any():
        return hands
    # Fingers are too thin for the first view, and they are what covers a piece.
    shrink, corner, extent = STRIDE * _CLOSER // _FINER, *np.reshape(cv2.boundingRect(hands.astype(np.uint8)), (2, 2))
    start = np.maximum(corner * shrink - _ROOM, 0) // _BLOCK * _BLOCK
    end = np.minimum(((corner + extent) * shrink + _ROOM) // _BLOCK * _BLOCK + _BLOCK, size * _CLOSER)
    (left, top), (right, bottom), both = start // shrink, end // shrink, hands.astype(np.uint8)
    both[top:bottom, left:right] |= _seen(pyramid, size * _CLOSER, start, end, _FINER // _CLOSER)
    _, parts = cv2.connectedComponents(both)
    return np.isin(parts, np.unique(parts[hands]))


def _seen(pyramid: Pyramid, size: Array, start: Array, end: Array, finer: int) -> Array:
    """The part between two corners of a view of this size."""
    step, (width, height) = pyramid.size / size, (end - start).tolist()
    view = pyramid.view(geometry.scaling(step, (step - 1) / 2 + start * step), (width, height), fill=True)
    scores = networks.network("hands")(features_of(view[None]))[0, 0]
    return cv2.resize(scores, None, fx=finer, fy=finer) > 0


def _without_specks(mask: Array) -> Array:
    """A hand is a good part of any picture that it is in."""
    _, parts, stats, _ = cv2.connectedComponentsWithStats(mask.astype(np.uint8))
    left, top, across, down, area = stats.T
    from_edge = (np.minimum(left, top) <= 1) | (left + across >= mask.shape[1] - 1) | (top + down >= len(mask) - 1)
    large = area > mask.size * np.where(from_edge, *_LEAST)
    large[0] = False
    return np.asarray(large[parts])
