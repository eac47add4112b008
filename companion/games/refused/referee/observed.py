"""What has changed among the Re-Fused cards since the camera last accepted them. It knows nothing of turns."""

from dataclasses import dataclass, field

import numpy as np

from companion.games.refused.referee.zones import STACKED, Zones, shifted, width, widths_apart
from companion.games.refused.rules.cards import Card, image_card
from companion.tracking.refereeing import Desk, Observation
from companion.tracking.registration import looks_the_same
from companion.vision.reading import UNKNOWN, Picture, Piece

PATIENCE = 2  # further looks before something doubtful or illegal is believed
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
    waiting: bool = False


class Memory:
    """The cards as the camera last accepted them."""

    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.zones = Zones(desk)
        self.cards: dict[Card, Piece] = {}  # in areas
        self.refuses: list[Piece] = []
        self.discards: list[str] = []  # from the bottom up
        self.picture: Picture | None = None

    def compare(self, observation: Observation) -> Changes:
        faces = [piece for piece in observation.reading.of_kind("card") if piece.label != UNKNOWN]
        self._follow_camera(faces, observation)
        pile, laid = self.split(faces, observation)
        changes = Changes()
        self._compare_areas({card: piece for piece in laid if (card := image_card(piece.label))}, observation, changes)
        self._compare_pile(pile, observation, changes)
        self._compare_refuses([piece for piece in laid if piece.label == "refuse"], observation, changes)
        return changes

    def split(self, faces: list[Piece], observation: Observation) -> tuple[list[Piece], list[Piece]]:
        """Those on the discard pile, and the rest."""
        pile = []
        for piece in faces:
            known = self.cards.get(card) if (card := image_card(piece.label)) else None
            stayed = known is not None and widths_apart(piece, known) < MOVED
            others = [other for other in self.cards.values() if other is not known]
            if not stayed and self.zones.on_discard_pile(piece, observation, others):
                pile.append(piece)
        return pile, [piece for piece in faces if piece not in pile]

    def _follow_camera(self, faces: list[Piece], observation: Observation) -> None:
        """A knock moves every card alike, so what most of them did is not a move."""
        pairs = [
            (self.cards[card], piece) for piece in faces if (card := image_card(piece.label)) and card in self.cards
        ]
        if len(pairs) < 3 and (observation.visits or not pairs):
            return
        shift = np.median([new.centre - old.centre for old, new in pairs], axis=0)
        self.cards = {card: shifted(piece, shift) for card, piece in self.cards.items()}
        self.refuses = [shifted(piece, shift) for piece in self.refuses]
        self.zones.discard_pile = self.zones.discard_pile and shifted(self.zones.discard_pile, shift)

    def _compare_areas(self, shown: dict[Card, Piece], observation: Observation, changes: Changes) -> None:
        collected = {won.picture for won in self._desk.state.collected}
        for card, piece in shown.items():
            known = self.cards.get(card)
            if known and widths_apart(piece, known) < MOVED:
                self.cards[card] = piece
            elif card.picture in collected:
                self.cards.pop(card, None)
            elif not known and self._as_before(piece, observation):
                if not piece.doubt and not any(widths_apart(piece, old) < STACKED for old in self.cards.values()):
                    changes.noticed[card] = piece
            elif self._believed(piece, observation, changes):
                (changes.moved if known else changes.come)[card] = piece
        locks = [piece for piece in observation.reading.of_kind("card") if piece.label == "refuse"]
        for card, piece in self.cards.items():
            hidden = any(widths_apart(piece, lock) < UNDER_A_REFUSE for lock in locks)
            if card not in shown and not hidden and self._has_left(piece, observation, changes):
                changes.gone[card] = piece

    def _compare_pile(self, pile: list[Piece], observation: Observation, changes: Changes) -> None:
        top = self.zones.discard_pile
        for piece in pile:
            is_old = piece.label in (self.discards if image_card(piece.label) else self.discards[-1:])
            if not is_old and not self._as_before(piece, observation) and self._believed(piece, observation, changes):
                changes.discarded.append(piece)
        if top and self.discards and not changes.discarded and not changes.waiting:
            labels = [piece.label for piece in pile]
            if (
                self.discards[-1] not in labels
                and observation.reached(top.outline)
                and self._has_left(top, observation, changes)
            ):
                changes.uncovered = True
                while self.discards and self.discards[-1] not in labels:
                    self.discards.pop()

    def _compare_refuses(self, shown: list[Piece], observation: Observation, changes: Changes) -> None:
        for piece in shown:
            if all(widths_apart(piece, old) > STACKED for old in self.refuses) and self._believed(
                piece, observation, changes
            ):
                changes.refuses_come.append(piece)
        for old in self.refuses:
            if all(widths_apart(piece, old) > STACKED for piece in shown) and self._has_left(old, observation, changes):
                changes.refuses_gone.append(old)

    def _believed(self, piece: Piece, observation: Observation, changes: Changes) -> bool:
        if observation.photo:
            return True
        looks_needed = PATIENCE if piece.doubt else 0 if observation.reached(piece.outline) else 1
        wait = observation.looks < looks_needed or observation.covered(piece.outline, HAND_ROOM * width(piece))
        changes.waiting |= wait
        return not wait

    def _has_left(self, piece: Piece, observation: Observation, changes: Changes) -> bool:
        if observation.photo:
            return True
        if observation.covered(piece.outline, HAND_ROOM * width(piece)) or not observation.in_picture(piece.outline):
            return False
        if self._as_before(piece, observation):
            return False
        wait = observation.looks < (0 if observation.reached(piece.outline) else PATIENCE)
        changes.waiting |= wait
        return not wait

    def _as_before(self, piece: Piece, observation: Observation) -> bool:
        if self.picture is None or observation.photo:
            return False
        return looks_the_same(self.picture, observation.reading.picture, piece.outline)
