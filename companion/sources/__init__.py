"""Where pictures come from: a camera, a stream, a video, a folder, a phone, the demo."""

from companion.errors import CompanionError
from companion.files import expanded
from companion.sources.address import is_address
from companion.sources.messages import NoSuchSource
from companion.sources.source import Source


def open_source(wanted: str | None) -> Source:
    """What `--source` names: a folder, a video, a stream, or a camera's number or name. None is any camera."""
    from companion.sources.camera import Camera
    from companion.sources.folder import Folder
    from companion.sources.stream import Stream

    if wanted is None:
        return Camera()
    if is_address(wanted):
        return Stream(wanted)
    path = expanded(wanted)
    if path.is_dir():
        return Folder(path)
    if path.is_file():
        from companion.sources.video import Video

        return Video(path)
    if not path.exists() and (path.suffix[1:2].isalpha() or len(path.parts) > 1):
        raise CompanionError(NoSuchSource(wanted))
    return Camera(wanted)
