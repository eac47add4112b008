"""Cancels what is only light: a camera's exposure and white balance, and the bands of a flickering bulb."""

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture

DEEPEST_BAND = 0.25  # in the logarithm of the brightness
SAME_HUE = 0.12  # between the logarithms of the three colours: light dims them alike, and an arm does not
LEAST_GAIN = 0.02  # in the logarithm of a gain: less is not worth undoing
BAND_BLUR = 0.02  # of the picture's height
WORKING_LEVEL, MOST_BOOST = 120, 4.0  # what the brighter parts of a dim picture are raised to, and by how much at most
_BLACK = 6  # levels, added to keep ratios sane


def boost_for(picture: Picture) -> float:
    """So that one set of thresholds serves a dim room too."""
    return float(np.clip(WORKING_LEVEL / (np.quantile(picture[::8, ::8].max(axis=2), 0.8) + 1), 1, MOST_BOOST))


def gains(now: Array, table: Array) -> Array | None:
    """For each row and colour, what brings a miniature into the light of `table`. None if it is in that light."""
    new, old = (picture[:, ::4].astype(np.float32) + _BLACK for picture in (now, table))
    ratio = cv2.log(old / new)
    colour = np.median(ratio[::3].reshape(-1, 3), axis=0)
    blue, green, red = cv2.split(ratio - colour)
    grey, lit = (blue + green + red) / 3, np.maximum(abs(blue - green), abs(red - green)) < SAME_HUE
    bands = np.zeros((len(grey), 1), np.float32)
    for reach in (DEEPEST_BAND, DEEPEST_BAND / 4):  # the second pass leaves out what the first did not explain
        counted = (lit & (abs(grey - bands) < reach)).astype(np.float32)
        sums = cv2.GaussianBlur(
            np.column_stack([(grey * counted).sum(axis=1), counted.sum(axis=1)]),
            (1, 0),
            0,
            sigmaY=BAND_BLUR * len(grey),
        )
        bands = sums[:, :1] / (sums[:, 1:] + 0.1)
    needed = colour + (bands if np.ptp(bands) > 3 * LEAST_GAIN else np.zeros_like(bands))
    return np.exp(needed) if abs(needed).max() > LEAST_GAIN else None


def relit(picture: Picture, gain: Array | None) -> Picture:
    """`gain` is stretched over the picture's rows."""
    if gain is None:
        return picture
    rows = cv2.resize(gain[:, None].astype(np.float32), picture.shape[1::-1])
    return cv2.multiply(picture, rows, dtype=cv2.CV_8U)
