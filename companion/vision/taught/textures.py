"""Names a tile by what it is made of, for a set in which one label covers many artworks: forests, lakes, fields."""

from collections.abc import Iterator, Sequence
from itertools import islice

import cv2
import numpy as np

from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.networks import features
from companion.vision.teaching.library import Kind
from companion.vision.teaching.pack import Sample

_SIDE = 64  # pixels
_INNER = 0.89  # the share of a face that is judged
_RIM = np.abs(np.indices((32, 32)) - 15.5).max(axis=0) > 10
_WIDTH, _RIDGE = 0.3, 0.01  # of the kernel, against the examples' spread
_WEIGHTS = (1.0, 0.6)  # of the features, and of the statistics, which follow the lamp more
_RARITY = 0.2  # the power by which a label with few examples is made up for
_MOST_POINTS = 1500  # examples and other views of them, which bounds the time that learning takes
_FULL_LEAD = 0.6
_FARTHEST = 1.4  # times the distance at which the odd ones of the examples lie from their nearest


def _described(faces: Array) -> list[Array]:
    """Pretrained features, and plain statistics of colour and roughness."""
    blue, green, red = np.log(faces.reshape(-1, 32, 2, 32, 2, 3).mean(axis=(2, 4)) + 20).transpose(3, 0, 1, 2)
    light = (blue + green + red) / 3
    maps = np.stack(
        [light / 2, red - green, (red + green) / 2 - blue, np.hypot(*np.gradient(light, axis=(1, 2))) ** 0.5]
    )
    spreads = np.vstack([np.percentile(maps[..., part], (10, 30, 50, 70, 90), axis=2) for part in (_RIM, ~_RIM)])
    return [np.sqrt(features.of(faces)[:, features.DEEP].mean(axis=(2, 3))), spreads.reshape(-1, len(faces)).T]


def _views(faces: Array) -> Iterator[Array]:
    """The examples as they might lie on another day: turned, and in the shade, in the sun or out of focus."""
    yield faces
    yield (np.rot90(faces, 1, (1, 2)) * 0.65).astype(np.uint8)
    yield np.array([cv2.GaussianBlur(face, (0, 0), 1.1) for face in np.rot90(faces, 2, (1, 2))])
    yield np.minimum(np.rot90(faces, 3, (1, 2)) * 1.45, 255).astype(np.uint8)


def _apart(points: Array, others: Array) -> Array:
    squares = np.vecdot(points, points)[:, None] + np.vecdot(others, others) - 2 * points @ others.T
    return np.asarray(np.sqrt(squares.clip(0)))


class Textures:
    """Kernel ridge regression, which weighs what the examples of a label share and the others lack."""

    seamless = False

    def __init__(self, samples: Sequence[Sample]) -> None:
        whole = round(_SIDE / _INNER)
        inner = slice((whole - _SIDE) // 2, (whole + _SIDE) // 2)
        faces = [cv2.resize(one.picture, (whole, whole), interpolation=cv2.INTER_AREA)[inner, inner] for one in samples]
        views = [_described(view) for view in islice(_views(np.array(faces)), max(1, _MOST_POINTS // len(faces)))]
        spreads = [np.sqrt(2 * part.var(axis=0).sum()) + 1e-6 for part in views[0]]
        self._scales, self._taught = np.divide(spreads, _WEIGHTS), len(faces)
        self._points = np.vstack([self._scaled(view) for view in views])
        self._labels, which, counts = np.unique([one.label for one in samples], False, True, True)
        wanted = np.diag((counts.mean() / counts) ** _RARITY)[np.tile(which, len(views))]
        apart = _apart(self._points, self._points)
        self._weights = np.linalg.solve(np.exp(-_WIDTH * apart) + _RIDGE * np.eye(len(apart)), wanted)
        self._farthest = _FARTHEST * np.percentile(np.sort(apart[: len(faces), : len(faces)], axis=1)[:, 1], 98)

    def _scaled(self, described: Sequence[Array]) -> Array:
        return np.hstack([part / scale for part, scale in zip(described, self._scales, strict=True)])

    def name(self, pyramid: Pyramid, outlines: Array, others: Array) -> list[Kind | None]:
        apart = _apart(self._scaled(_described(pyramid.faces(outlines, (_SIDE, _SIDE), _INNER))), self._points)
        kinds: list[Kind | None] = []
        for scores, nearest in zip(
            np.exp(-_WIDTH * apart) @ self._weights, apart[:, : self._taught].min(axis=1), strict=True
        ):
            best, second = np.argsort(-scores)[:2]
            lead = float(scores[best] - scores[second]) / _FULL_LEAD
            kind = Kind(str(self._labels[best]), str(self._labels[second]), lead, float(nearest / self._farthest))
            kinds.append(kind if kind.strangeness < 1 else None)
        return kinds
