"""Reads the top faces of dice."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import cycle

import cv2
import numpy as np

from companion.vision import doubts, geometry, messages
from companion.vision.arrays import Array, Picture
from companion.vision.changes import resemblance
from companion.vision.geometry import Pyramid
from companion.vision.networks import closeups, finder
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.networks.hands import hands_in
from companion.vision.reading import Piece, Reading
from companion.vision.teaching.pack import Pack
from companion.words.message import NOTHING

_PIXELS = 30  # across a die in the closer view; smaller views are quicker, but misread real dice without a doubt
_ROOM = 6  # dice sizes round the first ones found, within which the closer view looks for more
_NEAR_ROOM = 2  # the same, when it is known where things have changed
_MOST_ZOOM = 1.6  # beyond the picture's own pixels; in a blurrier view the finder takes pips for dice
_SURE = 0.85  # chance of the likeliest value against the next
_PRESENT = (0.25, 0.7)  # chance that a detection is a die: below the first it is dropped, below the second doubted
_HOPEFUL = 0.1  # the same, from one glance, for a detection that is worth the closer view
_EVEN_SCORE = 0.55  # the finder's score that speaks neither for nor against a die
_TRUSTED_SCORE = 0.4  # one that is enough to trust a detection's shape
_CUBE = 0.6  # one that is enough for a die whose pips don't show
_PLAIN_SCORE = 0.75  # a score so high that the close-up may doubt the die, but not dismiss it
_SIZES = 1.7  # the most that two dice in one picture differ by
_TWINS = 0.25  # the most that alike dice differ in the logarithms of colour and size
_BRIGHTNESS_WEIGHT = 0.5  # against hue, since a shadow may lie on one die
_TWIN_ODDS = (60, 0.15)  # for a detection that is so like a sure die, and for one that is not
_SIDE_FACE = 0.9  # sides from a die's top, within which another face is the same die's
_FRONT_FACE = 0.75  # the same in the other face's sides, since from a low camera the top is thin
_WHOLE = 1.25  # an outline against one that holds only a part of the die
_TOPS_CLAIM = 1.4
_UPRIGHT = 1.2  # how much less squashed a side is than a top, at the least
_TOP, _FLAT = 0.5, 1.4  # the score, and the breadth against the depth, of what is a top however it compares with others
_SQUASHED = 1.85  # a top's breadth against its depth, from a low camera
_TOUCHING = 1.3  # the same, for one that touches it
_GLANCES = ((1.0, 1), (0.88, -1), (0.78, 1), (0.94, -1))  # each close-up's zoom, and whether it is mirrored
_FAINTEST_PIPS = 0.15  # against the brightness of the top
_LIKELY, PLAINLY_A_DIE = 0.4, 0.8  # confidences
_PIPS = 0.6  # of its top
_PIP_NOISE = 0.08  # the resemblance that so few pixels lose to compression
_MAYBE_NONE = messages.MaybeNoDie()
_MOST = 40  # detections that get close-ups


def prepare(pack: Pack | None = None) -> None:
    finder.prepare()
    closeups.prepare("dice")


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None, thrown: bool = False) -> Reading:
    """Dice that were `thrown` together are taken to be alike."""
    pyramid = Pyramid(picture)
    views = finder.at_every_size(pyramid)
    hands, dice = hands_in(pyramid), dice_among(pyramid, views, alike=thrown)
    table = {"dice": values(dice)}
    if not any_likely(dice):
        return doubts.nothing(pyramid, {"dice": []}, messages.NoDice(), hands)
    outlines = [die.outline for die in dice]
    hidden = doubts.UNDER_HAND if doubts.hand_near(hands, pyramid, outlines, 1.0) else NOTHING
    hidden = hidden or (doubts.CUT_OFF if doubts.at_edge(pyramid, outlines, -0.2) else NOTHING)
    return doubts.verdict(pyramid, table, dice, hands=hands, hidden=hidden)


def any_likely(dice: Iterable[Piece]) -> bool:
    """With nothing else of the game in sight, a faint likeness is a coin or a button."""
    return any(die.confidence > _LIKELY or die.doubt != _MAYBE_NONE for die in dice)


def values(dice: Iterable[Piece]) -> list[int]:
    return sorted(int(die.label) for die in dice)


def dice_among(
    pyramid: Pyramid,
    views: Sequence[Heatmaps],
    possible: Callable[[Detection], bool] = lambda detection: True,
    suspects: Sequence[Detection] = (),
    alike: bool = False,
    low: bool = False,
) -> list[Piece]:
    """A glance at each detection shows how large the dice are and where; a closer view then finds them all.

    That view also takes in the `suspects`: places where there may be a die too small for the first views.
    If the dice are `alike`, a detection that has the size and colour of a sure one is most likely another.
    From a `low` camera a die shows more of its front than of its top, and another network reads it.
    """
    cards = [card for view in views for card in view.detections("card", _EVEN_SCORE)]
    detections = _unless_cards(
        [detection for view in views for detection in view.detections("die") if possible(detection)], cards
    )
    detections = sorted(detections, key=lambda detection: -detection.score)[:_MOST]
    low = low or _seen_from_low(detections)
    network = "low_dice" if low else "dice"
    beliefs = _beliefs(detections, _chances(network, pyramid, detections, 1))
    glanced = sorted(zip(beliefs, detections, strict=True), key=lambda pair: -pair[0])
    glanced = [(belief, detection) for belief, detection in glanced if belief > _HOPEFUL]
    # A pip may pass for a small die, so of the likely detections the larger count for more.
    size = max(glanced, key=lambda pair: pair[0] * pair[1].score * pair[1].size ** 0.5)[1].size if glanced else 1
    hopeful = [detection for _, detection in glanced if 1 / _SIZES < detection.size / size < _SIZES]
    if not hopeful and not suspects:
        return []
    places = [*hopeful, *suspects]
    pixels = min(_PIXELS, _MOST_ZOOM * float(np.median([place.size for place in places])))
    view = finder.closer(pyramid, places, pixels, _NEAR_ROOM if suspects else _ROOM)
    closer = [
        detection for detection in view.detections("die") if possible(detection) and detection.size > size / _SIZES
    ]
    detections = _unless_cards(closer, cards) + hopeful
    # Where little has changed the close-ups may choose between two outlines of a die; elsewhere that finds clutter.
    detections = (detections if alike else _distinct(detections))[:_MOST]
    chances = _chances(network, pyramid, detections, len(_GLANCES))
    beliefs, dice = _beliefs(detections, chances), list[Piece]()
    if alike and detections and beliefs.max() > _PRESENT[1]:
        beliefs = _beliefs(detections, chances, np.where(_like_the_surest(pyramid, detections, beliefs), *_TWIN_ODDS))
    # A plain top has the first claim on a die, before a side that the finder likes as well.
    claims = [np.sqrt(one.score) * (_TOPS_CLAIM if low and _is_squashed(one) else 1) for one in detections]
    for index in np.argsort(-beliefs * claims):
        detection = detections[index]
        if beliefs[index] > _PRESENT[0] and not any(_belongs_to(detection, die) for die in dice):
            dice.append(_die(detection, chances[index], float(beliefs[index]), _is_blank(pyramid, detection)))
    for cube in hopeful:  # with no pips to be seen, the close-up takes it for none
        if cube.score > _CUBE and not any(_belongs_to(cube, die) for die in dice) and _is_blank(pyramid, cube):
            dice.append(_die(cube, np.ones(7), _PRESENT[1], blank=True))
    if len(dice) > _MOST // 2 and max(len(one.detections("die", _EVEN_SCORE)) for one in (*views, view)) > _MOST:
        dice[-1] = replace(dice[-1], doubt=messages.TooManyDice(_MOST))
    return dice


def _distinct(detections: Sequence[Detection]) -> list[Detection]:
    """One outline of each, unless another is much larger and surer: a close view may mark only a part of a die."""
    kept = finder.distinct(detections)
    return kept + [
        whole
        for whole in detections
        if whole not in kept
        and any(
            whole.score > part.score and whole.size > _WHOLE * part.size and geometry.inside(whole.outline, part.centre)
            for part in kept
        )
    ]


def _is_squashed(detection: Detection) -> bool:
    return bool(np.linalg.cond(geometry.sides(detection.outline)) > _SQUASHED)


def _seen_from_low(detections: Sequence[Detection]) -> bool:
    """The finder also outlines some fronts. But from above, a die near the picture's foot shows a squashed side too."""
    trusted = [detection for detection in detections if detection.score > _TRUSTED_SCORE]
    return sum(one.score**2 * (2 if _is_squashed(one) else -1) for one in trusted) > 0


def _unless_cards(detections: Sequence[Detection], cards: Sequence[Detection]) -> list[Detection]:
    """From far enough away, a six of spades is a die. Each detection loses the score of a card in its place."""

    def as_card(detection: Detection) -> float:
        same = (
            c
            for c in cards
            if np.hypot(*(c.centre - detection.centre)) < 0.3 * c.size and c.size < _SIZES * detection.size
        )
        return max((card.score for card in same), default=0.0)

    return [replace(detection, score=detection.score * (1 - as_card(detection))) for detection in detections]


def _chances(network: str, pyramid: Pyramid, detections: Sequence[Detection], glances: int) -> Array:
    """For each detection, the chance that it is no die, and then that of each value."""
    if not detections:
        return np.zeros((0, 7))
    squares = [
        (detection.centre, closeups.upright_square(detection.outline) - detection.centre) for detection in detections
    ]
    zooms, ways = zip(*_GLANCES[:glances], strict=True)
    faces = closeups.cut_all("dice", pyramid, [centre + square * zoom for centre, square in squares for zoom in zooms])
    cuts = [face[:, ::way] for face, way in zip(faces, cycle(ways))]
    agreed = np.exp(np.log(closeups.chances(network, cuts) + 1e-3).reshape(len(detections), glances, 7).mean(axis=1))
    return np.asarray(agreed / agreed.sum(axis=1, keepdims=True))


def _like_the_surest(pyramid: Pyramid, detections: Sequence[Detection], beliefs: Array) -> Array:
    tops = np.log(pyramid.faces([detection.outline for detection in detections], (8, 8), 0.85).mean(axis=(1, 2)) + 20)
    tops -= (1 - _BRIGHTNESS_WEIGHT) * tops.mean(axis=1, keepdims=True)
    looks = np.column_stack([tops, np.log([detection.size for detection in detections])])
    sure = [detection for detection, belief in zip(detections, beliefs, strict=True) if belief > _PRESENT[1]]
    # What touches a sure die may be its side, or a motif that it half covers.
    alone = [
        detection in sure or all(np.hypot(*(detection.centre - die.centre)) > _TOUCHING * die.size for die in sure)
        for detection in detections
    ]
    return np.asarray((np.abs(looks - looks[beliefs.argmax()]).max(axis=1) < _TWINS) & alone)


def _beliefs(detections: Sequence[Detection], chances: Array, prior: Array | float = 1) -> Array:
    scores = np.clip([detection.score for detection in detections], 0, 0.9)
    odds = prior * (1 - chances[:, 0]) / (chances[:, 0] + 0.01) * (scores / _EVEN_SCORE) ** 3
    return np.asarray(np.maximum(odds / (1 + odds), (scores > _PLAIN_SCORE) * np.mean(_PRESENT)))


def _belongs_to(detection: Detection, die: Piece) -> bool:
    """Whether the detection is a side or a part of a die that was found already, or too unlike it in size."""
    apart = np.linalg.solve(geometry.sides(die.outline), detection.centre - die.centre)
    above = np.linalg.solve(geometry.sides(detection.outline), die.centre - detection.centre)
    ratio = detection.size / geometry.size_of(die.outline)
    part = np.hypot(*apart) < _SIDE_FACE or np.hypot(*above) < _FRONT_FACE
    return bool(part or _is_a_side(detection, die.outline) or not 1 / _SIZES**1.5 < ratio < _SIZES**1.5)


def _is_a_side(detection: Detection, top: Array) -> bool:
    """From a low camera, the next die's top may lie where this one's sides do. But it is squashed, like this top."""
    face = detection.outline
    if detection.score > _TOP and np.linalg.cond(geometry.sides(face)) > _FLAT:
        return False
    (breadth, depth), (across, down) = (np.linalg.norm(geometry.sides(outline), axis=1) for outline in (top, face))
    height = np.sqrt(max(breadth**2 - depth**2, 0))
    body = cv2.convexHull(np.vstack([top, top + np.array([0, height])]).astype(np.float32))[:, 0]
    return geometry.inside(body, face.mean(axis=0)) and down / across > _UPRIGHT * depth / breadth


def _is_blank(pyramid: Pyramid, detection: Detection) -> bool:
    """The network gives a number even to a top on which no pips show."""
    top = cv2.blur(pyramid.face(detection.outline, (20, 20), 0.72), (2, 2)).reshape(-1, 3)
    ground = np.median(top, axis=0)
    return bool(np.abs(top - ground).max() < _FAINTEST_PIPS * (ground.max() + 20))


def _die(detection: Detection, chances: Array, belief: float, blank: bool) -> Piece:
    best, second = np.argsort(-chances[1:])[:2] + 1
    sureness, doubt = float(chances[best] / (chances[best] + chances[second])), NOTHING
    if blank:
        sureness, doubt = min(sureness, 0.5), messages.NoPips()
    elif belief < _PRESENT[1]:
        doubt = _MAYBE_NONE
    elif sureness < _SURE:
        doubt = messages.TornDie(int(best), int(second))
    return Piece("die", str(best), detection.outline, belief * sureness, doubt=doubt, rival=str(second))


def die_resemblance(before: Picture, now: Picture, outline: Array) -> float:
    """Of its pips as well as its rim, since a die may fall just where another lay."""
    top = geometry.scaled(outline, _PIPS)
    return min(resemblance(before, outline, now, outline), resemblance(before, top, now, top) + _PIP_NOISE)
