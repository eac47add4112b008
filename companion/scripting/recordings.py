"""`companion.replay`."""

from collections.abc import Generator, Iterator
from contextlib import closing
from typing import Any

from companion.errors import CompanionError
from companion.games import BOXED, load
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.scripting import messages
from companion.scripting.arguments import Pathlike, one_of, pack_at, path_of

WITHOUT_A_GAME = ("dice", "any")
SUBJECTS = (*BOXED, *WITHOUT_A_GAME)


class Replay(Iterator[dict[str, Any]]):
    """The lines of `companion replay`, each as soon as it is announced. The last is the `result`."""

    def __init__(self, game: str, source: Pathlike, players: int | None, pack: Pathlike | None) -> None:
        # Only a replay needs the tracker and the video decoder.
        from companion.sources.folder import Folder
        from companion.sources.video import Video
        from companion.tracking import replay

        self.said: list[str] = []  # what the voice has said so far
        self._session: Session[Any, Any] | None = None
        if game not in WITHOUT_A_GAME:
            if players is None:
                raise CompanionError(messages.PlayersNeeded())
            self._session = Session(load(game), make_setup(game, players))
            self._session.subscribe(lambda change: self.said.extend([str(change.said)] if change.said else []))
        taught, path = pack_at(game, pack) if self._session else None, path_of("source", source)
        self._source = recording = Folder(path) if path.is_dir() else Video(path)

        def lines() -> Generator[dict[str, Any], None, None]:
            frames = replay.decoded_ahead(recording.frames()) if isinstance(recording, Video) else recording.frames()
            with closing(frames):  # type: ignore[type-var]
                if self._session:
                    yield from replay.replay(self._session, frames, taught)
                else:
                    yield from (replay.replay_dice if game == "dice" else replay.replay_any)(frames)

        self._lines = lines()

    def __next__(self) -> dict[str, Any]:
        return next(self._lines)

    def close(self) -> None:
        """Lets go of the file, for a caller who stops early."""
        self._lines.close()

    @property
    def players(self) -> tuple[str, ...]:
        return self._session.setup.players if self._session else ()

    @property
    def result(self) -> str | None:
        """In words, once the game has ended."""
        outcome = self._session.outcome if self._session else None
        return outcome.text if outcome else None

    @property
    def broke_off(self) -> str | None:
        """After the last line: where the video ended, if it had been cut short."""
        return str(self._source.broke_off) if self._source.broke_off else None


def replay(game: str, source: Pathlike, players: int | None = None, pack: Pathlike | None = None) -> Replay:
    """Follows a video, or a folder of photos, as it would a camera. `dice` and `any` need no `players`."""
    return Replay(one_of(SUBJECTS, game), source, players, pack)
