"""Check a card."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from companion.games.common import messages as shared
from companion.games.interface.answers import Answer, Fact, Outline, Point, Proof, Verdict, unsure
from companion.games.matchstix.messages import verdicts
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import Layout
from companion.games.matchstix.view.words import describe_miss
from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import turn_of
from companion.vision.reading import Piece, Reading
from companion.words.message import Message

PRINTED = 0.6  # of a card's side, that its pattern takes up


class CardProof(Struct, rename={"start": "from", "end": "to"}):
    """The pattern as it comes to lie on the sticks, and the slide, turn and growth that bring it from the card."""

    outline: Outline
    start: Point
    end: Point
    turn: float
    scale: float
    same: list[Outline]
    missing: list[Outline]
    extra: list[Outline]


class CardsProof(Proof):
    cards: list[CardProof | None]  # None for a doubtful one


def answer(reading: Reading, mirror: bool = False) -> Answer:
    places = [stick.place for stick in reading.of_kind("stick") if stick.grid == 0]
    layout = frozenset((x0, y0, x1, y1) for x0, y0, x1, y1 in places)
    cards = sorted(reading.of_kind("card"), key=lambda card: card.centre[0])
    numbers = range(1, len(cards) + 1)
    labels: Sequence[Message] = (
        [verdicts.NumberedCardMatches(number) for number in numbers] if len(cards) > 1 else [verdicts.TheCardMatches()]
    )
    matching = [bool(card.pattern) and sticks.matches(layout, card.pattern, mirror) for card in cards]
    facts, why = list(map(Fact, labels, matching or [False])), reading.why
    if not layout:
        return unsure(verdicts.NoSticksSeen(), facts)
    if not cards:
        return unsure(why or verdicts.NoCardSeen(), facts)
    if reading.status != "ok" and not _only_cards_are_in_doubt(reading):
        return unsure(why, facts)
    judged = [_verdict(layout, card, mirror) for card in cards]
    if len(cards) > 1:
        judged = [
            Verdict(one.word, verdicts.AboutCard(number, one.detail), one.tone)
            for number, one in enumerate(judged, start=1)
        ]
    proofs = [None if card.doubt else _proof(layout, card, reading.grids[0]) for card in cards]
    return Answer(judged, facts, CardsProof(proofs), sure=reading.status == "ok")


def _only_cards_are_in_doubt(reading: Reading) -> bool:
    found = reading.of_kind("stick")
    sound = len(found) == sticks.STICKS and all(stick.grid == 0 and not stick.doubt for stick in found)
    return sound and any(card.doubt == reading.why for card in reading.of_kind("card"))


def _verdict(layout: Layout, card: Piece, mirror: bool) -> Verdict:
    if card.doubt:
        return Verdict(shared.CantTell(), card.doubt, "unsure")
    if sticks.matches(layout, card.pattern, mirror):
        return Verdict(shared.Yes(), verdicts.ItMatches(), "yes")
    return Verdict(shared.No(), describe_miss(layout, frozenset(card.pattern), mirror), "no")


def _proof(layout: Layout, card: Piece, grid: Array) -> CardProof:
    fit = sticks.closest_fit(layout, card.pattern)
    turns = [q for q in range(4) if sticks.at_origin(sticks.turned(card.pattern, q)) == sticks.at_origin(fit)]
    ends = np.reshape(sorted(fit), (-1, 2))
    middle, span = (ends.min(axis=0) + ends.max(axis=0)) / 2, np.ptp(ends, axis=0).max()
    on_card = turn_of(geometry.onto(card.outline), (0, 0))
    turn = min(((on_card - turn_of(grid, middle) - 90 * quarters + 180) % 360 - 180 for quarters in turns), key=abs)
    step = geometry.size_of(geometry.project(grid, middle + geometry.SQUARE))

    def lines(some: Layout) -> list[Outline]:
        return list(geometry.project(grid, np.reshape(sorted(some), (-1, 2, 2))).tolist())

    mirrored = fit != layout and sticks.matches(layout, card.pattern, mirror=True)
    return CardProof(
        outline=card.outline.tolist(),
        start=card.centre.tolist(),
        end=geometry.project(grid, middle).tolist(),
        turn=float(turn),
        scale=float(PRINTED * geometry.size_of(card.outline) / (span * step)),
        same=lines(fit if mirrored else fit & layout),
        missing=[] if mirrored else lines(fit - layout),
        extra=[] if mirrored else lines(layout - fit),
    )
