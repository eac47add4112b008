"""Reads the top faces of dice."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np

from companion.vision import closeups, doubts, finder, geometry
from companion.vision.finder import Spot, Survey
from companion.vision.geometry import Pyramid
from companion.vision.pack import Pack
from companion.vision.reading import Array, Picture, Piece, Reading

_PIXELS = 30  # across a die in the closer view
_ROOM = 6  # dice sizes round the first ones found, within which the closer view looks for more
_NEAR_ROOM = 2  # the same, when it is known where things have changed
_MOST_ZOOM = 1.6  # beyond the picture's own pixels; in a blurrier view the finder takes pips for dice
_SURE = 0.85  # chance of the likeliest value against the next
_PRESENT = (0.25, 0.7)  # chance that a spot is a die: below the first it is dropped, below the second doubted
_HOPEFUL = 0.1  # the same, from one glance, for a spot that is worth the closer view
_EVEN_SCORE = 0.5  # the finder's score that speaks neither for nor against a die
_PLAIN_SCORE = 0.75  # a score so high that the close-up may doubt the die, but not dismiss it
_SIZES = 1.7  # the most that two dice in one picture differ by
_TWINS = 0.25  # the most that alike dice differ in the logarithms of colour and size
_BRIGHTNESS_SAY = 0.5  # against hue, since a shadow may lie on one die
_TWIN_ODDS = (60, 0.15)  # for a spot that is so like a sure die, and for one that is not
_SIDE_FACE = 0.9  # sides from a die's top, within which another face is the same die's
_TOUCHING = 1.3  # the same, for one that touches it
_GLANCES = ((1.0, 1), (0.88, -1), (0.78, 1), (0.94, -1))  # each close-up's zoom, and whether it is mirrored
_FAINTEST_PIPS = 0.15  # against the brightness of the top
_MOST = 40  # spots that get close-ups


def prepare(pack: Pack | None = None) -> None:
    finder.prepare()
    closeups.prepare("dice")


def read(picture: Picture, pack: Pack | None = None) -> Reading:
    pyramid = Pyramid(picture)
    views = finder.at_every_size(pyramid)
    hands, dice = finder.hands_in(views[0]), dice_among(pyramid, views)
    table = {"dice": values(dice)}
    if not dice:
        return doubts.nothing(pyramid, table, "dice", hands)
    outlines = [die.outline for die in dice]
    hidden = doubts.UNDER_HAND if doubts.hand_near(hands, pyramid, outlines, 1.0) else ""
    hidden = hidden or (doubts.CUT_OFF if doubts.at_edge(pyramid, outlines, -0.2) else "")
    return doubts.verdict(pyramid, table, dice, hands=hands, hidden=hidden)


def values(dice: Sequence[Piece]) -> list[int]:
    return sorted(int(die.label) for die in dice)


def dice_among(
    pyramid: Pyramid,
    views: Sequence[Survey],
    possible: Callable[[Spot], bool] = lambda spot: True,
    suspects: Sequence[Spot] = (),
    alike: bool = False,
) -> list[Piece]:
    """A glance at each spot shows how large the dice are and where; a closer view then finds them all.

    That view also takes in the `suspects`: places where there may be a die too small for the first views.
    If the dice are `alike`, a spot that has the size and colour of a sure one is most likely another.
    """
    cards = [card for view in views for card in view.spots("card", _EVEN_SCORE)]
    spots = _unless_cards([spot for view in views for spot in view.spots("die") if possible(spot)], cards)
    spots = sorted(spots, key=lambda spot: -spot.score)[:_MOST]
    glanced = sorted(zip(_beliefs(spots, _chances(pyramid, spots, 1)), spots, strict=True), key=lambda pair: -pair[0])
    glanced = [(belief, spot) for belief, spot in glanced if belief > _HOPEFUL]
    # A pip may pass for a small die, so of the likely spots the larger count for more.
    size = max(glanced, key=lambda pair: pair[0] * pair[1].score * pair[1].size ** 0.5)[1].size if glanced else 1
    hopeful = [spot for _, spot in glanced if 1 / _SIZES < spot.size / size < _SIZES]
    if not hopeful and not suspects:
        return []
    places = [*hopeful, *suspects]
    pixels = min(_PIXELS, _MOST_ZOOM * float(np.median([place.size for place in places])))
    view = finder.closer(pyramid, places, pixels, _NEAR_ROOM if suspects else _ROOM)
    closer = [spot for spot in view.spots("die") if possible(spot) and spot.size > size / _SIZES]
    spots = _unless_cards(closer, cards) + hopeful
    # Where little has changed the close-ups may choose between two outlines of a die; elsewhere that finds clutter.
    spots = (spots if alike else finder.distinct(spots))[:_MOST]
    chances = _chances(pyramid, spots, len(_GLANCES))
    beliefs, dice = _beliefs(spots, chances), list[Piece]()
    if alike and spots and beliefs.max() > _PRESENT[1]:
        beliefs = _beliefs(spots, chances, np.where(_like_the_surest(pyramid, spots, beliefs), *_TWIN_ODDS))
    for index in np.argsort(-beliefs * np.sqrt([spot.score for spot in spots])):
        spot = spots[index]
        if beliefs[index] > _PRESENT[0] and not any(_belongs_to(spot, die) for die in dice):
            dice.append(_die(spot, chances[index], float(beliefs[index]), _is_blank(pyramid, spot)))
    return dice


def _unless_cards(spots: Sequence[Spot], cards: Sequence[Spot]) -> list[Spot]:
    """From far enough away, a six of spades is a die. Each spot loses the score of a card in its place."""

    def as_card(spot: Spot) -> float:
        same = (c for c in cards if np.hypot(*(c.centre - spot.centre)) < 0.3 * c.size and c.size < _SIZES * spot.size)
        return max((card.score for card in same), default=0.0)

    return [replace(spot, score=spot.score * (1 - as_card(spot))) for spot in spots]


def _chances(pyramid: Pyramid, spots: Sequence[Spot], glances: int) -> Array:
    """For each spot, the chance that it is no die, and then that of each value."""
    if not spots:
        return np.zeros((0, 7))
    squares = [(spot.centre, closeups.upright_square(spot.outline) - spot.centre) for spot in spots]
    zooms, ways = zip(*_GLANCES[:glances], strict=True)
    faces = closeups.cut_all("dice", pyramid, [centre + square * zoom for centre, square in squares for zoom in zooms])
    cuts = [face[:, ::way] for face, way in zip(faces, cycle(ways))]
    agreed = np.exp(np.log(closeups.chances("dice", cuts) + 1e-3).reshape(len(spots), glances, 7).mean(axis=1))
    return np.asarray(agreed / agreed.sum(axis=1, keepdims=True))


def _like_the_surest(pyramid: Pyramid, spots: Sequence[Spot], beliefs: Array) -> Array:
    tops = np.log(pyramid.faces([spot.outline for spot in spots], (8, 8), 0.85).mean(axis=(1, 2)) + 20)
    tops -= (1 - _BRIGHTNESS_SAY) * tops.mean(axis=1, keepdims=True)
    looks = np.column_stack([tops, np.log([spot.size for spot in spots])])
    sure = [spot for spot, belief in zip(spots, beliefs, strict=True) if belief > _PRESENT[1]]
    # What touches a sure die may be its side, or a motif that it half covers.
    alone = [
        spot in sure or all(np.hypot(*(spot.centre - die.centre)) > _TOUCHING * die.size for die in sure)
        for spot in spots
    ]
    return np.asarray((np.abs(looks - looks[beliefs.argmax()]).max(axis=1) < _TWINS) & alone)


def _beliefs(spots: Sequence[Spot], chances: Array, prior: Array | float = 1) -> Array:
    scores = np.clip([spot.score for spot in spots], 0, 0.9)
    odds = prior * (1 - chances[:, 0]) / (chances[:, 0] + 0.01) * (scores / _EVEN_SCORE) ** 3
    return np.asarray(np.maximum(odds / (1 + odds), (scores > _PLAIN_SCORE) * np.mean(_PRESENT)))


def _belongs_to(spot: Spot, die: Piece) -> bool:
    """Whether the spot is a side or a part of a die that was found already, or too unlike it in size."""
    apart = np.linalg.solve(geometry.sides(die.outline), spot.centre - die.centre)
    ratio = spot.size / geometry.size_of(die.outline)
    return bool(np.hypot(*apart) < _SIDE_FACE or not 1 / _SIZES**1.5 < ratio < _SIZES**1.5)


def _is_blank(pyramid: Pyramid, spot: Spot) -> bool:
    """The network gives a number even to a top on which no pips show."""
    top = cv2.blur(pyramid.face(spot.outline, (20, 20), 0.72), (2, 2)).reshape(-1, 3)
    ground = np.median(top, axis=0)
    return bool(np.abs(top - ground).max() < _FAINTEST_PIPS * (ground.max() + 20))


def _die(spot: Spot, chances: Array, belief: float, blank: bool) -> Piece:
    best, second = np.argsort(-chances[1:])[:2] + 1
    sureness, doubt = float(chances[best] / (chances[best] + chances[second])), ""
    if belief < _PRESENT[1]:
        doubt = "I can't tell whether this is a die. Move other things away from the dice."
    elif blank:
        sureness, doubt = min(sureness, 0.5), "I can't make out the pips on this die. Use dice with bolder pips."
    elif sureness < _SURE:
        doubt = f"I can't tell whether this die shows {best} or {second}. Move it nearer the camera."
    return Piece("die", str(best), spot.outline, belief * sureness, doubt=doubt, rival=str(second))
