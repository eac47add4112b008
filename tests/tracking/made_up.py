"""Tables for testing referees: real pictures and real sessions, with readings and arms that are simply stated."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.styles.fyra import any_style
from calibration.styles.matchstix import any_card
from companion.games import load
from companion.games.fyra.film import scenes as fyra_scenes
from companion.games.matchstix.film import scenes
from companion.games.matchstix.film.style import StickStyle
from companion.games.matchstix.rules import layout
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.film.frames import Grain
from companion.staging.film.stage import DEMO_TABLE
from companion.staging.lamps import Lamp
from companion.tracking.observation import Observation
from companion.tracking.places.registration import Pose as GridPose
from companion.tracking.places.registration import project, square
from companion.tracking.tracker import Tracker
from companion.tracking.visits import Visit
from companion.vision.reading import Piece, Reading
from tests.english import english

SIZE = (640, 400)
COLOURS = {"R": "red", "B": "blue", "Y": "yellow", "W": "white"}


class Table:
    def __init__(self, game, players, span, options=None):
        self.session = Session(load(game), make_setup(game, players, options))
        self.players, self.lines, self.arms, self.time = players, [], [], 0.0
        self.camera, self.lamp, self.pose = Camera(SIZE, span, tilt=15), Lamp(), Pose()
        self.rng, self.grain = np.random.default_rng(1), Grain(SIZE, 2.0)
        self.viewpoint = 0
        self.restart()

    def restart(self):
        self.tracker = Tracker(self.session, self.lines.append)
        self.viewpoint += 1

    @property
    def state(self):
        return self.session.state

    def reach(self, player, point):
        tip = self.camera.project(point)
        self.time += 1
        swept = cv2.circle(np.zeros((100, 160), np.uint8), (tip / 4).astype(int).tolist(), 14, 1, -1)
        self.arms.append(Visit(self.time, self.time + 0.8, tip, tip, swept, "S", 360 * player / self.players))

    def rest(self, misread=lambda pieces: pieces, hand_at=None, photo=False, most_looks=4):
        """Shows the table until the referee has seen enough. Returns what it reported, each line as a tuple."""
        canvas = Canvas(self.camera, DEMO_TABLE)
        self.draw(canvas)
        lit, cover = self.lamp.shine(canvas.picture), np.zeros((100, 160), np.uint8)
        if hand_at is not None:
            cv2.circle(cover, (self.camera.project(hand_at) / 4).astype(int).tolist(), 9, 1, -1)
        for looks in range(most_looks):
            # As with a real reader, the origin and the turn differ every time.
            scramble = GridPose(int(self.rng.integers(4)), tuple(self.rng.integers(-3, 4, 2).tolist()))
            pieces = misread([_scrambled(piece, scramble) for piece in self.pieces()])
            status = "unsure" if any(piece.doubt for piece in pieces) else "ok"
            reading = Reading(self.grain.over(lit), status, pieces=tuple(pieces), grids=(scramble.grid(self.grid),))
            if self.settles(reading, cover, looks, photo):
                break
        lines, self.lines[:] = [*self.lines], []
        return [tuple(value for name, value in line.items() if name != "why") for line in lines]

    def settles(self, reading, cover, looks, photo):
        self.viewpoint += photo
        arms = () if photo else tuple(self.arms)
        if (
            self.tracker.see(Observation(reading, self.time, arms, cover, looks, photo, viewpoint=self.viewpoint))
            is None
        ):
            self.arms.clear()
            return True
        return False

    @property
    def foul(self):
        return self.tracker.best.foul

    def answer(self, label):
        question = english(self.tracker.shown())["question"]
        self.tracker.answer(
            question["id"], next(at for at, text in enumerate(question["answers"]) if text.startswith(label))
        )
        self.lines.clear()

    def accept(self):
        self.tracker.accept(english(self.tracker.shown())["foul"]["id"])

    def _grid(self, step):
        joints = np.array([(0, 0), (4, 0), (4, 4), (0, 4)], np.float32)
        return cv2.getPerspectiveTransform(joints, self.camera.project(self.pose.place(joints * step)).astype("f4"))


def _scrambled(piece, scramble):
    if piece.grid is None:
        return piece
    if piece.kind == "cell":
        return replace(piece, place=scramble(piece.place))
    return replace(piece, place=layout.between(*map(scramble, layout.ends(piece.place))))


class FyraTable(Table):
    """Starts as `R B Y W` over `W Y R B`."""

    style = any_style(np.random.default_rng(3))

    def __init__(self, players=2):
        super().__init__("fyra", players, span=380)
        self.pose = Pose(-30, -10, 8)
        self.tiles = [(0, 0, _corners("RBYW")), (2, 0, _corners("YWBR"))]

    @property
    def grid(self):
        return self._grid(fyra_scenes.CELL)

    def middle(self, col, row):
        return self.pose.place((np.array([col, row]) + 0.5) * fyra_scenes.CELL)

    def lay(self, player, col, row, corners):
        self.tiles.append((col, row, _corners(corners)))
        if player is not None:
            self.reach(player, self.middle(col, row))

    def lift(self, player):
        self.reach(player, self.middle(*self.tiles.pop()[:2]))

    def draw(self, canvas):
        fyra_scenes.lay_pile(canvas, self.tiles, self.style, self.pose)

    def pieces(self):
        grid = self.grid
        return [Piece("cell", c, square(grid, p), grid=0, place=p) for p, c in fyra_scenes.showing(self.tiles).items()]


def _corners(initials):
    return [COLOURS[initial] for initial in initials]


class MatchstixTable(Table):
    """Starts as a line along the x axis from (0, 0)."""

    style = StickStyle()
    step = scenes.STICK / (1 - style.gap)

    def __init__(self, players=2, options=None):
        super().__init__("matchstix", players, 900, options)
        self.pose = Pose(-200, 0, 4)
        self.sticks = set(layout.line(4 if players == 1 else 5))
        self.askew = []  # poses on the table
        self.cards = {}  # place on the table: pattern, printed number
        self.in_hand = 0

    @property
    def grid(self):
        return self._grid(self.step)

    def middle(self, stick):
        return self.pose.place(np.mean(layout.ends(stick), axis=0) * self.step)

    def act(self, player, lift=None, lay=None):
        self.sticks = (self.sticks | {lay}) - {lift, None}
        if player is not None:
            self.reach(player, self.middle(lay or lift))

    def show(self, player, pattern, place=(-250, 170), number=2):
        self.cards[place] = (layout.pattern(pattern), number)
        if player is not None:
            self.reach(player, place)

    def draw(self, canvas):
        scenes.lay_layout(canvas, [layout.ends(stick) for stick in self.sticks], self.style, self.pose)
        for pose in self._loose():
            scenes.lay_stick(canvas, self.style, pose)
        for place, (pattern, number) in self.cards.items():
            scenes.lay_card(canvas, any_card(1, [layout.ends(stick) for stick in pattern], number or 1), Pose(*place))

    def pieces(self):
        grid, largest = self.grid, layout.groups(self.sticks)[0]
        pieces = []
        for stick in sorted(self.sticks):
            placed = {"grid": 0, "place": stick} if stick in largest else {}
            pieces.append(Piece("stick", "", project(grid, layout.ends(stick)), **placed))
        for pose in self._loose():
            pieces.append(Piece("stick", "", self.camera.project(pose.place([(-35, 0), (35, 0)]))))
        for place, (pattern, number) in self.cards.items():
            outline = self.camera.project(Pose(*place).rectangle(60, 80))
            pieces.append(Piece("card", "", outline, pattern=pattern, number=number))
        return pieces

    def _loose(self):
        spares = layout.STICKS - len(self.sticks) - len(self.askew) - self.in_hand
        return self.askew + [Pose(360, -200 + 22 * index, 30) for index in range(spares)]
