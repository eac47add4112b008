"""Teaching the family's own pieces: from one picture, from play, or by a correction."""

from collections.abc import Sequence

import numpy as np
from msgspec import Struct

from companion import limits
from companion.errors import CompanionError
from companion.play import messages
from companion.play.activities.lesson import Lesson, LessonView
from companion.play.camera.unknown_pieces import face_at, knows_others
from companion.play.device import Device
from companion.play.photos import photo_or_frame
from companion.play.table import Table
from companion.vision.arrays import Picture
from companion.vision.reading import Piece, Reading
from companion.vision.teaching.pack import Sample
from companion.words.message import NOTHING, Message


class Taught(Struct, kw_only=True):
    labels: list[str]
    trouble: Message
    held: str  # the newest of the `lessons`
    lessons: list[str]  # of this game, that are waiting


class NamedFace(Struct):
    index: int
    label: str
    turns: int = 0  # quarters, clockwise


def taught(table: Table, game: str) -> Taught:
    labels, lessons = table.packs.labels(game), [key for key, lesson in table.lessons.items() if lesson.game == game]
    trouble = table.packs.troubles.get(game, NOTHING)
    return Taught(labels=labels, trouble=trouble, held=lessons[-1] if lessons else "", lessons=lessons)


def lesson_from_picture(table: Table, device: Device, game: str, photo: bytes) -> LessonView:
    from companion.vision.lesson import find_rows

    faces = [face.picture for row in find_rows(photo_or_frame(table, photo)) for face in row]
    if not faces:
        raise CompanionError(messages.NoPiecesFound())
    return table.begin_lesson(Lesson(table.around, game, faces), device)


def settle_unknown_pieces(table: Table, game: str) -> tuple[Reading | None, list[Piece]]:
    """Those in view, which are not asked about again."""

    def in_turn() -> tuple[Reading | None, list[Piece]]:
        activity = table.activity
        reading = activity.reading
        pieces = activity.unknown_pieces.waiting(reading) if activity.game == game else []
        activity.unknown_pieces.settle(pieces)
        table.changes.announce()
        return reading, pieces

    return table.ask(in_turn)


def lesson_from_unknown_pieces(table: Table, device: Device, game: str) -> tuple[LessonView, bool]:
    """Also says whether the other pieces are those of the house set."""
    from companion.vision.lesson import cut_face

    reading, pieces = settle_unknown_pieces(table, game)
    if reading is None or not pieces:
        raise CompanionError(messages.PiecesGone())
    lesson = Lesson(table.around, game, [cut_face(reading.picture, piece.outline) for piece in pieces])
    return table.begin_lesson(lesson, device), knows_others(reading)


def face(table: Table, game: str, key: str, index: int) -> Picture:
    if (lesson := table.lessons.get(key)) is None or lesson.game != game:
        raise CompanionError(messages.PictureGone())
    return lesson.face(index)


def learn(table: Table, game: str, key: str, faces: Sequence[NamedFace], beside_house_set: bool) -> None:
    samples = [
        Sample(named.label, np.rot90(face(table, game, key, named.index), -named.turns))
        for named in faces[: limits.PACK_SAMPLES + 1]
    ]
    table.packs.learn(game, samples, beside_house_set)
    table.pack_changed(game, read_again=True)


def learn_correction(table: Table, game: str, grid_index: int, col: int, row: int, label: str) -> bool:
    """The family has said what a tile on the table is. If the camera can see that tile, it is remembered."""
    activity = table.activity
    session, reading, grids = activity.session, activity.reading, table.follower.grids()
    if session is None or reading is None or activity.game != game or table.in_demo:
        return False
    grid = grids[grid_index] if 0 <= grid_index < len(grids) else None
    picture = None if grid is None else face_at(reading, grid, col, row)
    taps = [m for m in session.moves if m.source == "tap" and (m.json.get("col"), m.json.get("row")) == (col, row)]
    if picture is None or not taps:  # with no tap there would be nothing to undo it with
        return False
    table.packs.learn(game, [Sample(label, picture, f"{session.id}:{taps[-1].version}")], knows_others(reading))
    table.pack_changed(game)
    return True
