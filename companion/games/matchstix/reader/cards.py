"""Reads a card by the geometry of its printed pattern, with nothing taught."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.games.matchstix.reader import messages, patterns
from companion.games.matchstix.rules.layout import STICKS, at_origin
from companion.vision import changes, doubts, geometry, survey
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid, rotation
from companion.vision.networks import closeups, finder, fitted
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.reading import Doubt, Piece, Reading
from companion.vision.survey import Survey, apart

# Each view's size, the card's size in it, and its turn. Later ones only settle doubts.
_VIEWS = ((160, 122, 0), (192, 150, 180), (128, 100, 90), (224, 180, 270))
_STROKE, _PLAIN_STROKE, _FAINT_CARD = 0.22, 0.38, 0.15  # the finder's scores
_STEPS_ACROSS = 5  # strokes that fit across a card's view, at the most
_MOST_CARDS = 20
_PRINTED = 0.55  # the share of a card's side that holds the pattern
_CLEAR_LEAD = 12  # in the cost of a fit, beyond which a pattern is no surer
_CORNER = np.array([0.18, 0.15])  # a number's usual distance from the edges, and its height, in card widths
_SURE_NUMBER = 0.9
_UNCLEAR = messages.UnclearCard()


def find(seen: Survey, earlier: Reading | None) -> tuple[list[Piece], list[Doubt]]:
    """The cards that lie face up, and the doubts about what was taken for none."""
    pyramid, before = seen.pyramid, earlier.of_kind("card") if earlier else []
    cards = [card for card in before if earlier and _still_lies(card, earlier, pyramid)]
    detections = seen.view.detections("pattern", _FAINT_CARD)
    # With small or faint print it is any card to the finder; in the table's own colour, only its coming shows.
    guesses = [one.outline for one in seen.detections("card", survey.LIKELY)] + [card.outline for card in before]
    guesses += seen.changed.squares() if seen.changed else []
    detections = apart([*detections, *map(Detection.at, guesses)], [card.outline for card in cards])[:_MOST_CARDS]
    views = [_squared_up(pyramid, detection.outline, *_VIEWS[0]) for detection in detections]
    close = [_refined(detection, view) for detection, view in zip(detections, views, strict=True)]
    prints = [
        sum(one.score for one in _strokes(card.outline, [view])[:STICKS])
        for card, view in zip(close, views, strict=True)
    ]
    odds = finder.presence("pattern", detections, fitted.log_odds([card.score for card in close]), np.array(prints))
    others = [doubts.overlooked("pattern", presence) for presence in odds.tolist() if presence <= 0]
    for card, view, presence in zip(close, views, odds.tolist(), strict=True):
        if presence > 0:
            cards.append(doubts.doubted(_read_card(pyramid, card.outline, view), doubts.imagined("pattern", presence)))
    return cards, others


def is_untouched(card: Piece, before: Picture, now: Picture) -> bool:
    """Going by its print alone, since the next card of the deck may be laid in the very same place."""
    middle = geometry.scaled(card.outline, _PRINTED)
    return changes.resemblance(before, middle, now, middle) > changes.UNTOUCHED


def _still_lies(card: Piece, earlier: Reading, pyramid: Pyramid) -> bool:
    return not card.doubt and is_untouched(card, earlier.picture, pyramid.levels[0])


def _strokes(card: Array, views: Sequence[Heatmaps], least: float = _STROKE) -> list[Detection]:
    """A faint one that meets no other is a figure or a letter."""
    found = [one for one in finder.agreed(views, "stroke") if one.score > least and geometry.inside(card, one.centre)]
    ends = np.reshape([one.outline for one in found], (-1, 2))
    gaps = geometry.distances(ends, ends).reshape(len(found), 2, len(found), 2).min(axis=(1, 3))
    return [one for one, own in zip(found, gaps, strict=True) if one.score > 0.5 or (own < one.size / 2).sum() > 1]


def _read_card(pyramid: Pyramid, outline: Array, first: Heatmaps) -> Piece:
    part, views = _printed_part(outline, first), [first]
    for view in _VIEWS[1:]:
        views.append(_squared_up(pyramid, part, *view))
        if not (card := _card(pyramid, part, views)).doubt:
            break
    return replace(card, outline=outline, number=None if card.doubt else _number(pyramid, outline, views))


def _printed_part(card: Array, view: Heatmaps) -> Array:
    """The card's outline, or a smaller one round a pattern that is too small to be counted in a view of it all."""
    if len(strokes := _strokes(card, [view], _PLAIN_STROKE)) < 3:
        return card
    ends, size = np.vstack([stroke.outline for stroke in strokes]), geometry.size_of(card)
    step, middle = np.median([stroke.size for stroke in strokes]), (ends.min(axis=0) + ends.max(axis=0)) / 2
    side = max(_STEPS_ACROSS * step, 2 * np.hypot(*(ends - middle).T).max() + 2 * step)
    return card if side > 0.85 * size else np.asarray(middle + (card - card.mean(axis=0)) * side / size)


def _squared_up(pyramid: Pyramid, outline: Array, side: int, pixels: int, turn: int) -> Heatmaps:
    lengths = np.linalg.norm(geometry.sides(outline), axis=0)
    across, down = np.sqrt(lengths.prod()) / (lengths * pixels) * max(1, lengths.max() / lengths.min() / 1.5) ** 0.5
    turned = np.eye(3)
    turned[:2, :2] = rotation(turn)
    view = geometry.onto(outline) @ geometry.scaling((across, down)) @ turned @ geometry.scaling(1, (1 - side) / 2)
    return finder.heatmaps_of(pyramid, [view], (side, side))[0]


def _refined(detection: Detection, view: Heatmaps) -> Detection:
    """The card's outline is truer in its own view than among everything on the table."""
    own = (one for one in view.detections("pattern") if np.hypot(*(one.centre - detection.centre)) < detection.size / 3)
    return next(own, replace(detection, score=0))


def _card(pyramid: Pyramid, outline: Array, views: list[Heatmaps]) -> Piece:
    strokes = _strokes(outline, views)
    if len(strokes) < 2 or not (found := patterns.fits(pyramid, outline, strokes, views)):
        return doubts.doubted(Piece("card", "", outline), Doubt("unclear", _UNCLEAR))
    best, usual = found[0], float(np.median([stroke.score for stroke in strokes[: len(found[0].pattern)]]))
    lead = min([_CLEAR_LEAD, *(other.cost - best.cost for other in found if other.pattern != best.pattern)])
    measures = (float(np.log1p(best.cost)), lead, usual, abs(len(strokes) - len(best.pattern)))
    card = Piece("card", "", outline, pattern=at_origin(best.pattern))
    return doubts.doubted(card, Doubt("unclear", _UNCLEAR, "torn pattern", measures))


def _number(pyramid: Pyramid, card: Array, views: list[Heatmaps]) -> int | None:
    """None unless it is plain. A 6 and a 9 are never plain, since a card may lie either way up."""
    digits = [
        (detection.centre, detection.size)
        for detection in finder.agreed(views, "digit")
        if detection.score > _STROKE and geometry.inside(card, detection.centre, detection.size / 2)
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
    cuts = [
        closeups.cut("digits", pyramid, centre + np.roll(square, turn, axis=0) * size)
        for centre, size in places
        for turn in range(4)
    ]
    chances = closeups.chances("digits", cuts).reshape(-1, 4, 10).mean(axis=1) if cuts else []
    return {int(chance.argmax()) for chance in chances if chance.max() > _SURE_NUMBER} - {0}
