"""A whole game of Re-Fused: the same few turns, with other cards, seats and mishaps for each seed."""

from functools import partial

import numpy as np

from calibration.measuring.films.lesson import lesson
from calibration.measuring.films.stage import Shoot
from calibration.styles.refused import any_style
from companion.games.refused.film import SLOTS, Script
from companion.games.refused.film.style import CARD
from companion.games.refused.rules.cards import Card
from companion.games.refused.rules.deck import LABELS
from companion.staging.film import Film


def film(shoot: Shoot) -> Film:
    rng = np.random.default_rng([shoot.seed, 6])
    game = _Mishaps(rng, any_style(shoot.seed), partial(shoot.stage, rng))
    game.play_long()
    game.film.lesson = lesson(game.film.stage, {label: game.style(label) for label in LABELS}, CARD)
    return game.finished()


class _Mishaps(Script):
    def play_long(self) -> None:
        mine, theirs, stolen = self.sets[3].pop(), self.sets[4].pop(), self.sets[3].pop()
        junk, other_junk = self.sets[3].pop(), self.sets[3].pop()
        self.lay(mine[:2], 0)
        self.lay(stolen[:1], 5)
        self.end_turn()
        self.lay(theirs[:2], 0)
        self.lay(stolen[1:], 5)
        self.end_turn()
        self.film.switch_lamp()
        self.lay(mine[2:], 2)
        self.collect(mine, double=False)
        self.relocate(stolen[1:], 6)
        self.lock(theirs[0])
        self.end_turn()
        self.lay(junk[:1], 4)
        self.take_back(junk[0])
        self.lay([junk[0], other_junk[0]], 5)
        self.end_turn()
        self.film.knock()
        self.unlock(theirs[0])
        self.collect(stolen, double=False)
        self.reduce([junk[0], other_junk[0]])
        self.end_turn()
        self.lay(theirs[2:], 2)
        self.collect(theirs, double=False)
        self.end_turn()
        for size in (2, 3):
            cards = self.sets[size].pop()
            self.lay(cards, int(self.rng.integers(SLOTS - size)))
            self.collect(cards, double=True)
            if max(self.scores) < 15:
                self.end_turn()
                self.end_turn()

    def take_back(self, card: Card) -> None:
        self.film.reach(self.turn, self._lift(card.label), events=[{"event": "takeback"}])

    def relocate(self, cards: list[Card], slot: int) -> None:
        self._reach([self._discard("relocate")], [])
        for index, card in enumerate(cards):
            line = {"event": "relocate", "moves": [{"card": card.label, "to": self.turn}]}
            self._reach([self._lift(card.label), self._put(card.label, self._slot(slot + index))], [line])

    def reduce(self, cards: list[Card]) -> None:
        touches = [*(self._lift(card.label) for card in cards), self._discard("reduce")]
        self._reach(touches, [{"event": "reduce", "cards": [card.label for card in sorted(cards)]}])

    def lock(self, card: Card) -> None:
        line = {"event": "refuse", "owner": 1 - self.turn, "picture": card.picture}
        self._reach([self._put("refuse", self.lying[card.label].moved(-0.3 * CARD, -0.3 * CARD, 20))], [line])

    def unlock(self, card: Card) -> None:
        self._reach([self._lift("refuse"), self._discard("refuse")], [{"event": "pick_up", "picture": card.picture}])
