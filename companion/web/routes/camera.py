"""The picture, the choice of camera, and photos."""

from flask import Blueprint, Response, g, request

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.play.session import Session
from companion.sources.camera import list_cameras
from companion.vision.pictures import decode_picture
from companion.vision.reading import Picture
from companion.web.bodies import fields, upload
from companion.web.guard import host_only
from companion.web.routes import done, table

blueprint = Blueprint("camera", __name__, url_prefix="/api/camera")


class MaybeSecret(CompanionError):
    code = "secret"


@blueprint.get("/picture")
def picture() -> Response:
    """Answers at once, with nothing if the page has the newest frame: a stream would tie up a connection."""
    frame = table().preview.frame()
    if frame is None or frame[0] == request.args.get("after"):
        return Response(status=204, headers={"Frame": frame[0] if frame else ""})
    return Response(frame[1], mimetype="image/jpeg", headers={"Frame": frame[0]})


@blueprint.get("/list")
def webcams() -> Json:
    return {"cameras": [{"id": camera.id, "name": camera.name} for camera in list_cameras()]}


@blueprint.post("/use")
def use() -> Json:
    camera = fields().maybe("camera", str)
    table().end_demo()
    if camera is None:
        table().cameras.use_none()
    else:
        table().cameras.use_webcam(camera)
    return done()


@blueprint.post("/stream")
def stream() -> Json:
    """A guest could otherwise make this computer fetch any address that it can reach."""
    host_only()
    address = fields().take("address", str)
    table().end_demo()
    table().cameras.use_stream(address)
    return done()


@blueprint.post("/resume")
def resume() -> Json:
    if table().follower.source is None:
        table().cameras.start()
    return done()


@blueprint.post("/mirror")
def mirror() -> Json:
    table().cameras.mirror(fields().take("on", bool))
    return done()


@blueprint.post("/pause")
def pause() -> Json:
    table().follower.pause(fields().take("on", bool))
    return done()


@blueprint.post("/photo")
def photo() -> Json:
    showing, player = table().showing, request.args.get("player", type=int)
    if showing.demo:
        raise CompanionError("Leave the demo first, and then take the photo.")
    if player is not None and not (showing.session and 0 <= player < len(showing.session.setup.players)):
        raise CompanionError("There is no such player.")
    picture = decode_picture(upload())
    if showing.session and showing.seating and showing.seating.seat_of(g.browser) is not None:
        _check_public(showing.session, picture, meant=player is not None or "table" in request.args)
    reading = table().follower.photo(picture, player)
    return done(why=reading.why)


def _check_public(session: Session, picture: Picture, meant: bool) -> None:
    """A photo from a player's own phone may be of their hand, so it is looked at in private first."""
    equipment, pack = session.game.equipment, table().shelf.pack(session.game.name)
    if not meant and not equipment.shows_table(equipment.reader.read(picture, pack), session.state):
        raise MaybeSecret("That photo may show your secret hand, so nobody else has seen it.")
