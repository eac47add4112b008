"""Where two pictures from one camera differ. It shows a piece that has come, whatever the piece looks like."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array, Picture
from companion.vision.masks import share_under

_PIXELS = 20  # across a piece in the pictures that are compared
_BLACK = 25  # levels, added to keep ratios sane
_CHANGED = 0.08  # in the logarithm of a colour
_NOISE_MARGIN = 3.5  # times the median change, for a dark or noisy picture
_NOISE = 0.025  # of the brightness: what a camera leaves in a patch of bare table
UNTOUCHED = 0.9  # the resemblance that noise and compression leave
MIDDLE, MIDDLE_NOISE = 0.6, 0.08  # of an outline, a piece's print; the resemblance that so few pixels lose
_PLAINLY = 1.2  # times the least change: more than specks of compression reach
_SHAKEN = 0.25  # such a least change is no noise: the whole pattern of the cloth has shifted
_UPHEAVAL = 0.2  # of the picture: the camera has moved, or the light
_OTHER_LAMP = 0.06  # between the logarithms of the three colours
_HAND = 0.025  # of the picture: the box round a hand, at the least
_TOUCHED, _COVERED = 0.06, 0.4  # of an outline
_SMALLEST = 0.4  # a patch against a piece
_SIZES = (0.65, 1.6)  # of a patch against a piece; a shadow adds to it
_FILLED = 0.7  # of a patch's four-cornered outline


@dataclass(frozen=True, eq=False)
class Changes:
    mask: Array
    amount: Array  # of the change at each pixel of the mask, in which 1 is the least that counts
    shape: tuple[int, ...]  # of the pictures
    size: float  # of a piece, in their pixels

    def touch(self, outline: Array) -> bool:
        return share_under(self.mask, outline, self.shape) > _TOUCHED

    def cover(self, outline: Array) -> bool:
        return share_under(self.mask, outline, self.shape) > _COVERED

    def may_be_an_arm(self) -> bool:
        """A patch reaches the picture's rim, or is as large as a hand whose sleeve has the table's colour."""
        large = any(geometry.size_of(box) ** 2 > _HAND * self.shape[0] * self.shape[1] for box in self.patches)
        far = np.array(self.shape[1::-1]) - self.size / 4
        return large or any(np.any((box < 1) | (box > far)) for box in self.patches)

    @cached_property
    def patches(self) -> list[Array]:
        """The box round each changed patch that may be a piece, or more."""
        scale = self.mask.shape[1] / self.shape[1]
        stats = cv2.connectedComponentsWithStats(self.mask)[2][1:]
        boxes = stats[stats[:, cv2.CC_STAT_AREA] > (_SMALLEST * self.size * scale) ** 2]
        return [(box[:2] + (geometry.SQUARE + 0.5) * box[2:4]) / scale for box in boxes]

    def peaks(self, size: float) -> Array:
        """The points at which a thing of so many pixels would have changed most, the strongest first."""
        scale = self.mask.shape[1] / self.shape[1]
        side = max(3, round(size * scale))
        amount = cv2.blur(self.amount, (side, side))
        peaks = np.argwhere((amount > 1) & (amount == cv2.dilate(amount, np.ones((2 * side, 2 * side)))))
        return np.asarray((peaks[np.argsort(-amount[tuple(peaks.T)]), ::-1] + 0.5) / scale - 0.5)

    def squares(self) -> list[Array]:
        """The outline of each changed patch that has about a piece's size and shape. One at the rim may be fingers."""
        scale, outlines = self.mask.shape[1] / self.shape[1], []
        closed = cv2.morphologyEx(self.mask, cv2.MORPH_CLOSE, np.ones((3, 3)))
        solid = cv2.morphologyEx(closed, cv2.MORPH_OPEN, np.ones((5, 5)))
        # A piece in the colour of a checked cloth changes only the lines of it.
        lines = [cv2.convexHull(contour) for contour in _contours((self.amount > _PLAINLY).astype(np.uint8))]
        for contour in _contours(solid) + lines:
            side = cv2.contourArea(contour) ** 0.5
            cut_off = contour.min() == 0 or np.any(contour.max(axis=(0, 1)) + 1 == self.mask.shape[::-1])
            sized = _SIZES[0] < side / (self.size * scale) < _SIZES[1]
            if sized and not cut_off and len(hull := cv2.convexHull(contour)) >= 4:
                corners = cv2.approxPolyN(hull.astype(np.float32), 4).reshape(-1, 2).astype(float)
                if len(corners) == 4 and side**2 > _FILLED * geometry.size_of(corners) ** 2:
                    clockwise = corners if np.linalg.det(geometry.sides(corners)) > 0 else corners[::-1]
                    outlines.append((clockwise + 0.5) / scale - 0.5)
        return [one for at, one in enumerate(outlines) if not any(geometry.overlap(o, one) for o in outlines[:at])]


def between(before: Picture, now: Picture, size: float) -> Changes | None:
    """For pieces about `size` pixels across. None if the camera has moved or the lamp is another."""
    if before.shape != now.shape:
        return None
    old, new = (_small(picture, min(1.0, _PIXELS / size)) for picture in (before, now))
    ratio = cv2.log(new / old)
    light = cv2.medianBlur(np.ascontiguousarray(ratio[:: _PIXELS // 2 + 3, :: _PIXELS // 2 + 3]), 5)
    light = cv2.resize(cv2.blur(cv2.medianBlur(light, 5), (3, 3)), ratio.shape[1::-1])
    blue, green, red = cv2.split(cv2.absdiff(cv2.blur(ratio, (3, 3)), light))
    change = cv2.max(cv2.max(blue, green), red)
    least = max(_CHANGED, _NOISE_MARGIN * float(np.median(change[::5, ::5])))
    mask = cv2.medianBlur((change > least).astype(np.uint8), 3)  # compression leaves specks wherever an arm has passed
    relit = np.ptp(cv2.mean(light)[:3]) > _OTHER_LAMP
    return (
        None if relit or least > _SHAKEN or mask.mean() > _UPHEAVAL else Changes(mask, change / least, now.shape, size)
    )


def resemblance(before: Picture, was: Array, now: Picture, outline: Array) -> float:
    """Between two outlines with their rims, in whatever light: near 1 for the same thing, near 0 for another.

    It goes by the contrast that there is, so it sees a black die leave a black table.
    """
    old, new = _relief(before, was), _relief(now, outline)
    noise = 2 * _NOISE**2 * len(old)
    return float((2 * old @ new + noise) / (old @ old + new @ new + noise))


def likeness(before: Picture, was: Array, now: Picture, outline: Array) -> float:
    """Of the print as well as the rim, since one piece may come just where another lay."""
    middle = resemblance(before, geometry.scaled(was, MIDDLE), now, geometry.scaled(outline, MIDDLE)) + MIDDLE_NOISE
    return min(resemblance(before, was, now, outline), middle)


def _relief(picture: Picture, outline: Array) -> Array:
    patch = cv2.blur(geometry.lone_face(picture, outline, (_PIXELS, _PIXELS), 1.3) + np.float32(_BLACK), (3, 3))
    return np.asarray(patch / cv2.mean(patch)[:3] - 1).ravel()


def _contours(mask: Array) -> list[Array]:
    return list(cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0])


def _small(picture: Picture, scale: float) -> Array:
    twice = cv2.resize(picture, None, fx=2 * scale, fy=2 * scale, interpolation=cv2.INTER_LINEAR)
    return cv2.resize(twice, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA) + np.float32(_BLACK)
