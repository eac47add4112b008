"""The dashboard's addresses, a blueprint for each area. They are internal: only the pages use them."""

import io

from flask import Response, current_app, g, send_file

from companion.games.engine import Json
from companion.web.guard import is_host
from companion.web.sharing import Sharing
from companion.web.snapshot import snapshot
from companion.web.table import Table


def table() -> Table:
    return current_app.extensions["table"]


def sharing() -> Sharing:
    return current_app.extensions["sharing"]


def done(**more: object) -> Json:
    """The answer to anything that may have changed the table: the page need not wait to be told."""
    return {"state": snapshot(table(), sharing(), g.browser, is_host()), **more}


def download(content: bytes, name: str, mimetype: str) -> Response:
    return send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=name)
