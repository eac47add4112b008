"""What stands between a reading and the word `ok`.

Each doubt has a risk, fitted to generated tables. A reading's confidence is the chance that none of its doubts is
borne out, and its reason is the riskiest.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from operator import mul
from typing import Any

import cv2
import numpy as np

from companion.vision import conditions, geometry, messages
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.masks import share_under
from companion.vision.networks import fitted, maps
from companion.vision.reading import Doubt, Piece, Reading
from companion.vision.survey import Survey
from companion.words.message import NOTHING, Message

OK = 0.9  # the least confidence of a reading that is scored
UNDER_HAND, CUT_OFF = Doubt("hand", messages.UnderHand()), Doubt("edge", messages.CutOff())
UNREAD = Doubt("unclear", messages.Unread())
_OBJECTION = 3  # the odds of a mistake where pieces are plainly out of sight, or can't all be as the rules have them
_SURE = 8  # log odds, beyond which nothing is any surer
_FAR = 4  # pieces
_SPECK, _PLAIN_PART = 0.01, 0.15  # of a piece


def risk(doubt: Doubt) -> float:
    bias, *weights = fitted.models()[doubt.model].tolist() if doubt.model else [math.log(_OBJECTION)]
    return (1 + math.tanh(sum(map(mul, weights, doubt.measures), bias) / 2)) / 2


def confidence(doubts: Sequence[Doubt]) -> float:
    return math.prod(1 - risk(doubt) for doubt in doubts)


def doubted(piece: Piece, *more: Doubt) -> Piece:
    """With these doubts added. It is marked for a person's eye if they alone would make a reading `unsure`."""
    doubts = (*piece.doubts, *more)
    sure = confidence(doubts)
    return replace(piece, doubts=doubts, confidence=sure, doubt=max(doubts, key=risk).why if sure < OK else NOTHING)


def imagined(thing: str, presence: float) -> Doubt:
    """That a piece which was counted is none. `presence` is in log odds."""
    return Doubt("unclear", messages.MaybeNoPiece(), f"imagined {thing}", (min(presence, _SURE),))


def overlooked(thing: str, presence: float) -> Doubt:
    """That what was not counted is a piece."""
    return Doubt("unclear", messages.MaybeAnother(), f"overlooked {thing}", (max(presence, -_SURE),))


def askew(thing: str, strain: float) -> Doubt:
    return Doubt("crooked", messages.Askew(), f"askew {thing}", (strain,))


def unseen(
    survey: Survey, thing: str, read: Sequence[Array], counted: Sequence[Array], loose: str = ""
) -> Iterator[Doubt]:
    """Where the finder sees a piece that no outline which was `read` explains, or that one goes on under something.

    Only what lies by those that are `counted` matters, unless pieces of a `loose` kind may lie anywhere.
    """
    view, kind = survey.view, loose or survey.kind
    unread, peaks = survey.patches(view.cover(kind), read), cv2.dilate(view.centres(kind), np.ones((5, 5)))
    # A patterned floor goes on under the table, but only a thing or the picture's edge hides a piece.
    hidden, near_edge = survey.patches(view.hidden), view.pixel * maps.BLOCK / 2
    hidden = [one for one in hidden if view.at(view.things, one[0]) > 0.5 or survey.pyramid.room(one[0]) < near_edge]
    own = survey.flat(np.reshape([outline.mean(axis=0) for outline in counted], (-1, 2)))
    partly_seen = np.vstack([own, *(survey.flat(middle) for middle, _ in unread if loose)])
    for doubt, patches in (
        (replace(UNREAD, model=f"unread {thing}"), unread),
        (Doubt("covered", messages.Covered(), f"hidden {thing}"), hidden),
    ):
        for middle, area in patches:
            place = survey.flat(middle)
            outline = survey.in_picture(place + geometry.SQUARE * max(area, 0.25) ** 0.5)
            near = np.hypot(*(partly_seen - place).T).min(initial=np.inf) < 1.25 + area**0.5 / 2
            if near and (survey.changed is None or survey.changed.touch(outline)):
                away = np.hypot(*(own - place).T).min(initial=_FAR)
                measures = (float(np.log(area + _SPECK)), float(away), float(view.at(peaks, middle)))
                blamed = _blamed(survey, replace(doubt, measures=measures), outline)
                yield UNDER_HAND if blamed.reason == "hand" and area > _PLAIN_PART else blamed


def blocked(survey: Survey, thing: str, places: Array) -> list[Doubt]:
    """That a piece lies wholly under something, at one of the places where the arrangement could go on."""
    if not len(places):
        return []
    taken = survey.view.at(survey.view.things, geometry.scaled(places, 0.5)).mean(axis=1)
    doubt = Doubt("covered", messages.Covered(), f"blocked {thing}", (float(taken.max()),))
    return [_blamed(survey, doubt, places[taken.argmax()])]


def _blamed(survey: Survey, doubt: Doubt, outline: Array) -> Doubt:
    causes = out_of_sight(survey.hands, survey.pyramid, [outline], 0, 0)
    return replace(doubt, reason=causes[0].reason, why=causes[0].why) if causes else doubt


def out_of_sight(hands: Array, pyramid: Pyramid, outlines: Sequence[Array], reach: float, room: float) -> list[Doubt]:
    """If a hand is within `reach` of an outline, or the picture's edge within `room`; both are in piece sizes."""
    sized = [(outline, geometry.size_of(outline)) for outline in outlines]
    if hands.any():
        away = cv2.distanceTransform((~hands).astype(np.uint8), cv2.DIST_L2, 3) * pyramid.size[0] / hands.shape[1]
        if any(share_under(away <= reach * size, outline, pyramid.levels[0].shape) for outline, size in sized):
            return [UNDER_HAND]
    return [CUT_OFF] if any(pyramid.room(outline).min() < room * size for outline, size in sized) else []


def surest(survey: Survey, read: Callable[[Survey], Reading]) -> Reading:
    """Where a reading is not sure the outlines may be at fault, so it is made again from other views."""
    once = read(survey)
    if once.status == "ok" or once.hidden or (survey.earlier and survey.earlier.named) or not survey.detections():
        return once
    again = read(survey.with_other_views())
    if again.status == "ok" and again.table != once.table:  # it may only have lost the piece that was in doubt
        measures = (once.confidence, float(len(again.pieces) < len(once.pieces)))
        again = verdict(again, (), [*again.doubts, Doubt("unclear", messages.MaybeAnother(), "second look", measures)])
    if again.status == once.status:
        return max(once, again, key=lambda reading: reading.confidence)
    return once if again.status == "unsure" else again


def verdict(reading: Reading, counted: Sequence[Piece], others: Sequence[Doubt]) -> Reading:
    """`counted` are the pieces on which the reading's table rests, and `others` the doubts beyond theirs."""
    doubts = (*others, *(doubt for piece in counted for doubt in piece.doubts), *_unnoticed(reading, counted))
    sure = confidence(doubts)
    if sure >= OK:
        return replace(reading, status="ok", confidence=sure, doubts=doubts)
    hiding = [doubt for doubt in others if doubt.reason in ("hand", "edge", "mirrored") and risk(doubt) > 1 - OK]
    worst = max(hiding or doubts, key=risk)
    if not hiding:
        worst = conditions.cause(reading, [piece for piece in counted if worst in piece.doubts] or counted, worst)
    return replace(
        reading,
        status="unsure",
        why=worst.why,
        reason=worst.reason,
        confidence=sure,
        doubts=doubts,
        hidden=bool(hiding),
    )


def _unnoticed(reading: Reading, counted: Sequence[Piece]) -> Iterator[Doubt]:
    """A mistake may leave no trace: more often from a low camera, and among many small pieces."""
    for kind in sorted({piece.kind for piece in counted}):
        own = [piece for piece in counted if piece.kind == kind]
        slant = np.sin(np.radians(reading.plane.tilt)) ** 4 if reading.plane else 0
        size = np.median([geometry.size_of(piece.outline) for piece in own]) / conditions.SMALLEST[kind]
        measures = (float(slant), float(np.log(len(own))), float(np.log(min(size, 2))))
        yield Doubt("unclear", messages.MaybeAnother(), f"unnoticed {kind}", measures)


def reading_of(survey: Survey, table: dict[str, Any], pieces: Sequence[Piece], grids: Sequence[Array] = ()) -> Reading:
    """Before the verdict."""
    return Reading(
        survey.pyramid.levels[0],
        "unsure",
        NOTHING,
        table,
        tuple(pieces),
        tuple(grids),
        survey.hands,
        plane=survey.plane,
        unit=survey.size,
    )


def nothing(reading: Reading, why: Message) -> Reading:
    return replace(reading, status="empty", why=why, reason="none", plane=None)
