"""The picture, the choice of camera, and photos."""

from flask import Blueprint, Response, request

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.sources.camera import list_cameras
from companion.vision.pictures import decode_picture
from companion.web.bodies import fields, upload
from companion.web.routes import check_public, done, table

blueprint = Blueprint("camera", __name__, url_prefix="/api/camera")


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
    sent = upload()  # first, or a phone that is still sending would not hear a refusal
    check_public()
    return done(why=table().follower.photo(decode_picture(sent), player).why)
