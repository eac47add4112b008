"""A simulated family. It plays a true game on a table that is laid out from the game's own look, knowing no game.

Its pictures are flat patches of noise, one for each piece, and its readings are simply stated.
"""

import math
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain
from random import Random
from zlib import crc32

import cv2
import numpy as np

from companion.games import load
from companion.games.engine import Illegal
from companion.games.refereeing import layouts
from companion.games.refereeing.layouts import ANY, CARD, DISCARD, LID, MARKER, SHOWN, SPARES, STICK, THROW
from companion.games.refereeing.questions import marked
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.tracking.observation import Observation
from companion.tracking.places.registration import Pose
from companion.tracking.tracker import Tracker
from companion.tracking.visits import Visit
from companion.vision.geometry import SQUARE, project, rotation, scaling
from companion.vision.reading import Piece, Reading

SIZE = 800  # pixels across a picture
CARD_SHAPE = SQUARE * (1, 1.4)


@dataclass(frozen=True)
class Thing:
    """A piece, with its outline on the table. Its grid and place are the true game's."""

    kind: str
    label: str
    outline: np.ndarray
    grid: int | None = None
    place: tuple = ()
    pattern: tuple = ()
    number: int | None = None


class Table:
    """The pieces of any look, and the things that have come with the moves."""

    def __init__(self, referee, players, rng):
        self.layout, self.players, self.rng = referee.layouts[0], players, rng
        self.look, self.pieces, self.things, self.last = {}, {}, {}, {}

    def set_out(self, look):
        """Returns the outlines of what has changed."""
        look, before = {place: value for place, value in look.items() if value != ANY}, self.pieces
        self.pieces = {place: thing for place, thing in before.items() if look.get(place) == self.look.get(place)}
        for place in sorted(look.keys() - self.pieces.keys() - {SPARES}, key=lambda place: (place[0] == LID, place)):
            self.pieces[place] = self._piece(place, look[place])
        self.look = look
        if (CARD, self.last.get(DISCARD)) in look:  # it has been drawn from the discard pile
            self.things[DISCARD], self.last[DISCARD] = [], None
        changed = [*before.values(), *self.pieces.values()]
        return [thing.outline for thing in changed if sum(other is thing for other in changed) == 1]

    def bring(self, kind, value, player, number):
        """Each replaces the last of its kind."""
        if kind == THROW:
            spot, turns = np.array([self.rng.uniform(-6, 6) for _ in "xy"]), self.rng.random
            dice = [SQUARE @ rotation(90 * turns()) * 0.8 + spot + (1.3 * at - 2, 0) for at in range(len(value))]
            self.things[kind] = [Thing("die", str(face), die) for face, die in zip(value, dice, strict=True)]
        elif kind == SHOWN:
            outline = self._before(player, self.rng.uniform(-2, 2), 7, CARD_SHAPE)
            self.things[kind] = [*self.things.get(kind, []), Thing("card", "", outline, pattern=value, number=number)]
        elif value == self.last.get(kind):  # it would look just as it does
            return None
        elif kind == DISCARD:
            self.things[kind] = [Thing("card", value, CARD_SHAPE + np.array([0.7, 0]))]
        elif kind == MARKER:
            _, grid, col, row = value
            free = [
                (x, y)
                for x, y in ((0, 1), (1, 0), (0, -1), (-1, 0))
                if (value[0], grid, col + x, row + y) not in self.look
            ]
            if not free:
                return None
            middle = (col, row) + 1.2 * np.array(free[0])
            self.things[kind] = [Thing("back", "", project(self.grid(grid), SQUARE @ rotation(45) + middle))]
        else:
            return None
        self.last[kind] = value
        return [thing.outline for thing in self.things[kind][-1:] if kind == SHOWN] or [
            t.outline for t in self.things[kind]
        ]

    def grid(self, number):
        several = isinstance(self.layout, layouts.Grid) and self.layout.anchor
        return scaling(1, self._before(number, 0, 16, SQUARE).mean(axis=0) if several else (0, 0))

    def all(self):
        spares = [
            Thing("stick", "", np.array([(-9, at - 9.3), (-8.2, at - 8.7)])) for at in range(self.look.get(SPARES, 0))
        ]
        pile = [Thing("back", "", CARD_SHAPE - np.array([0.7, 0]))] * isinstance(self.layout, layouts.Areas)
        return [*self.pieces.values(), *spares, *pile, *(thing for some in self.things.values() for thing in some)]

    def bearing(self, player):
        return (180 + 360 * player / self.players) % 360

    def _before(self, player, along, away, shape):
        return (shape + np.array([along, away])) @ rotation(self.bearing(player) - 180).T

    def _piece(self, place, value):
        if place[0] == STICK:
            return Thing("stick", "", np.reshape(place[1:], (2, 2)).astype(float), 0, place[1:])
        if place[0] == LID:
            under = (t for p, t in self.pieces.items() if p[0] == CARD and self.layout.set_of(p[1]) == place[2])
            own = next(t for t in under if self.side(t.outline) == place[1])
            return Thing("card", self.layout.lid, own.outline + 0.25)
        if place[0] == CARD:
            slots = (
                self._before(value, 1.6 * col, 7 + 2 * row, CARD_SHAPE) for row in range(4) for col in range(-2, 3)
            )
            taken = [thing.outline.mean(axis=0) for thing in self.pieces.values()]
            return Thing("card", place[1], next(s for s in slots if all(math.dist(s.mean(0), at) > 1 for at in taken)))
        return Thing(place[0], value, project(self.grid(place[1]), SQUARE + place[2:]), place[1], place[2:])

    def side(self, outline):
        return min(range(self.players), key=lambda p: math.dist(self._before(p, 0, 8, SQUARE)[0], outline[0]))


class Family:
    """With `photos` it takes one now and then, from any side; otherwise a camera watches its arms."""

    def __init__(self, name, seed, photos):
        self.game, self.rng, self.photos = load(name), Random(seed), photos
        self.rules, self.referee = self.game.rules, self.game.equipment.referee
        players = [count for count in self.rules.PLAYERS if 2 <= count <= 4]
        self.session = Session(self.game, make_setup(name, players[seed % len(players)]))
        self.true_events = self.game.playout(self.session.setup, Random(seed))
        self.true = self.session.state
        self.table = Table(self.referee, len(self.session.setup.players), self.rng)
        self.arms, self.lines, self.time, self.viewpoint = [], [], 0.0, 0
        self.asked = self.unseen = self.made = 0
        self.restart()

    def restart(self):
        self.tracker = Tracker(self.session, self.lines.append)
        self.viewpoint += 1
        turn = np.eye(3)
        turn[:2, :2] = rotation(self.rng.uniform(0, 360) if self.photos else 0)
        span = 64 if getattr(self.table.layout, "anchor", "") else 40
        self.camera = scaling(SIZE / span, (SIZE / 2, SIZE / 2)) @ turn

    def play(self, most=60):
        self.table.set_out(self.referee.look(self.true))
        self.show()
        for event in self.true_events[:most]:
            self.make(event)
            if self.unseen and not (self.unseen < 2 and self.rng.random() < 0.1):
                self.show()
            if not self.unseen:
                self.rng.choices([lambda: None, self.show, self.fiddle, self.start_again], [85, 5, 6, 4])[0]()
        self.show()

    def make(self, event):
        """On the table; or by a tap, if no picture would show it."""
        before, after = self.true, self.rules.apply(self.true, event)
        lines, look = [*self.game.lines(before, event, after)], self.referee.look(after)
        shows = self.referee.shows(before, event)
        if self.unseen and (shows or look == self.referee.look(before) or not self._adds(look)):
            self.show()  # what comes and goes between two pictures leaves no trace
        player = next((line["player"] for line in lines if "player" in line), before.turn)
        player = after.turn if player is None else player
        for kind in (MARKER, SHOWN) if look != self.referee.look(before) else ():  # they have served
            self.table.things[kind], self.table.last[kind] = [], None
        touched = self.table.set_out(look)
        for kind, value in shows.items():
            touched += (
                self.table.bring(kind, value, player, getattr(event, "points", None)) or [] if value != ANY else []
            )
        self.true, self.made = after, self.made + 1
        if touched and (lines or not self.session.moves):
            self.reach(player, touched)
            self.unseen += 1
        if not (touched and lines) and (self.session.moves or not touched):
            self.tap(event)
        elif not lines:
            self.show()

    def _adds(self, look):
        return look.items() >= self.table.look.items()

    def tap(self, event):
        with suppress(Illegal):  # an answer has settled it already
            self.session.play(event.to_json() if "col" not in event.to_json() else self._in_the_games_grid(event))

    def _in_the_games_grid(self, event):
        """The move on offer at the same spot of the table."""
        state, grids = self.session.state, self.tracker.grids()
        grid = getattr(event, "plant", 0)
        corners = np.array([(0, 0), (1, 1)]) * (not hasattr(event, "plant"))
        spot = project(self.camera @ self.table.grid(grid), corners + np.array([event.col, event.row])).mean(axis=0)
        offers = [move for move in self.rules.moves(state) if "col" in move and move.get("plant", 0) == grid]
        return min(
            offers,
            key=lambda m: math.dist(project(grids[grid], corners + np.array([m["col"], m["row"]])).mean(0), spot),
        )

    def fiddle(self):
        """Taps that come to nothing: an undo and a redo, or a past move changed and changed back."""
        if not self.session.moves:
            return
        if self.rng.random() < 0.5:
            self.session.undo()
            self.tracker.shown()
            self.session.redo()
        else:
            self.session.edit(self.rng.randrange(len(self.session.moves)) + 1)
            self.tracker.shown()
            self.session.undo()

    def start_again(self):
        self.restart()
        self.show()

    def reach(self, player, outlines):
        swept = np.zeros((100, 100), np.uint8)
        for outline in outlines:
            tip = project(self.camera, outline.mean(axis=0))
            cv2.circle(swept, (tip * 100 / SIZE).astype(int).tolist(), 3, 1, -1)
        self.time += 1
        bearing = self.table.bearing(self.table.side(outlines[0]) if player is None else player) + self.rng.uniform(
            -10, 10
        )
        self.arms.append(Visit(self.time, self.time + 0.5, tip, tip, swept, "S", bearing))

    def show(self):
        """Sometimes first with a piece out of sight, and always until the tracker has seen enough."""
        if self.photos:
            tracker = self.tracker
            self.restart()
            self.tracker = tracker
        things, self.time = self.table.all(), self.time + 1
        arms = () if self.photos else tuple(self.arms)
        if not self.photos and self.session.moves and self.table.pieces and self.rng.random() < 0.15:
            hidden, cover = self.rng.choice([*self.table.pieces.values()]), np.zeros((100, 100), np.uint8)
            cv2.circle(
                cover, (project(self.camera, hidden.outline.mean(0)) * 100 / SIZE).astype(int).tolist(), 5, 1, -1
            )
            rest = [
                t
                for t in things
                if not cover[tuple((project(self.camera, t.outline.mean(0))[::-1] * 100 / SIZE).astype(int))]
            ]
            self.tracker.see(Observation(self.reading(rest), self.time, arms, cover, viewpoint=self.viewpoint))
        for looks in range(5):
            seen = Observation(
                self.reading(things), self.time, arms, None, looks, self.photos, viewpoint=self.viewpoint
            )
            if self.tracker.see(seen) is None:
                break
        self.arms, self.unseen = [], 0
        self.answer()

    def reading(self, things):
        """As with a real reader, the origin, the turn and the order of the grids differ every time."""
        numbers = sorted({thing.grid for thing in things} - {None}, key=lambda _: self.rng.random())
        poses = {n: Pose(self.rng.randrange(4), (self.rng.randint(-3, 3), self.rng.randint(-3, 3))) for n in numbers}
        picture, pieces = np.full((SIZE, SIZE, 3), 120, np.uint8), []
        for thing in things:
            piece = Piece(
                thing.kind, thing.label, project(self.camera, thing.outline), pattern=thing.pattern, number=thing.number
            )
            _paint(picture, piece)
            if thing.grid is not None:
                pose = poses[thing.grid]
                place = tuple(n for end in sorted(map(pose, np.reshape(thing.place, (-1, 2)).tolist())) for n in end)
                label = thing.label and self.table.layout.turned(thing.label, pose.turns)
                piece = replace(piece, grid=numbers.index(thing.grid), place=place, label=label)
            pieces.append(piece)
        grids = tuple(poses[n].grid(self.camera @ self.table.grid(n)) for n in numbers)
        return Reading(picture, "ok" if pieces else "empty", pieces=tuple(pieces), grids=grids)

    def answer(self):
        """Truthfully: with whichever answer leaves the game most like the true one."""
        for _ in range(12):
            if (shown := self.tracker.shown().question) is None:
                return
            question = next(q for q in self.tracker.publisher.open() if q.text == shown.text and q.marks == shown.marks)
            choice = min(range(len(question.answers)), key=lambda at: self._untruth(question, question.answers[at]))
            self.asked += question.reported and not (self.photos and SHOWN in self._kinds(question))
            self.tracker.answer(shown.id, choice)

    def _kinds(self, question):
        """Of the things that it marks."""
        things = self.tracker.best.sight.things if self.tracker.best.sight else {}
        return [place[0] for place, found in things.items() if marked([found.outline]) == question.marks]

    def _untruth(self, question, answer):
        moves, state = self.session.moves, self.rules.start(self.session.setup)
        about = [move.number for move in moves if move.version in question.about and answer.instead] or [len(moves) + 1]
        played = [[*move.played] for move in moves]
        for event in chain(*played[: about[0] - 1], answer.events, *played[about[-1] :]):
            try:
                state = self.rules.apply(state, event)
            except Illegal:
                state = self.rules.apply(state, event | {"force": True})
        return self.referee.stakes(state) != self.referee.stakes(self.true), self._whose(state, question)

    def _whose(self, state, question):
        """How far the marked pieces lie from those of the player who would have that grid."""
        grids, sight = self.referee.grids(state), self.tracker.best.sight
        if len(grids) < 2 or not question.marks:
            return 0
        marked = np.mean([np.mean(mark.outline, axis=0) for mark in question.marks], axis=0)
        plot = min(sight.grids, key=lambda n: math.dist(project(sight.grids[n], (0, 0)), marked))
        return math.dist(project(self.camera @ self.table.grid(grids.index(plot)), (0, 0)), marked)


def _paint(picture, piece):
    outline = piece.outline
    if len(outline) == 2:
        cv2.line(picture, *outline.round().astype(int).tolist(), (30, 30, 220), 2)
        return
    seed = crc32(repr((piece.kind, piece.label, piece.pattern)).encode())
    face = np.random.default_rng(seed).integers(0, 255, (4, 4, 3), np.uint8)
    onto = cv2.getPerspectiveTransform((SQUARE * 4 + 1.5).astype("f4"), (outline - outline.min(0).round()).astype("f4"))
    left, top = outline.min(axis=0).round().astype(int)
    window = picture[max(top, 0) : top + 48, max(left, 0) : left + 48]
    if window.size:
        window[:] = cv2.warpPerspective(face, onto, window.shape[1::-1], window.copy(), 0, cv2.BORDER_TRANSPARENT)
