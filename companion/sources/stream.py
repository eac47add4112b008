"""A camera on the home network, such as an old phone: an RTSP or MJPEG address."""

from collections.abc import Callable
from time import monotonic
from urllib.parse import urlsplit

from companion.errors import CompanionError
from companion.sources.camera import RETRY_SECONDS, Camera, CameraInfo
from companion.sources.decoding import open_capture
from companion.sources.source import Fault

SCHEMES = ("rtsp", "rtsps", "http", "https")
LONGEST_ADDRESS = 2_000  # characters


class Stream(Camera):
    """A password may stand anywhere in the address, so only its host and port are ever shown."""

    kind = "stream"
    freezes = False  # compression repeats a still table exactly, and a stream that stops runs out of patience

    def __init__(
        self, address: str, clock: Callable[[], float] = monotonic, retry_seconds: float = RETRY_SECONDS
    ) -> None:
        address, name = _checked(address.strip())
        camera = CameraInfo(self.kind, name, 0)
        super().__init__(
            name,
            cameras=lambda: [camera],
            device=lambda _: open_capture(address),
            clock=clock,
            retry_seconds=retry_seconds,
        )

    @property
    def id(self) -> str:
        return self.kind

    def _busy(self) -> Fault:
        return Fault(
            "busy", f"{self.name} gives no picture. Check that it is on the Wi-Fi, and its address and password."
        )


def is_address(text: str) -> bool:
    return "://" in text


def _checked(address: str) -> tuple[str, str]:
    try:
        parts = urlsplit(address)
        host, port = parts.hostname, parts.port
    except ValueError:
        host = None
    if not host or parts.scheme not in SCHEMES or len(address) > LONGEST_ADDRESS or not address.isprintable():
        raise CompanionError(
            "A camera's address looks like rtsp://192.168.1.20/live or http://192.168.1.20:8080/video."
        )
    if "@" in parts.path + parts.query + parts.fragment and "@" not in parts.netloc and port is not None:
        # What was read as a host and port may be a name and the start of a password.
        raise CompanionError("Write any /, ?, # or @ in the camera's password as %2F, %3F, %23 or %40.")
    return parts.scheme + address[len(parts.scheme) :], f"The camera at {host}" + (f":{port}" if port else "")
