"""Reads the top faces of dice. They stand up from the table, so they are looked at as the camera saw them."""

from collections.abc import Callable, Iterable, Sequence

import cv2
import numpy as np

from companion.vision import doubts, geometry, messages, networks
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE, Pyramid
from companion.vision.networks import closeups, finder, fitted, maps
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.networks.hands import hands_in
from companion.vision.reading import Doubt, Piece, Reading
from companion.vision.teaching.pack import Pack
from companion.words.message import NOTHING

PLAINLY_A_DIE, _LIKELY = 0.8, 0.5  # confidences
_PIXELS = 30  # across a die in the closer view
_ROOM, _NEAR_ROOM = 6, 2  # dice sizes round the first ones found, or round a change, in which more are looked for
_FAINTEST = 0.03  # the finder's score in that view: among dice that touch, it may hardly mark one
_MOST_ZOOM = 1.6  # beyond the picture's own pixels; in a blurrier view the finder takes pips for dice
_HOPEFUL = -3  # log odds, at a first glance, for a detection that is worth the closer view
_SIZES = 2  # the most that two dice in one picture differ by
_PART = 0.85  # sides from a die's top, within which another face is the same die's
_TOUCHING = 1.25  # sides between two middles
_UPRIGHT = 1.2  # how much less squashed a side is than a top, at the least
_GLANCES = ((1.0, 1), (0.88, -1), (0.78, 1), (0.94, -1))  # each close-up's zoom, and whether it is mirrored
_FAINTEST_PIPS = 0.15  # against the brightness of the top
_PIPS = 0.72  # of its top
_MOST = 40  # detections that get close-ups


def prepare(pack: Pack | None = None) -> None:
    networks.prepare("dice")


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None, thrown: bool = False) -> Reading:
    """Dice that were `thrown` together are taken to be alike."""
    pyramid = Pyramid(picture)
    dice, others = among(pyramid, finder.at_every_size(pyramid), faces=() if thrown else None)
    hands = hands_in(pyramid)
    if not likely(dice):
        return doubts.nothing(Reading(picture, "empty", table={"dice": []}, hands=hands), messages.NoDice())
    others = doubts.out_of_sight(hands, pyramid, [die.outline for die in dice], 1, -0.2) + others
    return doubts.verdict(
        Reading(picture, "unsure", NOTHING, {"dice": values(dice)}, tuple(dice), (), hands), dice, others
    )


def likely(dice: Iterable[Piece], least: float = _LIKELY) -> list[Piece]:
    """Those that are dice, whatever their faces. With nothing else in sight, a faint likeness is a coin or a button."""
    return [die for die in dice if doubts.risk(die.doubts[0]) < 1 - least]


def values(dice: Iterable[Piece]) -> list[int]:
    return sorted(int(die.label) for die in dice)


def among(
    pyramid: Pyramid,
    views: Sequence[Heatmaps],
    possible: Callable[[Detection], bool] = lambda detection: True,
    suspects: Sequence[Detection] = (),
    faces: Sequence[Array] | None = None,
    prior: float = 0,
) -> tuple[list[Piece], list[Doubt]]:
    """The dice, and the doubts about what was taken for none.

    A glance at each detection shows how large the dice are and where; a closer view then finds them all. That view also
    takes in the `suspects`: places where there may be a die too small for the first views. In a game, the dice are
    alike, and `faces` outlines the other pieces, whose artwork may look like one. `prior` is in log odds.
    """
    first = [detection for view in views for detection in view.detections("die") if possible(detection)]
    hopeful = [one for one, odds in _glanced(pyramid, views, first).items() if odds > _HOPEFUL]
    hopeful = [one for one in hopeful if 1 / _SIZES < one.size / hopeful[0].size < _SIZES]
    if not (places := [*hopeful, *suspects]):
        return [], []
    pixels = min(_PIXELS, _MOST_ZOOM * float(np.median([place.size for place in places])))
    view = finder.closer(pyramid, places, pixels, _NEAR_ROOM if suspects else _ROOM)
    closer = [one for one in view.detections("die", _FAINTEST) if possible(one) and pyramid.room(one.centre) > 0]
    detections = [one for one in closer + hopeful if not hopeful or one.size > hopeful[0].size / _SIZES]
    if not (detections := finder.distinct([*_glanced(pyramid, views, detections, 2 * _MOST)])[:_MOST]):
        return [], []
    chances = _chances(pyramid, detections, len(_GLANCES))
    measures = _measures(views, detections, chances)
    sides = _tops(detections, glanced := finder.presence("glanced die", detections, *measures))
    kept, dropped = [*sides], float(np.delete(fitted.chance(glanced), [*sides]).max(initial=0))
    detections, chances = [detections[at] for at in kept], chances[kept]
    measures = [*(measure[kept] for measure in measures), *_unlike(pyramid, detections)]
    measures += [view.at(view.cover("die"), _middles(detections)), fitted.log_odds(chances[:, 1:].max(axis=1))]
    measures.append(np.array([*sides.values()]))
    if faces is not None:
        measures.append(np.array([any(geometry.inside(face, one.centre) for face in faces) for one in detections]))
    odds = (prior + finder.presence("die" if faces is None else "thrown die", detections, *measures)).tolist()
    dice = [_die(pyramid, *one) for one in zip(detections, chances, odds, strict=True) if one[-1] > 0]
    others = [doubts.overlooked("die", presence) for presence in odds if presence <= 0]
    others += [_unread(view, dice, [one.outline for one in detections], possible, dropped)] if dice else []
    if sum(one.score > _LIKELY for one in closer) > _MOST:
        others = [Doubt("count", messages.TooManyDice(_MOST))]
    return dice, others


def _glanced(
    pyramid: Pyramid, views: Sequence[Heatmaps], found: Sequence[Detection], most: int = _MOST
) -> dict[Detection, float]:
    """The likeliest first, with their log odds. Of two outlines of one die, one may take in its shadow."""
    found = sorted(found, key=lambda detection: -detection.score)[:most]
    odds = finder.presence("glanced die", found, *_measures(views, found, _chances(pyramid, found, 1)))
    return {found[at]: odds[at] for at in np.argsort(-odds)}


def _unread(
    view: Heatmaps, dice: Sequence[Piece], judged: list[Array], possible: Callable[[Detection], bool], dropped: float
) -> Doubt:
    """That a die was never proposed, or lies under a thing, or was `dropped` with this chance as a part of another."""
    tops = np.array([die.outline for die in dice])
    size, middles = geometry.size_of(tops[0]), tops.mean(axis=1)
    patches = view.patches(view.cover("die"), judged, size / view.pixel / maps.STRIDE)
    left = max((area for middle, area in patches if possible(Detection.at(middle + SQUARE * size))), default=0)
    things = view.at(
        view.things, middles[:, None] + 3 * size * np.vstack([SQUARE, SQUARE @ geometry.rotation(45)])
    ).max()
    touching = ((geometry.distances(middles, middles) < _TOUCHING * size).sum() - len(dice)) / 2
    squash = float(np.log(np.median(np.linalg.cond(geometry.sides(tops)))))
    return Doubt(
        "unclear",
        messages.MaybeAnother(),
        "unread die",
        (left**0.5, float(np.log1p(touching)), squash, dropped, float(things)),
    )


def _tops(detections: Sequence[Detection], odds: Array) -> dict[int, bool]:
    """The likeliest first, without the parts of likelier dice; each with whether it lies on the side of one."""
    kept: dict[int, bool] = {}
    for at in np.argsort(-odds).tolist():
        face, dice = detections[at].outline, [detections[other].outline for other in kept if odds[other] > 0]
        if all(np.hypot(*np.linalg.solve(geometry.sides(top), (face - top).mean(axis=0))) > _PART for top in dice):
            kept[at] = any(_is_on_its_side(face, top) for top in dice)
    return kept


def _middles(detections: Sequence[Detection]) -> Array:
    return np.array([detection.centre for detection in detections]).reshape(-1, 2)


def _measures(views: Sequence[Heatmaps], detections: Sequence[Detection], chances: Array) -> list[Array]:
    """What the close-ups say, and whether there is a card in its place: from far away, a six of spades is a die."""
    cards = [card for view in views for card in view.detections("card", _LIKELY / 2)]
    as_card = [
        max((c.score for c in cards if np.hypot(*(c.centre - one.centre)) < c.size / 3 < one.size / 2), default=0)
        for one in detections
    ]
    return [-fitted.log_odds(chances[:, 0]), np.array(as_card)]


def _unlike(pyramid: Pyramid, detections: Sequence[Detection]) -> tuple[Array, Array]:
    """How far each differs from the first, in size and in colour."""
    tops = np.log(pyramid.faces([detection.outline for detection in detections], (8, 8), 0.85).mean(axis=(1, 2)) + 20)
    tops -= tops.mean(axis=1, keepdims=True) / 2  # a shadow may lie on one die
    sizes = np.log([detection.size for detection in detections])
    return np.abs(sizes - sizes[0]), np.abs(tops - tops[0]).max(axis=1)


def _chances(pyramid: Pyramid, detections: Sequence[Detection], glances: int) -> Array:
    """For each detection, the chance that it is no die, and then that of each value."""
    if not detections:
        return np.zeros((0, 7))
    squares = [closeups.upright_square(detection.outline) for detection in detections]
    cuts = [
        closeups.cut("dice", pyramid, geometry.scaled(np.array(squares), zoom))[:, :, ::way]
        for zoom, way in _GLANCES[:glances]
    ]
    agreed = np.exp(np.log(closeups.chances("dice", np.concatenate(cuts)) + 1e-3).reshape(glances, -1, 7).mean(axis=0))
    return np.asarray(agreed / agreed.sum(axis=1, keepdims=True))


def _is_on_its_side(face: Array, top: Array) -> bool:
    """The next die's top may lie there too, but is squashed."""
    (breadth, depth), (across, down) = (np.linalg.norm(geometry.sides(outline), axis=1) for outline in (top, face))
    height = np.sqrt(max(breadth**2 - depth**2, 0))
    body = cv2.convexHull(np.vstack([top, top + np.array([0, height])]).astype(np.float32))[:, 0]
    return geometry.inside(body, face.mean(axis=0)) and down / across > _UPRIGHT * depth / breadth


def _die(pyramid: Pyramid, detection: Detection, chances: Array, presence: float) -> Piece:
    best, second = np.argsort(-chances[1:])[:2] + 1
    torn = messages.TornDie(int(best), int(second))
    lead = float(np.log(chances[best] / chances[second]))
    found = [doubts.imagined("die", presence), Doubt("unclear", torn, "torn die", (lead,))]
    top = cv2.blur(pyramid.face(detection.outline, (20, 20), _PIPS), (2, 2)).reshape(-1, 3)
    if np.abs(top - (ground := np.median(top, axis=0))).max() < _FAINTEST_PIPS * (ground.max() + 20):
        found.append(Doubt("unclear", messages.NoPips()))
    return doubts.doubted(Piece("die", str(best), detection.outline, rival=str(second)), *found)
