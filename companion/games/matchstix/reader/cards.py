"""Reads a card by the geometry of its printed pattern, with nothing taught."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.games.matchstix.reader import card_ink, messages, patterns
from companion.games.matchstix.rules.layout import at_origin
from companion.vision import changes, geometry
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid, rotation
from companion.vision.networks import closeups, finder
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.reading import Piece, Reading
from companion.words.message import NOTHING

# Each view's size, the card's size in it, and its turn. Later ones only settle doubts.
_VIEWS = ((160, 122, 0), (192, 150, 180), (128, 100, 90), (224, 180, 270))
_PRESENT = (0.22, 0.38)  # score: below the first a detection is no stroke, below the second a doubtful one
_FAINT_CARD, _LAY_THERE = 0.2, 0.35  # scores
_ANY_CARD = 0.25  # the same, for a card of any game
_SIZES = (0.6, 2.0)  # a card against a stick
_STEPS_ACROSS = 5  # strokes that fit across a card's view, at the most
_MOST_CARDS, _MOST_OTHERS = 20, 4
_RIM = 25  # grey levels between a card and what is behind it
_PRINTED = 0.55  # the share of a card's side that holds the pattern
_MISFIT, _LEAD = 20, 2.5  # costs: the most for a sure pattern, and the least by which the next must be worse
_BOLD = 0.7  # the strokes' usual score; with less, the print is faint and must fit better
_CORNER = np.array([0.18, 0.15])  # a number's usual distance from the edges, and its height, in card widths
_SURE_NUMBER = 0.9
_UNCLEAR = messages.UnclearCard()


def read_cards(
    pyramid: Pyramid, views: Sequence[Heatmaps], stick: float | None, earlier: Reading | None
) -> list[Piece]:
    """The farther `views` are for a card held up close. In them, a layout of real sticks looks like a card too."""
    detections = views[0].detections("pattern", _FAINT_CARD)
    detections += [
        detection
        for view in views[1:]
        for detection in view.detections("pattern", 0.5)
        if _has_a_rim(pyramid, detection.outline)
    ]
    # Where a card lay is a better guess than a faint mark, which may be of the part that a view takes in.
    detections += [Detection.at(card.outline, _LAY_THERE) for card in earlier.of_kind("card")] if earlier else []
    detections.sort(key=lambda detection: -detection.score)
    come = _as_guesses(_changed_squares(pyramid, stick, earlier), stick) if stick and earlier else []
    detections += _as_guesses(_maybe_cards(views[0]), stick) if stick else []
    lying = [card for card in earlier.of_kind("card") if _still_lies(card, earlier, pyramid)] if earlier else []
    detections = [
        detection
        for detection in detections
        if not any(geometry.inside(card.outline, detection.centre) for card in lying)
    ]
    cards = lying + [
        card for detection in finder.distinct(detections)[:_MOST_CARDS] if (card := _read_card(pyramid, detection))
    ]
    # Of a card in the table's own colour the finder may mark only a part, which reads as nothing.
    come = [
        detection for detection in come if not any(geometry.inside(card.outline, detection.centre) for card in cards)
    ]
    return cards + [card for detection in come[:_MOST_CARDS] if (card := _read_card(pyramid, detection))]


def is_untouched(card: Piece, before: Picture, now: Picture) -> bool:
    """Going by its print alone, since the next card of the deck may be laid in the very same place."""
    middle = geometry.scaled(card.outline, _PRINTED)
    return changes.resemblance(before, middle, now, middle) > changes.UNTOUCHED


def _still_lies(card: Piece, earlier: Reading, pyramid: Pyramid) -> bool:
    return not card.doubt and is_untouched(card, earlier.picture, pyramid.levels[0])


def _maybe_cards(view: Heatmaps) -> list[Array]:
    """With small or faint print, a card is taken for any card, for a tile, or for nothing."""
    return [
        detection.outline for kind in ("card", "tile") for detection in view.detections(kind, _ANY_CARD)[:_MOST_OTHERS]
    ]


def _changed_squares(pyramid: Pyramid, stick: float, earlier: Reading) -> list[Array]:
    changed = changes.between(earlier.picture, pyramid.levels[0], earlier.size_of("card") or 1.2 * stick)
    return changed.squares() if changed else []


def _as_guesses(outlines: Sequence[Array], stick: float) -> list[Detection]:
    return [Detection.at(one, _FAINT_CARD) for one in outlines if _SIZES[0] < geometry.size_of(one) / stick < _SIZES[1]]


def _has_a_rim(pyramid: Pyramid, outline: Array) -> bool:
    face = pyramid.face(outline, (28, 28), 1.4).astype(np.float32)
    steps = [np.median(np.rot90(face, turn)[:8, 8:-8], axis=1) for turn in range(4)]
    return sum(np.abs(np.diff(step, axis=0)).max() > _RIM for step in steps) >= 3


def _read_card(pyramid: Pyramid, detection: Detection) -> Piece | None:
    """None for something that has no pattern on it after all."""
    first = _squared_up(pyramid, detection.outline, *_VIEWS[0])
    detection, views = _refined(detection, first), [first]
    if detection.score <= _LAY_THERE and len(first.detections("stroke", _PRESENT[0])) < 2:
        return None
    part = replace(detection, outline=_printed_part(detection, first))
    for view in _VIEWS[1:]:
        views.append(_squared_up(pyramid, part.outline, *view))
        card = _card(pyramid, part, views)
        if card is None or not card.doubt:
            break
    if card is None:
        return None
    number = None if card.doubt else _number(pyramid, detection, views)
    return replace(card, outline=detection.outline, number=number)


def _printed_part(card: Detection, view: Heatmaps) -> Array:
    """The card's outline, or a smaller one round a pattern that is too small to be counted in a view of it all."""
    strokes = [one for one in view.detections("stroke", _PRESENT[1]) if geometry.inside(card.outline, one.centre)]
    if len(strokes) < 3:
        return card.outline
    ends = np.vstack([stroke.outline for stroke in strokes])
    step, middle = np.median([stroke.size for stroke in strokes]), (ends.min(axis=0) + ends.max(axis=0)) / 2
    side = max(_STEPS_ACROSS * step, 2 * np.hypot(*(ends - middle).T).max() + 2 * step)
    if side > 0.85 * card.size:
        return card.outline
    return np.asarray(middle + (card.outline - card.centre) * side / card.size)


def _squared_up(pyramid: Pyramid, outline: Array, side: int, pixels: int, turn: int) -> Heatmaps:
    lengths = np.linalg.norm(geometry.sides(outline), axis=0)
    across, down = np.sqrt(lengths.prod()) / (lengths * pixels) * max(1, lengths.max() / lengths.min() / 1.5) ** 0.5
    turned = np.eye(3)
    turned[:2, :2] = rotation(turn)
    view = geometry.onto(outline) @ geometry.scaling((across, down)) @ turned @ geometry.scaling(1, (1 - side) / 2)
    return finder.heatmaps_of(pyramid, [view], (side, side))[0]


def _refined(detection: Detection, view: Heatmaps) -> Detection:
    """The card's outline is truer in its own view than among everything on the table."""
    own = [
        seen
        for seen in view.detections("pattern", detection.score / 2)
        if np.hypot(*(seen.centre - detection.centre)) < detection.size / 3
    ]
    return replace(detection, outline=own[0].outline) if own else detection


def _card(pyramid: Pyramid, detection: Detection, views: list[Heatmaps]) -> Piece | None:
    marked = [
        stroke
        for stroke in finder.agreed(views, "stroke")
        if stroke.score > _PRESENT[0] and geometry.inside(detection.outline, stroke.centre)
    ]
    strokes = card_ink.in_one_ink(pyramid, marked, finder.agreed(views, "digit"))
    found = patterns.fits(pyramid, detection.outline, strokes, views) if len(strokes) > 1 else []
    if not found:
        plainly_a_card = detection.score > (0.4 if len(strokes) > 1 else 0.6)
        return Piece("card", "", detection.outline, 0.0, doubt=_UNCLEAR) if plainly_a_card else None
    best, usual = found[0], float(np.median([stroke.score for stroke in strokes[: len(found[0].pattern)]]))
    if detection.score < 0.4 and usual < _PRESENT[1]:
        return None
    lead = found[1].cost - best.cost if len(found) > 1 else np.inf
    clear = best.cost < _MISFIT * min(usual / _BOLD, 1) ** 2 and lead * usual**2 > _LEAD and usual > _PRESENT[1]
    return Piece(
        "card", "", detection.outline, usual, doubt=NOTHING if clear else _UNCLEAR, pattern=at_origin(best.pattern)
    )


def _number(pyramid: Pyramid, card: Detection, views: list[Heatmaps]) -> int | None:
    """None unless it is plain. A 6 and a 9 are never plain, since a card may lie either way up."""
    digits = [
        (detection.centre, detection.size)
        for detection in finder.agreed(views, "digit")
        if detection.score > 0.2 and geometry.inside(card.outline, detection.centre, detection.size / 2)
    ]
    sides = geometry.sides(card.outline)
    lengths = np.linalg.norm(sides, axis=0)
    square = geometry.SQUARE @ (sides / lengths).T
    inset, height = _CORNER * lengths.min()
    # The finder may take a plain 1 for a stroke, so then look where numbers are printed.
    corners = [(centre, height) for centre in card.outline - 2 * inset * square]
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
