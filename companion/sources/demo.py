"""A generated game, drawn frame by frame as it plays. The tracker gets nothing from it but pixels."""

from collections.abc import Iterator

from companion.games import load
from companion.sources import messages
from companion.sources.source import Frame, Recording
from companion.staging.film import Film
from companion.staging.film.frames import frames


class Demo(Recording):
    """Start a session for `players` with the default options, and play the `opening` events before the first frame."""

    kind = "demo"

    def __init__(self, game: str, speed: float = 1.0) -> None:
        super().__init__(messages.TheDemo(), speed)
        self.film: Film = load(game).equipment.demo()
        self.players, self.opening = self.film.players, self.film.opening

    def frames(self) -> Iterator[Frame]:
        for time, picture in frames(self.film):
            yield Frame(picture, time)
