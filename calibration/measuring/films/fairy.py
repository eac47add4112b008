"""Two rounds of Grow Fairy Kingdoms, with everyone reaching in at once."""

from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np

from calibration.measuring.films.lesson import lesson
from calibration.measuring.films.stage import Shoot
from calibration.styles.dice import any_die
from calibration.styles.fairy import any_style
from calibration.styles.tiles import card_back
from companion.games.fairy.film import Script
from companion.games.fairy.film.scenes import TILE
from companion.games.fairy.rules.plant import Tile, house_set
from companion.games.grid import Cell
from companion.staging.film import Film, Touch

MISHAPS = ("point", "lamp", "knock", "shift", "point")


def film(shoot: Shoot) -> Film:
    """Scripts are cheap, so they are tried until one gets through both rounds."""
    style = any_style(shoot.seed)
    for attempt in count():
        rng = np.random.default_rng([shoot.seed, 5, attempt])
        back, die = card_back(rng, 96, 96), any_die(rng)
        die = die if shoot.is_sharp else replace(die, speckle=0)
        game = _Mishaps(rng, 3 + shoot.seed % 4, style, back, die, partial(shoot.stage, rng))
        if game.play(2, rng.permutation(MISHAPS).tolist()):
            break
    tiles = sorted({min(tile.turns()) for tile in [*house_set(), Tile("base", "N")]})
    game.film.lesson = lesson(game.film.stage, {tile.label: style(tile.kind, tile.buds) for tile in tiles}, TILE)
    return game.film


class _Mishaps(Script):
    def _day(self) -> None:
        if newest := self._wave(2) | self._wave(1):
            player = int(self.rng.choice(list(newest)))
            self._rearrange(player, newest[player])

    def _rearrange(self, player: int, cell: Cell) -> None:
        """The tile is lifted, thought about, and laid again: neither is an event."""
        tile = self.plants[player].tiles[cell]
        self.plants[player] = self.plants[player].without(cell)
        self.film.reach(player, Touch(self._middle(player, cell), self._plant(player)))
        if again := self._grow(player, tile):
            self.film.reach(player, Touch(self._middle(player, again), self._plant(player)))

    def _linger(self) -> float:
        return 0.0 if self.rng.random() < 0.85 else self.rng.uniform(1, 2.5)
