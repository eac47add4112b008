"""The cards that lie face up or are held up, and which of them have just come."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from companion.games.matchstix.reader.cards import is_untouched
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import Pattern
from companion.games.refereeing.arms import Visit
from companion.games.refereeing.observation import Observation
from companion.vision.reading import Piece

PATIENCE = 2  # further looks at a doubtful card
LOST_SECONDS = 4.0  # for which a card that has vanished is looked for
HALF_SEEN_SECONDS = 1.0  # for which another in its place may be the same, half hidden


@dataclass(frozen=True, eq=False)
class Card:
    pattern: Pattern
    piece: Piece
    observation: Observation  # in which it lay at `piece.outline`

    @property
    def arm(self) -> Visit | None:
        return next(iter(self.observation.reached(self.piece.outline)), None)

    def lies_at(self, other: "Card") -> bool:
        outline = other.piece.outline
        return math.dist(self.piece.centre, other.piece.centre) < math.dist(outline[0], outline[2]) / 4

    def is_untouched(self, now: Observation) -> bool:
        return now.lies_over(self.observation) and is_untouched(self.piece, self.observation.picture, now.picture)


@dataclass(frozen=True, eq=False)
class Cards:
    lying: tuple[Card, ...] = ()
    new: tuple[Card, ...] = ()  # of those, in the order in which their arms came
    lost: Mapping[Card, float] = field(default_factory=dict)  # and when: picked up, or behind an unnoticed arm
    glimpsed: frozenset[Pattern] = frozenset()  # at the last look
    waiting: bool = False
    started: bool = False

    def after(self, observation: Observation) -> "Cards":
        faces = [piece for piece in observation.reading.of_kind("card") if piece.pattern]
        read = [Card(sticks.pattern(sticks.between(s[:2], s[2:]) for s in p.pattern), p, observation) for p in faces]
        if not self.started and not observation.photo:  # they lay there before anyone was watching
            return Cards(tuple(read), started=True)
        lying, fresh, lost = self._followed(read, observation)
        new = [card for card in fresh if observation.photo or self._is_plain(card, lost)]
        new.sort(key=lambda card: card.arm.start if card.arm else math.inf)
        glimpsed = frozenset(card.pattern for card in fresh)
        return Cards((*lying, *new), tuple(new), lost, glimpsed, len(new) < len(fresh), started=True)

    def _is_plain(self, card: Card, lost: Mapping[Card, float]) -> bool:
        now = card.observation
        held = now.covered(card.piece.outline)
        half_seen = any(old.lies_at(card) and now.time - time < HALF_SEEN_SECONDS for old, time in lost.items())
        doubtful = (bool(card.piece.doubt) and (held or now.looks < PATIENCE)) or (half_seen and now.looks <= PATIENCE)
        return not doubtful and (not held or card.pattern in self.glimpsed)

    def _followed(self, read: Sequence[Card], now: Observation) -> tuple[list[Card], list[Card], dict[Card, float]]:
        """Those that still lie, those that were read for the first time, and those that have lately gone."""
        lost = {card: time for card, time in self.lost.items() if now.time - time < LOST_SECONDS}
        # Nobody lays a card down exactly as it lay.
        back = [
            card for card in lost if any(card.pattern == other.pattern for other in read) and card.is_untouched(now)
        ]
        lost = {card: time for card, time in lost.items() if card not in back}
        lying = [card for card in (*self.lying, *back) if card.is_untouched(now)]  # however they are read now
        fresh = [other for other in read if not any(card.lies_at(other) for card in lying)]
        moved = [card for card in self.lying if card not in lying]
        for card in sorted(moved, key=lambda card: not any(map(card.lies_at, read))):
            twins = [other for other in fresh if other.pattern == card.pattern]
            if same := min(twins, key=lambda other: math.dist(other.piece.centre, card.piece.centre), default=None):
                fresh.remove(same)
                lying.append(same)
            elif now.covered(card.piece.outline):
                lying.append(card)
            else:
                lost[card] = now.time
        return lying, fresh, lost
