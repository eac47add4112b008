"""Made-up tables for the two games whose pieces are taught."""

import cv2
import numpy as np

from companion.games.fairy import artwork as fairy_artwork
from companion.games.fairy.film import scenes as fairy_scenes
from companion.games.fairy.film import style as fairy_styles
from companion.games.fairy.rules.plant import from_label
from companion.games.refused.film import style as refused_styles
from companion.games.refused.film.style import CARD
from companion.staging import pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.dice import DieStyle, lay_dice
from companion.staging.film.stage import DEMO_TABLE
from companion.tracking.places.registration import Pose as GridPose
from companion.tracking.places.registration import square
from companion.vision.reading import Piece, Reading
from tests.drawn import plant_of
from tests.tracking.made_up import Table

TILE = fairy_scenes.TILE
PITCH = TILE * (1 + fairy_scenes.GAP)


class TaughtTable(Table):
    """Its `read` gives the pieces and any number of grids."""

    def rest(self, misread=lambda pieces: pieces, hand_at=None, photo=False, status="ok"):
        canvas, cover = Canvas(self.camera, DEMO_TABLE), np.zeros((100, 160), np.uint8)
        self.draw(canvas)
        if hand_at is not None:
            cv2.circle(cover, (self.camera.project(hand_at) / 4).astype(int).tolist(), 6, 1, -1)
        for looks in range(4):
            found, grids = self.read()
            reading = Reading(self.grain.over(canvas.picture), status, pieces=tuple(misread(found)), grids=tuple(grids))
            if self.settles(reading, cover, looks, photo):
                break
        lines, self.lines[:] = [*self.lines], []
        return [tuple(value for name, value in line.items() if name != "why") for line in lines]


class FairyTable(TaughtTable):
    """Three plants, each drawn as one row that grows to the right. They lie at the bottom, left and top."""

    style = staticmethod(fairy_styles.house_style())

    def __init__(self, *drawings, options=None):
        super().__init__("fairy", 3, 900, options)
        self.plants = [dict(plant_of(drawing).tiles) for drawing in drawings]
        self.poses = [Pose(0, 150, 3), Pose(-380, 0, -4), Pose(0, -170, 2)]
        self.marker, self.dice = None, []

    def middle(self, plant, cell):
        return self.poses[plant].place(np.array(cell) * PITCH)

    def put(self, plant, cell, label, player=None):
        self.plants[plant][cell] = from_label(label)
        self.reach(plant if player is None else player, self.middle(plant, cell))

    def take(self, plant, cell):
        del self.plants[plant][cell]
        self.reach(plant, self.middle(plant, cell))

    def mark(self, player, plant, col):
        """From below, with a corner."""
        self.marker = self.poses[plant].moved(col * PITCH, TILE * 1.22, 45)
        self.reach(player, (self.marker.x, self.marker.y))

    def throw(self, *values, at=(0, 0), turn=10):
        self.dice = [(value, Pose(at[0] + 40 * n, at[1], turn), DieStyle(size=24)) for n, value in enumerate(values)]
        self.reach(0, at)

    def is_known(self):
        """Whether the game's plants are those on the table, whichever way up their grids lie."""
        return all(
            _upright(plant.tiles) == _upright(tiles)
            for plant, tiles in zip(self.state.plants, self.plants, strict=True)
        )

    def name_owners(self):
        self.answer("Player 1")
        self.answer("Player 2")

    def draw(self, canvas):
        for tiles, pose in zip(self.plants, self.poses, strict=True):
            fairy_scenes.lay_plant(canvas, {cell: (t.kind, t.buds) for cell, t in tiles.items()}, self.style, pose)
        if self.marker:
            pieces.lay_tile(canvas, fairy_artwork.back().to_picture(48), self.marker, TILE)
        lay_dice(canvas, self.dice)

    def read(self):
        found, grids = [], []
        for index, plant in enumerate(self.rng.permutation(len(self.plants))):
            self.pose, scramble = self.poses[plant], GridPose(int(self.rng.integers(4)), (2, -1))
            grid = self._grid(PITCH)
            grids.append(scramble.grid(grid))
            found += [
                Piece("tile", tile.turned(scramble.turns).label, square(grid, cell), grid=index, place=scramble(cell))
                for cell, tile in self.plants[plant].items()
            ]
        if self.marker:
            found.append(Piece("back", "", self.camera.project(self.marker.rectangle(TILE, TILE))))
        for value, pose, style in self.dice:
            found.append(
                Piece("die", str(value), self.camera.project(pose.rectangle(style.size, style.size), style.size))
            )
        return found, grids


def _upright(tiles):
    (col, row), base = next((cell, tile) for cell, tile in tiles.items() if tile.kind == "base")
    turns = -"NESW".index(base.buds) % 4
    return {GridPose(turns)((x - col, y - row)): tile.turned(turns) for (x, y), tile in tiles.items()}


class RefusedTable(TaughtTable):
    """Players sit at the top and the bottom, or also right and left, with the discard pile in the middle."""

    style = staticmethod(refused_styles.house_style())

    def __init__(self, players=2):
        super().__init__("refused", players, 1100)
        self.cards, self.discards = {}, []

    def lay(self, player, label, slot, area=None):
        turn = 360 * (player if area is None else area) / self.players
        self.cards[label] = Pose(turn=turn).moved(slot * 1.1 * CARD, -380 if turn % 180 == 90 else -210)
        self.reach(player, (self.cards[label].x, self.cards[label].y))

    def lift(self, player, *labels):
        for label in labels:
            pose = self.cards.pop(label)
            self.reach(player, (pose.x, pose.y))

    def discard(self, player, label):
        self.discards.append(label)
        self.reach(player, (0, 0))

    def draw(self, canvas):
        for label, pose in self._showing():
            pieces.lay_card(canvas, self.style(label), pose, CARD)

    def read(self):
        outlines = [(label, self.camera.project(pose.rectangle(CARD, 1.4 * CARD))) for label, pose in self._showing()]
        return [Piece("card", label, outline) for label, outline in outlines], []

    def _showing(self):
        return [*self.cards.items(), *((label, Pose()) for label in self.discards[-1:])]
