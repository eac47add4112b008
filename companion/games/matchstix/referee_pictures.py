"""Two pictures from one camera, compared along the line where a stick lies or might lie.

A stick that comes or goes changes a narrow strip from end to end, which no cloth, lamp or shadow does.
"""

from typing import Literal

import cv2
import numpy as np

from companion.vision.reading import Array, Picture

_BAND = (0.6, 0.64)  # stick lengths along the line and across it
_SAMPLES = (15, 49)
_ASIDE = 12  # samples by which a stick may lie beside the line
_SLANTS = np.radians([-10, -5, 0, 5, 10])
_BLACK = 20  # levels, added to keep ratios sane
_QUIET = 0.07  # in the logarithm of a colour: what noise and compression leave along a line
_RIDGE = 2.5  # times the change beside the line
_MOST_OF_IT = 0.35  # the quantile of the change along a line: a stick may match some of the cloth's colours


def change_along(before: Picture, now: Picture, ends: Array) -> Literal["none", "stick", "unclear"]:
    if before.shape != now.shape:
        return "unclear"
    way = ends[1] - ends[0]
    along, across = (np.linspace(-size / 2, size / 2, count) for size, count in zip(_BAND, _SAMPLES, strict=True))
    aside = across[:, None] + np.tan(_SLANTS)[:, None, None] * along
    points = ends.mean(axis=0) + along[:, None] * way + aside[..., None] * way[::-1] * (-1, 1)
    places = points.reshape(-1, _SAMPLES[0], 2).astype(np.float32)
    old, new = (cv2.remap(picture, places, None, cv2.INTER_LINEAR) + np.float32(_BLACK) for picture in (before, now))  # type: ignore[call-overload]
    ratio = cv2.blur(np.log(new / old), (3, 1))
    change = np.abs(ratio - np.median(ratio, axis=(0, 1))).max(axis=2).reshape(len(_SLANTS), *_SAMPLES[::-1])
    lines, middle = np.quantile(change, _MOST_OF_IT, axis=2), _SAMPLES[1] // 2
    peak = lines[:, middle - _ASIDE : middle + _ASIDE + 1].max()
    usual = max(np.median(lines[:, : middle - _ASIDE]), np.median(lines[:, middle + _ASIDE :]))
    if peak < _QUIET:
        return "none"
    return "stick" if peak > _RIDGE * usual else "unclear"
