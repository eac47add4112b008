"""Sorts a lesson of many tiles, so that the family names each drawing once, and each kind only a few times."""

from collections.abc import Sequence

import numpy as np

from companion.games.grid import SIDES
from companion.vision.arrays import Array, Picture
from companion.vision.networks import namer
from companion.vision.teaching.library import Library, sized
from companion.vision.teaching.pack import Sample

KNOWN = -1
_SAME, _LEAD = 4, 3  # log odds: of two faces being one piece, and of the likeliest label against the next


def _described(faces: Sequence[Picture]) -> namer.Faces:
    return namer.describe([sized(face) for face in faces])


def propose_buds(faces: Sequence[Picture]) -> list[str]:
    """Every tile has at least one."""
    return [
        "".join(side for side, one in zip(SIDES, odds, strict=True) if one > 0 or one == odds.max())
        for odds in _described(faces).buds
    ]


def twins(faces: Sequence[Picture], taught: Sequence[Sample]) -> list[int | None]:
    """For each face: `KNOWN`, or the first earlier one that is the same piece in some turn, or else None."""
    pictures = [*(sample.picture for sample in taught), *faces]
    every = Library([Sample(f"{at:04}", picture) for at, picture in enumerate(pictures)])
    odds: Array = every.scores(_described(faces).embeddings)
    found: list[int | None] = []
    firsts = list(range(len(taught)))
    for at, row in enumerate(odds, len(taught)):
        same = max((first for first in firsts if row[first] > _SAME), key=row.__getitem__, default=None)
        firsts += [at] * (same is None)
        found.append(None if same is None else max(same - len(taught), KNOWN))
    return found


def named(faces: Sequence[Picture], library: Library) -> list[str]:
    """As far as the tiles that were taught say so plainly."""
    described = _described(faces)
    odds = library.scores(described.embeddings, described.buds)
    second, best = np.sort(np.column_stack([odds, np.zeros(len(odds))]), axis=1)[:, -2:].T
    return [
        library.labels[row.argmax()] * bool(lead > _LEAD and row.max() > 0)
        for row, lead in zip(odds, best - second, strict=True)
    ]
