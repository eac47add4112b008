"""Registers each frame to the table, so that a camera that sways, is held or is carried shows a table that lies still.

The table's coordinates are the pixels of the view in which watching began.
"""

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE, project, scaling

LANDMARKS = 90
FAINTEST_CORNER = 6e-4  # the smaller eigenvalue of a patch of relief; sensor noise on a plain cloth stays below it
FEWEST_AGREEING = 7  # landmarks
LEAST_SHARE = 0.25  # of the landmarks: an arm or two may hide the rest
OFF_COURSE = 0.6  # pixels of the relief, beyond which a landmark has moved by itself
SAME_PATCH = 0.75  # correlation
UNMOVED = 0.06  # pixels of the relief: what noise makes of a camera that stands still
NUDGED = 1.5  # pixels of a thumbnail: as far as a tile lies off the one below
WIDE_SPREAD = 0.3  # of the picture; landmarks that cover less can't show a change of perspective
SEARCH_SPREAD = 0.08  # the same, for a search: from a small pile alone, perspective is wild at the picture's rim
SEARCH_SECONDS = 0.19  # between searches for a table that has been lost
ALL_CHANGED = 4  # levels, in half of the picture
SEARCH_ERROR = 6.0  # pixels of a thumbnail by which a search alone may be out
SHAKY_SECONDS = 0.7
_WINDOW = (13, 13)
_PATCH = np.mgrid[-4:5:2, -4:5:2].reshape(2, -1).T


class Steadier:
    """Works on thumbnails. `transform` takes the table's coordinates to the newest frame's; None until they differ."""

    def __init__(self, thumbnail: Picture) -> None:
        self.transform: Array | None = None
        self.lost = False
        self._points: Array = np.zeros((0, 2), np.float32)
        self._shaken_at = self._searched_at = -np.inf
        self.remember(thumbnail)

    def remember(self, thumbnail: Picture, without: Array | None = None) -> None:
        """Takes its landmarks from the newest frame, leaving out a mask of arms."""
        key = _warped(_relief(thumbnail), self.transform)
        allowed = np.zeros_like(key)
        allowed[5:-5, 5:-5] = 1
        if without is not None:
            allowed &= 1 - cv2.resize(without, allowed.shape[::-1], interpolation=cv2.INTER_NEAREST)
        found, strength = cv2.goodFeaturesToTrackWithQuality(key, LANDMARKS, 0.01, 9, allowed, blockSize=5)
        points = np.zeros((0, 2), "f4") if found is None else found.reshape(-1, 2)[np.ravel(strength) > FAINTEST_CORNER]
        if without is not None and without.any() and len(points) < min(2 * FEWEST_AGREEING, len(self._points)):
            return  # the arms hide most of them, so the old ones are better
        self._key, self._key_picture = key, (thumbnail, self.transform)
        self._points, self._patches = points, _patches(key, points)

    def follow(self, thumbnail: Picture, time: float) -> None:
        if len(self._points) < FEWEST_AGREEING:
            self._follow_roughly(thumbnail, time)
            return
        relief, start = _relief(thumbnail), self.transform
        if start is not (at_rest := self._key_picture[1]) and self._is_near(at_rest):
            old, new = self._tracked(_warped(relief, at_rest))
            if len(old) >= FEWEST_AGREEING and _unmoved(old, new):  # it was only a piece that moved
                self.transform, self.lost = at_rest, False
                return
        step = self._step(_warped(relief, start))
        if step is None and time >= self._searched_at + SEARCH_SECONDS:
            self._searched_at, (picture, transform) = time, self._key_picture
            if (found := locate(picture, thumbnail)) is not None:
                start = found if transform is None else found @ transform
                step = self._step(_warped(relief, start))
        self.lost = step is None
        if step is not None and (start is not self.transform or _farthest(step, self._points * 2) > 2 * UNMOVED):
            self.transform, self._shaken_at = step if start is None else start @ step, time

    def is_shaky(self, time: float) -> bool:
        """The camera has just moved, or may have: there is too little on the table to tell."""
        return self.lost or len(self._points) < 2 * FEWEST_AGREEING or time < self._shaken_at + SHAKY_SECONDS

    def strayed(self) -> float:
        """How far the camera is from where it began, as a share of the picture's diagonal."""
        size = 2 * np.array(self._key.shape[::-1])
        return 0.0 if self.transform is None else _farthest(self.transform, (SQUARE + 0.5) * size) / np.hypot(*size)

    def _follow_roughly(self, thumbnail: Picture, time: float) -> None:
        """A bare table has too few landmarks to steady by, but its grain still shows that the camera was carried."""
        picture, transform = self._key_picture
        changed = np.median(cv2.absdiff(picture[::8, ::8], thumbnail[::8, ::8])) > ALL_CHANGED
        if not changed or time < self._searched_at + SEARCH_SECONDS:
            return
        self._searched_at, found = time, locate(picture, thumbnail)
        if found is not None:
            found = found if transform is None else found @ transform
            step = found if self.transform is None else found @ np.linalg.inv(self.transform)
            if _farthest(step, (SQUARE / 2 + 0.5) * thumbnail.shape[1::-1]) > SEARCH_ERROR:
                self.transform, self._shaken_at = found, time

    def _is_near(self, other: Array | None) -> bool:
        here, there = (np.eye(3) if one is None else one for one in (self.transform, other))
        return _farthest(np.linalg.inv(there) @ here, self._points * 2) < NUDGED

    def _tracked(self, relief: Array) -> tuple[Array, Array]:
        """The landmarks that are still to be seen: where they were, and where they are."""
        moved, found, _ = cv2.calcOpticalFlowPyrLK(
            self._key, relief, self._points, None, winSize=_WINDOW, maxLevel=2, criteria=(3, 8, 0.02)
        )  # type: ignore[call-overload]
        same = (found.ravel() > 0) & ((_patches(relief, moved) * self._patches).sum(axis=1) > SAME_PATCH)
        return self._points[same], moved[same]

    def _step(self, relief: Array) -> Array | None:
        """What is still needed to lay this picture on the remembered one."""
        (old, new), fewest = self._tracked(relief), max(FEWEST_AGREEING, LEAST_SHARE * len(self._points))
        if len(old) < fewest:
            return None
        if _unmoved(old, new):
            return np.eye(3)
        if len(old) > 4 * FEWEST_AGREEING and cv2.contourArea(cv2.convexHull(old)) > WIDE_SPREAD * relief.size:
            step, agreeing = cv2.findHomography(old, new, cv2.RANSAC, OFF_COURSE, maxIters=100)
        else:
            step, agreeing = cv2.estimateAffinePartial2D(old, new, ransacReprojThreshold=OFF_COURSE)
            step = None if step is None else np.vstack([step, (0, 0, 1)])
        return None if step is None or agreeing.sum() < fewest else rescaled(step, 2)


def locate(before: Picture, now: Picture) -> Array | None:
    """The homography between two thumbnails of one table, taken from anywhere."""
    finder = cv2.ORB.create(500, nlevels=5, edgeThreshold=16, fastThreshold=8)
    (old, old_looks), (new, new_looks) = (finder.detectAndCompute(picture, None) for picture in (before, now))
    if min(len(old), len(new)) < 2 * FEWEST_AGREEING:
        return None
    pairs = cv2.BFMatcher(cv2.NORM_HAMMING, crossCheck=True).match(old_looks, new_looks)
    if len(pairs) < 2 * FEWEST_AGREEING:
        return None
    ends = np.array([(old[pair.queryIdx].pt, new[pair.trainIdx].pt) for pair in pairs], np.float32)
    homography, agreeing = cv2.findHomography(ends[:, 0], ends[:, 1], cv2.USAC_FAST, 3.0, maxIters=500)
    if (
        homography is not None
        and cv2.contourArea(cv2.convexHull(ends[agreeing.ravel() > 0, 0])) < SEARCH_SPREAD * before[..., 0].size
    ):
        similarity, agreeing = cv2.estimateAffinePartial2D(ends[:, 0].copy(), ends[:, 1].copy())
        homography = None if similarity is None else np.vstack([similarity, (0, 0, 1)])
    plausible = homography is not None and 0.2 < np.linalg.det(homography[:2, :2]) < 5
    return homography if plausible and agreeing.sum() >= 2 * FEWEST_AGREEING else None


def rescaled(homography: Array, factor: float | tuple[float, float]) -> Array:
    """The same change of view, for pictures that are so many times as large."""
    larger = scaling(factor, (np.array(factor) - 1) / 2)
    return np.asarray(larger @ homography @ np.linalg.inv(larger))


def _warped(relief: Array, transform: Array | None) -> Array:
    flags, size = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, relief.shape[::-1]
    return (
        relief
        if transform is None
        else cv2.warpPerspective(relief, rescaled(transform, 0.5), size, None, flags, borderValue=(128,))
    )


def _relief(thumbnail: Picture) -> Array:
    """Half the size, and with the light divided out."""
    grey = cv2.resize(cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY), None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    grey = cv2.add(cv2.GaussianBlur(grey, (3, 3), 0), np.full_like(grey, 12))
    return cv2.divide(grey, cv2.blur(grey, (15, 15)), scale=128)


def _patches(relief: Array, points: Array) -> Array:
    """A unit vector for each point."""
    if not len(points):
        return np.zeros((0, len(_PATCH)), np.float32)
    patches = cv2.remap(relief, (points[:, None] + _PATCH).astype(np.float32), None, cv2.INTER_LINEAR).astype("f4")  # type: ignore[call-overload]
    patches -= patches.mean(axis=1, keepdims=True)
    return np.asarray(patches / (np.linalg.norm(patches, axis=1, keepdims=True) + 1e-3))


def _unmoved(old: Array, new: Array) -> bool:
    """A camera moves every landmark. On a bare table, a new tile may move most of them."""
    return bool(np.quantile(np.hypot(*(new - old).T), 0.25) < UNMOVED)


def _farthest(homography: Array, points: Array) -> float:
    return float(np.hypot(*(project(homography, points) - points).T).max())
