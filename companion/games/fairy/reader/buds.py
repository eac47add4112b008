"""Proposes which sides of freshly photographed tiles have buds, for the family to correct."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.games.grid import SIDES
from companion.vision.arrays import Picture

_SIDE = 40  # pixels
_RIM = slice(2, 4)  # rows just inside the edge: past any border line, and short of a large emblem
_STALK = slice(17, 23)
_FLANKS = [*range(9, 14), *range(26, 31)]


def propose_buds(faces: Sequence[Picture]) -> list[str]:
    """A bud is where the middle of an edge differs from the edge on either side of it, as a stalk does."""
    if not faces:
        return []
    smalls = [cv2.resize(face, (_SIDE, _SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) for face in faces]
    edges = np.array([[np.rot90(small, turn)[_RIM].mean(axis=0) for turn in range(4)] for small in smalls])
    differences = edges[:, :, _STALK].mean(axis=2) - np.median(edges[:, :, _FLANKS], axis=2)
    strongest = np.linalg.norm(differences, axis=2).argmax(axis=1)  # every tile has at least one
    stalk = np.median(differences[np.arange(len(faces)), strongest], axis=0)
    like_a_stalk = differences @ stalk > 0.45 * (stalk @ stalk)
    return [
        "".join(side for index, side in enumerate(SIDES) if sides[index] or index == surest)
        for sides, surest in zip(like_a_stalk, strongest, strict=True)
    ]
