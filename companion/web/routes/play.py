"""The game on the table: following it, starting one, and every tap."""

import msgspec
from flask import Blueprint, g, request

from companion.errors import CompanionError
from companion.games import NAMES
from companion.games.engine import Json
from companion.scorekeeping.session import Session
from companion.web.bodies import Fields, fields
from companion.web.routes import check_free, done, table, tap_of
from companion.web.snapshot import look

blueprint = Blueprint("play", __name__, url_prefix="/api")


@blueprint.get("/state")
def state() -> Json:
    """Waits for a change after the one that the page has `seen`."""
    seen = request.args.get("seen", -1, int) if request.args.get("run") == table().run else -1
    welcome = table().changes.wait(seen, g.browser)
    return done() if welcome else {"crowded": True}


@blueprint.post("/start/<game:game>")
def start(game: str) -> Json:
    body = fields()
    check_free(body)
    players, options, seats = (
        body.take_list("players", str),
        body.take("options", dict, {}),
        body.take_list("seats", dict),
    )
    table().start(game, players, options, seats, body.take("guided", bool, False))
    return done()


@blueprint.post("/look/<game:game>")
def just_look(game: str) -> Json:
    """With `if_free`, a game that is being played stays on the table."""
    body, showing = fields(), table().showing
    busy = showing.demo or (showing.session and (showing.session.under_way or not showing.session.outcome))
    if not (busy and body.take("if_free", bool, False)):
        check_free(body)
        table().look(game)
    return done()


@blueprint.post("/demo")
def demo() -> Json:
    body = fields()
    game = body.maybe("game", str)
    if game is not None and game not in NAMES:
        raise CompanionError("There is no such game.")
    check_free(body)
    table().demonstrate([game] if game else NAMES)
    return done()


@blueprint.post("/demo/end")
def end_demo() -> Json:
    table().end_demo()
    return done()


@blueprint.post("/game/play")
def play() -> Json:
    body = fields()
    _session(body).play(*body.take_list("events", dict), **tap_of(body))
    table().history_changed()
    return done()


@blueprint.post("/game/edit")
def edit() -> Json:
    body = fields()
    session, count = _session(body), max(1, body.take("count", int, 1))
    session.edit(body.take("number", int), *body.take_list("events", dict), count=count, **tap_of(body))
    return _rewritten(session)


@blueprint.post("/game/preview")
def preview() -> Json:
    """What an edit would change."""
    body = fields()
    count = max(1, body.take("count", int, 1))
    return msgspec.structs.asdict(
        _session(body).preview(body.take("number", int), *body.take_list("events", dict), count=count)
    )


@blueprint.post("/game/undo")
def undo() -> Json:
    body = fields()
    (session := _session(body)).undo(**tap_of(body))
    return _rewritten(session)


@blueprint.post("/game/redo")
def redo() -> Json:
    body = fields()
    (session := _session(body)).redo(**tap_of(body))
    return _rewritten(session)


@blueprint.post("/game/answer")
def answer() -> Json:
    body = fields()
    table().playing(body.take("key", str))
    table().follower.answer(body.take("question", int), body.take("choice", int))
    return done()


@blueprint.post("/game/accept")
def accept() -> Json:
    body = fields()
    table().playing(body.take("key", str))
    table().follower.accept(body.take("foul", int))
    return done()


@blueprint.post("/game/carry-on")
def carry_on() -> Json:
    table().playing(fields().take("key", str))
    table().follower.carry_on()
    return done()


@blueprint.post("/game/try")
def try_hand() -> Json:
    """The view for tiles or cards that were entered on this screen, now or `at` an earlier move. They are not kept."""
    body, showing = fields(), table().showing
    hand, session = body.take("hand", list, []), _session(body) if "id" in body.values else showing.session
    if session is None:
        return {"view": look(table(), showing.game, hand)}
    return {"view": session.view(at=body.maybe("at", int), hand=hand)}


@blueprint.post("/game/hints")
def hints() -> Json:
    body, seating = fields(), table().showing.seating
    session = table().playing(body.take("key", str))
    with session.lock:
        seat = seating.seat_of(g.browser) if seating else None
        return {"hints": session.hints(seat, body.take("hand", list, []) or None)}


def _session(body: Fields) -> Session:
    """The game on the table, by its `key`; or any stored one, by its `id`."""
    return table().stored(body.take("id", int)) if "id" in body.values else table().playing(body.take("key", str))


def _rewritten(session: Session) -> Json:
    table().rewritten(session)
    table().history_changed()
    return done()
