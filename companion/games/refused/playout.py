"""A whole game of Re-Fused with the house deck, by players who lay what they can and play action cards at random."""

from random import Random

from companion.games.engine import Json, Setup
from companion.games.refused import rules
from companion.games.refused.rules.cards import parse
from companion.games.refused.rules.deck import CARDS
from companion.games.refused.rules.state import State

FORGETFUL_SHARE = 0.3  # of `refuse` cards are left lying
DISCARD_PILE_SHARE = 0.1  # of draws
CLEAR_OUT_SHARE = 0.5  # of turns with a full area begin by giving up a picture, without which a game can stall


def play(setup: Setup, rng: Random) -> list[Json]:
    """Each `end_turn` also names the `card` that is discarded."""
    table = _Table(rules.start(setup), rng)
    while not table.state.over:
        table.turn()
    return table.events


class _Table:
    def __init__(self, state: State, rng: Random) -> None:
        self.state, self.events, self._rng = state, list[Json](), rng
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
        self._try({"event": "end_turn", "card": next(iter(discarded), None)}, discarded)
        if not self._pile:
            self._pile, self._discards = self._rng.sample(self._discards, len(self._discards)), []

    def _draw(self, hand: list[str]) -> None:
        from_discards = self._rng.random() < DISCARD_PILE_SHARE
        self._try({"event": "draw", "pile": "discard" if from_discards else "draw"})
        pile = self._discards if from_discards else self._pile
        hand += [pile.pop() for _ in range(self.state.hands[self.state.turn] - len(hand))]

    def _mind_refuses(self) -> None:
        for _ in self.state.refuses_that_are("due"):
            if self._rng.random() > FORGETFUL_SHARE:
                self._try({"event": "pick_up"}, ["refuse"])
        locks = rules.action_moves(self.state, "refuse") if self.state.refuses_that_are("forgotten") else []
        if locks:
            self._try(self._rng.choice(locks) | {"event": "reuse", "player": self._rng.randrange(len(self._hands))})

    def _clear_out(self) -> None:
        pictures = list(self.state.pictures(self.state.turn).values())
        if len(pictures) >= rules.MOST_PICTURES and self._rng.random() < CLEAR_OUT_SHARE:
            for card in self._rng.choice(pictures):
                self._try({"event": "discard", "card": card.label}, [card.label])

    def _eagerness(self, label: str) -> int:
        card = parse(label)
        return 1 if card is None else 0 if card.picture in self.state.pictures(self.state.turn) else 2

    def _play(self, label: str, hand: list[str]) -> None:
        ways = [{"event": "lay", "card": label}] if parse(label) else rules.action_moves(self.state, label)
        if ways:
            way: Json = self._rng.choice(ways)
            if self._try(way, [*way.get("cards", []), label] if label in ("relocate", "reduce") else []):
                hand.remove(label)

    def _collect(self) -> None:
        for picture in self.state.complete(self.state.turn):
            self._try({"event": "collect", "picture": picture})

    def _try(self, event: Json, discarded: list[str] | None = None) -> bool:
        if self.state.over or not rules.is_legal(self.state, event):
            return False
        self.state = rules.apply(self.state, event)
        self.events.append(event)
        self._discards += discarded or []
        return True
