"""The companion as a player and a teacher: robots, the guide and puzzles."""

import secrets
from typing import Any

from msgspec import Struct

from companion import limits
from companion.games.setup import clean_name
from companion.play.activities.shown import Spot
from companion.play.moves import tell_robots
from companion.play.photos import puzzle_of, show_puzzle
from companion.storage.people import Person
from companion.web.decoding import Garbled
from companion.web.forms import Done, Keyed, Publicity, Replacing
from companion.web.roles import device
from companion.web.routes import done, table
from companion.web.routing import Photo, Routes

routes = Routes("robots_and_puzzles", "/api")


class People(Struct):
    people: list[Person]


class RobotHand(Keyed, kw_only=True):
    seat: int
    hand: list[Any]


class MarkSpot(Keyed, kw_only=True):
    seat: int
    spot: Spot | None = None


class RobotDone(Keyed, kw_only=True):
    seat: int
    request: int


class TellGuide(Keyed, kw_only=True):
    """Switches it `on` or off, or says that the instruction with this key is `done`."""

    on: bool | None = None
    done: str | None = None


class SetPuzzle(Replacing, kw_only=True):
    player: str = ""
    level: int = 1
    seed: int | None = None


class Point(Struct):
    place: tuple[int, int]


@routes.get("/people")
def people() -> People:
    return People(table().store.people.everyone())


@routes.post("/robot/hand")
def robot_hand(body: RobotHand) -> Done:
    tell_robots(table(), body.key, lambda robots: robots.show(body.seat, body.hand))
    return done()


@routes.post("/robot/spot")
def robot_spot(body: MarkSpot) -> Done:
    table().ask_game(body.key, lambda game: game.robots.mark_spot(body.seat, body.spot))
    table().ask_camera(table().follower.look_again)
    return done()


@routes.post("/robot/done")
def robot_done(body: RobotDone) -> Done:
    tell_robots(table(), body.key, lambda robots: robots.done(body.seat, body.request))
    return done()


@routes.post("/guide")
def guide(body: TellGuide) -> Done:
    if (on := body.on) is not None:
        table().ask_game(body.key, lambda game: game.guide.switch(on))
    elif (instruction := body.done) is not None:
        table().ask_game(body.key, lambda game: game.guide.pass_over(instruction))
    else:
        raise Garbled("Object missing required field `on` or `done`")
    return done()


@routes.post("/puzzle/<game:game>")
def puzzle(game: str, body: SetPuzzle) -> Done:
    seed = secrets.randbelow(limits.PUZZLE_SEEDS) if body.seed is None else body.seed
    table().set_puzzle(game, clean_name(body.player), body.level, seed, device(), body.replace)
    return done()


@routes.post("/puzzle/photo")
def puzzle_photo(body: Photo, query: Publicity) -> Done:
    show_puzzle(table(), device(), body, query.table is not None)
    return done()


@routes.post("/puzzle/point")
def puzzle_point(body: Point) -> Done:
    """When the puzzle `asks_where`."""
    puzzle_of(table(), device()).point(body.place)
    table().changes.announce()
    return done()
