"""Past games, and looking back through any game move by move."""

from flask import Blueprint, Response, abort, request

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.scorekeeping.session import Session
from companion.storage import keepsakes
from companion.storage.export import game_json, history_csv
from companion.storage.store import LARGEST_ID
from companion.web.bodies import fields
from companion.web.routes import check_free, done, download, qr_code, table

blueprint = Blueprint("history", __name__, url_prefix="/api/history")

GAMES_A_PAGE = 20
ON_THE_TABLE = 0  # in place of an id: the demo is not stored, and so has none


@blueprint.get("")
def games() -> Json:
    before = request.args.get("before", type=int)
    if before is not None and abs(before) > LARGEST_ID:
        abort(404)
    page = table().store.history(before, GAMES_A_PAGE + 1)
    return {"games": page[:GAMES_A_PAGE], "more": len(page) > GAMES_A_PAGE, "players": table().store.players()}


@blueprint.get("/export")
def export_all() -> Response:
    return download(history_csv(table().store), "games.csv", "text/csv")


@blueprint.get("/<id:id>")
def story(id: int) -> Json:
    session = _session(id)
    with session.lock:
        return {"story": session.story(), "view": session.view()}


@blueprint.get("/<id:id>/at/<id:move>")
def at(id: int, move: int) -> Json:
    return {"view": _session(id).view(at=move)}


@blueprint.get("/<id:id>/picture/<id:version>")
def picture(id: int, version: int) -> Response:
    return Response(_session(id).picture(version) or abort(404), mimetype="image/jpeg")


@blueprint.get("/<id:id>/export")
def export_one(id: int) -> Response:
    session = _session(id)
    return download(game_json(session), f"{session.game.name}-{id}.json", "application/json")


@blueprint.get("/<id:id>/keepsake")
def keepsake(id: int) -> Json:
    session = _session(id)
    with session.lock:
        return {
            "view": session.view(),
            "played": session.moves[-1].told.time if session.moves else None,
            "turning_point": keepsakes.turning_point(session),
            "pictures": [version for version in keepsakes.pictures_of(session) if session.picture(version)],
            "bg_stats": keepsakes.bg_stats_link(session) if session.outcome else None,
        }


@blueprint.get("/<id:id>/time-lapse")
def time_lapse(id: int) -> Response:
    return Response(keepsakes.time_lapse(_session(id)), mimetype="image/gif")


@blueprint.get("/<id:id>/bg-stats-code")
def bg_stats_code(id: int) -> Response:
    return qr_code(keepsakes.bg_stats_link(_session(id)), "l")


@blueprint.post("/<id:id>/carry-on")
def carry_on(id: int) -> Json:
    if table().stored(id) is not table().showing.session:
        check_free(fields())
    table().carry_on(id)
    return done()


@blueprint.post("/<id:id>/delete")
def delete(id: int) -> Json:
    table().delete(id)
    return done()


def _session(id: int) -> Session:
    session = table().showing.session if id == ON_THE_TABLE else table().stored(id)
    if session is None:
        raise CompanionError("No game is being played.")
    return session
