"""The dashboard's addresses, a module for each area. Those under `/api/` are public."""

import io

from flask import Response, current_app, g, send_file
from msgspec.structs import asdict

from companion.errors import CompanionError
from companion.play.screen import screen
from companion.play.table import Table
from companion.web import messages
from companion.web.forms import Done, State
from companion.web.rights import allows
from companion.web.roles import device
from companion.web.sharing import Sharing


def table() -> Table:
    return current_app.extensions["table"]


def sharing() -> Sharing:
    return current_app.extensions["sharing"]


def current_state() -> State:
    return State(
        **asdict(screen(table(), device())),
        can_quit=allows(g.role, "storage.quit"),
        sharing=bool(sharing().link),
        sharing_lapsed=device().host and sharing().lapsed,
    )


def done() -> Done:
    return Done(state=current_state())


def jpeg(content: bytes) -> Response:
    return Response(content, mimetype="image/jpeg")


def download(content: bytes, name: str, mimetype: str) -> Response:
    return send_file(io.BytesIO(content), mimetype, as_attachment=True, download_name=name)


def qr_code(link: str, error_level: str) -> Response:
    import segno

    picture = io.BytesIO()
    try:
        segno.make_qr(link, error=error_level).save(picture, kind="svg", omitsize=True, light="#fff")
    except segno.DataOverflowError:
        raise CompanionError(messages.LinkTooLong()) from None
    return Response(picture.getvalue(), mimetype="image/svg+xml")
