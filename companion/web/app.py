"""Puts the Flask app together, and turns every failure into a sentence."""

import logging
import mimetypes

from flask import Flask, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter, IntegerConverter

from companion import limits
from companion.errors import CompanionError
from companion.games import NAMES
from companion.games.engine import Misshapen
from companion.play.session import Stale
from companion.web import guard
from companion.web.routes import asking, camera, company, history, keeping, pages, phones, play, teaching
from companion.web.sharing import Sharing
from companion.web.table import Table

log = logging.getLogger(__name__)

NOT_THERE = "There is nothing at this address."
MISSHAPEN = "That can't be done in this game. Check what you chose, and how many."
TOO_BIG = "That is too big to send."
STUMBLED = "Something went wrong with that. The game is safe: please try again."


class _Game(BaseConverter):
    regex = f"(?:{'|'.join(NAMES)})"


class _Id(IntegerConverter):
    regex = r"[0-9]{1,15}"  # any more would not fit in SQLite


def create_app(table: Table, sharing: Sharing, pace: guard.Pace | None = None) -> Flask:
    # Python takes these from the registry on Windows, where they are often wrong, and browsers then refuse the files.
    for mimetype, suffix in (("text/javascript", ".js"), ("text/css", ".css"), ("image/svg+xml", ".svg")):
        mimetypes.add_type(mimetype, suffix)
    app = Flask(__name__)
    app.config["MAX_CONTENT_LENGTH"] = limits.UPLOAD_BYTES
    app.json.sort_keys = False  # type: ignore[attr-defined]
    app.extensions.update(table=table, sharing=sharing)
    app.url_map.converters.update(game=_Game, id=_Id)
    guard.install(app, sharing, pace or guard.Pace())
    for area in (pages, play, camera, phones, history, teaching, keeping, asking, company):
        app.register_blueprint(area.blueprint)
    app.register_error_handler(Exception, _explain)
    return app


def _explain(error: Exception) -> ResponseReturnValue:
    if isinstance(error, Misshapen) and request.path.startswith("/api/"):
        return {"error": MISSHAPEN, "code": "", "detail": str(error)}, 400
    if isinstance(error, CompanionError):
        status, message = 409 if isinstance(error, Stale) else 400, str(error)
    elif isinstance(error, HTTPException):
        status = error.code or 400
        ours = error.description != type(error).description
        message = str(error.description) if ours else TOO_BIG if status == 413 else NOT_THERE
    elif isinstance(error, TimeoutError | ConnectionError):
        status, message = 408, "That did not arrive whole. Check the Wi-Fi, and try again."
    else:
        log.error("%s failed", request.endpoint, exc_info=error)
        status, message = 500, STUMBLED
    if request.path.startswith("/api/"):
        return {"error": message, "code": getattr(error, "code", "")}, status
    return render_template("shell.html", notice=message), status
