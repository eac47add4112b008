"""Two pictures from one camera, compared along the line where a stick lies or might lie.

A stick that comes or goes changes a narrow strip from end to end, which no cloth, lamp or shadow does.
"""

from collections.abc import Sequence
from typing import Literal

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture

_BAND = (0.6, 0.64)  # stick lengths along the line and across it
_SAMPLES = (15, 49)
_ASIDE = 12  # samples by which a stick may lie beside the line
_SLANTS = np.radians([-10, -5, 0, 5, 10])
_BLACK = 20  # levels, added to keep ratios sane
_NOISE = 0.1  # in the logarithm of a colour: what a camera and its compression leave along any line
_QUIET = 0.33  # of a stick's own contrast: what they leave along the edge of one
_SAME_PAINT = 0.35  # in the logarithm of a colour: what light and shade make of it
_RIDGE = 2.5  # times the change beside the line
_ALL_ALONG, _ANYWHERE = 0.35, 0.7  # quantiles of the change along a line: a stick may match some of the cloth's colours
_MIDDLE = slice(_SAMPLES[1] // 2 - _ASIDE, _SAMPLES[1] // 2 + _ASIDE + 1)


class Comparison:
    """`sticks` holds the ends of those in the picture before, which show how much a stick stands out."""

    def __init__(self, before: Picture, now: Picture, sticks: Sequence[Array]) -> None:
        self._before, self._now, self._sticks = before, now, sticks
        contrasts = [_lines(_band(before, ends), _ANYWHERE)[:, _MIDDLE].max() for ends in sticks]
        self._quiet = max(_NOISE, _QUIET * float(np.median(contrasts or [0])))

    def along(self, ends: Array) -> Literal["none", "stick", "unclear"]:
        if self._before.shape != self._now.shape:
            return "unclear"
        change = _band(self._now, ends) - _band(self._before, ends)
        if _lines(change, _ANYWHERE)[:, _MIDDLE].max() < self._quiet:
            return "none"
        lines = _lines(change, _ALL_ALONG)
        beside = max(np.median(lines[:, : _MIDDLE.start]), np.median(lines[:, _MIDDLE.stop :]))
        return "stick" if lines[:, _MIDDLE].max() > max(self._quiet, _RIDGE * beside) else "unclear"

    def is_painted(self, ends: Array) -> bool:
        """Whether it has the sticks' colour now: a finger that has left changes a strip just as a stick that came."""
        paints = []
        for band in (_band(self._before, stick) for stick in self._sticks):
            paints.append(_colours(band)[_lines(band, _ALL_ALONG)[:, _MIDDLE].argmax()])
        apart = np.abs(_colours(_band(self._now, ends)) - np.median(paints, axis=0))
        return bool(apart.max(axis=1).min() < _SAME_PAINT)


def _colours(band: Array) -> Array:
    """Of each line on which a stick may lie."""
    return np.asarray(np.median(band.reshape(len(_SLANTS), *_SAMPLES[::-1], 3)[:, _MIDDLE], axis=2).reshape(-1, 3))


def _band(picture: Picture, ends: Array) -> Array:
    """The logarithms of the colours on lines beside this one, and at a slant to it."""
    way = ends[1] - ends[0]
    along, across = (np.linspace(-size / 2, size / 2, count) for size, count in zip(_BAND, _SAMPLES, strict=True))
    aside = across[:, None] + np.tan(_SLANTS)[:, None, None] * along
    points = ends.mean(axis=0) + along[:, None] * way + aside[..., None] * way[::-1] * (-1, 1)
    xs, ys = cv2.split(points.reshape(-1, _SAMPLES[0], 2).astype(np.float32))
    return np.asarray(np.log(cv2.blur(cv2.remap(picture, xs, ys, cv2.INTER_LINEAR) + np.float32(_BLACK), (3, 1))))


def _lines(band: Array, quantile: float) -> Array:
    """For each slant and each place across the band, how far that line is from the band's usual colour."""
    unlike = np.abs(band - np.median(band, axis=(0, 1))).max(axis=2).reshape(len(_SLANTS), *_SAMPLES[::-1])
    return np.asarray(np.sort(unlike, axis=2)[..., round(quantile * (_SAMPLES[0] - 1))])
