"""A boxed set that was never taught looks a little like the printed kit. No game may begin on such guesses."""

from collections.abc import Callable
from typing import Any

import numpy as np

from companion.play import messages
from companion.scorekeeping.session import Session
from companion.tracking.follower import Through
from companion.tracking.pipeline import Read
from companion.vision.arrays import Picture
from companion.vision.reading import Reading
from companion.vision.teaching.pack import Pack

LEAST_FACES = 3  # that show a set to be the printed kit


class UntaughtGuard:
    def __init__(self, session: Session[Any, Any], pack: Callable[[], Pack | None], inner: Through | None) -> None:
        self._session, self._pack, self._inner = session, pack, inner
        self._known = False  # the pieces have once been seen to be the kit's

    def __call__(self, read: Read, picture: Picture, earlier: Reading | None, photo: bool) -> Reading:
        reading = self._inner(read, picture, earlier, photo) if self._inner else read(picture, earlier)
        if self._known or self._pack() or not self._session.game.equipment.house_pack:
            return reading
        odds = [face.odds.max() for face in reading.named if face.presence > 0 and not face.face_down]
        if not odds or np.median(odds) > 0:  # most are likelier than not to be pieces of the kit
            self._known = len(odds) >= LEAST_FACES
            return reading
        nothing: dict[str, Any] = {name: [] for name in reading.table}
        return Reading(picture, "empty", messages.NotTaughtYet(), nothing, hands=reading.hands, reason="untaught")
