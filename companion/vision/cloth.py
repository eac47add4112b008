"""Tells a patterned cloth from the few small things on it: its colours turn up all over the picture."""

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid

_STEPS = (16, 5, 5)  # of Lab colour that count as one shade; lamps and shadows change the lightness most
_BLOCKS = 12  # across and down the picture
_WIDESPREAD = 0.13  # of the blocks, in which a shade must turn up to be the cloth's
_UNLIKE = (1.0, 3.0)  # shades from the nearest of the cloth's: surely cloth, and surely not
_WIDTH = 1100  # pixels


def foreign(pyramid: Pyramid) -> Array:
    """For each pixel of the picture, from 0 for a colour of the cloth to 1 for one that it nowhere has."""
    picture, _ = pyramid.level(float(pyramid.size.max()) / _WIDTH)
    light, red, yellow = cv2.split(cv2.cvtColor(cv2.GaussianBlur(picture, (3, 3), 0), cv2.COLOR_BGR2LAB))
    counts = tuple(255 // step + 1 for step in _STEPS)
    shades: Array = (light // _STEPS[0]).astype(np.int32) * counts[1] + red // _STEPS[1]
    shades = shades * counts[2] + yellow // _STEPS[2]
    spread = np.zeros(np.prod(counts))
    for band in np.array_split(shades[::2, ::2], _BLOCKS):
        for block in np.array_split(band, _BLOCKS, axis=1):
            spread[block] += 1 / _BLOCKS**2  # once for each shade, however many pixels have it
    seen, own = np.flatnonzero(spread), np.flatnonzero(spread >= min(_WIDESPREAD, spread.max()))
    colours, cloth = (np.array(np.unravel_index(index, counts), np.float32).T for index in (seen, own))
    unlike = np.ones(len(spread), np.float32)
    unlike[seen] = np.interp(cv2.batchDistance(colours, cloth, cv2.CV_32F, K=1)[0].ravel(), _UNLIKE, (0, 1))
    return cv2.resize(unlike[shades], pyramid.size.tolist())
