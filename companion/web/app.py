"""Puts the Flask app together, and turns every failure into a sentence."""

import logging
import mimetypes

from flask import Flask, render_template, request
from flask.json.provider import DefaultJSONProvider
from flask.typing import ResponseReturnValue
from msgspec import Struct
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter, IntegerConverter

from companion import limits
from companion.errors import CompanionError
from companion.games import NAMES
from companion.games.engine import Misshapen
from companion.scorekeeping.session import Stale
from companion.web import guard
from companion.web.routes import answers, camera, history, pages, phones, play, robots_and_puzzles, storage, teaching
from companion.web.sharing import Sharing
from companion.web.table import Table
from companion.words.encoding import in_words
from companion.words.message import Message

log = logging.getLogger(__name__)

NOT_THERE = "There is nothing at this address."
MISSHAPEN = "That can't be done in this game. Check what you chose, and how many."
TOO_BIG = "That is too big to send."
STUMBLED = "Something went wrong with that. The game is safe: please try again."


class _Json(DefaultJSONProvider):
    """Where the messages in an answer become words."""

    sort_keys = False

    @staticmethod
    def default(value: object) -> object:
        return in_words(value) if isinstance(value, Message | Struct) else DefaultJSONProvider.default(value)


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
    app.json = _Json(app)
    app.extensions.update(table=table, sharing=sharing)
    app.url_map.converters.update(game=_Game, id=_Id)
    guard.install(app, sharing, pace or guard.Pace())
    for area in (pages, play, camera, phones, history, teaching, storage, answers, robots_and_puzzles):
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
