"""What lies in a robot's spot is its hand, and never a move or a claim."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from companion.errors import CompanionError
from companion.play.activities.robots import Robots
from companion.play.camera import moved_camera
from companion.scorekeeping.session import Session
from companion.tracking.pipeline import Read
from companion.vision import changes, spots
from companion.vision.arrays import Picture
from companion.vision.reading import Reading
from companion.vision.teaching.pack import Pack

PIECES_ACROSS = 8  # of a spot with its margin, roughly


class RobotSpot:
    def __init__(self, session: Session[Any, Any], robots: Robots, pack: Callable[[], Pack | None]) -> None:
        self._session, self._robots, self._pack = session, robots, pack
        self._last: dict[int, Picture] = {}
        self._view: Picture | None = None  # the last picture that the spots were right for, small and grey

    def __call__(self, read: Read, picture: Picture, earlier: Reading | None, photo: bool) -> Reading:
        """A photo may be taken from anywhere, so the spots mean nothing in it."""
        if not photo:
            self._follow_camera(picture, afresh=earlier is None)
        for seat, spot in ({} if photo else self._robots.spots).items():
            self._read_hand(seat, spots.alone(picture, spot))
            picture = spots.without(picture, spot)
        reading, session = read(picture, earlier), self._session
        with session.lock:
            held = [piece for seat in session.setup.robots for piece in self._robots.hand(seat)]
            is_a_robots = session.game.equipment.is_a_robots
            return replace(reading, pieces=tuple(p for p in reading.pieces if not is_a_robots(p, session.state, held)))

    def _follow_camera(self, picture: Picture, afresh: bool) -> None:
        """A camera that sways is steadied. One that has been moved begins afresh, with no earlier reading."""
        before, self._view = self._view, moved_camera.remembered(picture)
        if afresh and before is not None and self._robots.spots:
            self._robots.carry_spots(moved_camera.carrying(before, self._view))

    def _read_hand(self, seat: int, part: Picture) -> None:
        changed = seat in self._last and changes.between(self._last[seat], part, max(part.shape) / PIECES_ACROSS)
        if changed and not changed.patches:
            return
        self._last[seat], hand = part, list[object]()
        with suppress(CompanionError):  # it is empty
            hand += self._session.game.equipment.read_hand(part, self._pack())
        with suppress(CompanionError):  # it is no hand of this game
            self._robots.sees(seat, hand)
