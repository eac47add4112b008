"""The picture, the choice of camera, and photos."""

from functools import partial
from typing import Annotated

from flask import Response
from msgspec import Struct

from companion.play.photos import follow_photo
from companion.sources.camera import list_cameras
from companion.web.forms import Done, Publicity, Switch
from companion.web.roles import device
from companion.web.routes import current_state, done, table
from companion.web.routing import Media, Photo, Routes
from companion.words.message import Message

routes = Routes("camera", "/api/camera")


class After(Struct):
    after: str = ""  # the `Frame` header of the picture that the page has


class Webcam(Struct):
    id: str
    name: Message


class Webcams(Struct):
    cameras: list[Webcam]


class UseCamera(Struct):
    camera: str | None = None  # with none, the family plays by tapping


class UseStream(Struct):
    address: str


class PhotoOf(Publicity, kw_only=True):
    player: int | None = None  # whose pieces alone it shows


class PhotoRead(Done, kw_only=True):
    why: Message


@routes.get("/picture")
def picture(query: After) -> Annotated[Response, Media("image/jpeg", may_be_empty=True)]:
    """Answers at once, with nothing if the page has the newest frame: a stream would tie up a connection."""
    frame = table().preview.frame()
    if frame is None or frame[0] == query.after:
        return Response(status=204, headers={"Frame": frame[0] if frame else ""})
    return Response(frame[1], mimetype="image/jpeg", headers={"Frame": frame[0]})


@routes.get("/list")
def webcams() -> Webcams:
    return Webcams([Webcam(camera.id, camera.title) for camera in list_cameras()])


@routes.post("/use")
def use(body: UseCamera) -> Done:
    cameras = table().cameras
    choose = cameras.use_none if body.camera is None else partial(cameras.use_webcam, body.camera)
    table().ask_camera(choose, end_demo=True)
    return done()


@routes.post("/stream")
def stream(body: UseStream) -> Done:
    table().ask_camera(partial(table().cameras.use_stream, body.address), end_demo=True)
    return done()


@routes.post("/resume")
def resume() -> Done:
    table().ask_camera(table().cameras.resume)
    return done()


@routes.post("/mirror")
def mirror(body: Switch) -> Done:
    table().ask_camera(partial(table().cameras.mirror, body.on))
    return done()


@routes.post("/pause")
def pause(body: Switch) -> Done:
    table().ask_camera(partial(table().follower.pause, body.on))
    return done()


@routes.post("/photo")
def photo(body: Photo, query: PhotoOf) -> PhotoRead:
    reading = follow_photo(table(), device(), body, query.table is not None, query.player)
    return PhotoRead(state=current_state(), why=reading.why)
