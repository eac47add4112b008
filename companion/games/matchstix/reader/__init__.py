"""Reads the layout, the spare sticks and the cards that lie face up."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np

from companion.games.matchstix.reader import alike, joints, messages, redrawing
from companion.games.matchstix.reader.cards import read_cards
from companion.games.matchstix.rules import layout
from companion.vision import changes, doubts, geometry, overhead
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid
from companion.vision.networks import closeups, finder
from companion.vision.networks.finder import Detection, Heatmaps
from companion.vision.networks.hands import hands_in
from companion.vision.reading import Piece, Reading
from companion.vision.teaching.pack import Pack
from companion.words.message import NOTHING, Message

_FIRST_AREA = 190_000  # pixels; sticks are long, and the finder must see one whole
_SECOND_AREA = 480_000  # if it shows none
_VIEWS = ((66, 0), (88, 90), (54, 180))  # pixels along a stick, and the turn; later ones only settle doubts
_SMALL = (46, 60)  # pixels along a stick in a view of the whole table: too few to see the cards by, and enough
_PRESENT = (0.2, 0.4)  # score: below the first a detection is no stick, below the second a doubtful one
_PLAIN = 0.6  # the same, for one that needs no closer view
_FEWEST = 3  # sticks; one or two long things are pens
_ENOUGH = 2.6  # the scores of all the sticks together
_ASTRAY = 0.3  # steps from its grid point
_SQUASHED = 1.9  # one axis of the grid against the other: more than any camera's tilt explains
_NEARLY_JOINED = 0.55  # steps


@dataclass(frozen=True, eq=False)
class _Scene:
    """All but the sticks, which may have to be looked for in several ways."""

    pyramid: Pyramid
    whole: Heatmaps
    hands: Array
    cards: list[Piece]
    length: float | None  # of a stick, if an earlier picture has shown it


def prepare(pack: Pack | None = None) -> None:
    finder.prepare()
    closeups.prepare("digits")


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    return overhead.read(partial(_read, pack), picture, earlier)


def _read(pack: Pack | None, pyramid: Pyramid, earlier: Reading | None) -> Reading:
    quick = _where_they_lay(pyramid, earlier) if earlier and earlier.status == "ok" else None
    return quick if quick and quick.status == "ok" else _anywhere(pyramid, pack, earlier)


def _where_they_lay(pyramid: Pyramid, earlier: Reading) -> Reading | None:
    """Looks only round the earlier sticks and at what has changed. None if an arm is in view, or may be."""
    length = earlier.size_of("stick")
    changed = changes.between(earlier.picture, pyramid.levels[0], length) if length else None
    if not length or not changed or earlier.hands is None or earlier.hands.any() or changed.may_be_an_arm():
        return None
    middles = [stick.centre for stick in earlier.of_kind("stick")] + [box.mean(axis=0) for box in changed.patches]
    places = [Detection.at(middle + geometry.SQUARE * length) for middle in middles]
    view, searched = finder.closer(pyramid, places, _SMALL[1], 1.1), pyramid
    scene = _Scene(pyramid, view, earlier.hands, read_cards(pyramid, [view], length, earlier), length)
    if earlier.cloth_wiped:
        searched = Pyramid(redrawing.without_cloth(pyramid))
        view = finder.closer(searched, places, _SMALL[1], 1.1)
    detections = alike.of_one_length(view.detections("stick", _PRESENT[0]), scene.cards)
    plain = len(detections) == layout.STICKS and detections[-1].score > _PLAIN
    reading = _reading(scene, alike.six_of(searched, detections)) if plain else _by_finder(scene, searched, detections)
    return replace(reading, cloth_wiped=earlier.cloth_wiped)


def _anywhere(pyramid: Pyramid, pack: Pack | None, earlier: Reading | None) -> Reading:
    views = finder.at_every_size(pyramid, _FIRST_AREA)
    detections, hands = finder.clearest(views, "stick"), hands_in(pyramid)
    known = earlier.size_of("stick") if earlier else None
    length = known or _usual_length(detections)
    if length is None or length / views[0].pixel < _SMALL[0]:
        views[0] = finder.heatmaps_for(pyramid, length, _SMALL[1]) if length else finder.heatmaps(pyramid, _SECOND_AREA)
        detections = views[0].detections("stick")
    scene = _Scene(pyramid, views[0], hands, read_cards(pyramid, views, length, earlier), known)
    best = _by_finder(scene, pyramid, detections)
    if length is None and not _is_a_layout(best):
        best = _reading(scene, [])
    if best.status == "ok" or (best.hidden and hands.any()):
        return best
    if pack and pack.samples:
        redrawn = Pyramid(redrawing.as_taught(pyramid, pack))
        taught = _by_finder(scene, redrawn, finder.first_look(redrawn, "stick", _FIRST_AREA)[1])
        if taught.status != "empty":
            return taught
    redrawn = Pyramid(redrawing.without_cloth(pyramid))
    plain = _by_finder(
        scene, redrawn, finder.heatmaps(redrawn, pyramid.size.prod() / scene.whole.pixel**2).detections("stick")
    )
    if len(plain.table["sticks"]) < len(best.table["sticks"]):  # their ends were wiped away with the cloth
        return best
    if best.status == "empty" and not _is_a_layout(plain):
        return best
    better = plain.status == "ok" or _miscount(plain) < min(_miscount(best), 2)
    return replace(plain, cloth_wiped=True) if better else best


def _usual_length(detections: Sequence[Detection]) -> float | None:
    surest = [detection.size for detection in detections[:_FEWEST] if detection.score > _PRESENT[0]]
    return float(np.median(surest)) if len(surest) == _FEWEST else None


def _is_a_layout(reading: Reading) -> bool:
    """Asked of sticks that the first look missed: a close look, or a redrawn picture, makes a few out of anything."""
    scores = [stick.confidence for stick in reading.of_kind("stick")]
    return len(reading.table["sticks"]) > _FEWEST and len(scores) <= layout.STICKS and sum(scores) > _ENOUGH


def _miscount(reading: Reading) -> float:
    """How far it is from showing six sticks, all of them sure."""
    sticks = reading.of_kind("stick")
    return abs(len(sticks) - layout.STICKS) + sum(bool(stick.doubt) for stick in sticks) / layout.STICKS


def _by_finder(scene: _Scene, searched: Pyramid, detections: list[Detection]) -> Reading:
    views: list[Heatmaps] = []
    detections = alike.of_one_length(
        [detection for detection in detections if detection.score > _PRESENT[0]], scene.cards
    )
    if len(detections) < 2:
        return _reading(scene, [])
    for pixels, turn in _VIEWS:
        views.append(finder.closer(searched, detections, pixels, 1.5, turn))
        if len(views) == 1 and len(detections) != layout.STICKS:
            continue
        agreed = [detection for detection in finder.agreed(views, "stick") if detection.score > _PRESENT[0]]
        reading = _reading(scene, alike.six_of(searched, alike.of_one_length(agreed, scene.cards)))
        if reading.status == "ok":
            return reading
    if len(reading.of_kind("stick")) == layout.STICKS or scene.hands.any():
        return reading
    six = alike.from_runs(alike.off_cards(agreed, scene.cards), views[0], scene.length)
    return _reading(scene, six) if six else reading


def _reading(scene: _Scene, detections: list[Detection]) -> Reading:
    pyramid, cards, hands = scene.pyramid, scene.cards, scene.hands
    if sum(detection.score > _PRESENT[1] for detection in detections) < _FEWEST - (len(detections) == layout.STICKS):
        if all(card.doubt for card in cards):
            return doubts.nothing(pyramid, _table(frozenset(), 0, []), messages.NoSticks(), hands)
        detections = [detection for detection in detections if detection.score > _PRESENT[1]]
    lines = np.array([detection.outline for detection in detections])
    groups = joints.groups(lines)
    main = groups[0] if groups else joints.Group()
    grids, misses = ([main.homography(lines)], main.misses(lines)) if groups else ([], {})
    sticks = [
        _stick(detection, main.ends.get(index), misses.get(index, 0)) for index, detection in enumerate(detections)
    ]
    table = _table(main.sticks, len(detections) - len(main.ends), cards)
    hidden, trouble = _hidden(scene, sticks), _trouble(lines, groups, grids)
    return doubts.verdict(pyramid, table, sticks + cards, grids, hands=hands, hidden=hidden, trouble=trouble)


def _stick(detection: Detection, ends: tuple[tuple[int, int], tuple[int, int]] | None, miss: float) -> Piece:
    doubt = messages.MaybeNoStick() if detection.score < _PRESENT[1] else NOTHING
    if ends is None:
        return Piece("stick", "", detection.outline, detection.score, doubt=doubt)
    if miss > _ASTRAY:
        doubt = messages.OffSquare()
    outline = detection.outline if ends[0] < ends[1] else detection.outline[::-1]
    return Piece("stick", "", outline, detection.score, 0, layout.between(*ends), doubt)


def _table(sticks: layout.Layout, spare: int, cards: Sequence[Piece]) -> dict[str, Any]:
    shown = [
        {"sticks": layout.sticks_json(card.pattern), "matches": layout.matches(sticks, card.pattern)}
        | ({"points": card.number} if card.number else {})
        for card in cards
        if card.pattern
    ]
    return {"sticks": layout.sticks_json(sticks), "spare": spare, "cards": shown}


def _hidden(scene: _Scene, sticks: list[Piece]) -> Message:
    pyramid, cards, hands = scene.pyramid, scene.cards, scene.hands
    lines, faces = [stick.outline for stick in sticks], [card.outline for card in cards]
    patterns = [geometry.scaled(card.outline, 0.6) for card in cards]  # a card may be held by its edge
    if hands.any() and (len(sticks) < layout.STICKS or doubts.hand_near(hands, pyramid, lines + patterns, 0.05)):
        return doubts.UNDER_HAND
    if doubts.at_edge(pyramid, lines, 0.03) or doubts.at_edge(pyramid, faces, -0.1):
        return doubts.CUT_OFF
    size = geometry.size_of(faces[0]) if faces else 0.12 * float(pyramid.size.max())
    for middle, area in doubts.unexplained([scene.whole], "pattern", faces, size):
        if area > 0.25 and pyramid.room(middle) < size / 2:
            return doubts.CUT_OFF
    return NOTHING


def _trouble(lines: Array, groups: list[joints.Group], grids: list[Array]) -> Message:
    if len(lines) != layout.STICKS:
        return messages.NotSix(len(lines))
    if len(groups) > 1 and len(groups[1].ends) == len(groups[0].ends) > 1:
        return messages.TwoGroups()
    middle = np.mean(list(groups[0].ends.values()), axis=(0, 1))
    if np.linalg.cond(geometry.sides(geometry.project(grids[0], middle + geometry.SQUARE))) > _SQUASHED:
        return messages.Slanted()
    joined = list(groups[0].ends)
    spare = [index for index in range(len(lines)) if index not in joined]
    gaps = joints.gaps(lines).min(axis=(1, 3))
    ways = np.diff(lines, axis=1)[:, 0] @ (1, 1j)
    cornered = np.abs(np.sin(np.angle(ways[:, None] / ways))) > 0.8
    if len(joined) == 1 and (cornered & (gaps < 2 * _NEARLY_JOINED)).sum() > 2:
        return messages.FarApart()
    if len(joined) > 1 and spare and gaps[joined][:, spare].min() < _NEARLY_JOINED:
        return messages.NearlyJoined()
    return NOTHING
