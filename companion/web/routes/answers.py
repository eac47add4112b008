"""Quick answers, and That's wrong."""

import msgspec
from flask import Blueprint, Response, abort

from companion import quick
from companion.errors import CompanionError
from companion.games.engine import Json
from companion.reports import WrongMove
from companion.reports.draft import WHOLE, Draft, Spot
from companion.tracking.recording import QUALITY
from companion.vision.pictures import decode_picture, encode_jpeg
from companion.web.bodies import GARBLED, fields, upload
from companion.web.quick_answers import Asked, Objection
from companion.web.roles import is_host
from companion.web.routes import check_public, done, download, table
from companion.words.encoding import in_words

blueprint = Blueprint("answers", __name__, url_prefix="/api")

SUBJECT = f"<any({', '.join(quick.SUBJECTS)}):subject>"


@blueprint.post(f"/quick/{SUBJECT}/prepare")
def prepare(subject: str) -> Json:
    """While the photo is being taken."""
    quick.reader_of(subject).prepare(None if subject == "dice" else table().packs.pack(subject))
    return {}


@blueprint.post(f"/quick/{SUBJECT}")
def ask(subject: str) -> Json:
    """About a photo, or with none about the camera's picture. Any game on the table is left as it is."""
    photo, frame = upload(), table().follower.frame
    picture = decode_picture(photo) if photo else frame.picture if frame else None
    if picture is None:
        raise CompanionError("The camera gives no picture. Take a photo instead.")
    pack = None if subject == "dice" else table().packs.pack(subject)
    answer = quick.answer(subject, quick.reader_of(subject).read(picture, pack))
    id = table().answers.add(Asked(subject, encode_jpeg(picture, QUALITY), bool(photo), answer, pack))
    about = {"width": picture.shape[1], "height": picture.shape[0], "private": bool(photo) and not is_host()}
    return {"id": id, **about, **in_words(answer)}


@blueprint.get("/answers/<id>/picture")
def picture(id: str) -> Response:
    return Response(table().answers[id].jpeg, mimetype="image/jpeg")


@blueprint.post("/answers/<id>/keep-score")
def keep_score(id: str) -> Json:
    """The game that has just been started goes on from this photo. A live camera sees the table for itself."""
    asked = table().answers[id]
    if asked.photo and table().playing(fields().take("key", str)).game.name == asked.subject:
        check_public()
        table().follower.photo(decode_picture(asked.jpeg))
    return done()


@blueprint.post("/answers/<id>/report")
def report_answer(id: str) -> Json:
    return _preview(Draft.of(table().answers[id].report(fields().take("values", list))))


@blueprint.post("/objections")
def object_to() -> Json:
    """To the last moves of the game on the table, or to one `move` of the stored game with this `id`."""
    body = fields()
    session = table().stored(body.take("id", int)) if "id" in body.values else table().playing(body.take("key", str))
    takes = table().follower.takes() if session is table().showing.session else []
    pack = None if table().showing.demo else table().packs.pack(session.game.name)
    with session.lock:
        objection = Objection(session, takes, pack, body.maybe("move", int))
    return {"id": table().objections.add(objection), "has_pictures": objection.has_pictures}


@blueprint.post("/objections/<id>/report")
def report_move(id: str) -> Json:
    return _preview(Draft.of(table().objections[id].report()))


@blueprint.post("/reports/<id>/show")
def show_in_report(id: str) -> Json:
    """The same report, with its margins at least at this `step`, and these `spots` left unblanked too."""
    body = fields()
    try:
        spots = msgspec.convert(body.take("spots", list, []), list[Spot])
    except msgspec.ValidationError:
        raise CompanionError(GARBLED) from None
    return _preview(table().reports[id].showing(body.take("step", int, 0), spots))


@blueprint.get("/reports/<id>/picture/<id:index>")
def report_picture(id: str, index: int) -> Response:
    jpegs = table().reports[id].report.jpegs
    return Response(jpegs[index] if index < len(jpegs) else abort(404), mimetype="image/jpeg")


@blueprint.get("/reports/<id>")
def report_file(id: str) -> Response:
    report = table().reports[id].report
    return download(report.to_bytes(), f"{report.game}-wrong-{id[:6]}.zip", "application/zip")


def _preview(draft: Draft) -> Json:
    report, mistake = draft.report, draft.report.mistake
    return {
        "id": table().reports.add(draft),
        "step": draft.step,
        "whole": draft.step == WHOLE,
        "pictures": len(report.jpegs),
        "taught": len(report.pack.samples) if report.pack else 0,
        "moves": len(mistake.events) if isinstance(mistake, WrongMove) else None,
        "read": in_words(mistake.read),
        "true": in_words(mistake.true),
    }
