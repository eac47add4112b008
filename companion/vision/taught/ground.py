"""The colour round the rim of a set's faces, which tells an untaught tile of the set from a board's printed square."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision.arrays import Array, Picture
from companion.vision.teaching.pack import Sample

_SIDE = 16  # pixels across a face, of which the second ring from the edge is judged
_MOST_OF_IT = 0.72  # of the rim; a hole between thick tiles has their colour along two sides
_LAMPS = 55  # distance in Lab colour that another lamp or a shadow can make


@dataclass(frozen=True, eq=False)
class Ground:
    colour: Array
    spread: float  # large for a set of many grounds, which then rules nothing out

    @classmethod
    def of(cls, samples: Sequence[Sample]) -> "Ground":
        rims = np.array([np.median(_rim(sample.picture), axis=0) for sample in samples])
        colour = np.median(rims, axis=0)
        return cls(colour, float(np.percentile(np.linalg.norm(rims - colour, axis=1), 85)))

    def fits(self, face: Picture) -> bool:
        near = np.linalg.norm(_rim(face) - self.colour, axis=1) < 1.5 * self.spread + _LAMPS
        return bool(near.mean() > _MOST_OF_IT)


def _rim(face: Picture) -> Array:
    inner = cv2.cvtColor(cv2.resize(face, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2LAB)[1:-1, 1:-1]
    return np.concatenate([inner[0], inner[-1], inner[:, 0], inner[:, -1]])
