"""A whole game of Fyra, with everything that goes wrong at a family's table."""

from functools import partial

import numpy as np

from calibration.measuring.films.stage import Shoot
from calibration.styles.fyra import any_style
from companion.games.fyra.film import Script
from companion.games.fyra.film.scenes import Laid
from companion.games.fyra.rules import pile
from companion.staging.film import Film, Json, Touch

MISHAPS = ("point", "illegal", "takeback", "slide", "lamp", "knock", "linger", "no rest", "beside")
FOUR_SHARE = 0.55  # of the moves once the mishaps are over: far more than in real play, to end the game soon


def film(shoot: Shoot) -> Film:
    rng = np.random.default_rng([shoot.seed, 4])
    game = _Mishaps(rng, 2 + shoot.seed % 3, any_style(rng), partial(shoot.stage, rng), rng.uniform(0, 360), shoot.seed)
    for mishap in rng.permutation(MISHAPS):
        game.move_with(str(mishap))
        if rng.random() < 0.3 and game.hands[game.turn] > 1:
            game.move(4)
    while sum(map(bool, game.hands)) > 1:
        game.move(4 if rng.random() < FOUR_SHARE else None)
    return game.finished()


class _Mishaps(Script):
    def move_with(self, mishap: str) -> None:
        if mishap == "point":
            col, row, _ = self.tiles[self.rng.integers(len(self.tiles))]
            self.film.reach(self.turn, Touch(self._middle((col, row)), seconds=0.8))
        elif mishap == "illegal":
            self._lay_and_lift(self._wrong_tile(), {"event": "illegal"}, [])
        elif mishap == "takeback":
            tile = self._tile(None)
            self._lay_and_lift(tile, self._line(tile), [{"event": "takeback"}])
        elif mishap == "slide":
            grip = self._middle((0, 0))
            x, y, turn = self.rng.uniform(-1, 1, 3) * (14, 14, 5)
            self.pose = self.pose.moved(x, y, turn)
            self.film.reach(int(self.rng.integers(len(self.hands))), Touch(grip, self._pile()))
        elif mishap == "lamp":
            self.film.switch_lamp()
        elif mishap == "knock":
            self.film.knock()
        elif mishap == "no rest":
            self.move(None, pause=0.0)
        self.move(0 if mishap == "beside" else None, linger=2.0 * (mishap == "linger"))

    def _lay_and_lift(self, tile: Laid, laid: Json, lifted: list[Json]) -> None:
        self.tiles.append(tile)
        self.film.reach(self.turn, self._touch(tile), events=[laid])
        self.tiles.pop()
        self.film.reach(self.turn, self._touch(tile), events=lifted)

    def _wrong_tile(self) -> Laid:
        col, row, corners = self._tile(int(self.rng.integers(1, 5)))
        corner = self.rng.choice([n for n, cell in enumerate(pile.footprint((col, row))) if cell in self.showing])
        wrong = str(self.rng.choice([colour for colour in pile.COLOURS if colour != corners[corner]]))
        return col, row, [*corners[:corner], wrong, *corners[corner + 1 :]]
