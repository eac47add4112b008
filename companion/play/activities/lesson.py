"""Pieces that are waiting for the family to name them. A lesson goes on beside whatever is on the table."""

from collections.abc import Sequence

from msgspec import Struct

from companion.errors import CompanionError
from companion.games import load
from companion.play import messages
from companion.play.activities.activity import Activity, Surroundings
from companion.play.device import Device
from companion.vision.arrays import Picture


class LessonView(Struct):
    lesson: str
    proposals: list[str]  # a label for each face, or ""
    same_as: list[int | None]  # an earlier face that is the same, or -1 for one that is known


class Lesson(Activity[LessonView]):
    def __init__(self, around: Surroundings, game: str, faces: Sequence[Picture]) -> None:
        super().__init__(around, game)
        self._faces = [face.copy() for face in faces]  # so that the whole picture can go
        equipment = load(game).equipment
        sort, guesses = equipment.sort_lesson, equipment.propose_labels(faces)
        sorting = sort(faces, around.packs.pack(game)) if sort else [(None, "")] * len(faces)
        proposals = [label or guess for (_, label), guess in zip(sorting, guesses, strict=True)]
        self._view = LessonView(self.key, proposals, [twin for twin, _ in sorting])

    def shown(self, device: Device) -> LessonView:
        return self._view

    def face(self, index: int) -> Picture:
        if not 0 <= index < len(self._faces):
            raise CompanionError(messages.PictureGone())
        return self._faces[index]
