"""Cards that lie face up or are held up: each keeps its place for as long as it stays, however it is read meanwhile."""

import math
from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np

from companion.games.refereeing.layouts import SHOWN, Place, Shown
from companion.tracking.observation import Observation
from companion.tracking.places.aligned import DOUBTFUL_THING, PLAIN_THING, Aligned, Found, is_unchanged, new_place
from companion.tracking.places.grids import on_grid
from companion.vision.arrays import Array
from companion.vision.reading import Piece

PATIENCE = 2  # further looks at a card that may be another, half hidden
SAME_SPOT = 1.5  # steps of the grid by which a card seems to move from one viewpoint to another
LOST_SECONDS = 4.0  # for which a card that has vanished is looked for


@dataclass(frozen=True, eq=False)
class _Card:
    pattern: Hashable
    piece: Piece
    observation: Observation  # in which it lay at `piece.outline`
    spot: Array  # on the pieces' grid, which holds from any viewpoint

    def lies_at(self, other: "_Card") -> bool:
        near = math.dist(self.piece.centre, other.piece.centre) < math.dist(*other.piece.outline[::2]) / 4
        return near and self.observation.lies_over(other.observation)

    def is_untouched(self, now: Observation, read: "list[_Card]") -> bool:
        """The next card of the deck may be laid in the very same place, and look much the same."""
        replaced = any(self.lies_at(new) and new.pattern != self.pattern and not new.piece.doubt for new in read)
        return not (replaced and now.reached(self.piece.outline)) and bool(
            is_unchanged(self.observation, now, self.piece.outline)
        )


class FaceUp(Aligned):
    def __init__(self, layout: Shown, pieces: Aligned, earlier: Aligned | None) -> None:
        super().__init__(now := pieces.observation)
        assert earlier is None or isinstance(earlier, FaceUp)
        self.cards: dict[Place, _Card] = {}
        self.lost: dict[Place, tuple[_Card, float]] = {}  # and when: picked up, or behind an unnoticed arm
        self.just_lost: dict[Place, _Card] = {}  # one photo may only have missed them
        faces, grid = (card for card in now.reading.of_kind("card") if card.pattern), pieces.grids.get(0, np.eye(3))
        fresh = [_Card(layout.same(card.pattern), card, now, on_grid(grid, card.centre)[0]) for card in faces]
        fresh = self._follow(earlier, fresh) if earlier else fresh
        self.glimpsed = {card.pattern for card in fresh}
        a_moment_ago = [old for old, time in self.lost.values() if now.time - time < 1]
        for card in fresh:
            held = now.covered(card.piece.outline)
            unclear = held and (card.piece.doubt or not earlier or card.pattern not in earlier.glimpsed)
            half_seen = now.looks <= PATIENCE and any(card.lies_at(old) for old in a_moment_ago)
            if unclear or half_seen:
                self.waiting = True
            else:
                self.cards[new_place(SHOWN)] = card
        for place, card in self.cards.items():
            weight = DOUBTFUL_THING + 1 if card.piece.doubt else PLAIN_THING
            found = Found.of(card.piece, card.pattern, layout.same(card.piece.rival_pattern))
            self.things[place] = replace(found, weight=weight, number=card.piece.number)

    def _follow(self, earlier: "FaceUp", read: list[_Card]) -> list[_Card]:
        """Returns those that were read for the first time."""
        now = self.observation
        self.lost = {place: lost for place, lost in earlier.lost.items() if now.time - lost[1] < LOST_SECONDS}
        known = {place: card for place, (card, _) in self.lost.items()} | earlier.cards
        self.cards = {place: card for place, card in known.items() if card.is_untouched(now, read)}
        self.lost = {place: lost for place, lost in self.lost.items() if place not in self.cards}
        fresh = [card for card in read if not any(map(card.lies_at, self.cards.values()))]
        missed = {} if now.priors.watched else earlier.just_lost
        moved = {place: card for place, card in (earlier.cards | missed).items() if place not in self.cards}
        for place, card in sorted(moved.items(), key=lambda item: not any(map(item[1].lies_at, read))):
            same_view = now.lies_over(card.observation)
            there = [new for new in fresh if not same_view and math.dist(new.spot, card.spot) < SAME_SPOT]
            twins = [new for new in (there if place in missed else fresh) if new.pattern == card.pattern]
            twins += [new for new in there if (new.piece.doubt or card.piece.doubt) and place not in missed]
            if same := min(twins, key=lambda new: math.dist(new.piece.centre, card.piece.centre), default=None):
                fresh.remove(same)
                self.cards[place] = replace(same, pattern=card.pattern)
            elif place in missed:
                continue
            elif now.covered(card.piece.outline) if same_view else now.reading.hidden:
                self.cards[place] = card
            else:
                self.lost[place], self.just_lost[place] = (card, now.time), card
        return fresh
