"""Letting phones in, and what only a phone does: take a seat, hold a hand, be the camera."""

from flask import Blueprint, Response, abort, current_app, g, jsonify, render_template, request

from companion.errors import CompanionError
from companion.games import load
from companion.games.engine import Json
from companion.vision.pictures import decode_picture
from companion.web import cookies
from companion.web.bodies import fields, upload
from companion.web.roles import Role
from companion.web.routes import done, qr_code, sharing, table
from companion.web.seating import Seating

blueprint = Blueprint("phones", __name__)

FRAME_BYTES = 4_000_000  # ten times a usual frame


@blueprint.get("/join")
def door() -> str:
    """Where the code and the tablet's link lead. The page's script hands in the secret from the fragment."""
    return render_template("shell.html", notice="Joining the table…", script="join")


@blueprint.post("/api/join")
def join() -> Response:
    """The secret becomes a cookie."""
    secret = fields().take("secret", str)
    if (role := sharing().role_of(secret)) == Role.STRANGER:
        abort(401, "That code is no longer good. Scan the one on the table screen, or use the link that was printed.")
    response = jsonify(host=role == Role.TABLE)
    cookies.remember(response, cookies.SECRETS[role], secret, role)
    return response


@blueprint.get("/api/sharing")
def details() -> Json:
    return {"link": sharing().link, "address": sharing().address, "addresses": sharing().addresses()}


@blueprint.post("/api/sharing")
def switch() -> Json:
    body = fields()
    if body.take("on", bool):
        sharing().open(current_app.wsgi_app, body.take("address", str, ""))
    else:
        sharing().close(forget=True)
    table().changes.announce()
    return done(**details())


@blueprint.get("/api/sharing/code")
def code() -> Response:
    if not sharing().link:
        abort(404)
    return qr_code(sharing().link, "m")


@blueprint.post("/api/phone/seat")
def seat() -> Json:
    body = fields()
    session = table().playing(body.take("key", str))
    wanted = body.maybe("seat", int)
    if wanted is None:
        _seating().leave(g.browser)
    else:
        taken = wanted in _seating().taken() and wanted != _seating().seat_of(g.browser)
        _seating().sit(g.browser, wanted, body.take("insist", bool, False))
        if taken:
            table().say(f"Another phone has taken {session.setup.players[wanted]}'s seat.")
    table().changes.announce()
    return done()


@blueprint.post("/api/phone/hand")
def hand() -> Json:
    _seating().show_hand(g.browser, fields().take("hand", list))
    table().changes.announce()
    return done()


@blueprint.post("/api/phone/hand-photo/<game:game>")
def hand_photo(game: str) -> Json:
    """Only says what is in the photo, which is neither kept nor shown anywhere."""
    return {"hand": load(game).equipment.read_hand(decode_picture(upload()), table().packs.pack(game))}


@blueprint.post("/api/phone/camera")
def lend() -> Json:
    if fields().take("on", bool):
        table().end_demo()
        table().cameras.lend(g.browser)
    else:
        table().cameras.take_back(g.browser)
    return done()


@blueprint.post("/api/phone/frame")
def frame() -> Json:
    picture, battery = decode_picture(upload(FRAME_BYTES)), request.args.get("battery", type=int)
    return {"watched": not table().showing.demo and table().cameras.push(g.browser, picture, battery)}


@blueprint.post("/api/phone/asleep")
def asleep() -> Json:
    table().cameras.fell_asleep(g.browser)
    return {}


def _seating() -> Seating:
    seating = table().showing.seating
    if seating is None:
        raise CompanionError("No game is being played.")
    return seating
