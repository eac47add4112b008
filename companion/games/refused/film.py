"""A whole game of Re-Fused on film: the same few turns, with other cards, seats and mishaps for each seed."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from companion.games.refused import artwork
from companion.games.refused.cards import Card, whole_set
from companion.games.refused.deck import LABELS, PICTURES
from companion.games.refused.guesses import any_look, house_look
from companion.games.refused.scenes import CARD
from companion.staging import pieces
from companion.staging.camera import Pose
from companion.staging.film import Changes, Film, Json, Touch
from companion.staging.film_lesson import lesson
from companion.staging.film_stage import Shoot, any_stage

SLOTS = 8  # places for a card in an area
SLOT_WIDTH = 1.1 * CARD
AREA_DISTANCE = 2.3 * CARD  # from the middle of the table
DRAW_PILE, DISCARD_PILE = Pose(-0.7 * CARD, 0), Pose(0.7 * CARD, 0)


def film(shoot: Shoot) -> Film:
    game = _Game(np.random.default_rng([shoot.seed, 6]), shoot)
    (game.play_short if shoot.short else game.play_long)()
    game.film.wait(1.0)
    game.film.ending = {"table": {"cards": [{"label": label} for label in game.showing()]}, "scores": game.scores}
    if not shoot.short:
        game.film.lesson = lesson(game.film.stage, {label: game.look(label) for label in LABELS}, CARD)
    return game.film


class _Game:
    """Two players face each other. It keeps its own scores, so that the truth doesn't lean on the rules."""

    def __init__(self, rng: Generator, shoot: Shoot) -> None:
        self.rng, self.turn, self.scores = rng, 0, [0, 0]
        self.look = house_look() if shoot.short else any_look(shoot.seed)
        self.sets = {
            size: [whole_set(str(name), size) for name in rng.permutation([n for n in PICTURES if PICTURES[n] == size])]
            for size in (2, 3, 4)
        }
        self.lying: dict[str, Pose] = {}
        self.top: str | None = None
        reach = (SLOTS * SLOT_WIDTH + CARD, 2 * AREA_DISTANCE + 1.7 * CARD)
        stage = any_stage(rng, shoot, 2, Pose().rectangle(*reach))
        stage = replace(stage, seats=(180 + rng.uniform(-15, 15), rng.uniform(-15, 15) % 360))
        back = partial(pieces.lay_card, sprite=artwork.back().to_picture(2 * pieces.FACE), pose=DRAW_PILE, width=CARD)
        self.film = Film(stage, rng, {"draw pile": back})

    def play_short(self) -> None:
        first, second, theirs = self.sets[4].pop(), self.sets[4].pop(), self.sets[3].pop()
        self.lay(first, 2)
        self.collect(first, double=True)
        self.end_turn()
        self.lay(theirs[:2], 3)
        self.end_turn()
        self.lay(second, 2)
        self.collect(second, double=True)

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

    def showing(self) -> list[str]:
        return sorted([*self.lying, *filter(None, [self.top])])

    def lay(self, cards: list[Card], slot: int) -> None:
        touches = [self._put(card.label, self._slot(slot + index)) for index, card in enumerate(cards)]
        self._reach(touches, [{"event": "lay", "card": card.label} for card in cards])

    def take_back(self, card: Card) -> None:
        self.film.reach(self.turn, self._lift(card.label), events=[{"event": "takeback"}])

    def collect(self, cards: list[Card], double: bool) -> None:
        points = len(cards) * (2 if double else 1)
        self.scores[self.turn] += points
        line = {"event": "collect", "picture": cards[0].picture, "points": points}
        self._reach([replace(self._lift(card.label), seconds=0.1) for card in cards], [line])

    def relocate(self, cards: list[Card], slot: int) -> None:
        self._reach([self._discard("relocate")], [])
        for index, card in enumerate(cards):
            line = {"event": "relocate", "moves": [{"card": card.label, "to": self.turn}]}
            self._reach([self._lift(card.label), self._put(card.label, self._slot(slot + index))], [line])

    def reduce(self, cards: list[Card]) -> None:
        touches = [*(self._lift(card.label) for card in cards), self._discard("reduce")]
        self._reach(touches, [{"event": "reduce", "cards": [card.label]} for card in sorted(cards)])

    def lock(self, card: Card) -> None:
        line = {"event": "refuse", "owner": 1 - self.turn, "picture": card.picture}
        self._reach([self._put("refuse", self.lying[card.label].moved(-0.3 * CARD, -0.3 * CARD, 20))], [line])

    def unlock(self, card: Card) -> None:
        self._reach([self._lift("refuse"), self._discard("refuse")], [{"event": "pick_up", "picture": card.picture}])

    def end_turn(self) -> None:
        spare = self.sets[4][0] + self.sets[3][0] + self.sets[3][1]
        label = spare[sum(event["event"] == "end_turn" for event in self.film.events)].label
        self._reach([self._discard(label)], [{"event": "end_turn"}])
        self.turn = 1 - self.turn

    def _reach(self, touches: list[Touch], events: list[Json]) -> None:
        self.film.reach(self.turn, *touches, events=[event | {"player": self.turn} for event in events])

    def _slot(self, slot: int) -> Pose:
        x, y, turn = self.rng.uniform(-1, 1, 3) * (1.5, 4, 3)
        return Pose(turn=180 * self.turn).moved((slot - (SLOTS - 1) / 2) * SLOT_WIDTH + x, AREA_DISTANCE + y, turn)

    def _put(self, label: str, pose: Pose) -> Touch:
        self.lying[label] = pose
        return Touch((pose.x, pose.y), self._card(label, label, pose))

    def _lift(self, label: str) -> Touch:
        pose = self.lying.pop(label)
        return Touch((pose.x, pose.y), {label: None})

    def _discard(self, label: str) -> Touch:
        self.top, pose = label, DISCARD_PILE.moved(*self.rng.uniform(-1, 1, 3) * (3, 3, 5))
        return Touch((pose.x, pose.y), self._card(("discard", len(self.film.reaches)), label, pose))

    def _card(self, name: object, label: str, pose: Pose) -> Changes:
        return {name: partial(pieces.lay_card, sprite=self.look(label), pose=pose, width=CARD)}
