"""A part of the picture that is read by itself, and left out of the table's reading: a robot's hand."""

import cv2
import numpy as np

from companion.vision.arrays import Picture

Spot = tuple[float, float, float, float]  # left, top, right and bottom, as shares of the picture
_SIDE = 48  # pixels across the miniature whose rim gives the colour of the table
_FEATHER = 0.012  # of the picture's width


def _window(picture: Picture, spot: Spot, margin: int = 0) -> tuple[slice, slice]:
    left, top, right, bottom = np.rint(np.multiply(spot, picture.shape[1::-1] * 2)).astype(int)
    return np.s_[max(top - margin, 0) : bottom + margin, max(left - margin, 0) : right + margin]


def _surrounding(picture: Picture, spot: Spot, margin: int) -> tuple[float, ...]:
    part = cv2.resize(picture[_window(picture, spot, margin)], (_SIDE, _SIDE), interpolation=cv2.INTER_AREA)
    return tuple(np.median(np.concatenate([part[0], part[-1], part[:, 0], part[:, -1]]), axis=0).tolist())


def alone(picture: Picture, spot: Spot) -> Picture:
    """With plain table round it, so that its pieces have the size in the picture that a reader expects."""
    part = picture[_window(picture, spot)]
    room = max(part.shape[:2]) // 3
    return cv2.copyMakeBorder(part, room, room, room, room, cv2.BORDER_CONSTANT, value=_surrounding(picture, spot, 0))


def without(picture: Picture, spot: Spot) -> Picture:
    """The spot fades into the table's colour, since an edge would make it look like a card."""
    margin, wiped = round(_FEATHER * picture.shape[1]) + 1, picture.copy()
    window, cover = _window(picture, spot, 2 * margin), np.zeros(picture.shape[:2], np.float32)
    cover[_window(picture, spot, margin)] = 1
    share = cv2.blur(cover[window], (2 * margin + 1,) * 2, borderType=cv2.BORDER_REPLICATE)
    plain = np.empty_like(picture[window])
    plain[:] = _surrounding(picture, spot, 2 * margin)
    wiped[window] = cv2.blendLinear(plain, np.ascontiguousarray(picture[window]), share, 1 - share)
    return wiped
