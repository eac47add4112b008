"""Past games, and looking back through any game move by move."""

from typing import Annotated

from flask import Response, abort
from msgspec import Struct

from companion.games.interface.views import View
from companion.scorekeeping.session import Session, StoryMove
from companion.storage import keepsakes
from companion.storage.export import ExportedGame, game_json, history_csv
from companion.storage.store import LARGEST_ID
from companion.storage.summaries import PastGame, PlayerTotals
from companion.web.encoding import language
from companion.web.forms import Done, Replacing
from companion.web.routes import done, download, jpeg, qr_code, table
from companion.web.routing import Jpeg, Media, Routes, Svg

routes = Routes("history", "/api/history")

GAMES_A_PAGE = 20
ON_THE_TABLE = 0  # in place of an id: the demo is not stored, and so has none


class Before(Struct):
    before: int | None = None  # the last `id` of the page before


class HistoryPage(Struct):
    games: list[PastGame]
    more: bool
    players: list[PlayerTotals]


class Titles(Struct):
    played: list[dict[str, str | int]]


class Story(Struct):
    story: list[StoryMove]
    view: View


class ViewAt(Struct):
    view: View


class Keepsake(Struct):
    view: View
    played: float | None
    turning_point: keepsakes.TurningPoint | None
    pictures: list[int]
    bg_stats: str | None


@routes.get("")
def games(query: Before) -> HistoryPage:
    if query.before is not None and abs(query.before) > LARGEST_ID:
        abort(404)
    page = table().store.history(query.before, GAMES_A_PAGE + 1)
    return HistoryPage(page[:GAMES_A_PAGE], len(page) > GAMES_A_PAGE, table().store.players())


@routes.get("/titles/<game:game>")
def titles(game: str) -> Titles:
    """For the start screen: the options of each title that has been played, the newest first."""
    return Titles(table().store.titled(game))


@routes.get("/export")
def export_all() -> Annotated[Response, Media("text/csv")]:
    return download(history_csv(table().store), "games.csv", "text/csv")


@routes.get("/<id:id>")
def story(id: int) -> Story:
    """Here and below, the id 0 is the game on the table."""
    session = _session(id)
    with session.lock:
        return Story(session.story(), session.view())


@routes.get("/<id:id>/at/<id:move>")
def at(id: int, move: int) -> ViewAt:
    return ViewAt(_session(id).view(at=move))


@routes.get("/<id:id>/picture/<id:version>")
def picture(id: int, version: int) -> Jpeg:
    return jpeg(_session(id).picture(version) or abort(404))


@routes.get("/<id:id>/export")
def export_one(id: int) -> Annotated[Response, Media("application/json", ExportedGame)]:
    session = _session(id)
    return download(game_json(session, language()), f"{session.game.name}-{id}.json", "application/json")


@routes.get("/<id:id>/keepsake")
def keepsake(id: int) -> Keepsake:
    session = _session(id)
    with session.lock:
        return Keepsake(
            view=session.view(),
            played=session.moves[-1].told.time if session.moves else None,
            turning_point=keepsakes.turning_point(session),
            pictures=[version for version in keepsakes.pictures_of(session) if session.picture(version)],
            bg_stats=keepsakes.bg_stats_link(session) if session.outcome else None,
        )


@routes.get("/<id:id>/time-lapse")
def time_lapse(id: int) -> Annotated[Response, Media("image/gif")]:
    return Response(keepsakes.time_lapse(_session(id)), mimetype="image/gif")


@routes.get("/<id:id>/bg-stats-code")
def bg_stats_code(id: int) -> Svg:
    return qr_code(keepsakes.bg_stats_link(_session(id)), "l")


@routes.post("/<id:id>/carry-on")
def carry_on(id: int, body: Replacing) -> Done:
    table().carry_on(id, body.careful)
    return done()


@routes.post("/<id:id>/delete")
def delete(id: int) -> Done:
    table().delete(id)
    return done()


def _session(id: int) -> Session:
    return table().playing().session if id == ON_THE_TABLE else table().stored(id)
