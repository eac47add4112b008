"""Proposes which sides of freshly photographed tiles have buds, for the family to correct."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.games.grid import SIDES
from companion.vision.reading import Picture

_SIDE = 40  # pixels
_RIM = slice(2, 6)  # rows just inside the edge, past any border line
_STALK = slice(17, 23)
_FLANKS = [*range(9, 14), *range(26, 31)]


def propose_buds(faces: Sequence[Picture]) -> list[str]:
    """A bud is where the middle of an edge differs from the edge on either side of it."""
    if not faces:
        return []
    contrasts = []
    for face in faces:
        small = cv2.resize(face, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
        edges = [np.rot90(small, turn)[_RIM].mean(axis=0) for turn in range(4)]
        contrasts.append([np.linalg.norm(edge[_STALK].mean(axis=0) - np.median(edge[_FLANKS], 0)) for edge in edges])
    strongest = np.max(contrasts, axis=1)  # every tile has at least one
    bars = 0.4 * np.minimum(strongest, np.median(strongest))
    return [
        "".join(side for side, contrast in zip(SIDES, sides, strict=True) if contrast >= bar)
        for sides, bar in zip(contrasts, bars, strict=True)
    ]
