"""Check a card."""

import numpy as np

from companion.games.engine import Json
from companion.games.interface.answers import CANT_TELL, Answer, Fact, Verdict, unsure
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import Layout
from companion.games.matchstix.view.words import describe_miss
from companion.games.refereeing.registration import turn_of
from companion.vision import geometry
from companion.vision.reading import Array, Piece, Reading

NO_CARD = "I can't see a card. Lay it face up beside the sticks."
NO_STICKS = "I can't see the sticks. Get them into the picture with the card."
PRINTED = 0.6  # of a card's side, that its pattern takes up


def answer(reading: Reading) -> Answer:
    places = [stick.place for stick in reading.of_kind("stick") if stick.grid == 0]
    layout = frozenset((x0, y0, x1, y1) for x0, y0, x1, y1 in places)
    cards = sorted(reading.of_kind("card"), key=lambda card: card.centre[0])
    names = [f"Card {number}, from the left" for number in range(1, len(cards) + 1)] if len(cards) > 1 else ["The card"]
    matching = [bool(card.pattern) and sticks.matches(layout, card.pattern) for card in cards]
    facts = [Fact(f"{name} matches", matches) for name, matches in zip(names, matching or [False], strict=True)]
    if not layout or not cards:
        return unsure(reading.why or NO_CARD if layout else NO_STICKS, facts)
    if reading.status != "ok" and not _only_cards_are_in_doubt(reading):
        return unsure(reading.why, facts)
    verdicts = [
        _verdict(layout, card, f"{name}: " * (len(cards) > 1)) for name, card in zip(names, cards, strict=False)
    ]
    proofs = [None if card.doubt else _proof(layout, card, reading.grids[0]) for card in cards]
    return Answer(verdicts, facts, {"cards": proofs}, sure=reading.status == "ok")


def _only_cards_are_in_doubt(reading: Reading) -> bool:
    found = reading.of_kind("stick")
    sound = len(found) == sticks.STICKS and all(stick.grid == 0 and not stick.doubt for stick in found)
    return sound and any(card.doubt == reading.why for card in reading.of_kind("card"))


def _verdict(layout: Layout, card: Piece, which: str) -> Verdict:
    if card.doubt:
        return Verdict(CANT_TELL, which + card.doubt)
    if sticks.matches(layout, card.pattern):
        return Verdict("Yes", f"{which}It matches.")
    return Verdict("No", which + describe_miss(layout, frozenset(card.pattern), mirror=False))


def _proof(layout: Layout, card: Piece, grid: Array) -> Json:
    """The pattern as it comes to lie on the sticks, and the slide, turn and growth that bring it from the card."""
    fit = sticks.closest_fit(layout, card.pattern)
    turns = [q for q in range(4) if sticks.at_origin(sticks.turned(card.pattern, q)) == sticks.at_origin(fit)]
    ends = np.reshape(sorted(fit), (-1, 2))
    middle, span = (ends.min(axis=0) + ends.max(axis=0)) / 2, np.ptp(ends, axis=0).max()
    on_card = turn_of(geometry.onto(card.outline), (0, 0))
    turn = min(((on_card - turn_of(grid, middle) - 90 * quarters + 180) % 360 - 180 for quarters in turns), key=abs)
    step = geometry.size_of(geometry.project(grid, middle + geometry.SQUARE))

    def lines(some: Layout) -> object:
        return geometry.project(grid, np.reshape(sorted(some), (-1, 2, 2))).tolist()

    mirrored = fit != layout and sticks.matches(layout, card.pattern, mirror=True)
    return {
        "outline": card.outline.tolist(),
        "from": card.centre.tolist(),
        "to": geometry.project(grid, middle).tolist(),
        "turn": float(turn),
        "scale": float(PRINTED * geometry.size_of(card.outline) / (span * step)),
        "same": lines(fit if mirrored else fit & layout),
        "missing": [] if mirrored else lines(fit - layout),
        "extra": [] if mirrored else lines(layout - fit),
    }
