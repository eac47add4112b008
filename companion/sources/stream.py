"""A camera on the home network, such as an old phone: an RTSP or MJPEG address."""

import logging
import math
import os
import socket
import ssl
from collections.abc import Callable
from contextlib import closing
from time import monotonic
from typing import TYPE_CHECKING

from companion.errors import CompanionError
from companion.limits import VIDEO_PIXELS
from companion.sources import messages
from companion.sources.address import Address
from companion.sources.camera import BLACK, BLACK_SECONDS, RETRY_SECONDS
from companion.sources.health import is_black
from companion.sources.source import FRAME_GAP, Fault, Frame, Source

if TYPE_CHECKING:
    from companion.sources.decoding import Decoder

log = logging.getLogger(__name__)

STALL_SECONDS = 4.0  # longer than a hiccup of home Wi-Fi, shorter than a turn
PATIENCE_SECONDS = 15.0  # before connecting afresh; the first picture waits for a key frame, which can be 10 s away

OPTIONS = {
    "rtsp_transport": "tcp",  # over UDP a lost packet smears the picture, and a firewall stops them all
    "allowed_media_types": "video",
    "analyzeduration": "100000",  # microseconds; FFmpeg would study the stream for 5 s first
    "http_proxy": "none",  # anything but an address overrules the environment's
    "tls_verify": "1",
}
STARTING = Fault("waiting", messages.Starting())


class Stream(Source):
    """It reconnects by itself after any fault but a refused password: many cameras lock after a few of those."""

    kind = "stream"

    def __init__(
        self, address: str, clock: Callable[[], float] = monotonic, retry_seconds: float = RETRY_SECONDS
    ) -> None:
        self._address = Address.parse(address)
        super().__init__(self._address.name)
        self._clock, self._retry_seconds = clock, retry_seconds
        self._heard_at = math.inf  # the last frame of this connection
        self._fault = STARTING

    @property
    def fault(self) -> Fault | None:
        """A stall is told by the clock, since FFmpeg can wait far longer than it was asked to."""
        if self._clock() - self._heard_at > STALL_SECONDS:
            return Fault("stalled", messages.StreamStalled(self.name))
        return self._fault

    def _produce(self) -> None:
        try:
            while not self._stopping.is_set():
                self._fault, self._heard_at = self._connect(), math.inf
                if self._fault.code == "password":
                    return
                self._stopping.wait(self._retry_seconds)
        except CompanionError as error:  # this computer has no decoder
            self._fault = Fault("unreadable", error.message)
        except Exception:
            log.exception("%s stopped", self.name)
            self._fault = Fault("unreadable", messages.StreamFailed(self.name))

    def _connect(self) -> Fault:
        """Streams for as long as the camera works, and then says why it stopped."""
        from companion.sources.decoding import NOT_ALLOWED, UNPLAYABLE, Decoder, TooLarge

        address, trusted = self._address, ssl.get_default_verify_paths().cafile
        options = OPTIONS | ({"ca_file": trusted} if trusted else {})
        _exempt_from_proxy(address.host)
        try:
            if address.encrypted:
                _check_certificate(address)
            with closing(Decoder(address.url, options, (PATIENCE_SECONDS, PATIENCE_SECONDS))) as decoder:
                self._watch(decoder)
        except ssl.SSLCertVerificationError as error:
            return Fault("certificate", messages.Untrusted(self.name, error.verify_message.rstrip(".")))
        except NOT_ALLOWED:
            return Fault("password", messages.WrongPassword(self.name))
        except TooLarge:
            return Fault("unreadable", messages.StreamTooLarge(self.name, VIDEO_PIXELS // 10**6))
        except UNPLAYABLE:
            pass
        return Fault("busy", messages.Unreachable(self.name))

    def _watch(self, decoder: "Decoder") -> None:
        opened_at = lit_at = self._clock()
        passed_at = -math.inf
        for frames in decoder.batches():  # every frame is decoded, since the next is built on it
            now = self._clock()
            if self._stopping.is_set() or now - max(opened_at, passed_at) > PATIENCE_SECONDS:
                return
            if not frames or now - passed_at < FRAME_GAP:
                continue
            picture = decoder.picture_of(frames[-1])
            self._heard_at = passed_at = now
            if not is_black(picture):
                lit_at, self._fault = now, None
                self._offer(Frame(picture, now))
            elif now - lit_at > BLACK_SECONDS:
                self._fault = BLACK


def _exempt_from_proxy(host: str) -> None:
    """For `rtsps`, FFmpeg takes no option about proxies: it only reads the environment."""
    exempt = (os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")).split(",")
    if host not in exempt:
        os.environ["no_proxy"] = ",".join(filter(None, [*exempt, host]))


def _check_certificate(address: Address) -> None:
    """Before any password is sent. FFmpeg calls a bad certificate an I/O error, and its older versions check none."""
    with socket.create_connection((address.host, address.port), PATIENCE_SECONDS) as connection:
        ssl.create_default_context().wrap_socket(connection, server_hostname=address.host).close()
