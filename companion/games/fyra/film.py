"""A whole game of Fyra on film, with everything that goes wrong at a family's table."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from companion.games.fyra import pile, scenes
from companion.games.fyra.guesses import any_look, house_look, jagged
from companion.games.fyra.scenes import CELL, Laid
from companion.games.grid import Cell
from companion.staging.camera import Pose
from companion.staging.film import Changes, Film, Json, Thing, Touch
from companion.staging.film_stage import Shoot, Stage, any_stage
from companion.vision.reading import Array

ROOM = (135.0, 85.0)  # millimetres from the middle of the table within which tiles are laid
MARGIN = 45.0  # millimetres in view beyond that, for the corners of tiles and for a pile that slides
MISHAPS = ("point", "illegal", "takeback", "slide", "lamp", "knock", "linger", "no rest", "beside")
DEMO_OVERLAPS = (2, 1, 4, 2, 4, 3, 4)  # the first player matches four three times, and so goes out
FOUR_SHARE = 0.55  # of the moves once the mishaps are over: far more than in real play, to end the game soon


def film(shoot: Shoot) -> Film:
    rng = np.random.default_rng([shoot.seed, 4])
    game = _Game(rng, shoot)
    if shoot.short:
        for overlap in DEMO_OVERLAPS:
            game.move(overlap)
    else:
        for mishap in rng.permutation(MISHAPS):
            game.move_with(str(mishap))
            if rng.random() < 0.3 and game.hands[game.turn] > 1:
                game.move(4)
        while sum(map(bool, game.hands)) > 1:
            game.move(4 if rng.random() < FOUR_SHARE else None)
    game.film.wait(1.0)
    game.film.ending = {"table": pile.to_table(game.showing), "scores": game.scores()}
    return game.film


class _Game:
    """Keeps its own count of hands and scores, so that the truth does not lean on the rules that it tests."""

    def __init__(self, rng: Generator, shoot: Shoot) -> None:
        players = 2 if shoot.short else 2 + shoot.seed % 3
        self.rng, self.seed = rng, shoot.seed
        self.look = house_look() if shoot.short else any_look(rng)
        self.pose = Pose(-CELL, -CELL / 2, 0 if shoot.short else rng.uniform(0, 360))
        self.tiles: list[Laid] = [(col, 0, rng.permutation(pile.COLOURS).tolist()) for col in (-1, 1)]
        self.hands, self.turn = [3] * players, 0
        self.frozen: dict[int, int] = {}
        self.room = np.array(ROOM) * (0.7 if shoot.short else 1)
        stage = any_stage(rng, shoot, players, Pose().rectangle(*2 * (self.room + MARGIN)))
        self.film = Film(stage, rng, {**self._team_tiles(stage), **self._pile()})

    @property
    def showing(self) -> dict[Cell, str]:
        return scenes.showing(self.tiles)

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

    def move(self, overlap: int | None, linger: float = 0.0, pause: float | None = None) -> None:
        """A tile that covers so many cells; with None, from one to three."""
        tile = self._tile(overlap)
        line = self._line(tile)
        self.tiles.append(tile)
        self.film.reach(self.turn, self._touch(tile), events=[line], linger=linger, pause=pause)
        self.hands[self.turn] += line["draw"] - 1
        if not self.hands[self.turn]:
            self.frozen[self.turn] = pile.counts(self.showing)[pile.COLOURS[self.turn]]
        after = [(self.turn + step) % len(self.hands) for step in range(1, len(self.hands) + 1)]
        self.turn = next(player for player in after if self.hands[player])

    def scores(self) -> list[int]:
        showing = pile.counts(self.showing)
        return [self.frozen.get(p, showing[pile.COLOURS[p]] + 4 * hand) for p, hand in enumerate(self.hands)]

    def _line(self, tile: Laid) -> Json:
        overlap = self._overlap(tile[:2])
        return {"event": "place", "player": self.turn, "overlap": overlap, "draw": {4: 0, 0: 2}.get(overlap, 1)}

    def _lay_and_lift(self, tile: Laid, laid: Json, lifted: list[Json]) -> None:
        self.tiles.append(tile)
        self.film.reach(self.turn, self._touch(tile), events=[laid])
        self.tiles.pop()
        self.film.reach(self.turn, self._touch(tile), events=lifted)

    def _tile(self, overlap: int | None) -> Laid:
        showing = self.showing
        spots = pile.covering_spots(showing) + pile.open_spots(showing)
        spots = [spot for spot in spots if np.all(np.abs(self._middle(spot)) <= self.room)]
        fitting = [spot for spot in spots if self._overlap(spot) == overlap]
        spots = fitting or [spot for spot in spots if 0 < self._overlap(spot) < 4] or spots
        spot = spots[self.rng.integers(len(spots))]
        return *spot, [showing.get(cell) or str(self.rng.choice(pile.COLOURS)) for cell in pile.footprint(spot)]

    def _wrong_tile(self) -> Laid:
        col, row, corners = self._tile(int(self.rng.integers(1, 5)))
        corner = self.rng.choice([n for n, cell in enumerate(pile.footprint((col, row))) if cell in self.showing])
        wrong = str(self.rng.choice([colour for colour in pile.COLOURS if colour != corners[corner]]))
        return col, row, [*corners[:corner], wrong, *corners[corner + 1 :]]

    def _overlap(self, spot: Cell) -> int:
        return len(self.showing.keys() & pile.footprint(spot))

    def _middle(self, spot: Cell) -> Array:
        return self.pose.place((np.array(spot) + 0.5) * CELL)

    def _touch(self, tile: Laid) -> Touch:
        return Touch(self._middle(tile[:2]), self._pile())

    def _pile(self) -> Changes:
        return {"pile": partial(scenes.lay_pile, tiles=[*self.tiles], look=self.look, pose=self.pose, seed=self.seed)}

    def _team_tiles(self, stage: Stage) -> Changes:
        """On their owners' sides, where the picture has room for them clear of the pile."""
        look = replace(self.look, tile=lambda corners: jagged(self.look.tile(corners), 6))
        things: dict[Hashable, Thing] = {}
        for player, colour in enumerate(pile.COLOURS[: len(self.hands)]):
            x, y = stage.beside(player, 0.88)
            if np.any(np.abs((x, y)) > self.room + 2 * MARGIN):
                pose = Pose(x, y, self.rng.uniform(0, 90)).moved(-CELL / 2, -CELL / 2)
                things[colour] = partial(scenes.lay_pile, tiles=[(0, 0, [colour] * 4)], look=look, pose=pose)
        return things
