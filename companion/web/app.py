"""Puts the Flask app together, and turns every failure into a sentence."""

import logging
import mimetypes
from typing import cast

from flask import Flask, request
from flask.typing import ResponseReturnValue
from msgspec import UNSET
from werkzeug.exceptions import HTTPException
from werkzeug.routing import BaseConverter, IntegerConverter

from companion import limits
from companion.errors import CompanionError
from companion.games import NAMES
from companion.games.engine import Misshapen
from companion.play.quick_answers import QuickAnswers
from companion.play.table import Table
from companion.scorekeeping.session import Stale
from companion.web import guard, messages
from companion.web.encoding import encoded
from companion.web.forms import Refusal
from companion.web.routes import (
    answers,
    camera,
    history,
    language,
    listeners,
    pages,
    phones,
    play,
    robots_and_puzzles,
    storage,
    teaching,
)
from companion.web.sharing import Sharing
from companion.web.shell import render_shell
from companion.words.message import Message

log = logging.getLogger(__name__)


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
    app.extensions.update(table=table, sharing=sharing, quick_answers=QuickAnswers(table))
    app.url_map.converters.update(game=_Game, id=_Id)
    guard.install(app, sharing, pace or guard.Pace())
    areas = pages, play, camera, phones, history, teaching, storage, answers, robots_and_puzzles, listeners, language
    for area in areas:
        app.register_blueprint(area.routes.blueprint)
    app.register_error_handler(Exception, _explain)
    return app


def _explain(error: Exception) -> ResponseReturnValue:
    status, message = _status_and_message(error)
    if not request.path.startswith("/api/"):
        return render_shell(message), status
    detail = str(error) if isinstance(error, Misshapen) else getattr(error, "detail", UNSET)
    return encoded(Refusal(message, getattr(error, "code", ""), detail)), status


def _status_and_message(error: Exception) -> tuple[int, Message]:
    if isinstance(error, Misshapen):
        return 400, messages.Misshapen()
    if isinstance(error, CompanionError):
        return 409 if isinstance(error, Stale) else 400, error.message
    if isinstance(error, HTTPException):
        status, ours = error.code or 400, cast(object, error.description)
        return status, ours if isinstance(
            ours, Message
        ) else messages.TooBig() if status == 413 else messages.NotThere()
    if isinstance(error, TimeoutError | ConnectionError):
        return 408, messages.CutShort()
    log.error("%s failed", request.endpoint, exc_info=error)
    return 500, messages.Failed()
