"""Names a tile by what it is made of, for a set in which one label covers many artworks: forests, lakes, fields."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.vision import networks
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array
from companion.vision.taught.library import Kind
from companion.vision.teaching.pack import Sample

_SIDE = 64  # pixels
_INNER = 0.89  # the share of a face that is judged
_IMAGENET = np.array([(124, 116, 104), (58, 57, 57)], np.float32)  # the mean and spread of RGB that ResNet expects
_DEEPEST = slice(128, None)  # of the features
_RIM = np.abs(np.indices((32, 32)) - 15.5).max(axis=0) > 10
_WIDTH, _RIDGE = 0.3, 0.01  # of the kernel, against the examples' spread
_FULL_LEAD = 0.6
_FARTHEST = 1.4  # times the distance at which the odd ones of the examples lie from their nearest


def _described(faces: Array) -> list[Array]:
    """Pretrained features, and plain statistics of colour and roughness."""
    planes = np.moveaxis((faces[..., ::-1] - _IMAGENET[0]) / _IMAGENET[1], -1, 1).astype(np.float32, order="C")
    batches = [networks.network("features")(planes[start : start + 32]) for start in range(0, len(planes), 32)]
    blue, green, red = np.log(faces.reshape(-1, 32, 2, 32, 2, 3).mean(axis=(2, 4)) + 20).transpose(3, 0, 1, 2)
    light = (blue + green + red) / 3
    maps = np.stack(
        [light / 2, red - green, (red + green) / 2 - blue, np.hypot(*np.gradient(light, axis=(1, 2))) ** 0.5]
    )
    spreads = np.vstack([np.percentile(maps[..., part], (10, 30, 50, 70, 90), axis=2) for part in (_RIM, ~_RIM)])
    return [np.sqrt(np.concatenate(batches)[:, _DEEPEST].mean(axis=(2, 3))), spreads.reshape(-1, len(faces)).T]


def _apart(points: Array, others: Array) -> Array:
    squares = np.vecdot(points, points)[:, None] + np.vecdot(others, others) - 2 * points @ others.T
    return np.asarray(np.sqrt(squares.clip(0)))


class Textures:
    """Kernel ridge regression, which weighs what the examples of a label share and the others lack."""

    def __init__(self, samples: Sequence[Sample]) -> None:
        whole = round(_SIDE / _INNER)
        inner = slice((whole - _SIDE) // 2, (whole + _SIDE) // 2)
        faces = [cv2.resize(one.picture, (whole, whole), interpolation=cv2.INTER_AREA)[inner, inner] for one in samples]
        described = _described(np.array(faces))
        self._scales = [np.sqrt(2 * part.var(axis=0).sum()) + 1e-6 for part in described]
        self._points = self._scaled(described)
        self._labels, which = np.unique([sample.label for sample in samples], return_inverse=True)
        apart = _apart(self._points, self._points)
        kernel = np.exp(-_WIDTH * apart) + _RIDGE * np.eye(len(apart))
        self._weights = np.linalg.solve(kernel, np.eye(len(self._labels))[which])
        self._farthest = _FARTHEST * np.percentile(np.sort(apart, axis=1)[:, 1], 98)

    def _scaled(self, described: Sequence[Array]) -> Array:
        return np.hstack([part / scale for part, scale in zip(described, self._scales, strict=True)])

    def name(self, pyramid: Pyramid, outlines: Array, others: Array) -> list[Kind | None]:
        apart = _apart(self._scaled(_described(pyramid.faces(outlines, (_SIDE, _SIDE), _INNER))), self._points)
        kinds: list[Kind | None] = []
        for scores, nearest in zip(np.exp(-_WIDTH * apart) @ self._weights, apart.min(axis=1), strict=True):
            best, second = np.argsort(-scores)[:2]
            lead = float(scores[best] - scores[second]) / _FULL_LEAD
            kind = Kind(str(self._labels[best]), str(self._labels[second]), lead, float(nearest / self._farthest))
            kinds.append(kind if kind.strangeness < 1 else None)
        return kinds
