"""Perspective: moving points and pixels between a picture and a flat, squared-up view."""

import math
from functools import cache, lru_cache

import cv2
import numpy as np
from numpy.typing import ArrayLike

from companion.vision.arrays import Array, Picture

SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])  # clockwise from the top left
_BLOCK = 16  # pixels: a part of a picture that starts at a multiple of this is halved just as the whole would be
_SAMPLING = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def project(homography: Array, points: ArrayLike) -> Array:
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
    (ax, ay), (bx, by), (cx, cy), (dx, dy) = outline.tolist()
    return math.sqrt(abs((cx - ax) * (dy - by) - (cy - ay) * (dx - bx)) / 2)


def scaled(outlines: Array, factor: float) -> Array:
    """About its own middle. For one outline, or many."""
    middles = outlines.sum(axis=-2, keepdims=True) / outlines.shape[-2]
    return np.asarray(middles + (outlines - middles) * factor)


def distances(points: Array, others: Array) -> Array:
    """A row for each point. Several times quicker than NumPy's `norm`, which is slow along a short axis."""
    across, down = points[:, :1] - others[:, 0], points[:, 1:] - others[:, 1]
    return np.asarray(np.sqrt(across * across + down * down))


def turned_like(outlines: Array, other: Array) -> Array:
    """The same corners, starting from the one that lies where the other outline's first does. For one, or many."""
    count = len(other)
    turns = outlines[..., (np.arange(count) + np.arange(count)[:, None]) % count, :]
    best = (turns * (other - other.mean(axis=0))).sum(axis=(-2, -1)).argmax(axis=-1)
    return np.asarray(np.take_along_axis(turns, best[..., None, None, None], axis=-3)[..., 0, :, :])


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
        self.picture_size = picture.shape[1], picture.shape[0]
        self._most_halvings = max(math.log2(min(picture.shape[:2])) - 2, 0)

    def level(self, shrink: float) -> tuple[Picture, Array]:
        """The copy to sample when one view pixel spans `shrink` picture pixels, and the homography into it."""
        wanted = int(min(math.log2(max(1.0, shrink)) + 0.25, self._most_halvings))
        while len(self.levels) <= wanted:
            last = self.levels[-1]
            even = last[: len(last) // 2 * 2, : last.shape[1] // 2 * 2]
            self.levels.append(cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA))
        return self.levels[wanted], _halved(wanted)

    def view(self, to_picture: Array, size: tuple[int, int], fill: bool = False) -> Picture:
        """`to_picture` takes the view's pixels to the picture's. Beyond the edge, the edge repeats, or is `fill`ed."""
        level, into = self.level(size_of(project(to_picture, SQUARE + np.array(size) / 2)))
        if not fill:
            return cv2.warpPerspective(level, into @ to_picture, size, None, _SAMPLING, cv2.BORDER_REPLICATE)
        plain = cv2.mean(level[::16, ::16])  # repeated edges make streaks that look like sticks
        return cv2.warpPerspective(level, into @ to_picture, size, None, _SAMPLING, cv2.BORDER_CONSTANT, plain)

    def face(self, outline: Array, size: tuple[int, int], margin: float = 1.0) -> Picture:
        """What lies within the outline, grown by `margin`, squared up."""
        return self.view(onto(outline) @ unit_of(size, margin), size)

    def faces(self, outlines: ArrayLike, size: tuple[int, int], margin: float = 1.0) -> Array:
        """`face` for many outlines, with the sums done for all at once."""
        views = np.array([onto(outline) for outline in np.asarray(outlines)]) @ unit_of(size, margin)
        pixel = np.append(SQUARE + np.array(size) / 2, np.ones((4, 1)), axis=1) @ views.transpose(0, 2, 1)
        shrinks = np.sqrt(np.abs(np.linalg.det(sides(pixel[..., :2] / pixel[..., 2:]))))
        faces = np.empty((len(views), size[1], size[0], *self.levels[0].shape[2:]), np.uint8)
        for face, view, shrink in zip(faces, views, shrinks.tolist(), strict=True):
            level, into = self.level(shrink)
            cv2.warpPerspective(level, into @ view, size, face, _SAMPLING, cv2.BORDER_REPLICATE)
        return faces

    def room(self, points: Array) -> Array:
        """How far inside the picture each point is, in pixels."""
        return np.asarray(np.minimum(points + 0.5, self.size - 0.5 - points).min(axis=-1))


def lone_face(picture: Picture, outline: Array, size: tuple[int, int], margin: float = 1.0) -> Picture:
    """`Pyramid.face` for a picture that has no pyramid: only the part round the outline is halved."""
    left, top, width, height = cv2.boundingRect(scaled(outline, 1.1 * margin).astype(np.int32))
    start = [max(near - _BLOCK, 0) // _BLOCK * _BLOCK for near in (left, top)]
    part = picture[start[1] : max(top + height + _BLOCK, 0), start[0] : max(left + width + _BLOCK, 0)]
    return (
        Pyramid(part).face(outline - start, size, margin) if part.size else Pyramid(picture).face(outline, size, margin)
    )


@cache
def _halved(times: int) -> Array:
    return scaling(0.5**times, (0.5**times - 1) / 2)


@lru_cache(maxsize=32)
def unit_of(size: tuple[int, int], margin: float = 1.0) -> Array:
    """From the pixels of a face to the unit square about the origin."""
    return scaling((margin / size[0], margin / size[1]), margin * (0.5 / np.array(size) - 0.5))


def rotation(degrees: float) -> Array:
    """Turns column vectors clockwise as seen from above."""
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return np.array([[cos, -sin], [sin, cos]])


def turn_of(homography: Array, point: ArrayLike) -> float:
    """Degrees clockwise by which it turns things at this point."""
    (east, west), (south, north) = sides(project(homography, point + SQUARE))
    return math.degrees(math.atan2(south - west, east + north))
