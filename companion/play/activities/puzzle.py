"""A puzzle, on the table or beside a game: each picture that is read plainly takes it a step further."""

import threading
from collections.abc import Callable
from contextlib import suppress

from companion.games import load
from companion.games.engine import Json, Malformed
from companion.play.activities.activity import Surroundings
from companion.play.activities.look import LookActivity
from companion.play.activities.shown import OnTable, PuzzleView
from companion.play.device import Device
from companion.tracking.pipeline import Read
from companion.vision.arrays import Picture
from companion.vision.reading import Reading
from companion.words.message import NOTHING


class PuzzleActivity(LookActivity):
    def __init__(
        self, around: Surroundings, game: str, player: str, level: int, seed: int, on_solved: Callable[[], None]
    ) -> None:
        super().__init__(around, game)
        self._game, self._on_solved = load(game), on_solved
        self._puzzles = self._game.puzzles_of(level)
        self._about = player, level, seed
        self._lock = threading.Lock()  # any thread may bring a picture
        self._attempt = self._puzzles.begin(level, seed)
        self._table: Json | None = None  # the last that was read plainly
        self._why = NOTHING
        self.aside = False  # it is not on the table, and is shown photos
        self.through = self._read

    def shown(self, device: Device) -> OnTable:
        return OnTable(look=self.view(), puzzle=self.progress())

    def progress(self) -> PuzzleView:
        attempt, table, look = self._attempt, self._table, self._game.views.look
        return PuzzleView(
            self._game.name,
            *self._about,
            attempt.stage,
            attempt.words,
            attempt.pieces,
            hint=attempt.hint.view() if attempt.hint else None,
            start=look(attempt.puzzle | {"cards": []}) if attempt.puzzle else None,
            table=look(table) if table else None,
            differences=attempt.differences,
            asks_where=attempt.asks_where,
            why=self._why,
            aside=self.aside,
        )

    def see(self, picture: Picture) -> None:
        self._judge(self._game.equipment.reader.read(picture, self._around.packs.pack(self._game.name)))

    def point(self, place: tuple[int, int]) -> None:
        if self._attempt.asks_where and self._table:
            self._follow(self._table | {"pointed": place})

    def _read(self, read: Read, picture: Picture, earlier: Reading | None, photo: bool) -> Reading:
        """Afresh, since a reading that builds on the last one passes over the pieces at the side."""
        self._judge(reading := read(picture, None))
        return reading

    def _judge(self, reading: Reading) -> None:
        self._why = reading.why
        if reading.status == "ok" and not (reading.hands is not None and reading.hands.any()):
            with suppress(Malformed):  # an impossible table
                table = reading.table | {"loose": self._game.equipment.loose(reading)}
                self._game.views.look(table)
                self._follow(table)
                self._table = table

    def _follow(self, table: Json) -> None:
        with self._lock:
            if self._attempt.stage == "solved":
                return
            self._attempt = attempt = self._puzzles.follow(self._attempt, table)
        if attempt.stage == "solved":
            self._on_solved()
