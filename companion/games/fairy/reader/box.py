"""Sorts a lesson of many tiles, so that the family names each drawing once, and each kind only a few times."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.games.fairy.reader.buds import propose_buds
from companion.games.fairy.rules.plant import Tile
from companion.vision import geometry
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid
from companion.vision.taught.parts import PLAY, SIDE, TURNED, Patches
from companion.vision.taught.steps import SHORT_LEAD
from companion.vision.teaching.library import Library
from companion.vision.teaching.pack import Sample

KNOWN = -1
_ALIKE = 0.2  # the distance of the most unlike patches, in two copies of one drawing
_INNER = TURNED[0].reshape(10, 10)[1:-1, 1:-1].ravel()  # the rim may have caught some table
_RIVALS = 3  # faces that are compared closely


def twins(faces: Sequence[Picture], taught: Sequence[Sample]) -> list[int | None]:
    """For each face: `KNOWN`, or the first earlier one that is the same drawing in some turn, or else None."""
    pictures = [*(sample.picture for sample in taught), *faces]
    smalls = list(map(_small, pictures))
    # A large emblem hides most of a stalk, so copies must have the same buds too.
    shapes = [min(Tile("stem", buds).turns()) for buds in propose_buds(pictures)]
    rough = np.array([[np.log(np.rot90(one, turn)[2::4, 2::4] + 25).ravel() for turn in range(4)] for one in smalls])
    found: list[int | None] = []
    firsts = list(range(len(taught)))
    for at in range(len(taught), len(smalls)):
        kin = [first for first in firsts if shapes[first] == shapes[at]]
        nearest = [kin[i] for i in np.argsort(np.abs(rough[kin] - rough[at, 0]).sum(2).min(1))[:_RIVALS]]
        same = next((other for other in nearest if _is_a_copy(smalls[at], smalls[other])), None)
        firsts += [at] * (same is None)
        found.append(None if same is None else max(same - len(taught), KNOWN))
    return found


def named(faces: Sequence[Picture], library: Library) -> list[str]:
    """As far as the kinds that were taught say so plainly."""
    labels = []
    for face in faces:
        outline = (geometry.SQUARE + 0.5) * face.shape[1::-1] - 0.5
        kind = library.kinds and library.kinds.name(Pyramid(face), outline[None], outline[:0, None])[0]
        labels.append(kind.label if kind and kind.lead > SHORT_LEAD else "")
    return labels


def _small(picture: Picture) -> Array:
    """In one light, whatever shadow it lay in."""
    small = cv2.resize(picture, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32) + 4
    return np.asarray(small * (128 / small.mean(axis=(0, 1))))


def _is_a_copy(face: Array, other: Array) -> bool:
    seen = Patches.seen(np.pad(face, ((PLAY, PLAY), (PLAY, PLAY), (0, 0)), "edge"), _INNER)
    return bool(Patches.taught([other], _INNER).distances(seen)[0].max(axis=1).min() < _ALIKE)
