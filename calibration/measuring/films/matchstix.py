"""A game of Matchstix, with cards claimed in turn and out, and the usual mishaps."""

from functools import partial

import numpy as np

from calibration.measuring.films.stage import Shoot
from calibration.styles.matchstix import any_card, any_sticks
from companion.games.matchstix.film import Script
from companion.games.matchstix.film.style import Card
from companion.games.matchstix.rules import layout as sticks
from companion.games.matchstix.rules.layout import Action, Pattern
from companion.staging.film import Film, Json, Touch

MISHAPS = ("point", "broken", "takeback", "shift", "lamp", "knock", "linger", "wrong card", "mirror card")
CLAIM_SHARE = 0.8  # of the actions after which a card matches: far more than in real play, to end the game soon


def film(shoot: Shoot) -> Film:
    rng = np.random.default_rng([shoot.seed, 6])

    def card(pattern: Pattern, points: int) -> Card:
        return any_card(shoot.seed, [sticks.ends(stick) for stick in pattern], points, bold=not shoot.is_sharp)

    players, style, turn = 3 + shoot.seed % 4, any_sticks(rng), rng.uniform(-10, 10)
    game = _Mishaps(rng, players, style, card, partial(shoot.stage, rng), turn, shoot.seed)
    for mishap in rng.permutation(MISHAPS):
        game.act_with(str(mishap))
    while not game.state.over:
        game.act()
        if rng.random() < CLAIM_SHARE:
            game.claim(dict.fromkeys(rng.choice(players, rng.integers(1, 4)).tolist(), game.layout))
    return game.finished()


class _Mishaps(Script):
    def act_with(self, mishap: str) -> None:
        player = self.state.turn
        if mishap == "point":
            self.film.reach(int(self.rng.integers(self.players)), Touch(self._middle(min(self.layout)), seconds=0.8))
        elif mishap == "broken":
            bridges = [stick for stick in sorted(self.layout) if not sticks.in_one_piece(self.layout - {stick})]
            for bridge in bridges[:1]:
                self._there_and_back(Action(bridge, None), {"event": "illegal"}, [])
        elif mishap == "takeback":
            action = self._action()
            self._there_and_back(action, {"event": action.kind, "player": player}, [{"event": "takeback"}])
        elif mishap == "shift":
            x, y, turn = self.rng.uniform(-1, 1, 3) * (12, 12, 2)
            self.pose = self.table_pose.moved(x, y, turn)
            self.film.reach(player, Touch(self._middle(min(self.layout)), {s: self._stick(s) for s in self.layout}))
        elif mishap == "lamp":
            self.film.switch_lamp()
        elif mishap == "knock":
            self.film.knock()
        self.act(linger=2.0 * (mishap == "linger"))
        if mishap.endswith("card"):
            other = sticks.mirrored(self.layout) if mishap == "mirror card" else self._action().after(self.layout)
            self.claim({int(self.rng.integers(self.players)): other})

    def _there_and_back(self, action: Action, there: Json, back: list[Json]) -> None:
        self.film.reach(self.state.turn, *self._touches(action, self.layout), events=[there])
        undone = Action(action.lay, action.lift)
        self.film.reach(self.state.turn, *self._touches(undone, action.after(self.layout)), events=back)
