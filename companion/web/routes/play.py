"""The game on the table: following it, starting one, and every tap."""

from typing import Any

from flask import Blueprint, g, request

from companion.errors import CompanionError
from companion.games import NAMES
from companion.games.engine import Json
from companion.play.session import Session
from companion.web.bodies import Fields, fields
from companion.web.routes import done, table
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
    table().start(game, body.take_list("players", str), body.take("options", dict, {}))
    return done()


@blueprint.post("/look/<game:game>")
def just_look(game: str) -> Json:
    """With `if_free`, a game that is being played stays on the table."""
    showing = table().showing
    busy = showing.demo or (showing.session and not showing.session.outcome)
    if not (busy and fields().take("if_free", bool, False)):
        table().look(game)
    return done()


@blueprint.post("/demo")
def demo() -> Json:
    game = fields().maybe("game", str)
    if game is not None and game not in NAMES:
        raise CompanionError("There is no such game.")
    table().demonstrate([game] if game else NAMES)
    return done()


@blueprint.post("/demo/end")
def end_demo() -> Json:
    table().end_demo()
    return done()


@blueprint.post("/game/play")
def play() -> Json:
    body = fields()
    _session(body).play(*body.take_list("events", dict), **_tap(body))
    return done()


@blueprint.post("/game/edit")
def edit() -> Json:
    body = fields()
    _session(body).edit(body.take("number", int), *body.take_list("events", dict), **_tap(body))
    return done()


@blueprint.post("/game/undo")
def undo() -> Json:
    body = fields()
    _session(body).undo(**_tap(body))
    return done()


@blueprint.post("/game/redo")
def redo() -> Json:
    body = fields()
    _session(body).redo(**_tap(body))
    return done()


@blueprint.post("/game/answer")
def answer() -> Json:
    body = fields()
    _session(body)
    table().follower.answer(body.take("question", int), body.take("choice", int))
    return done()


@blueprint.post("/game/accept")
def accept() -> Json:
    body = fields()
    _session(body)
    table().follower.accept(body.take("foul", int))
    return done()


@blueprint.post("/game/carry-on")
def carry_on() -> Json:
    _session(fields())
    table().follower.carry_on()
    return done()


@blueprint.post("/game/try")
def try_hand() -> Json:
    """The view for tiles or cards that were entered on this screen, now or `at` an earlier move. They are not kept."""
    body, showing = fields(), table().showing
    hand, session = body.take("hand", list, []), showing.session
    if session is None:
        return {"view": look(table(), showing.game, hand)}
    views = session.game.views
    with session.lock:
        plain = session.view(at=body.maybe("at", int))
        state = session.moves[plain["at"] - 1].state if plain["at"] else session.rules.start(session.setup)
        return {"view": plain | views.view(state, None, views.read_hand(hand))}


@blueprint.post("/game/hints")
def hints() -> Json:
    body, seating = fields(), table().showing.seating
    session = _session(body)
    with session.lock:
        seat = seating.seat_of(g.browser) if seating else None
        return {"hints": session.hints(seat, body.take("hand", list, []) or None)}


def _session(body: Fields) -> Session:
    return table().playing(body.take("key", str))


def _tap(body: Fields) -> dict[str, Any]:
    return {"seen": body.take("seen", int), "tap": body.take("tap", str)}
