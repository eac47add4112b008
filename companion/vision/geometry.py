"""Perspective: moving points and pixels between a picture and a flat, squared-up view."""

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.vision.reading import Array, Picture

SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])  # clockwise from the top left


def carry(homography: Array, points: ArrayLike) -> Array:
    moved = np.asarray(points, float) @ homography[:, :2].T + homography[:, 2]
    return np.asarray(moved[..., :2] / moved[..., 2:])


def scaling(factor: float | tuple[float, float], shift: ArrayLike = (0, 0)) -> Array:
    """Scales, then shifts."""
    matrix = np.diag([*np.broadcast_to(factor, 2), 1.0])
    matrix[:2, 2] = shift
    return matrix


def onto(outline: Array) -> Array:
    """The homography from the unit square about the origin to four corners."""
    return cv2.getPerspectiveTransform(SQUARE.astype(np.float32), outline.astype(np.float32))


def sides(outlines: Array) -> Array:
    """The across and down sides of each outline, as the columns of a matrix."""
    return np.asarray(np.swapaxes(outlines, -1, -2) @ SQUARE)


def size_of(outline: Array) -> float:
    """The side of a square of the same area, or the length of a line."""
    if len(outline) == 2:
        return float(np.hypot(*(outline[1] - outline[0])))
    (a, b), (c, d) = sides(outline).tolist()
    return float(abs(a * d - b * c) ** 0.5)


def turned_like(outline: Array, other: Array) -> Array:
    """The same corners, starting from the one that lies where the other outline's first does."""
    count = len(outline)
    turns = outline[(np.arange(count) + np.arange(count)[:, None]) % count]
    return np.asarray(turns[(turns * (other - other.mean(axis=0))).sum(axis=(1, 2)).argmax()])


def inside(outline: Array, point: Array, margin: float = 0.0) -> bool:
    return cv2.pointPolygonTest(outline.astype(np.float32), (float(point[0]), float(point[1])), True) >= -margin


def overlap(one: Array, other: Array) -> float:
    """The share of the first outline that lies within the second."""
    return cv2.intersectConvexConvex(one.astype(np.float32), other.astype(np.float32))[0] / size_of(one) ** 2


def fit_grid(places: Array, outlines: Array) -> Array:
    """The homography from grid places to the picture. Using corners keeps a straight line of pieces determined."""
    corners = (places[:, None] + SQUARE).reshape(-1, 2)
    homography = cv2.findHomography(corners, outlines.reshape(-1, 2))[0]
    return onto(outlines[0]) @ scaling(1, -places[0]) if homography is None else np.asarray(homography)


class Pyramid:
    """A picture with halved copies, so that a small view of it is neither slow nor jagged."""

    def __init__(self, picture: Picture) -> None:
        self.levels = [picture]
        self.size = np.array(picture.shape[1::-1])

    def level(self, shrink: float) -> tuple[Picture, Array]:
        """The copy to sample when one view pixel spans `shrink` picture pixels, and the homography into it."""
        wanted = int(np.clip(np.log2(max(shrink, 1)) + 0.25, 0, max(np.log2(self.size.min()) - 2, 0)))
        while len(self.levels) <= wanted:
            last = self.levels[-1]
            even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
            self.levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        factor = 0.5**wanted
        return self.levels[wanted], scaling(factor, (factor - 1) / 2)

    def view(self, to_picture: Array, size: tuple[int, int], fill: bool = False) -> Picture:
        """`to_picture` takes the view's pixels to the picture's. Beyond the edge, the edge repeats, or is `fill`ed."""
        level, into = self.level(size_of(carry(to_picture, SQUARE + np.array(size) / 2)))
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        if not fill:
            return cv2.warpPerspective(level, into @ to_picture, size, None, flags, cv2.BORDER_REPLICATE)
        plain = cv2.mean(level[::16, ::16])  # repeated edges make streaks that look like sticks
        return cv2.warpPerspective(level, into @ to_picture, size, None, flags, cv2.BORDER_CONSTANT, plain)

    def face(self, outline: Array, size: tuple[int, int], margin: float = 1.0) -> Picture:
        """What lies within the outline, grown by `margin`, squared up."""
        return self.view(onto(outline) @ unit_of(size, margin), size)

    def room(self, points: Array) -> Array:
        """How far inside the picture each point is, in pixels."""
        return np.asarray(np.minimum(points + 0.5, self.size - 0.5 - points).min(axis=-1))


def unit_of(size: tuple[int, int], margin: float = 1.0) -> Array:
    """From the pixels of a face to the unit square about the origin."""
    return scaling((margin / size[0], margin / size[1]), margin * (0.5 / np.array(size) - 0.5))
