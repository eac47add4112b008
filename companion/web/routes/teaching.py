"""Teaching the family's own pieces: from one picture, from play, or from a file."""

from typing import Annotated

from msgspec import Struct
from msgspec.structs import asdict

from companion import limits
from companion.play import teaching
from companion.play.activities.lesson import LessonView
from companion.play.teaching import NamedFace, Taught
from companion.vision.pictures import encode_jpeg
from companion.web.forms import Done, State
from companion.web.roles import device
from companion.web.routes import current_state, done, download, jpeg, table
from companion.web.routing import Jpeg, Photo, Routes, Upload, Zip

routes = Routes("teaching", "/api/teach/<game:game>")


class UnknownPieces(Struct):
    skip: bool = False


class LessonBegun(LessonView):
    state: State
    beside_house_set: bool


class Learn(Struct):
    lesson: str = ""
    faces: list[NamedFace] = []
    beside_house_set: bool = False  # so that a first pack adds to the built-in look, and doesn't replace it


class Correction(Struct):
    grid: int
    col: int
    row: int
    label: str


class Label(Struct):
    label: str


class Rename(Label):
    to: str


class PackChanged(Taught, kw_only=True):
    state: State


@routes.get("")
def taught(game: str) -> Taught:
    return teaching.taught(table(), game)


@routes.post("/picture")
def from_picture(game: str, body: Photo) -> LessonView:
    """Finds the pieces in a photo, or with none in the camera's picture."""
    return teaching.lesson_from_picture(table(), device(), game, body)


@routes.post("/strangers")
def from_unknown_pieces(game: str, body: UnknownPieces) -> LessonBegun | Done:
    """Takes up the question about pieces never seen before, or with `skip` drops it."""
    if body.skip:
        teaching.settle_unknown_pieces(table(), game)
        return done()
    lesson, beside_house_set = teaching.lesson_from_unknown_pieces(table(), device(), game)
    return LessonBegun(**asdict(lesson), state=current_state(), beside_house_set=beside_house_set)


@routes.get("/face/<lesson>/<id:index>")
def face(game: str, lesson: str, index: int) -> Jpeg:
    return jpeg(encode_jpeg(teaching.face(table(), game, lesson, index)))


@routes.post("/learn")
def learn(game: str, body: Learn) -> PackChanged:
    teaching.learn(table(), game, body.lesson, body.faces, body.beside_house_set)
    return _changed(game)


@routes.post("/correction")
def from_correction(game: str, body: Correction) -> PackChanged | Done:
    """The family has said what a tile on the table is. If the camera can see that tile, it is remembered."""
    learnt = teaching.learn_correction(table(), game, body.grid, body.col, body.row, body.label)
    return _changed(game) if learnt else done()


@routes.post("/rename")
def rename(game: str, body: Rename) -> PackChanged:
    table().packs.rename(game, body.label, body.to)
    table().pack_changed(game)
    return _changed(game)


@routes.post("/remove")
def remove(game: str, body: Label) -> PackChanged:
    table().packs.rename(game, body.label, None)
    table().pack_changed(game)
    return _changed(game)


@routes.get("/export")
def export_pack(game: str) -> Zip:
    return download(table().packs.export_file(game), f"{game}-pieces.zip", "application/zip")


@routes.post("/import")
def import_pack(game: str, body: Annotated[bytes, Upload(limits.PACK_BYTES)]) -> PackChanged:
    table().packs.import_file(game, body)
    table().pack_changed(game, read_again=True)
    return _changed(game)


@routes.post("/forget")
def forget(game: str) -> PackChanged:
    table().packs.forget(game)
    table().pack_changed(game)
    return _changed(game)


def _changed(game: str) -> PackChanged:
    return PackChanged(state=current_state(), **asdict(taught(game)))
