"""Scripts a game of Re-Fused for a film, such as the demo."""

from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from companion.games.refused import artwork
from companion.games.refused.film.style import CARD, Style, house_style
from companion.games.refused.rules.cards import Card, whole_set
from companion.games.refused.rules.deck import PICTURES
from companion.staging import pieces
from companion.staging.camera import Pose
from companion.staging.film import Changes, Film, Json, Touch
from companion.staging.film.stage import StageFor, demo_stage

SLOTS = 8  # places for a card in an area
SLOT_WIDTH = 1.1 * CARD
AREA_DISTANCE = 2.3 * CARD  # from the middle of the table
DRAW_PILE, DISCARD_PILE = Pose(-0.7 * CARD, 0), Pose(0.7 * CARD, 0)


def demo() -> Film:
    rng = np.random.default_rng([0, 6])
    game = Script(rng, house_style(), partial(demo_stage, rng))
    game.play_short()
    return game.finished()


class Script:
    """Two players face each other. It keeps its own scores, so that the truth doesn't lean on the rules."""

    def __init__(self, rng: Generator, style: Style, stage_for: StageFor) -> None:
        self.rng, self.turn, self.scores = rng, 0, [0, 0]
        self.style = style
        self.sets = {
            size: [whole_set(str(name), size) for name in rng.permutation([n for n in PICTURES if PICTURES[n] == size])]
            for size in (2, 3, 4)
        }
        self.lying: dict[str, Pose] = {}
        self.top: str | None = None
        reach = (SLOTS * SLOT_WIDTH + CARD, 2 * AREA_DISTANCE + 1.7 * CARD)
        stage = stage_for(2, Pose().rectangle(*reach))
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

    def finished(self) -> Film:
        showing = sorted([*self.lying, *filter(None, [self.top])])
        self.film.wait(1.0)
        self.film.ending = {"table": {"cards": [{"label": label} for label in showing]}, "scores": self.scores}
        return self.film

    def lay(self, cards: list[Card], slot: int) -> None:
        touches = [self._put(card.label, self._slot(slot + index)) for index, card in enumerate(cards)]
        self._reach(touches, [{"event": "lay", "card": card.label} for card in cards])

    def collect(self, cards: list[Card], double: bool) -> None:
        points = len(cards) * (2 if double else 1)
        self.scores[self.turn] += points
        line = {"event": "collect", "picture": cards[0].picture, "points": points}
        self._reach([replace(self._lift(card.label), seconds=0.1) for card in cards], [line])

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
        return {name: partial(pieces.lay_card, sprite=self.style(label), pose=pose, width=CARD)}
