"""The companion as a player and a teacher: robots, the guide and puzzles."""

import secrets

from flask import Blueprint

from companion import limits
from companion.errors import CompanionError
from companion.games.engine import Json
from companion.games.setup import clean_name
from companion.play.robots import Robots
from companion.web.bodies import Fields, fields
from companion.web.routes import check_free, done, table
from companion.web.table import Showing

blueprint = Blueprint("robots_and_puzzles", __name__, url_prefix="/api")


@blueprint.get("/people")
def people() -> Json:
    return {"people": table().store.people.everyone()}


@blueprint.post("/robot/hand")
def robot_hand() -> Json:
    body = fields()
    _robots(body).show(body.take("seat", int), body.take("hand", list))
    return _changed()


@blueprint.post("/robot/spot")
def robot_spot() -> Json:
    body = fields()
    _robots(body).mark_spot(body.take("seat", int), body.maybe("spot", list))
    table().follower.look_again()
    return _changed()


@blueprint.post("/robot/done")
def robot_done() -> Json:
    body = fields()
    _robots(body).done(body.take("seat", int), body.take("request", int))
    return _changed()


@blueprint.post("/guide")
def guide() -> Json:
    """Switches it `on` or off, or says that an instruction is `done`."""
    body = fields()
    teacher = _showing(body).guide
    assert teacher
    if "on" in body.values:
        teacher.switch(body.take("on", bool))
    else:
        teacher.pass_over(body.take("done", str))
    return _changed()


@blueprint.post("/puzzle/<game:game>")
def puzzle(game: str) -> Json:
    body = fields()
    check_free(body)
    seed = body.take("seed", int, secrets.randbelow(limits.PUZZLE_SEEDS))
    table().set_puzzle(game, clean_name(body.take("player", str, "")), body.take("level", int, 1), seed)
    return done()


def _showing(body: Fields) -> Showing:
    showing = table().showing
    if showing.session is None or showing.key != body.take("key", str):
        raise CompanionError("That game is no longer on the table.")
    return showing


def _robots(body: Fields) -> Robots:
    robots = _showing(body).robots
    assert robots
    return robots


def _changed() -> Json:
    table().changes.announce()
    return done()
