"""What every activity offers the table, and what the table offers it."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from companion.games.engine import Json
from companion.play.activities.news import News
from companion.play.camera.unknown_pieces import UnknownPieces
from companion.play.device import Device
from companion.scorekeeping.session import Session
from companion.sources.source import Source
from companion.storage.pack_store import PackStore
from companion.tracking.follower import Follower, Through
from companion.vision.reading import Reading
from companion.words.message import Message

Shown = TypeVar("Shown", covariant=True)
SlowWork = Callable[[], None]


@dataclass(frozen=True)
class Surroundings:
    """Any thread may call the functions."""

    follower: Follower
    packs: PackStore
    say: Callable[[Message | News], None]
    history_changed: Callable[[], None]
    add_event: Callable[[Json], None]


class Activity(Generic[Shown]):
    """It may be made on any thread, since that can be slow. From `begin` on, only the table's owner calls it."""

    session: Session[Any, Any] | None = None  # the game that the camera referees
    through: Through | None = None  # its own way of reading a picture
    source: Source | None = None  # its own pictures, in place of the camera's

    def __init__(self, around: Surroundings, game: str | None) -> None:
        self.game, self._around = game, around
        self.key = secrets.token_hex(4)  # a command names it, and so can't land in another activity
        self.followed = False  # the camera has turned to it, which waits for any picture that is being read
        self.unknown_pieces = UnknownPieces()

    @property
    def reading(self) -> Reading | None:
        return self._around.follower.reading if self.followed else None

    def begin(self) -> None:
        pass

    def advance(self) -> SlowWork | None:
        """Does whatever is due. Slow work is handed back: it is done elsewhere, and then this is called again."""
        return None

    def camera_said(self, session: Session[Any, Any], line: Json) -> None:
        """A line as a replay would print it. This alone is called on the camera's thread."""

    def shown(self, device: Device) -> Shown:
        raise NotImplementedError

    def end(self) -> None:
        pass
