"""A puzzle on the table: each picture that is read plainly takes it a step further."""

from collections.abc import Callable
from contextlib import suppress

from companion.games import load
from companion.games.engine import Malformed
from companion.play.activities.activity import Surroundings
from companion.play.activities.look import LookActivity
from companion.play.activities.shown import OnTable, PuzzleView
from companion.play.device import Device
from companion.tracking.pipeline import Read
from companion.vision.arrays import Picture
from companion.vision.reading import Reading


class PuzzleActivity(LookActivity):
    def __init__(
        self, around: Surroundings, game: str, player: str, level: int, seed: int, on_solved: Callable[[], None]
    ) -> None:
        super().__init__(around, game)
        self._game, self._on_solved = load(game), on_solved
        self._puzzles = self._game.puzzles_of(level)
        self._about = player, level, seed
        self._attempt = self._puzzles.begin(level, seed)  # replaced whole, by whichever thread reads a picture
        self.through = self._read

    def shown(self, device: Device) -> OnTable:
        attempt = self._attempt
        start = self._game.views.look(attempt.puzzle | {"cards": []}) if attempt.puzzle else None
        hint = attempt.hint.view() if attempt.hint else None
        puzzle = PuzzleView(*self._about, attempt.stage, attempt.words, attempt.pieces, hint, start)
        return OnTable(look=self.view(), puzzle=puzzle)

    def _read(self, read: Read, picture: Picture, earlier: Reading | None, photo: bool) -> Reading:
        """Afresh, since a reading that builds on the last one passes over the pieces at the side."""
        reading = read(picture, None)
        plain = reading.status == "ok" and not (reading.hands is not None and reading.hands.any())
        if plain and self._attempt.stage != "solved":
            with suppress(Malformed):  # an impossible table
                table = reading.table | {"loose": self._game.equipment.loose(reading)}
                self._attempt = self._puzzles.follow(self._attempt, table)
            if self._attempt.stage == "solved":
                self._on_solved()
        return reading
