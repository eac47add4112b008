"""Reads the layout, the spare sticks and the cards that lie face up."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from companion.games.matchstix.reader import cards, joints, messages, patterns, sticks
from companion.games.matchstix.rules import layout
from companion.vision import doubts, geometry, networks, survey
from companion.vision.arrays import Array, Picture
from companion.vision.networks import fitted, maps
from companion.vision.reading import Doubt, Piece, Reading
from companion.vision.survey import Survey
from companion.vision.teaching.pack import Pack

_FEWEST = 2.5  # sticks, each counted by its chance; one or two long things are pens
_MARKED_JOINT = 0.3  # steps that a gap counts for less where the finder sees a joint, than where it sees none


def prepare(pack: Pack | None = None) -> None:
    networks.prepare("digits", "patterns")
    patterns.catalogue()


def read(picture: Picture, pack: Pack | None = None, earlier: Reading | None = None) -> Reading:
    seen = survey.of(picture, "stick", "pattern", earlier if earlier and earlier.status == "ok" else None)
    shown, others = cards.find(seen, earlier)

    def either_way(view: Survey) -> Reading:
        plain = _reading(view, shown, others, pack, divide=False)
        if plain.status != "unsure" or plain.hidden:
            return plain
        return max(plain, _reading(view, shown, others, pack, divide=True), key=lambda reading: reading.confidence)

    return doubts.surest(seen, either_way)


def _reading(seen: Survey, shown: list[Piece], others: list[Doubt], pack: Pack | None, divide: bool) -> Reading:
    found, unsure = sticks.find(seen, [card.outline for card in shown], pack, divide)
    few = fitted.chance([stick.doubts[0].measures[0] for stick in found]).sum() < _FEWEST
    if few and _crossed(seen, found) <= 0 and all(card.doubt for card in shown):
        return doubts.nothing(doubts.reading_of(seen, _table(frozenset(), 0, []), ()), messages.NoSticks())
    lines = seen.flat(np.array([stick.outline for stick in found]).reshape(-1, 2, 2))
    gaps = _gaps(seen, lines)
    main, *spare = joints.groups(lines, gaps) or [joints.Group()]
    grids = [np.linalg.inv(seen.plane.to_table) @ geometry.scaling(seen.size) @ main.homography(lines)] if found else []
    for at, miss in main.misses(lines).items() if found else ():
        ends, outline = main.ends[at], found[at].outline
        placed = replace(
            found[at], outline=outline if ends[0] < ends[1] else outline[::-1], place=layout.between(*ends)
        )
        found[at] = doubts.doubted(replace(placed, grid=0), doubts.askew("stick", miss))
    reading = doubts.reading_of(seen, _table(main.sticks, len(found) - len(main.ends), shown), found + shown, grids)
    crossed = Doubt("crooked", messages.Crossed(), "crossed sticks", (_crossed(seen, found),))
    others = [*_out_of_sight(seen, found, shown), crossed, *_tangled(gaps, main, spare), *unsure, *others]
    return doubts.verdict(reading, found + shown, others)


def _gaps(seen: Survey, lines: Array) -> Array:
    """Between each two ends, as `joints.gaps` has them, with the finder's word on whether they are a joint."""
    if not len(lines):
        return np.zeros((0, 2, 0, 2))
    ends = joints.grid_points(lines)
    marked = seen.view.at(seen.view.points(maps.JOINT), seen.in_picture((ends[:, :, None, None] + ends) / 2))
    return np.asarray(joints.gaps(lines) - _MARKED_JOINT * (marked - 0.5))


def _table(joined: layout.Layout, spare: int, shown: Sequence[Piece]) -> dict[str, Any]:
    faces = [
        {"sticks": layout.sticks_json(card.pattern), "matches": layout.matches(joined, card.pattern)}
        | ({"points": card.number} if card.number else {})
        for card in shown
        if card.pattern
    ]
    return {"sticks": layout.sticks_json(joined), "spare": spare, "cards": faces}


def _out_of_sight(seen: Survey, found: Sequence[Piece], shown: Sequence[Piece]) -> Iterator[Doubt]:
    if len(found) < layout.STICKS and seen.hands.any():
        yield doubts.UNDER_HAND
    middles = [geometry.scaled(piece.outline, 0.7) for piece in (*found, *shown)]  # either may be held by its edge
    yield from doubts.out_of_sight(seen.hands, seen.pyramid, middles, 0, 0.02)
    outlines = [card.outline for card in shown]
    yield from doubts.unseen(seen, "pattern", outlines, outlines, "pattern")


def _crossed(seen: Survey, found: Sequence[Piece]) -> float:
    """The log odds that another stick lies across one of these."""
    crossings = seen.view.points(maps.CROSSING)
    along = [seen.view.at(crossings, np.linspace(stick.outline[0], stick.outline[1], 12)) for stick in found]
    return float(fitted.log_odds(np.max(along, initial=0)))


def _tangled(gaps: Array, main: joints.Group, spare: Sequence[joints.Group]) -> Iterator[Doubt]:
    if (count := len(gaps)) != layout.STICKS:
        yield Doubt("count", messages.NotSix(count))
    if spare and len(spare[0].ends) == len(main.ends) > 1:
        yield Doubt("count", messages.TwoGroups())
    if loose := [at for group in spare for at in group.ends]:
        nearest = float(gaps.min(axis=(1, 3))[np.ix_([*main.ends], loose)].min())
        yield Doubt(
            "crooked",
            messages.NearlyJoined(),
            "nearly joined" if len(main.ends) > 1 else "all apart",
            (min(nearest, 1),),
        )
    if len(main.ends) > 1:
        yield Doubt("crooked", messages.BarelyJoined(), "barely joined", (main.widest,))
