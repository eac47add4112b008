"""Quick answers, and reports of what was wrong."""

from urllib.parse import parse_qsl

from flask import abort, current_app
from msgspec import Struct

from companion import quick
from companion.games.interface.answers import Fact
from companion.play.quick_answers import AnswerView, Checked, QuickAnswers
from companion.reports import Standing, WrongMove
from companion.reports.draft import WHOLE, Draft, Spot
from companion.web.forms import Done, Empty, OfGame, Publicity
from companion.web.roles import device
from companion.web.routes import done, download, jpeg
from companion.web.routing import Jpeg, Photo, Routes, Zip

routes = Routes("answers", "/api")

SUBJECT = f"<any({', '.join(quick.SUBJECTS)}):subject>"


class HouseRules(Struct):
    house_rules: str = ""  # a query string in its turn, such as `mirror=yes`


class KeepScore(Struct):
    key: str = ""  # needed only after a photo


class TrueValues(Struct):
    """One for each fact of the answer."""

    values: list[bool | int]


class ObjectTo(OfGame, kw_only=True):
    move: int | None = None


class Objected(Struct):
    id: str
    has_pictures: bool


class ShowMore(Struct):
    step: int = 0
    spots: list[Spot] = []


class ReportPreview(Struct):
    id: str
    step: int
    whole: bool  # nothing is blanked
    pictures: int
    taught: int
    moves: int | None
    read: list[Fact] | Standing
    true: list[Fact] | Standing


@routes.post(f"/quick/{SUBJECT}/prepare")
def prepare(subject: str) -> Empty:
    """Loads the reader while the photo is being taken."""
    _quick().prepare(subject)
    return Empty()


@routes.post(f"/quick/{SUBJECT}")
def ask(subject: str, body: Photo, query: HouseRules) -> AnswerView:
    """About a photo, or with none about the camera's picture. Any game on the table is left as it is."""
    return _quick().answer(device(), subject, body, dict(parse_qsl(query.house_rules)))


@routes.post("/quick/<game:game>/check")
def check(game: str, body: Photo) -> Checked:
    """How well the pieces in a photo are read, or with none those in the camera's picture."""
    return _quick().check(game, body)


@routes.get("/answers/<id>/picture")
def picture(id: str) -> Jpeg:
    return jpeg(_quick().answers.get(device(), id).jpeg)


@routes.post("/answers/<id>/keep-score")
def keep_score(id: str, body: KeepScore, query: Publicity) -> Done:
    """The game that has just been started goes on from this photo."""
    _quick().keep_score(device(), id, body.key, public=query.table is not None)
    return done()


@routes.post("/answers/<id>/report")
def report_answer(id: str, body: TrueValues) -> ReportPreview:
    return _preview(Draft.of(_quick().answers.get(device(), id).report(body.values)))


@routes.post("/objections")
def object_to(body: ObjectTo) -> Objected:
    """To the last moves of the game on the table, or to one `move` of the stored game with this `id`."""
    objection = _quick().object_to(body.which, body.move)
    return Objected(_quick().objections.add(device(), objection), objection.has_pictures)


@routes.post("/objections/<id>/report")
def report_move(id: str) -> ReportPreview:
    return _preview(Draft.of(_quick().objections.get(device(), id).report()))


@routes.post("/reports/<id>/show")
def show_in_report(id: str, body: ShowMore) -> ReportPreview:
    """The same report, with its margins at least at this `step`, and these `spots` left unblanked too."""
    return _preview(_quick().drafts.get(device(), id).showing(body.step, body.spots))


@routes.get("/reports/<id>/picture/<id:index>")
def report_picture(id: str, index: int) -> Jpeg:
    jpegs = _quick().drafts.get(device(), id).report.jpegs
    return jpeg(jpegs[index] if index < len(jpegs) else abort(404))


@routes.get("/reports/<id>")
def report_file(id: str) -> Zip:
    report = _quick().drafts.get(device(), id).report
    return download(report.to_bytes(), f"{report.game}-wrong-{id[:6]}.zip", "application/zip")


def _quick() -> QuickAnswers:
    return current_app.extensions["quick_answers"]


def _preview(draft: Draft) -> ReportPreview:
    report, mistake = draft.report, draft.report.mistake
    return ReportPreview(
        id=_quick().drafts.add(device(), draft),
        step=draft.step,
        whole=draft.step == WHOLE,
        pictures=len(report.jpegs),
        taught=len(report.pack.samples) if report.pack else 0,
        moves=len(mistake.events) if isinstance(mistake, WrongMove) else None,
        read=mistake.read,
        true=mistake.true,
    )
