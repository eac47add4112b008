"""Picks the sticks from among pens and the stripes of a cloth: there are six, and they are mostly alike."""

from collections.abc import Sequence

import cv2
import numpy as np

from companion.games.matchstix.reader import joints, messages, runs
from companion.games.matchstix.rules.layout import STICKS
from companion.vision import doubts, geometry
from companion.vision.arrays import Array, Picture
from companion.vision.reading import Doubt, Piece
from companion.vision.survey import Survey
from companion.vision.teaching.pack import Pack

_FAINTEST = 0.05  # the finder's score
_SHORTEST = 16  # pixels; enlarged from fewer, the grain of wood is all sticks
_ONE_OF_SIX = 2.5  # log odds that the rules add to the sixth stick, once five are plain, and take from a seventh
_IN_A_RUN = 3  # log odds for a part of a run that has just the colour of the other sticks
_OVERLAPPING = (0.65, 0.06)  # sticks between two middles, along and across
_CORE = geometry.SQUARE * (0.6, 0.02)  # the middle of a stick, in its lengths
_PAINT = (120, 40, 40)  # in Lab colour, what is another paint and no mere shade


def find(seen: Survey, cards: Sequence[Array], pack: Pack | None, divide: bool) -> tuple[list[Piece], list[Doubt]]:
    """The sticks, the surest first, and the doubts about what was taken for none. It may `divide` straight runs."""
    found = seen.detections(least=_FAINTEST)
    found, in_runs = runs.divided(seen, found) if divide else (found, [])
    found = [one for one in sorted(found + in_runs, key=lambda one: -one.score) if one.size > _SHORTEST]
    found = [one for one in found if not any(geometry.inside(card, one.centre) for card in cards)][: 3 * STICKS]
    if not found:
        return [], []
    colours = np.array([_colour(_core(seen, one.outline)) for one in found])
    taught = [_colour(sample.picture) for sample in pack.samples] if pack else []
    usual = np.vstack([*taught, np.median(colours[:STICKS], axis=0)])
    unlike = np.linalg.norm(colours[:, None] - usual, axis=2).min(axis=1).clip(max=1)
    motley = unlike * unlike[:STICKS].mean()  # crayons are all unlike
    contrast = np.log([_contrast(seen, one.outline) for one in found])
    odds = seen.presence("stick", found, unlike, motley, contrast)
    odds = np.where([one in in_runs for one in found], _IN_A_RUN * (1 - 2 * unlike), odds)
    order = _one_for_each(lines := seen.flat(np.array([one.outline for one in found])), odds)
    odds = odds[order]
    if len(odds) >= STICKS and odds[STICKS - 2] > 0:
        odds[:STICKS] += _ONE_OF_SIX
        odds[STICKS:] -= _ONE_OF_SIX
    sticks = [
        doubts.doubted(Piece("stick", "", found[at].outline), doubts.imagined("stick", presence))
        for at, presence in zip(order, odds.tolist(), strict=True)
        if presence > 0
    ]
    if len(sticks) != STICKS or len(odds) == STICKS:
        return sticks, []
    # Of two that both lie aside, it makes no difference which is the spare.
    sixth, seventh = joints.gaps(lines[order[: STICKS + 1]])[-2:, :, :-2].min(axis=(1, 2, 3)) < joints.JOINED
    measures = (float(odds[STICKS - 1] - odds[STICKS]), float(sixth), float(seventh))
    return sticks, [Doubt("unclear", messages.LikeAStick(), "seventh stick", measures)]


def _one_for_each(lines: Array, odds: Array) -> list[int]:
    """The likeliest first, without those that lie along a likelier one: a straight run may be divided in many ways."""
    middles, ways = lines.mean(axis=1) @ (1, 1j), (lines[:, 1] - lines[:, 0]) @ (1, 1j)
    offsets, parallel = (middles[:, None] - middles) / ways, np.abs(np.sin(np.angle(ways[:, None] / ways))) < 0.5
    along = parallel & (np.abs(offsets.real) < _OVERLAPPING[0]) & (np.abs(offsets.imag) < _OVERLAPPING[1])
    kept: list[int] = []
    for at in np.argsort(-odds).tolist():
        kept += [] if along[at, kept].any() else [at]
    return kept


def _core(seen: Survey, ends: Array) -> Picture:
    along = ends[1] - ends[0]
    return seen.pyramid.face(ends.mean(axis=0) + _CORE @ (along, along[::-1] * (-1, 1)), (32, 3))


def _contrast(seen: Survey, ends: Array) -> float:
    """In grey levels, across it. The grain of wood has a stick's shape, but little of this."""
    along = ends[1] - ends[0]
    strip = seen.pyramid.face(ends.mean(axis=0) + geometry.SQUARE @ (along / 2, along[::-1] * (-1, 1) / 3), (12, 16))
    return float(np.ptp(strip.mean(axis=1), axis=0).max()) + 1


def _colour(face: Picture) -> Array:
    return np.asarray(np.median(cv2.cvtColor(face, cv2.COLOR_BGR2LAB), axis=(0, 1)) / _PAINT)
