"""Scripts days and nights of Grow Fairy Kingdoms for a film, such as the demo."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import count

import numpy as np
from numpy.random import Generator

from companion.games.fairy import artwork
from companion.games.fairy.film import scenes
from companion.games.fairy.film.scenes import GAP, TILE
from companion.games.fairy.film.style import Style, house_style
from companion.games.fairy.rules.plant import GOLDEN, Plant, Tile, from_label, house_set, seedling
from companion.games.grid import STEPS, Cell, step
from companion.staging import pieces
from companion.staging.camera import Pose
from companion.staging.dice import DieStyle, lay_dice
from companion.staging.film import Changes, Film, Json, Touch
from companion.staging.film.stage import StageFor, demo_stage
from companion.staging.paint import Sprite
from companion.vision.arrays import Array

PITCH = TILE * (1 + GAP)
COLS, ROWS = range(-2, 3), range(-3, 1)  # where a plant may grow, from its base at (0, 0)
PLOT_WIDTH = 7.0 * PITCH  # with room for a marker between neighbours
DICE_LANE = 1.7 * PITCH  # from the middle of the table to the tips of the plants
DICE_IN_THE_BOX = 3
GOAL = 5
DEMO_PLANTS = (  # the demo joins a game that is nearly over
    "flower:NS stem:ESW flower:ES flower:NS flower:ES",
    "thorn:NS stem:ESW leaf:ES flower:NS",
    "stem:ESW thorn:ES flower:NS thorn:ES",
)
PLAY_TILES = [tile for tile in house_set() if not tile.is_pest and tile.kind not in GOLDEN]


def demo() -> Film:
    """Scripts are cheap, so they are tried until one ends with a single winner."""
    back = artwork.back().to_picture(pieces.FACE)
    for attempt in count():
        rng = np.random.default_rng([0, 5, attempt])
        game = Script(rng, 3, house_style(), back, DieStyle(size=18), partial(demo_stage, rng), DEMO_PLANTS)
        scores = game.film.ending["scores"] if game.play(rounds=1) else [0]
        if max(scores) >= GOAL and scores.count(max(scores)) == 1:
            break
    return game.film


class Script:
    def __init__(
        self,
        rng: Generator,
        players: int,
        style: Style,
        back: Sprite,
        die: DieStyle,
        stage_for: StageFor,
        grown: Sequence[str] = (),
    ) -> None:
        self.rng, self.style, self.back, self.die = rng, style, back, die
        self.poses = _plots(rng, players)
        self.dice_row = 1.2 * PITCH if players == 3 else 0.0
        self.plants, self.dice = [seedling()] * players, list[int]()
        for player, labels in enumerate(grown):
            for label in labels.split():
                self._grow(player, from_label(label))
        room = np.array([(col, row) for col in (COLS[0] - 1.3, COLS[-1] + 1.3) for row in (ROWS[0], 0.6)]) * PITCH
        stage = stage_for(players, np.vstack([pose.place(room) for pose in self.poses]))
        towards = stage.camera.project([(pose.x, pose.y) for pose in self.poses]) - np.array(stage.camera.size) / 2
        stage = replace(stage, seats=tuple(math.degrees(math.atan2(x, -y)) % 360 for x, y in towards))
        self.film = Film(stage, rng, {name: thing for p in range(players) for name, thing in self._plant(p).items()})

    def play(self, rounds: int, mishaps: Sequence[str] = ()) -> bool:
        """Whether it made a usable film."""
        to_come = [*mishaps]
        for _ in range(rounds):
            if max(plant.points for plant in self.plants) >= GOAL:
                return False
            self._day()
            if not self._night(to_come):
                return False
        self.film.wait(1.0)
        table = {"plants": [plant.to_json() for plant in self.plants], "dice": sorted(self.dice)}
        scores = [plant.points for plant in self.plants]
        self.film.ending = {"table": table, "scores": scores}
        return True

    def _day(self) -> None:
        self._wave(2)

    def _wave(self, tiles: int) -> dict[int, Cell]:
        """Everyone lays so many tiles at once. Returns where each laid their last."""
        newest: dict[int, Cell] = {}
        with self.film.together():
            for player in range(len(self.plants)):
                touches, events = [], []
                for cell in filter(None, (self._grow(player) for _ in range(tiles))):
                    touches.append(Touch(self._middle(player, cell), self._plant(player)))
                    events.append({"event": "grow", "kind": self.plants[player].tiles[cell].kind})
                    newest[player] = cell
                if touches:
                    self.film.reach(player, *touches, events=events, linger=self._linger())
        return newest

    def _linger(self) -> float:
        return 0.0

    def _grow(self, player: int, tile: Tile | None = None) -> Cell | None:
        plant, tile = self.plants[player], tile or PLAY_TILES[self.rng.integers(len(PLAY_TILES))]
        places = [
            (cell, way)
            for cell, way in plant.places_for(tile)
            if _has_room(cell) and any(_has_room(step(*bud)) for bud in plant.with_tile(cell, way).open_buds)
        ]
        if not places:
            return None
        cell, way = places[self.rng.integers(len(places))]
        self.plants[player] = plant.with_tile(cell, way)
        return cell

    def _night(self, mishaps: list[str]) -> bool:
        thorns, players = [plant.thorns for plant in self.plants], len(self.plants)
        waiting, roller = set(range(players)), 0
        while waiting:
            roller = min(waiting, key=lambda player: (thorns[player], (player - roller) % players))
            waiting.remove(roller)
            if not self._attack(roller, thorns[roller], mishaps.pop() if mishaps else ""):
                return False
        return True

    def _attack(self, player: int, dice: int, mishap: str) -> bool:
        choices = [
            (owner, cell, needs, side)
            for owner, plant in enumerate(self.plants)
            for cell, needs in plant.targets().items()
            for side in STEPS
            if owner != player and _marker_fits(plant, cell, side)
        ]
        if not choices:
            return False
        owner, cell, needs, side = choices[self.rng.integers(len(choices))]
        kind, spot = self.plants[owner].tiles[cell].kind, self._middle(owner, cell)
        if mishap == "shift":
            self.poses[owner] = self.poses[owner].moved(*self.rng.uniform(-1, 1, 3) * (12, 8, 5))
            self.film.reach(owner, Touch(self._middle(owner, (0, 0)), self._plant(owner)))
            spot = self._middle(owner, cell)
        marker = self._marker(owner, cell, side)
        lying = partial(pieces.lay_tile, sprite=self.back, pose=marker, size=TILE)
        line = {"event": "target", "kind": kind, "needs": needs}
        self.film.reach(player, Touch((marker.x, marker.y), {"marker": lying}), events=[line], linger=self._linger())
        self._stage_mishap(mishap, player, spot)
        hit = False
        while dice and not hit:
            hit = self._throw(player, min(dice, DICE_IN_THE_BOX), needs)
            dice -= len(self.dice)
        touches, events = [Touch((marker.x, marker.y), {"marker": None})], list[Json]()
        if hit:
            self.plants[owner] = self.plants[owner].pruned(cell)
            touches.append(Touch(spot, self._plant(owner)))
            events.append({"event": "prune", "kind": kind})
        self.film.reach(player, *touches, events=events)
        return True

    def _stage_mishap(self, mishap: str, player: int, spot: Array) -> None:
        """Between the marker and the throw, when old dice that seemed new would do most harm."""
        if mishap == "point":
            self.film.reach(player, Touch(spot, seconds=0.8))
        elif mishap == "lamp":
            self.film.switch_lamp()
        elif mishap == "knock":
            self.film.knock()

    def _throw(self, player: int, number: int, needs: int) -> bool:
        """The dice tumble on for a moment after they leave the hand, and stay where they fall."""
        middle = self.rng.uniform(-0.7, 0.7) * PITCH

        def scattered(values: list[int]) -> Changes:
            places = [
                (middle + 34 * (index - 1), self.dice_row) + self.rng.uniform(-1, 1, 2) * (4, 9)
                for index in range(number)
            ]
            dice = [
                (value, Pose(x, y, self.rng.uniform(0, 90)), self.die)
                for value, (x, y) in zip(values, places, strict=True)
            ]
            return {"dice": partial(lay_dice, dice=dice)}

        *tumbling, self.dice = self.rng.integers(1, 7, (4, number)).tolist()
        hit = max(self.dice) >= needs
        line = {"event": "roll", "dice": sorted(self.dice), "prunes": hit}
        self.film.reach(player, Touch((middle, self.dice_row), {"dice": None}), events=[line])
        released = self.film.reaches[-1].times[2]
        for moment, values in enumerate([*tumbling, self.dice]):
            self.film.cut(scattered(values), at=released + 0.12 * moment)
        return hit

    def _marker(self, owner: int, cell: Cell, side: str) -> Pose:
        """Its corner touches the middle of that side of the tile."""
        x, y = (np.array(cell) * (1 + GAP) + np.array(STEPS[side]) * (0.5 + self.rng.uniform(-0.04, 0.08))) * TILE
        heading = math.degrees(math.atan2(STEPS[side][1], STEPS[side][0])) + self.rng.uniform(-12, 12)
        return self.poses[owner].moved(x, y, heading).moved(TILE / math.sqrt(2), 0, 45)

    def _middle(self, player: int, cell: Cell) -> Array:
        return self.poses[player].place(np.array(cell) * PITCH)

    def _plant(self, player: int) -> Changes:
        tiles = {cell: (tile.kind, tile.buds) for cell, tile in self.plants[player].tiles.items()}
        return {player: partial(scenes.lay_plant, tiles=tiles, style=self.style, pose=self.poses[player], seed=player)}


def _plots(rng: Generator, players: int) -> list[Pose]:
    """Two rows that grow towards the dice between them, clockwise from the bottom right."""
    if players == 3:  # these fit side by side, which shows them larger
        places = [(0, 6.4, 2.5), (0, -6.4, 2.5), (180, 0, 4.6)]
        return [Pose(turn=turn).moved(x * PITCH, y * PITCH, rng.uniform(-7, 7)) for turn, x, y in places]
    poses = []
    for turn, number in ((0, (players + 1) // 2), (180, players // 2)):
        for index in range(number):
            x, y = ((number - 1) / 2 - index) * PLOT_WIDTH, DICE_LANE - (ROWS[0] - 0.5) * PITCH
            poses.append(Pose(turn=turn).moved(x, y, rng.uniform(-7, 7)))
    return poses


def _has_room(cell: Cell) -> bool:
    return cell[0] in COLS and cell[1] in ROWS


def _marker_fits(plant: Plant, cell: Cell, side: str) -> bool:
    col, row = step(cell, side)
    around = {(col + x, row + y) for x in (-1, 0, 1) for y in (-1, 0, 1)}
    behind = {(x, y) for x, y in around if (x - col, y - row) @ np.array(STEPS[side]) < 0}
    return (around - behind).isdisjoint(plant.tiles)
