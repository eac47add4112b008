"""A puzzle on the table: each picture that is read plainly takes it a step further."""

from collections.abc import Callable
from contextlib import suppress

from companion.games import load
from companion.games.engine import Json, Malformed
from companion.tracking.pipeline import Read
from companion.vision.reading import Picture, Reading


class PuzzleActivity:
    def __init__(self, game: str, player: str, level: int, seed: int, on_solved: Callable[[], None]) -> None:
        self._game, self._on_solved = load(game), on_solved
        self._puzzles = self._game.puzzles_of(level)
        self._about = {"player": player, "level": level, "seed": seed}
        self._attempt = self._puzzles.begin(level, seed)

    def __call__(self, read: Read, picture: Picture, earlier: Reading | None, photo: bool) -> Reading:
        """Read afresh, since a reading that builds on the last one passes over the pieces at the side."""
        reading = read(picture, None)
        plain = reading.status == "ok" and not (reading.hands is not None and reading.hands.any())
        if plain and self._attempt.stage != "solved":
            with suppress(Malformed):  # an impossible table
                table = reading.table | {"loose": self._game.equipment.loose(reading)}
                self._attempt = self._puzzles.follow(self._attempt, table)
            if self._attempt.stage == "solved":
                self._on_solved()
        return reading

    def shown(self) -> Json:
        attempt = self._attempt
        start = self._game.views.look(attempt.puzzle | {"cards": []}) if attempt.puzzle else None
        hint = attempt.hint and attempt.hint.view()
        now = {"stage": attempt.stage, "words": attempt.words, "pieces": attempt.pieces, "hint": hint, "start": start}
        return self._about | now
