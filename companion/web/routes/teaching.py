"""Teaching the family's own pieces: from one picture, from play, or from a file."""

from collections.abc import Sequence

import numpy as np
from flask import Blueprint, Response

from companion import limits
from companion.errors import CompanionError
from companion.games import load
from companion.games.engine import Json
from companion.vision.pictures import decode_picture, encode_jpeg
from companion.vision.reading import Picture
from companion.vision.teaching.pack import Sample
from companion.web.bodies import Fields, fields, upload
from companion.web.routes import done, download, table
from companion.web.unknown_pieces import face_at, knows_others

blueprint = Blueprint("teaching", __name__, url_prefix="/api/teach/<game:game>")


@blueprint.get("")
def taught(game: str) -> Json:
    packs = table().packs
    return {"labels": packs.labels(game), "trouble": packs.troubles.get(game, ""), "held": packs.lesson(game)}


@blueprint.post("/picture")
def from_picture(game: str) -> Json:
    """Finds the pieces in a photo, or with none in the camera's picture."""
    from companion.vision.teaching.lesson import find_rows

    photo, frame = upload(), table().follower.frame
    picture = decode_picture(photo) if photo else frame.picture if frame else None
    if picture is None:
        raise CompanionError("The camera gives no picture. Take a photo instead.")
    faces = [face.picture for row in find_rows(picture) for face in row]
    if not faces:
        raise CompanionError("No pieces were found. Lay them in rows with gaps between, on a plain table.")
    return _lesson(game, faces)


@blueprint.post("/strangers")
def from_unknown_pieces(game: str) -> Json:
    """Takes up the question about pieces never seen before, or with `skip` drops it."""
    from companion.vision.teaching.lesson import cut_face

    skip, showing, reading = fields().take("skip", bool, False), table().showing, table().follower.reading
    pieces = showing.unknown_pieces.waiting(reading) if showing.game == game else []
    showing.unknown_pieces.settle(pieces)
    table().changes.announce()
    if skip:
        return done()
    if reading is None or not pieces:
        raise CompanionError("Those pieces are no longer in view.")
    faces = [cut_face(reading.picture, piece.outline) for piece in pieces]
    return done(**_lesson(game, faces), beside_house_set=knows_others(reading))


@blueprint.get("/face/<lesson>/<id:index>")
def face(game: str, lesson: str, index: int) -> Response:
    return Response(encode_jpeg(table().packs.lesson_face(game, lesson, index)), mimetype="image/jpeg")


@blueprint.post("/learn")
def learn(game: str) -> Json:
    body, packs = fields(), table().packs
    samples = []
    for named in map(Fields, body.take_list("faces", dict)[: limits.PACK_SAMPLES + 1]):
        picture = packs.lesson_face(game, body.take("lesson", str), named.take("index", int))
        samples.append(Sample(named.take("label", str), np.rot90(picture, -named.take("turns", int, 0))))
    packs.learn(game, samples, body.take("beside_house_set", bool, False))
    return _changed(game, read_again=True)


@blueprint.post("/correction")
def from_correction(game: str) -> Json:
    """The family has said what a tile on the table is. If the camera can see that tile, it is remembered."""
    body, follower = fields(), table().follower
    index, col, row = body.take("grid", int), body.take("col", int), body.take("row", int)
    showing, reading, grids = table().showing, follower.reading, follower.grids()
    grid = grids[index] if 0 <= index < len(grids) and showing.game == game and not showing.demo else None
    picture = face_at(reading, grid, col, row) if reading and grid is not None else None
    if showing.session is None or reading is None or picture is None:
        return done()
    moves = showing.session.moves
    made = [
        move for move in moves if move.source == "tap" and (move.json.get("col"), move.json.get("row")) == (col, row)
    ]
    if not made:  # there would be nothing to undo it with
        return done()
    origin = f"{showing.session.id}:{made[-1].version}"
    table().packs.learn(game, [Sample(body.take("label", str), picture, origin)], knows_others(reading))
    return _changed(game)


@blueprint.post("/rename")
def rename(game: str) -> Json:
    body = fields()
    table().packs.rename(game, body.take("label", str), body.take("to", str))
    return _changed(game)


@blueprint.post("/remove")
def remove(game: str) -> Json:
    table().packs.rename(game, fields().take("label", str), None)
    return _changed(game)


@blueprint.get("/export")
def export(game: str) -> Response:
    return download(table().packs.as_file(game), f"{game}-pieces.zip", "application/zip")


@blueprint.post("/import")
def take_in(game: str) -> Json:
    table().packs.take_in(game, upload(limits.PACK_BYTES))
    return _changed(game, read_again=True)


@blueprint.post("/forget")
def forget(game: str) -> Json:
    table().packs.forget(game)
    return _changed(game)


def _lesson(game: str, faces: Sequence[Picture]) -> Json:
    equipment, packs = load(game).equipment, table().packs
    sorting = equipment.sort_lesson(faces, packs.pack(game)) if equipment.sort_lesson else [(None, "")] * len(faces)
    proposals = [label or guess for (_, label), guess in zip(sorting, equipment.propose_labels(faces), strict=True)]
    return {"lesson": packs.begin_lesson(game, faces), "proposals": proposals, "same_as": [twin for twin, _ in sorting]}


def _changed(game: str, read_again: bool = False) -> Json:
    table().pack_changed(game, read_again)
    return done(**taught(game))
