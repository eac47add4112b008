"""The dashboard's addresses, a blueprint for each area. Those under `/api/` are public."""

import io
from typing import Any

from flask import Response, current_app, g, request, send_file

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.web.bodies import Fields
from companion.web.roles import is_host
from companion.web.sharing import Sharing
from companion.web.snapshot import snapshot
from companion.web.table import Table


def table() -> Table:
    return current_app.extensions["table"]


def sharing() -> Sharing:
    return current_app.extensions["sharing"]


def done(**more: object) -> Json:
    """The answer to anything that may have changed the table: the page need not wait to be told."""
    table().let_robots_act()
    return {"state": snapshot(table(), sharing(), g.browser, g.role), **more}


class Busy(CompanionError):
    code = "busy"


def check_free(body: Fields) -> None:
    """A game under way leaves the table only when that is meant: a guest says `replace`, and the host may ask."""
    showing, careful = table().showing, body.take("ask_first", bool, not is_host())
    if (
        careful
        and not body.take("replace", bool, False)
        and showing.session
        and not showing.demo
        and showing.session.under_way
    ):
        raise Busy(f"A game of {showing.session.rules.TITLE} is being played. It would wait in Past games.")


class Secret(CompanionError):
    code = "secret"


def check_public() -> None:
    """Before a photo is shown to all or stored. Any guest's may show a hand, so its sender's word decides."""
    if not (is_host() or table().cameras.is_lent_by(g.browser) or "table" in request.args):
        raise Secret("That photo may show your secret hand, so nobody else has seen it.")


def tap_of(body: Fields) -> dict[str, Any]:
    return {"seen": body.take("seen", int), "tap": body.take("tap", str)}


def download(content: bytes, name: str, mimetype: str) -> Response:
    return send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=name)


def qr_code(link: str, error_level: str) -> Response:
    import segno

    picture = io.BytesIO()
    try:
        segno.make_qr(link, error=error_level).save(picture, kind="svg", omitsize=True, light="#fff")
    except segno.DataOverflowError:
        raise CompanionError("That link is too long for a code. Open it on the phone instead.") from None
    return Response(picture.getvalue(), mimetype="image/svg+xml")
