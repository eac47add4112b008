"""Finds the target that a newly laid face-down tile touches, and whose attack it is."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

import numpy as np

from companion.games.engine import Illegal, Json
from companion.games.fairy import rules
from companion.games.fairy.referee.observed import MIDDLE
from companion.games.fairy.referee.plants import PATIENCE, PlantWatch
from companion.games.grid import Cell
from companion.tracking.refereeing import ARM_PATIENCE, Answer, Desk, Foul, Mark, Observation, Question
from companion.tracking.registration import looks_the_same, project
from companion.tracking.seats import apart
from companion.vision.changes import UNTOUCHED, resemblance
from companion.vision.geometry import inverses, overlap, scaled, sides
from companion.vision.reading import Array, Picture, Piece

TOUCH = 0.3  # tiles between a marker's corner and its target: a child's aim, and the reader's error
LEGAL_HEAD_START = 0.15  # tiles by which a legal target may be further off than another tile, and still be meant
SAME_PLACE = 0.3  # tiles that a marker can seem to move while it lies still
SAME_THING = 0.6  # the resemblance that a knocked camera leaves
SAME_SHADE = 0.07  # of the brightness: a back is never so like the table as this
UNCOVERED = 0.1  # of a new back: if so much of it lay under a piece that has left, it is the cloth's own pattern
FACE_UP = 0.5  # confidence above which a loose tile really shows a face, and so marks nothing
PLAINLY_FACE_UP = 0.93  # the same, for one that lies as a marker does
ON_ITS_CORNER = 0.4  # the sine of its angle to the plant


@dataclass(frozen=True, eq=False)
class _Lying:
    plot: int
    corners: Array  # on that plant's grid, so that neither a knock nor a shifted plant makes it new
    picture: Picture
    outline: Array  # in that picture
    marks: bool  # it named a target, and didn't just happen to lie there


@dataclass(frozen=True, eq=False)
class _Table:
    picture: Picture
    grids: Mapping[int, Array]  # by plot
    covered: list[Array]  # the outlines of the plants' tiles and of the marker


class Markers:
    def __init__(self, desk: Desk, watches: Mapping[int, PlantWatch]) -> None:
        self._desk, self._watches = desk, watches
        self._lying: list[_Lying] = []
        self._before: _Table | None = None  # at the last sight with no arm in it
        self.waiting = False
        self.foul: Foul | None = None

    @property
    def in_use(self) -> bool:
        return any(marker.marks for marker in self._lying)

    def ignore_present(self, observation: Observation) -> None:
        """Face-down tiles that were there from the start are the pile."""
        self._lying = []
        self._remember(observation)
        for back in _backs(observation):
            if touched := self._touched(back, observation):
                self._keep(back, touched[0], observation, marks=False)

    def see(self, observation: Observation) -> None:
        self.waiting, self.foul = False, None
        backs = _backs(observation)
        self._lying = [marker for marker in self._lying if self._still_lies(marker, backs, observation)]
        for back in backs:
            touched = self._touched(back, observation)
            if touched is None or any(self._is(marker, back) for marker in self._lying):
                continue
            if self._is_face_up(back, touched[0]) or self._is_cloth(back, touched[0], observation):
                continue
            unwitnessed = not observation.photo and not observation.looks and not observation.reached(back.outline)
            in_shadow = back.faint and observation.arm_in_view and observation.looks < ARM_PATIENCE
            if unwitnessed or in_shadow or observation.covered(back.outline, _side(back) / 2):
                self.waiting = True
            elif self._aim(back, *touched, observation):
                self._lying = [marker for marker in self._lying if not marker.marks]
                self._keep(back, touched[0], observation, marks=True)
        if not (self.waiting or self.foul or observation.arm_in_view):
            self._remember(observation)

    def _remember(self, observation: Observation) -> None:
        grids = {
            plot: watch.observed.grid
            for plot, watch in self._watches.items()
            if watch.observed.observation is observation
        }
        markers = [self._watches[m.plot].observed.in_picture(m.corners) for m in self._lying if m.marks]
        self._before = _Table(observation.reading.picture, grids, markers + _tiles(observation))

    def _is_face_up(self, piece: Piece, plot: int) -> bool:
        """A plain back is rather like a plain face, but only a marker is set with its corner to the plant."""
        across, down = np.abs(np.diff(self._watches[plot].observed.on_grid(piece.outline[:2]), axis=0)[0])
        return piece.kind == "tile" and piece.confidence >= FACE_UP and min(across, down) < ON_ITS_CORNER

    def _is_cloth(self, back: Piece, plot: int, observation: Observation) -> bool:
        """It was there before, or only a tile's coming or going has changed it; or it is faint, and no arm came."""
        before, reached = self._before, bool(observation.reached(back.outline))
        if before is None or observation.photo:
            return back.faint
        if back.faint and not reached:
            return True
        tiles = _tiles(observation)
        moved = _not_among(before.covered, tiles) + _not_among(tiles, before.covered)
        if any(overlap(back.outline, outline) > UNCOVERED for outline in moved):
            return True
        if looks_the_same(before.picture, observation.reading.picture, scaled(back.outline, MIDDLE), SAME_SHADE):
            return True
        places = [back.outline]
        if plot in before.grids:  # the camera may have been knocked
            places.append(project(before.grids[plot], self._watches[plot].observed.on_grid(back.outline)))
        likeness = max(resemblance(before.picture, was, observation.reading.picture, back.outline) for was in places)
        return likeness > (UNTOUCHED if reached else SAME_THING)

    def _keep(self, back: Piece, plot: int, observation: Observation, marks: bool) -> None:
        corners = self._watches[plot].observed.on_grid(back.outline)
        self._lying.append(_Lying(plot, corners, observation.reading.picture, back.outline, marks))

    def _is(self, marker: _Lying, back: Piece) -> bool:
        centre = self._watches[marker.plot].observed.on_grid(back.centre)
        return bool(np.linalg.norm(centre - marker.corners.mean(axis=0)) < SAME_PLACE)

    def _still_lies(self, marker: _Lying, backs: list[Piece], observation: Observation) -> bool:
        observed = self._watches[marker.plot].observed
        if observed.observation is not observation or any(self._is(marker, back) for back in backs):
            return True
        outline = observed.in_picture(marker.corners)
        likeness = resemblance(marker.picture, marker.outline, observation.reading.picture, outline)
        return observation.covered(outline) or likeness > UNTOUCHED

    def _touched(self, back: Piece, observation: Observation) -> tuple[int, Cell] | None:
        gaps = []
        for plot, watch in self._watches.items():
            if watch.observed.observation is observation:
                plant, corners = self._desk.state.plants[watch.owner], watch.observed.on_grid(back.outline)
                x, y = corners.mean(axis=0).tolist()
                near = [cell for cell in plant.tiles if SAME_PLACE < max(abs(cell[0] - x), abs(cell[1] - y)) < 2]
                gaps += [
                    (gap - LEGAL_HEAD_START * (cell in plant.targets()), plot, cell)
                    for cell in near
                    if (gap := _gap(corners, cell)) < TOUCH
                ]
        return min(gaps)[1:] if gaps else None

    def _aim(self, back: Piece, plot: int, cell: Cell, observation: Observation) -> bool:
        """Whether the marker is explained."""
        desk, owner = self._desk, self._watches[plot].owner
        attack = desk.state.night.attack if desk.state.night else None
        if attack and attack.target == (owner, cell) and (attack.hit or not attack.thrown):
            return True  # it was only nudged, or a tap has named it already
        arms = observation.reached(back.outline)
        bearing = arms[0].bearing if arms else None
        event: Json = {"event": "target", "plant": owner, "col": cell[0], "row": cell[1]}
        try:
            desk.play(*self._lawful(event, bearing))
        except Illegal as error:
            if back.faint:  # too little to accuse anyone on
                return False
            self.waiting = not observation.photo and observation.looks < PATIENCE and desk.foul is None
            if not self.waiting:
                put_back = "Take the face-down tile away, or mark another."
                self.foul = Foul(str(error), put_back, (event | {"force": True},), (Mark(back.outline, "remove"),))
            return False
        kind = desk.state.plants[owner].tiles[cell].kind
        desk.report("target", kind=kind, needs=desk.state.night.attack.needs)
        self._check_attacker(event, bearing)
        return True

    def _lawful(self, event: Json, bearing: float | None) -> list[Json]:
        """The target, after whatever the camera can have missed. Raises `Illegal` if the target itself is at fault."""
        state = self._desk.state
        try:
            rules.apply(state, event)
        except Illegal as error:
            if error.code == "tie":
                dusk = state if state.night else rules.apply(state, {"event": "night"})
                assert dusk.night
                return [event | {"player": self._likeliest(dusk.night.tied, event["plant"], bearing)}]
            is_target = (event["col"], event["row"]) in state.plants[event["plant"]].targets()
            if error.code == "target" or not is_target or (error.code == "closed" and state.owners_known):
                raise
            return [event | {"force": True}]
        return [event]

    def _likeliest(self, players: tuple[int, ...], victim: int, bearing: float | None) -> int:
        def distance(player: int) -> float:
            seat = self._desk.seats.seat(player)
            return 90.0 if seat is None or bearing is None else apart(seat, bearing)

        return min(players, key=lambda player: (player == victim, distance(player)))

    def _check_attacker(self, event: Json, bearing: float | None) -> None:
        desk, turn = self._desk, self._desk.state.turn
        other = None if turn is None or bearing is None else desk.seats.intruder(bearing, turn)
        if other is not None and other != event["plant"]:
            names = desk.state.setup.players
            theirs = partial(desk.edit, len(desk.moves), event | {"player": other, "force": True})
            desk.ask(Question("Whose attack is this?", (Answer(names[turn]), Answer(names[other], theirs))))


def _backs(observation: Observation) -> list[Piece]:
    return [
        piece
        for piece in observation.reading.pieces
        if piece.kind == "back" or (piece.kind == "tile" and piece.grid is None and piece.confidence < PLAINLY_FACE_UP)
    ]


def _tiles(observation: Observation) -> list[Array]:
    return [tile.outline for tile in observation.reading.of_kind("tile") if tile.grid is not None]


def _not_among(outlines: list[Array], others: list[Array]) -> list[Array]:
    tiles = np.array(outlines).reshape(-1, 4, 2)
    apart = np.array(others).reshape(-1, 4, 2).mean(axis=1) - tiles.mean(axis=1, keepdims=True)
    within = np.abs(apart @ inverses(sides(tiles)).transpose(0, 2, 1)).max(axis=2) <= 0.5
    return list(tiles[~within.any(axis=1)])


def _side(piece: Piece) -> float:
    return float(np.linalg.norm(piece.outline[1] - piece.outline[0]))


def _gap(corners: Array, cell: Cell) -> float:
    """From the nearest corner to the tile's square; negative when the corner lies on the tile."""
    beyond = np.abs(corners - cell) - 0.5
    return float(np.min(np.linalg.norm(np.maximum(beyond, 0), axis=1) + np.minimum(beyond.max(axis=1), 0)))
