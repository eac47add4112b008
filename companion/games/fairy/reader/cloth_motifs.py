"""A motif of the cloth can pass for an untaught tile, and a green pen for a stem. But they have no edge."""

import numpy as np

from companion.vision import taught

_PIXELS, _MARGIN = 12, 1.5  # a face with a quarter of a side round it: two pixels of table, then eight of face
_RINGS = np.abs(np.indices((_PIXELS, _PIXELS)) - (_PIXELS - 1) / 2).max(axis=0)
_RIM, _AROUND = _RINGS == 3.5, _RINGS == 5.5
_BLACK = 20  # levels, added to keep ratios sane
_SAME = 0.1  # in the logarithm of a colour
_OTHER = 0.3
_SHARE = 0.35  # of what lies round it: the rest may be tiles, or other motifs
_ALONE = 0.75  # the same, for a thing that lies by itself
_WORSE, _SLIGHT = 2, 0.08  # times the usual mismatch, and a mismatch that says nothing


def among(search: taught.Search) -> set[int]:
    """The finds whose ground is that of the table round them, and that are unlike the known tiles."""
    known = np.array([piece.known for piece in search.found])
    if not known.any():
        return set()
    faces = np.log(search.pyramid.faces(search.outlines, (_PIXELS, _PIXELS), _MARGIN) + np.float32(_BLACK))
    grounds = np.median(faces[:, _RIM], axis=1)
    as_table = (np.abs(faces[:, _AROUND] - grounds[:, None]).max(axis=2) < _SAME).mean(axis=1)
    as_no_tile = np.abs(grounds[:, None] - grounds[known]).max(axis=2).min(axis=1) > _OTHER
    mismatches = 1 - np.array([piece.strength for piece in search.found])
    ill_matched = known & (mismatches > max(_WORSE * np.median(mismatches[known]), _SLIGHT))
    return set(np.flatnonzero(((as_table > _SHARE) & as_no_tile) | ((as_table > _ALONE) & ill_matched)).tolist())
