"""Scripts a game of Fyra for a film, such as the demo."""

from collections.abc import Hashable
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.random import Generator

from companion.games.fyra.film import scenes
from companion.games.fyra.film.scenes import CELL, Laid, jagged
from companion.games.fyra.film.style import Style, house_style
from companion.games.fyra.rules import pile
from companion.games.grid import Cell
from companion.staging.camera import Pose
from companion.staging.film import Changes, Film, Json, Thing, Touch
from companion.staging.film.stage import Stage, StageFor, demo_stage
from companion.vision.arrays import Array

ROOM = (135.0, 85.0)  # millimetres from the middle of the table within which tiles are laid
MARGIN = 45.0  # millimetres in view beyond that, for the corners of tiles and for a pile that slides
DEMO_OVERLAPS = (2, 1, 4, 2, 4, 3, 4)  # the first player matches four three times, and so goes out


def demo() -> Film:
    rng = np.random.default_rng([0, 4])
    game = Script(rng, 2, house_style(), partial(demo_stage, rng), room=0.7)
    for overlap in DEMO_OVERLAPS:
        game.move(overlap)
    return game.finished()


class Script:
    """Keeps its own count of hands and scores, so that the truth does not lean on the rules that it tests."""

    def __init__(
        self,
        rng: Generator,
        players: int,
        style: Style,
        stage_for: StageFor,
        turn: float = 0,
        seed: int = 0,
        room: float = 1,
    ) -> None:
        self.rng, self.seed, self.style = rng, seed, style
        self.pose = Pose(-CELL, -CELL / 2, turn)
        self.tiles: list[Laid] = [(col, 0, rng.permutation(pile.COLOURS).tolist()) for col in (-1, 1)]
        self.hands, self.turn = [3] * players, 0
        self.frozen: dict[int, int] = {}
        self.room = np.array(ROOM) * room
        stage = stage_for(players, Pose().rectangle(*2 * (self.room + MARGIN)))
        self.film = Film(stage, rng, {**self._team_tiles(stage), **self._pile()})

    @property
    def showing(self) -> dict[Cell, str]:
        return scenes.showing(self.tiles)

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

    def finished(self) -> Film:
        showing = pile.counts(self.showing)
        scores = [self.frozen.get(p, showing[pile.COLOURS[p]] + 4 * hand) for p, hand in enumerate(self.hands)]
        self.film.wait(1.0)
        self.film.ending = {"table": pile.to_table(self.showing), "scores": scores}
        return self.film

    def _line(self, tile: Laid) -> Json:
        overlap = self._overlap(tile[:2])
        return {"event": "place", "player": self.turn, "overlap": overlap, "draw": {4: 0, 0: 2}.get(overlap, 1)}

    def _tile(self, overlap: int | None) -> Laid:
        showing = self.showing
        spots = pile.covering_spots(showing) + pile.open_spots(showing)
        spots = [spot for spot in spots if np.all(np.abs(self._middle(spot)) <= self.room)]
        fitting = [spot for spot in spots if self._overlap(spot) == overlap]
        spots = fitting or [spot for spot in spots if 0 < self._overlap(spot) < 4] or spots
        spot = spots[self.rng.integers(len(spots))]
        return *spot, [showing.get(cell) or str(self.rng.choice(pile.COLOURS)) for cell in pile.footprint(spot)]

    def _overlap(self, spot: Cell) -> int:
        return len(self.showing.keys() & pile.footprint(spot))

    def _middle(self, spot: Cell) -> Array:
        return self.pose.place((np.array(spot) + 0.5) * CELL)

    def _touch(self, tile: Laid) -> Touch:
        return Touch(self._middle(tile[:2]), self._pile())

    def _pile(self) -> Changes:
        return {"pile": partial(scenes.lay_pile, tiles=[*self.tiles], style=self.style, pose=self.pose, seed=self.seed)}

    def _team_tiles(self, stage: Stage) -> Changes:
        """On their owners' sides, where the picture has room for them clear of the pile."""
        style = replace(self.style, tile=lambda corners: jagged(self.style.tile(corners), 6))
        things: dict[Hashable, Thing] = {}
        for player, colour in enumerate(pile.COLOURS[: len(self.hands)]):
            x, y = stage.beside(player, 0.88)
            if np.any(np.abs((x, y)) > self.room + 2 * MARGIN):
                pose = Pose(x, y, self.rng.uniform(0, 90)).moved(-CELL / 2, -CELL / 2)
                things[colour] = partial(scenes.lay_pile, tiles=[(0, 0, [colour] * 4)], style=style, pose=pose)
        return things
