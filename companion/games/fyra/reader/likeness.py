"""Whatever the tiles look like, the corners of one colour in one picture look alike, and a patch of cloth does not."""

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid, distances

_CELL = 24  # pixels across a corner
_MARK = 18  # across the middle of it, where the mark is
_PLAY = 4  # by which the mark may lie off centre
_SIDE, _SHIFTS = _MARK + 2 * _PLAY, 2 * _PLAY + 1
# Two blurs, and the sum over each place of a mark, as matrices: so they act on all faces at once.
_FINE = cv2.GaussianBlur(np.eye(_SIDE, dtype=np.float32), (1, 3), 0)
_COARSE = cv2.blur(np.eye(_SIDE, dtype=np.float32), (1, 9))
_WINDOW = np.tri(_SHIFTS, _SIDE, _MARK - 1, np.float32) - np.tri(_SHIFTS, _SIDE, -1, np.float32)
_FEWEST = 3  # sure corners of a colour, to know what it looks like
_NEIGHBOURS = 5  # of the same colour, which share a corner's light
_BY_CHANCE = (0.25, 0.2)  # the correlation of a mark with something else, and its spread
_USUAL = 0.7  # correlation among true corners, where there are too few to measure it
_SPREAD = 0.17  # of the correlation among true corners
_MARK_LIMITS = (-6.0, 3.0)  # the most that a mark counts, in log odds: a corner may be partly behind a higher tile
_MOST_SHADE_PENALTY = 3.5  # and the most that a strange shade counts against one
_USUAL_SHADE = 0.02  # in the logarithm of a colour: the least that true corners are taken to differ by
_BRIGHTNESS_WEIGHT = 0.4  # against hue, since shadows change it


def evidence(pyramid: Pyramid, outlines: Array, colours: Array, sure: Array) -> Array:
    """For each corner, the log odds that its look adds. The outlines must all start from the same side."""
    faces = pyramid.faces(outlines, (_SIDE, _SIDE), _SIDE / _CELL).astype(np.float32)
    said = np.zeros(len(outlines))
    for colour in set(colours.tolist()):
        own = colours == colour
        if sure[own].sum() >= _FEWEST:
            said[own] = _by_mark(faces[own], sure[own]) + _by_shade(faces[own], outlines[own].mean(axis=1), sure[own])
        elif sure[own].any():
            said[own] = _by_mark(faces[own], sure[own]) * ~sure[own]
    return said


def _by_mark(faces: Array, sure: Array) -> Array:
    planes = np.moveaxis(faces, -1, 1).copy()
    detail = _FINE @ planes @ _FINE.T - _COARSE @ planes @ _COARSE.T
    places = sliding_window_view(detail, (_MARK, _MARK), axis=(2, 3))
    marks, fitting = places[:, :, _PLAY, _PLAY], _Fitting(detail)
    for _ in range(2):  # the first mean is blurred by corners that lie off centre
        fits = fitting.to(_median(marks[sure]))
        down, across = np.divmod(fits.argmax(axis=1), _SHIFTS)
        marks = places[np.arange(len(faces)), :, down, across]
    likeness = fits.max(axis=1)
    short = np.minimum(likeness - (np.median(likeness[sure]) if sure.sum() >= _FEWEST else _USUAL), 0) / _SPREAD
    beyond_chance = np.maximum(likeness - _BY_CHANCE[0], 0) / _BY_CHANCE[1]
    return np.asarray(np.clip((beyond_chance**2 - short**2) / 2, *_MARK_LIMITS))


def _median(marks: Array) -> Array:
    """Several times quicker than NumPy's."""
    ranked = np.sort(np.ascontiguousarray(marks.reshape(len(marks), -1).T))
    return np.asarray(ranked[:, len(marks) // 2] + ranked[:, (len(marks) - 1) // 2]).reshape(marks.shape[1:]) / 2


class _Fitting:
    """OpenCV's normed template match, for all faces at once: products of matrices are many times quicker."""

    def __init__(self, faces: Array) -> None:
        self._rows = faces.reshape(len(faces), -1)
        spreads = _WINDOW @ (faces**2).sum(axis=1) @ _WINDOW.T - ((_WINDOW @ faces @ _WINDOW.T / _MARK) ** 2).sum(1)
        self._norms = np.sqrt(np.maximum(spreads, 1e-3)).reshape(len(faces), -1)

    def to(self, mark: Array) -> Array:
        """For each face, the correlation at each shift."""
        mark = mark - mark.mean(axis=(1, 2), keepdims=True)
        # Each face-sized window on this holds the mark at one shift, without a copy being drawn for each.
        room = np.zeros((3, _SIDE + 2 * _PLAY, _SIDE + 2 * _PLAY), np.float32)
        room[:, 2 * _PLAY : _SIDE, 2 * _PLAY : _SIDE] = mark
        shifted = sliding_window_view(room, (3, _SIDE, _SIDE))[0, ::-1, ::-1].reshape(_SHIFTS**2, -1)
        return np.asarray(self._rows @ shifted.T / (self._norms * (np.linalg.norm(mark) + 1e-3)))


def _by_shade(faces: Array, middles: Array, sure: Array) -> Array:
    shades = np.log(np.array([cv2.mean(face)[:3] for face in faces[:, _PLAY:-_PLAY, _PLAY:-_PLAY]]) + 12)
    shades -= (1 - _BRIGHTNESS_WEIGHT) * shades.mean(axis=1, keepdims=True)
    apart = distances(middles, middles[sure])
    nearest = np.argsort(np.where(apart > 0, apart, np.inf), axis=1)[:, : min(_NEIGHBOURS, sure.sum() - 1)]
    off = np.linalg.norm(shades - np.median(shades[sure][nearest], axis=1), axis=1)
    return np.asarray(-np.clip(off / (np.median(off[sure]) + _USUAL_SHADE) - 1.8, 0, _MOST_SHADE_PENALTY))
