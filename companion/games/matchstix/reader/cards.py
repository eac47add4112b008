"""Reads a card by the geometry of its printed pattern, with nothing taught."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from companion.games.matchstix.reader import card_ink, joints, redrawing, runs
from companion.games.matchstix.rules.layout import STICKS, at_origin
from companion.vision import changes, doubts, geometry
from companion.vision.geometry import Pyramid, rotation
from companion.vision.networks import closeups, finder
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.reading import Array, Picture, Piece, Reading

# Each view's size, the card's size in it, and its turn. Later ones only settle doubts.
_VIEWS = ((160, 122, 0), (192, 150, 180), (128, 100, 90), (224, 180, 270))
_PRESENT = (0.22, 0.45)  # score: below the first a detection is no stroke, below the second a doubtful one
_BOLD = 0.58  # the same, for the weakest stroke of a card that needs no second opinion
_FAINT_CARD = 0.2  # score
_ANY_CARD = 0.25  # the same, for a card of any game
_SIZES = (0.6, 2.0)  # a card against a stick
_MOST_CARDS, _MOST_OTHERS = 12, 4
_RIM = 25  # grey levels between a card and what is behind it
_PRINTED = 0.55  # the share of a card's side that holds the pattern
_FEWEST = 4  # strokes on a card
_ASTRAY = 0.25  # steps from its grid point
_MISSED = 0.35  # strokes' worth of unread print that means that one was missed
_CORNER = np.array([0.18, 0.15])  # a number's usual distance from the edges, and its height, in card widths
_SURE_NUMBER = 0.9
_UNCLEAR = "I can't make out the pattern on this card. Move it nearer the camera, away from any glare."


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
    detections.sort(key=lambda detection: -detection.score)
    come = _as_guesses(_changed_squares(pyramid, stick, earlier), stick) if stick and earlier else []
    detections += _as_guesses(_maybe_cards(views[0], earlier), stick) if stick else []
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


def _maybe_cards(view: Heatmaps, earlier: Reading | None) -> list[Array]:
    """With small or faint print, a card is taken for any card, for a tile, or for nothing."""
    outlines = [
        detection.outline for kind in ("card", "tile") for detection in view.detections(kind, _ANY_CARD)[:_MOST_OTHERS]
    ]
    return outlines + [card.outline for card in (earlier.of_kind("card") if earlier else ())]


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
    detection, views, card = _refined(detection, first), [first], None
    strokes = len(first.detections("stroke", _PRESENT[0]))
    if detection.score > _FAINT_CARD or strokes > 1:
        card = _once_clear(pyramid, detection, views)
    plain = card and not card.doubt and card.confidence > _BOLD and not card_ink.is_faint(pyramid, detection.outline)
    if not plain and (card or strokes >= _FEWEST or _has_a_rim(pyramid, detection.outline)):
        inked = Pyramid(redrawing.in_black_ink(pyramid, detection.outline))
        redone = _once_clear(inked, detection, [_squared_up(inked, detection.outline, *_VIEWS[0])])
        # Strokes are more often lost than imagined.
        least = 0 if not card else min(len(card.pattern), STICKS) - 1 if card.doubt else len(card.pattern) + 1
        if redone and least <= len(redone.pattern) <= STICKS and (not redone.doubt or (card and not card.doubt)):
            card = redone
    return replace(card, number=_number(pyramid, detection, views)) if card and not card.doubt else card


def _once_clear(pyramid: Pyramid, detection: Detection, views: list[Heatmaps]) -> Piece | None:
    """Adds to the first view until the pattern is clear. The last doesn't overrule two that agreed on more."""
    unclear: list[Piece] = []
    for view in _VIEWS[1:]:
        views.append(_squared_up(pyramid, detection.outline, *view))
        card = _card(pyramid, detection, views)
        if card and len(unclear) == 2 and len(unclear[0].pattern) == len(unclear[1].pattern) > len(card.pattern):
            return unclear[1]
        if card is None or not card.doubt:
            break
        unclear.append(card)
    return card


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


def _overlaps(stroke: Detection, better: Detection) -> bool:
    """In a straight run of strokes, the finder may also mark half of one with half of the next."""
    way, ends = better.outline[1] - better.outline[0], stroke.outline - better.centre
    along, aside = ends @ way / better.size**2, ends @ (way[::-1] * (-1, 1)) / better.size**2
    return bool(abs(along.mean()) < 0.7 and np.abs(aside).max() < 0.2)


def _card(pyramid: Pyramid, detection: Detection, views: list[Heatmaps]) -> Piece | None:
    marked = [
        stroke
        for stroke in finder.agreed(views, "stroke")
        if stroke.score > _PRESENT[0] and geometry.inside(detection.outline, stroke.centre)
    ]
    single = [stroke for index, stroke in enumerate(marked) if not any(_overlaps(stroke, s) for s in marked[:index])]
    strokes = card_ink.in_one_ink(pyramid, single, finder.agreed(views, "digit"))
    if len(strokes) < 2:
        return Piece("card", "", detection.outline, 0.0, doubt=_UNCLEAR) if detection.score > 0.6 else None
    sure = [stroke for stroke in strokes if stroke.score > _PRESENT[1]]
    if sure and (anew := runs.recounted(sure, views[-1], "stroke", range(_FEWEST, STICKS + 1), _PRESENT[1])):
        strokes = anew
    lines = views[0].to_map(np.array([stroke.outline for stroke in strokes]))
    group = joints.groups(lines)[0]
    weakest = min(strokes[index].score for index in group.ends)
    strays = [stroke for index, stroke in enumerate(strokes) if index not in group.ends and stroke.score > _PRESENT[1]]
    if len(group.ends) >= _FEWEST - 1 and (weakest > _PRESENT[1] or detection.score > _FAINT_CARD):
        whole = card_ink.completed(
            pyramid, group.sticks, views[0].to_picture @ group.homography(lines), detection.outline
        )
        if whole != group.sticks:
            return Piece("card", "", detection.outline, 0.0, doubt=_UNCLEAR, pattern=at_origin(whole))
    if detection.score < 0.4 and (weakest < _PRESENT[1] or len(group.ends) < _FEWEST):
        return None
    patches = doubts.unexplained(views, "stroke", [stroke.outline for stroke in marked], strokes[0].size)
    clear = (
        _FEWEST <= len(group.ends) <= STICKS
        and weakest > _PRESENT[1]
        and not strays
        and max(group.misses(lines).values()) < _ASTRAY
        and not any(area > _MISSED and geometry.inside(detection.outline, middle) for middle, area in patches)
    )
    return Piece(
        "card", "", detection.outline, weakest, doubt="" if clear else _UNCLEAR, pattern=at_origin(group.sticks)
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
    if not digits:  # the finder may take a plain 1 for a stroke, so look where numbers are printed
        inset, height = _CORNER * lengths.min()
        digits = [(centre, height) for centre in card.outline - 2 * inset * square]
    cuts = [
        closeups.cut("digits", pyramid, centre + np.roll(square, turn, axis=0) * size)
        for centre, size in digits
        for turn in range(4)
    ]
    chances = closeups.chances("digits", cuts).reshape(-1, 4, 10).mean(axis=1)
    plain = {int(chance.argmax()) for chance in chances if chance.max() > _SURE_NUMBER} - {0}
    return plain.pop() if len(plain) == 1 and not plain & {6, 9} else None
