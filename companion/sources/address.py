"""A network camera's address. A password may stand anywhere in it, so only its host and port are ever shown."""

from dataclasses import dataclass, field
from urllib.parse import urlsplit

from companion.errors import CompanionError
from companion.sources import messages
from companion.words.message import Message

USUAL_PORTS = {"rtsp": 554, "rtsps": 322, "http": 80, "https": 443}
LONGEST_ADDRESS = 2_000  # characters


def is_address(text: str) -> bool:
    return "://" in text


@dataclass(frozen=True)
class Address:
    url: str = field(repr=False)
    name: Message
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
            raise CompanionError(messages.NotAnAddress())
        if "@" in parts.path + parts.query + parts.fragment and "@" not in parts.netloc and port is not None:
            # What was read as a host and port may be a name and the start of a password.
            raise CompanionError(messages.UnescapedPassword())
        login, at, place = parts.netloc.rpartition("@")
        url = parts._replace(netloc=login + at + place.lower()).geturl()  # FFmpeg minds the case of a scheme and a host
        name = messages.CameraAt(f"{host}:{port}" if port else host)
        return cls(url, name, host, port or USUAL_PORTS[parts.scheme], parts.scheme in ("rtsps", "https"))
