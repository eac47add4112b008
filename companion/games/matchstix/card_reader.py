"""Reads a card by the geometry of its printed pattern, with nothing taught."""

import numpy as np

from companion.games.matchstix import joints
from companion.games.matchstix.layout import STICKS, at_origin
from companion.staging.camera import rotation
from companion.vision import closeups, doubts, finder, geometry
from companion.vision.finder import Spot, Survey
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array, Piece

# Each view's size, the card's size in it, and its turn. Later ones only settle doubts.
_VIEWS = ((160, 122, 0), (192, 150, 180), (128, 100, 90), (224, 180, 270))
_PRESENT = (0.22, 0.45)  # score: below the first a spot is no stroke, below the second a doubtful one
_FEWEST = 4  # strokes on a card
_ASTRAY = 0.25  # steps from its grid point
_MISSED = 0.35  # strokes' worth of unread print that means that one was missed
_SURE_NUMBER = 0.95
_UNCLEAR = "I can't make out the pattern on this card. Move it nearer the camera, away from any glare."


def read_card(pyramid: Pyramid, spot: Spot) -> Piece | None:
    """None for something that has no pattern on it after all."""
    views: list[Survey] = []
    card = None
    for side, pixels, turn in _VIEWS:
        views.append(_squared_up(pyramid, spot.outline, side, pixels, turn))
        if len(views) > 1:
            card = _card(spot, views)
            if card is None or not card.doubt:
                break
    if card is None or card.doubt:
        return card
    return Piece("card", "", card.outline, card.confidence, pattern=card.pattern, number=_number(pyramid, spot, views))


def _squared_up(pyramid: Pyramid, outline: Array, side: int, pixels: int, turn: int) -> Survey:
    lengths = np.linalg.norm(geometry.sides(outline), axis=0)
    across, down = np.sqrt(lengths.prod()) / (lengths * pixels) * max(1, lengths.max() / lengths.min() / 1.5) ** 0.5
    turned = np.eye(3)
    turned[:2, :2] = rotation(turn)
    view = geometry.onto(outline) @ geometry.scaling((across, down)) @ turned @ geometry.scaling(1, (1 - side) / 2)
    return finder.survey_views(pyramid, [view], (side, side))[0]


def _card(spot: Spot, views: list[Survey]) -> Piece | None:
    strokes = [
        stroke
        for stroke in finder.agreed(views, "stroke")
        if stroke.score > _PRESENT[0] and geometry.inside(spot.outline, stroke.centre)
    ]
    if len(strokes) < 2:
        return Piece("card", "", spot.outline, 0.0, doubt=_UNCLEAR) if spot.score > 0.6 else None
    lines = views[0].to_map(np.array([stroke.outline for stroke in strokes]))
    group = joints.groups(lines)[0]
    weakest = min(strokes[index].score for index in group.ends)
    strays = [stroke for index, stroke in enumerate(strokes) if index not in group.ends and stroke.score > _PRESENT[1]]
    if spot.score < 0.4 and (weakest < _PRESENT[1] or len(group.ends) < _FEWEST):
        return None
    patches = doubts.unexplained(views, "stroke", [stroke.outline for stroke in strokes], strokes[0].size)
    clear = (
        _FEWEST <= len(group.ends) <= STICKS
        and weakest > _PRESENT[1]
        and not strays
        and max(group.misses(lines).values()) < _ASTRAY
        and not any(area > _MISSED and geometry.inside(spot.outline, middle) for middle, area in patches)
    )
    return Piece("card", "", spot.outline, weakest, doubt="" if clear else _UNCLEAR, pattern=at_origin(group.sticks))


def _number(pyramid: Pyramid, card: Spot, views: list[Survey]) -> int | None:
    """None unless it is plain. A 6 and a 9 are never plain, since a card may lie either way up."""
    digits = [spot for spot in finder.agreed(views, "digit") if spot.score > 0.3]
    sides = geometry.sides(card.outline)
    square = geometry.SQUARE @ (sides / np.linalg.norm(sides, axis=0)).T
    cuts = [
        closeups.cut("digits", pyramid, digit.centre + np.roll(square, turn, axis=0) * digit.size)
        for digit in digits
        if geometry.inside(card.outline, digit.centre)
        for turn in range(4)
    ]
    if not cuts:
        return None
    chances = closeups.chances("digits", cuts).reshape(-1, 4, 10).mean(axis=1)
    plain = {int(chance.argmax()) for chance in chances if chance.max() > _SURE_NUMBER} - {0}
    return plain.pop() if len(plain) == 1 and not plain & {6, 9} else None
