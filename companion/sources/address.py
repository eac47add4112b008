"""A network camera's address. A password may stand anywhere in it, so only its host and port are ever shown."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from companion.errors import CompanionError

USUAL_PORTS = {"rtsp": 554, "rtsps": 322, "http": 80, "https": 443}
LONGEST_ADDRESS = 2_000  # characters


def is_address(text: str) -> bool:
    return "://" in text


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)
    name: str
    host: str
    port: int
    encrypted: bool

    @classmethod
    def parse(cls, text: str) -> "Address":
        text = text.strip()
        try:
            parts = urlsplit(text)
            host, port = parts.hostname, parts.port
        except ValueError:
            host = None
        if not host or parts.scheme not in USUAL_PORTS or len(text) > LONGEST_ADDRESS or not text.isprintable():
            raise CompanionError(
                "A camera's address looks like rtsp://192.168.1.20/live or http://192.168.1.20:8080/video."
            )
        if "@" in parts.path + parts.query + parts.fragment and "@" not in parts.netloc and port is not None:
            # What was read as a host and port may be a name and the start of a password.
            raise CompanionError("Write any /, ?, # or @ in the camera's password as %2F, %3F, %23 or %40.")
        login, at, place = parts.netloc.rpartition("@")
        url = parts._replace(netloc=login + at + place.lower()).geturl()  # FFmpeg minds the case of a scheme and a host
        name = f"The camera at {host}" + (f":{port}" if port else "")
        return cls(url, name, host, port or USUAL_PORTS[parts.scheme], parts.scheme in ("rtsps", "https"))
