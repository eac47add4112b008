"""Whatever the tiles look like, the corners of one colour in one picture look alike, and a patch of cloth does not."""

import cv2
import numpy as np

from companion.vision.geometry import Pyramid, distances
from companion.vision.reading import Array

_CELL = 24  # pixels across a corner
_MARK = 18  # across the middle of it, where the mark is
_PLAY = 4  # by which the mark may lie off centre
_FEWEST = 3  # sure corners of a colour, to know what it looks like
_NEIGHBOURS = 5  # of the same colour, which share a corner's light
_BY_CHANCE = (0.25, 0.2)  # the correlation of a mark with something else, and its spread
_USUAL = 0.7  # correlation among true corners, where there are too few to measure it
_SPREAD = 0.17  # of the correlation among true corners
_MARK_SAY = (-6.0, 3.0)  # the most that a mark counts, in log odds: a corner may be partly behind a higher tile
_COLOUR_SAY = 3.5  # and the most that a strange shade counts against one
_USUAL_SHADE = 0.02  # in the logarithm of a colour: the least that true corners are taken to differ by
_BRIGHTNESS_SAY = 0.4  # against hue, since shadows change it


def evidence(pyramid: Pyramid, outlines: Array, colours: Array, sure: Array) -> Array:
    """For each corner, the log odds that its look adds. The outlines must all start from the same side."""
    side = _MARK + 2 * _PLAY
    faces = pyramid.faces(outlines, (side, side), side / _CELL).astype(np.float32)
    said = np.zeros(len(outlines))
    for colour in set(colours.tolist()):
        own = colours == colour
        if sure[own].sum() >= _FEWEST:
            said[own] = _by_mark(faces[own], sure[own]) + _by_shade(faces[own], outlines[own].mean(axis=1), sure[own])
        elif sure[own].any():
            said[own] = _by_mark(faces[own], sure[own]) * ~sure[own]
    return said


def _by_mark(faces: Array, sure: Array) -> Array:
    detail = np.array([cv2.GaussianBlur(face, (3, 3), 0) - cv2.blur(face, (9, 9)) for face in faces])
    marks = detail[:, _PLAY:-_PLAY, _PLAY:-_PLAY]
    fitting = _Fitting(detail)
    for _ in range(2):  # the first mean is blurred by corners that lie off centre
        fits = fitting.to(_median(marks[sure]))
        best = zip(detail, *np.divmod(fits.argmax(axis=1), 2 * _PLAY + 1), strict=True)
        marks = np.array([face[y : y + _MARK, x : x + _MARK] for face, y, x in best])
    likeness = fits.max(axis=1)
    short = np.minimum(likeness - (np.median(likeness[sure]) if sure.sum() >= _FEWEST else _USUAL), 0) / _SPREAD
    beyond_chance = np.maximum(likeness - _BY_CHANCE[0], 0) / _BY_CHANCE[1]
    return np.asarray(np.clip((beyond_chance**2 - short**2) / 2, *_MARK_SAY))


def _median(marks: Array) -> Array:
    """Several times quicker than NumPy's."""
    ranked = np.sort(np.ascontiguousarray(marks.reshape(len(marks), -1).T))
    return np.asarray(ranked[:, len(marks) // 2] + ranked[:, (len(marks) - 1) // 2]).reshape(marks.shape[1:]) / 2


class _Fitting:
    """OpenCV's normed template match, for all faces at once: products of matrices are many times quicker."""

    def __init__(self, faces: Array) -> None:
        self._rows = faces.reshape(len(faces), -1)
        colours = np.array(cv2.split(faces.reshape(len(faces), -1, 3)))
        window = _shifted(np.ones((_MARK, _MARK, 1)))
        spreads = (colours**2).sum(axis=0) @ window - ((colours @ window) ** 2).sum(axis=0) / _MARK**2
        self._norms = np.sqrt(np.maximum(spreads, 1e-3))

    def to(self, mark: Array) -> Array:
        """For each face, the correlation at each shift."""
        mark = mark - mark.mean(axis=(0, 1))
        return np.asarray(self._rows @ _shifted(mark) / (self._norms * (np.linalg.norm(mark) + 1e-3)))


def _shifted(mark: Array) -> Array:
    """A column for each place of the mark within a face."""
    shifts, side = 2 * _PLAY + 1, _MARK + 2 * _PLAY
    faces = np.zeros((shifts, shifts, side, side, mark.shape[2]), np.float32)
    for y, x in np.ndindex(shifts, shifts):
        faces[y, x, y : y + _MARK, x : x + _MARK] = mark
    return faces.reshape(shifts**2, -1).T


def _by_shade(faces: Array, middles: Array, sure: Array) -> Array:
    shades = np.log(np.array([cv2.mean(face)[:3] for face in faces[:, _PLAY:-_PLAY, _PLAY:-_PLAY]]) + 12)
    shades -= (1 - _BRIGHTNESS_SAY) * shades.mean(axis=1, keepdims=True)
    apart = distances(middles, middles[sure])
    nearest = np.argsort(np.where(apart > 0, apart, np.inf), axis=1)[:, : min(_NEIGHBOURS, sure.sum() - 1)]
    off = np.linalg.norm(shades - np.median(shades[sure][nearest], axis=1), axis=1)
    return np.asarray(-np.clip(off / (np.median(off[sure]) + _USUAL_SHADE) - 1.8, 0, _COLOUR_SAY))
