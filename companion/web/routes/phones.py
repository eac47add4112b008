"""Letting phones in, and what only a phone does: take a seat, hold a hand, be the camera."""

from functools import partial
from typing import Annotated, Any

from flask import Response, abort, after_this_request, current_app, g, request
from msgspec import Struct
from msgspec.structs import asdict

from companion.games import load
from companion.play.photos import push_frame
from companion.vision.pictures import decode_picture
from companion.web import cookies, messages
from companion.web.forms import Done, Empty, Keyed, State, Switch
from companion.web.roles import Role, device
from companion.web.routes import current_state, done, qr_code, sharing, table
from companion.web.routing import Photo, Routes, Svg, Upload
from companion.web.shell import render_shell

routes = Routes("phones")

FRAME_BYTES = 4_000_000  # ten times a usual frame


class Join(Struct):
    secret: str  # what follows `#` in the link


class Joined(Struct):
    host: bool


class Share(Switch, kw_only=True):
    address: str = ""


class SharingDetails(Struct, kw_only=True):
    link: str
    address: str
    addresses: list[str]


class SharingChanged(SharingDetails, kw_only=True):
    state: State


class TabletInvited(Done, kw_only=True):
    link: str


class TakeSeat(Keyed, kw_only=True):
    seat: int | None = None  # with none, the phone leaves its seat
    insist: bool = False


class Hand(Struct):
    """Tiles or cards, in the game's own form."""

    hand: list[Any]


class Charge(Struct):
    battery: int | None = None  # per cent, unless it is charging


class Watched(Struct):
    watched: bool


@routes.blueprint.get("/join")
def join_page() -> str:
    """Where the code and the tablet's link lead. The page's script hands in the secret from the fragment."""
    return render_shell(messages.Joining(), "join")


@routes.post("/api/join")
def join(body: Join) -> Joined:
    """The secret becomes a cookie."""
    if (role := sharing().role_of(body.secret)) == Role.STRANGER:
        abort(401, messages.OldCode())

    @after_this_request
    def set_cookie(response: Response) -> Response:
        cookies.remember(response, cookies.SECRETS[role], body.secret, role)
        return response

    return Joined(host=role == Role.TABLE)


@routes.get("/api/sharing")
def details() -> SharingDetails:
    return SharingDetails(link=sharing().link, address=sharing().address, addresses=sharing().addresses())


@routes.post("/api/sharing")
def switch(body: Share) -> SharingChanged:
    if body.on:
        sharing().open(current_app.wsgi_app, body.address)
    else:
        own_secret = request.cookies.get(cookies.SECRETS[Role.TABLE], "")
        sharing().close(forget=True, keep_tablet=sharing().is_tablet(own_secret))  # it must not shut itself out
    table().changes.announce()
    return SharingChanged(state=current_state(), **asdict(details()))


@routes.get("/api/sharing/code")
def code() -> Svg:
    return qr_code(sharing().link or abort(404), "m")


@routes.post("/api/sharing/tablet")
def invite_tablet() -> TabletInvited:
    """Switches sharing on, with a link that makes another device the table screen."""
    sharing().open(current_app.wsgi_app, for_tablet=True)
    table().changes.announce()
    return TabletInvited(state=current_state(), link=sharing().tablet_link)


@routes.get("/api/sharing/tablet/code")
def tablet_code() -> Svg:
    return qr_code(sharing().tablet_link or abort(404), "m")


@routes.post("/api/phone/seat")
def seat(body: TakeSeat) -> Done:
    browser = g.browser
    table().ask_game(body.key, lambda game: game.sit(browser, body.seat, body.insist))
    return done()


@routes.post("/api/phone/hand")
def hand(body: Hand) -> Done:
    browser = g.browser
    table().ask_game(None, lambda game: game.seating.show_hand(browser, body.hand))
    return done()


@routes.post("/api/phone/hand-photo/<game:game>")
def hand_photo(game: str, body: Photo) -> Hand:
    """Only says what is in the photo, which is neither kept nor shown anywhere."""
    return Hand(list(load(game).equipment.read_hand(decode_picture(body), table().packs.pack(game))))


@routes.post("/api/phone/camera")
def lend(body: Switch) -> Done:
    cameras = table().cameras
    table().ask_camera(partial(cameras.lend if body.on else cameras.take_back, g.browser), end_demo=body.on)
    return done()


@routes.post("/api/phone/frame")
def frame(body: Annotated[bytes, Upload(FRAME_BYTES)], query: Charge) -> Watched:
    return Watched(push_frame(table(), device(), body, query.battery))


@routes.post("/api/phone/asleep")
def asleep() -> Empty:
    table().ask_camera(partial(table().cameras.fell_asleep, g.browser))
    return Empty()
