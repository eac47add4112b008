"""Reads a card by its printed pattern, with nothing taught."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.games.matchstix.reader import messages, patterns
from companion.games.matchstix.rules.layout import STICKS
from companion.vision import changes, doubts, geometry, survey
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid
from companion.vision.networks import closeups, finder, fitted
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.plane import Plane
from companion.vision.reading import Doubt, Piece, Reading
from companion.vision.survey import Survey, apart

_SIDE, _PIXELS = 160, 122  # of the finder's view of a card, and of the card in it
_STROKE, _FAINT_CARD = 0.22, 0.15  # the finder's scores
_WIDER = 1.7  # a second close-up, in case the finder marked only a part of the print
_MOST_CARDS = 20
_PRINTED = 0.55  # the share of a card's side that holds the pattern
_CLEAR_LEAD, _LEGIBLE = 10, 4  # log odds, beyond which a pattern is no surer, and its card no likelier
_CORNER = np.array([0.18, 0.15])  # a number's usual distance from the edges, and its height, in card widths
_SURE_NUMBER = 0.9
_UNCLEAR = messages.UnclearCard()


def find(seen: Survey, earlier: Reading | None) -> tuple[list[Piece], list[Doubt]]:
    """The cards that lie face up, and the doubts about what was taken for none."""
    before, others = earlier.of_kind("card") if earlier else [], list[Doubt]()
    cards = [card for card in before if earlier and _still_lies(card, earlier.picture, seen.pyramid.levels[0])]
    # With small or faint print it is any card to the finder; in the table's own colour, only its coming shows.
    guesses = [one.outline for one in seen.detections("card", survey.LIKELY)] + [card.outline for card in before]
    guesses += seen.changed.squares() if seen.changed else []
    near = [*seen.view.detections("pattern", _FAINT_CARD), *map(Detection.at, guesses)]
    # Close by, a card may be cut up along the lines of a cloth that has its colour.
    far = [one for view in seen.first[-2:-1] for one in seen.plausible(view.detections("card", survey.LIKELY))]
    for detections in (near, [Detection.at(one.outline) for one in far]):
        for detection in apart(detections, [card.outline for card in cards])[:_MOST_CARDS]:
            if isinstance(found := _weighed(seen, detection), Doubt):
                others.append(found)
            else:
                cards.append(found)
    return cards, others


def _weighed(seen: Survey, detection: Detection) -> Piece | Doubt:
    """The card, or the doubt that it was one after all."""
    card, view = close_up(seen.pyramid, detection)
    glances = glances_at(seen.pyramid, seen.plane, card.outline, view)
    printed = sum(one.score for one in _strokes(card.outline, view)[:STICKS])
    measures = np.array([[fitted.log_odds(card.score)], [printed], [_legible(glances)]])
    if (presence := finder.presence("pattern", [detection], *measures).item()) <= 0:
        return doubts.overlooked("pattern", presence)
    return doubts.doubted(read_card(seen.pyramid, card.outline, view, glances), doubts.imagined("pattern", presence))


def _still_lies(card: Piece, before: Picture, now: Picture) -> bool:
    """Going by its print alone, since the next card of the deck may be laid in the very same place."""
    middle = geometry.scaled(card.outline, _PRINTED)
    return not card.doubt and changes.resemblance(before, middle, now, middle) > changes.UNTOUCHED


def _strokes(card: Array, view: Heatmaps) -> list[Detection]:
    """A faint one that meets no other is a figure or a letter."""
    found = [one for one in view.detections("stroke", _STROKE) if geometry.inside(card, one.centre)]
    ends = np.reshape([one.outline for one in found], (-1, 2))
    gaps = geometry.distances(ends, ends).reshape(len(found), 2, len(found), 2).min(axis=(1, 3))
    return [one for one, own in zip(found, gaps, strict=True) if one.score > 0.5 or (own < one.size / 2).sum() > 1]


def close_up(pyramid: Pyramid, detection: Detection) -> tuple[Detection, Heatmaps]:
    """The card's outline is truer in its own view than among everything on the table."""
    lengths = np.linalg.norm(geometry.sides(detection.outline), axis=0)
    across, down = np.sqrt(lengths.prod()) / (lengths * _PIXELS) * max(1, lengths.max() / lengths.min() / 1.5) ** 0.5
    to_picture = (
        geometry.onto(detection.outline) @ geometry.scaling((across, down)) @ geometry.scaling(1, (1 - _SIDE) / 2)
    )
    (view,) = finder.heatmaps_of(pyramid, [to_picture], (_SIDE, _SIDE))
    own = (one for one in view.detections("pattern") if np.hypot(*(one.centre - detection.centre)) < detection.size / 3)
    return next(own, replace(detection, score=0)), view


def glances_at(pyramid: Pyramid, plane: Plane, outline: Array, view: Heatmaps) -> Array:
    axes = geometry.sides(outline) / np.linalg.norm(geometry.sides(plane.flat(outline)), axis=0)
    strokes = [one.outline for one in _strokes(outline, view)[:STICKS]]
    square = patterns.framed(np.array(strokes), axes) if len(strokes) > 1 else outline
    if _legible(glances := patterns.glances(pyramid, square)) > 0:
        return glances
    return max(glances, patterns.glances(pyramid, geometry.scaled(square, _WIDER)), key=_legible)


def _legible(glances: Array) -> float:
    """The log odds of the likeliest pattern."""
    return float(fitted.log_odds(np.exp(glances.mean(axis=0)[1:].max())).clip(-_LEGIBLE, _LEGIBLE))


def read_card(pyramid: Pyramid, outline: Array, view: Heatmaps, glances: Array) -> Piece:
    second, best = np.argsort(glances.mean(axis=0))[-2:]
    pattern, rival = (patterns.catalogue().patterns[at] for at in (best, second))
    if not pattern:
        return doubts.doubted(Piece("card", "", outline), Doubt("unclear", _UNCLEAR))
    lead, least = (glances[:, best] - glances[:, second]).mean(), glances[:, best].min()
    torn = Doubt("unclear", _UNCLEAR, "torn pattern", (float(min(lead, _CLEAR_LEAD)), float(-least)))
    card = doubts.doubted(Piece("card", "", outline, pattern=pattern, rival_pattern=rival), torn)
    return replace(card, number=None if card.doubt else _number(pyramid, outline, view))


def _number(pyramid: Pyramid, card: Array, view: Heatmaps) -> int | None:
    """None unless it is plain. A 6 and a 9 are never plain, since a card may lie either way up."""
    digits = [
        (detection.centre, detection.size)
        for detection in view.detections("digit", _STROKE)
        if geometry.inside(card, detection.centre, detection.size / 2)
    ]
    sides = geometry.sides(card)
    lengths = np.linalg.norm(sides, axis=0)
    square = geometry.SQUARE @ (sides / lengths).T
    inset, height = _CORNER * lengths.min()
    # The finder may take a plain 1 for a stroke, so then look where numbers are printed.
    corners = [(centre, height) for centre in card - 2 * inset * square]
    plain = _plain_numbers(pyramid, square, digits) or _plain_numbers(pyramid, square, corners)
    return plain.pop() if len(plain) == 1 and not plain & {6, 9} else None


def _plain_numbers(pyramid: Pyramid, square: Array, places: Sequence[tuple[Array, float]]) -> set[int]:
    """Each place is a middle and a size."""
    if not (outlines := [centre + np.roll(square, turn, 0) * size for centre, size in places for turn in range(4)]):
        return set()
    chances = closeups.chances("digits", closeups.cut("digits", pyramid, outlines)).reshape(-1, 4, 10).mean(axis=1)
    return {int(chance.argmax()) for chance in chances if chance.max() > _SURE_NUMBER} - {0}
