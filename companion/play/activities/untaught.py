"""A boxed set that was never taught looks a little like the printed kit. No game may begin on such guesses."""

from collections.abc import Callable
from typing import Any

from companion.play import messages
from companion.scorekeeping.session import Session
from companion.tracking.follower import Through
from companion.tracking.pipeline import Read
from companion.vision.arrays import Picture
from companion.vision.reading import Reading
from companion.vision.teaching.pack import Pack


def looks_untaught(reading: Reading) -> bool:
    """At least half of the tiles or cards are strange."""
    faces = [piece for piece in reading.pieces if piece.kind in ("tile", "card")]
    strange = sum(any(d.reason == "untaught" and d.why == piece.doubt for d in piece.doubts) for piece in faces)
    return bool(faces) and 2 * strange >= len(faces)


class UntaughtGuard:
    def __init__(self, session: Session[Any, Any], pack: Callable[[], Pack | None], inner: Through | None) -> None:
        self._session, self._pack, self._inner = session, pack, inner
        self._known = False  # the pieces have once been seen to be the kit's

    def __call__(self, read: Read, picture: Picture, earlier: Reading | None, photo: bool) -> Reading:
        reading = self._inner(read, picture, earlier, photo) if self._inner else read(picture, earlier)
        if self._known or self._pack() or not self._session.game.equipment.house_pack:
            return reading
        if not looks_untaught(reading):
            self._known = reading.status == "ok" and len(reading.named) > 2
            return reading
        nothing: dict[str, Any] = {name: [] for name in reading.table}
        return Reading(picture, "empty", messages.NotTaughtYet(), nothing, hands=reading.hands, reason="untaught")
