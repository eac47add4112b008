"""What has changed among the Re-Fused cards since the camera last accepted them. It knows nothing of turns."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace

import numpy as np

from companion.games.refereeing.hypotheses import DOUBTED, UNWITNESSED, Hypothesis
from companion.games.refereeing.observation import Observation
from companion.games.refereeing.registration import looks_the_same
from companion.games.refused.referee.zones import STACKED, on_discard_pile, shifted, width, widths_apart
from companion.games.refused.rules import State, events
from companion.games.refused.rules.cards import Card, image_card
from companion.vision.reading import Piece
from companion.vision.teaching.labels import UNKNOWN

HAND_ROOM = 0.3  # card widths round a change that must be clear of arms
MOVED = 1.0  # card widths; less is a card being straightened
UNDER_A_REFUSE = 1.1  # card widths from a `refuse`, within which a card may be hidden by it


@dataclass
class Changes:
    come: dict[Card, Piece] = field(default_factory=dict)  # into an area, from off the table
    noticed: dict[Card, Piece] = field(default_factory=dict)  # lay there before, unread or unnamed
    moved: dict[Card, Piece] = field(default_factory=dict)
    gone: dict[Card, Piece] = field(default_factory=dict)  # each with where it lay
    discarded: list[Piece] = field(default_factory=list)  # new on the discard pile
    uncovered: bool = False  # cards were taken from the discard pile
    refuses_come: list[Piece] = field(default_factory=list)
    refuses_gone: list[Piece] = field(default_factory=list)
    waiting: bool = False  # a hand is on one of them
    cost: float = 0.0  # of believing it all


@dataclass
class Memory:
    """The cards as the camera last accepted them. Each hypothesis changes its own copy."""

    observation: Observation  # the last that was explained
    cards: dict[Card, Piece] = field(default_factory=dict)  # in areas
    refuses: list[Piece] = field(default_factory=list)
    discards: list[str] = field(default_factory=list)  # from the bottom up
    top: Piece | None = None  # of the discard pile
    stacks: list[Piece] = field(default_factory=list)  # the tops of collected sets
    pictured: bool = True  # the picture shows what is remembered

    def copy(self) -> "Memory":
        return replace(self, cards={**self.cards}, refuses=[*self.refuses], discards=[*self.discards])

    def compare(self, now: Observation, collected: Collection[str]) -> Changes:
        self._follow_knock(now)
        pile, laid = self.split(now)
        changes = Changes()
        self._compare_areas(
            {card: piece for piece in laid if (card := image_card(piece.label))}, collected, now, changes
        )
        self._compare_pile(pile, now, changes)
        locks = [piece for piece in laid if piece.label == "refuse"]
        changes.refuses_come = [
            new
            for new in locks
            if all(widths_apart(new, old) > STACKED for old in self.refuses) and _has_come(new, now, changes)
        ]
        changes.refuses_gone = [
            old
            for old in self.refuses
            if all(widths_apart(new, old) > STACKED for new in locks) and self._has_left(old, now, changes)
        ]
        return changes

    def split(self, now: Observation) -> tuple[list[Piece], list[Piece]]:
        """Those on the discard pile, and the rest."""
        pile = []
        for piece in faces(now):
            known = self.cards.get(card) if (card := image_card(piece.label)) else None
            stayed = known is not None and widths_apart(piece, known) < MOVED
            if not stayed and on_discard_pile(
                piece, self.top, now, (other for other in self.cards.values() if other is not known)
            ):
                pile.append(piece)
        return pile, [piece for piece in faces(now) if piece not in pile]

    def _follow_knock(self, now: Observation) -> None:
        """One that the steadying has missed moves every card alike, so what most of them did is not a move."""
        pairs = [
            (self.cards[card], piece)
            for piece in faces(now)
            if (card := image_card(piece.label)) and card in self.cards
        ]
        if len(pairs) < 3 and (now.visits or not pairs):
            return
        shift = np.median([new.centre - old.centre for old, new in pairs], axis=0)
        self.cards = {card: shifted(piece, shift) for card, piece in self.cards.items()}
        self.refuses, self.top = (
            [shifted(piece, shift) for piece in self.refuses],
            self.top and shifted(self.top, shift),
        )

    def _compare_areas(
        self, shown: dict[Card, Piece], collected: Collection[str], now: Observation, changes: Changes
    ) -> None:
        for card, piece in shown.items():
            known = self.cards.get(card)
            if known and widths_apart(piece, known) < MOVED:
                self.cards[card] = piece
            elif card.picture in collected:
                self.cards.pop(card, None)
            elif not known and self._as_before(piece, now):
                if not piece.doubt and not any(widths_apart(piece, old) < STACKED for old in self.cards.values()):
                    changes.noticed[card] = piece
            elif _has_come(piece, now, changes):
                (changes.moved if known else changes.come)[card] = piece
        locks = [piece for piece in faces(now) if piece.label == "refuse"]
        for card, piece in self.cards.items():
            hidden = any(widths_apart(piece, lock) < UNDER_A_REFUSE for lock in locks)
            if card not in shown and not hidden and self._has_left(piece, now, changes):
                changes.gone[card] = piece

    def _compare_pile(self, pile: list[Piece], now: Observation, changes: Changes) -> None:
        for piece in pile:
            is_old = piece.label in (self.discards if image_card(piece.label) else self.discards[-1:])
            if not is_old and not self._as_before(piece, now) and _has_come(piece, now, changes):
                changes.discarded.append(piece)
        labels = [piece.label for piece in pile]
        if not self.top or not self.discards or changes.discarded or changes.waiting or self.discards[-1] in labels:
            return
        changes.uncovered = bool(now.reached(self.top.outline)) and self._has_left(self.top, now, changes)
        while changes.uncovered and self.discards and self.discards[-1] not in labels:
            self.discards.pop()

    def _has_left(self, piece: Piece, now: Observation, changes: Changes) -> bool:
        if (
            now.covered(piece.outline, HAND_ROOM * width(piece))
            or not now.in_picture(piece.outline)
            or self._as_before(piece, now)
        ):
            return False
        changes.cost = max(changes.cost, DOUBTED * (not now.reached(piece.outline)))
        return True

    def _as_before(self, piece: Piece, now: Observation) -> bool:
        return self.pictured and looks_the_same(self.observation.picture, now.picture, piece.outline)


RefusedHypothesis = Hypothesis[State, events.Event, Memory]


def faces(observation: Observation) -> list[Piece]:
    return [piece for piece in observation.reading.of_kind("card") if piece.label != UNKNOWN]


def _has_come(piece: Piece, now: Observation, changes: Changes) -> bool:
    held = now.covered(piece.outline, HAND_ROOM * width(piece))
    changes.waiting |= held
    changes.cost = max(changes.cost, DOUBTED if piece.doubt else UNWITNESSED * (not now.reached(piece.outline)))
    return not held
