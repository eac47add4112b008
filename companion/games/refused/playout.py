"""A whole game of Re-Fused with the house deck, by players who lay what they can and play action cards at random."""

from random import Random

from companion.games.engine import Setup
from companion.games.refused import rules
from companion.games.refused.rules.cards import image_card
from companion.games.refused.rules.deck import CARDS
from companion.games.refused.rules.events import (
    Collect,
    Discard,
    Draw,
    EndTurn,
    Event,
    Lay,
    Lock,
    PickUp,
    Reduce,
    Reuse,
)
from companion.games.refused.rules.state import State

FORGETFUL_SHARE = 0.3  # of `refuse` cards are left lying
DISCARD_PILE_SHARE = 0.1  # of draws
CLEAR_OUT_SHARE = 0.5  # of turns with a full area begin by giving up a picture, without which a game can stall


def play(setup: Setup, rng: Random) -> list[Event]:
    """Each `end_turn` also names the `card` that is discarded."""
    table = _Table(rules.start(setup), rng)
    while not table.state.over:
        table.turn()
    return table.events


class _Table:
    def __init__(self, state: State, rng: Random) -> None:
        self.state, self.events, self._rng = state, list[Event](), rng
        self._pile, self._discards = rng.sample(CARDS, len(CARDS)), list[str]()
        self._hands = [list[str]() for _ in state.hands]

    def turn(self) -> None:
        hand = self._hands[self.state.turn]
        self._draw(hand)
        self._mind_refuses()
        self._clear_out()
        self._collect()
        for label in sorted(hand, key=self._eagerness):
            self._play(label, hand)
            self._collect()
        discarded = [hand.pop(self._rng.randrange(len(hand)))] if hand else []
        self._try(EndTurn(next(iter(discarded), None)), discarded)
        if not self._pile:
            self._pile, self._discards = self._rng.sample(self._discards, len(self._discards)), []

    def _draw(self, hand: list[str]) -> None:
        from_discards = self._rng.random() < DISCARD_PILE_SHARE
        self._try(Draw("discard" if from_discards else "draw"))
        pile = self._discards if from_discards else self._pile
        hand += [pile.pop() for _ in range(self.state.hands[self.state.turn] - len(hand))]

    def _mind_refuses(self) -> None:
        for _ in self.state.refuses_that_are("due"):
            if self._rng.random() > FORGETFUL_SHARE:
                self._try(PickUp(), ["refuse"])
        locks = rules.action_events(self.state, "refuse") if self.state.refuses_that_are("forgotten") else []
        if locks and isinstance(lock := self._rng.choice(locks), Lock):
            self._try(Reuse(self._rng.randrange(len(self._hands)), lock.owner, lock.picture))

    def _clear_out(self) -> None:
        pictures = list(self.state.pictures(self.state.turn).values())
        if len(pictures) >= rules.MOST_PICTURES and self._rng.random() < CLEAR_OUT_SHARE:
            for card in self._rng.choice(pictures):
                self._try(Discard(card.label), [card.label])

    def _eagerness(self, label: str) -> int:
        card = image_card(label)
        return 1 if card is None else 0 if card.picture in self.state.pictures(self.state.turn) else 2

    def _play(self, label: str, hand: list[str]) -> None:
        ways: list[Event] = [Lay(label)] if image_card(label) else rules.action_events(self.state, label)
        if ways:
            way = self._rng.choice(ways)
            if self._try(way, [*way.cards, label] if isinstance(way, Reduce) else [label] * (label == "relocate")):
                hand.remove(label)

    def _collect(self) -> None:
        for picture in self.state.complete(self.state.turn):
            self._try(Collect(picture))

    def _try(self, event: Event, discarded: list[str] | None = None) -> bool:
        if self.state.over or not rules.is_legal(self.state, event):
            return False
        self.state = rules.apply(self.state, event)
        self.events.append(event)
        self._discards += discarded or []
        return True
