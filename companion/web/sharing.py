"""The door to the home network: shut until the host opens it, and then only for those who know the secret."""

import hmac
import ipaddress
import json
import os
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.web.listener import Listener

FORMAT_VERSION = 1
SECRET_BYTES = 16
HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))  # likeliest first
FROM_NETWORK = "companion.from_network"  # set in the WSGI environment of every request that came through this door


def home_addresses() -> list[str]:
    """This computer's private IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    import ifaddr

    own = [ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)]
    return [address for network in HOME_NETWORKS for address in own if ipaddress.ip_address(address) in network]


class Sharing:
    """The secret and the port outlive a restart, so that phones come back by themselves once sharing is on again."""

    def __init__(self, folder: Path, addresses: Callable[[], list[str]] = home_addresses) -> None:
        self.addresses = addresses
        self._folder = folder
        self._file = folder / "sharing.json"
        self._lock = threading.Lock()
        self._listener: Listener | None = None
        self._secret = ""
        self._was_on = os.path.isfile(self._file)
        self.address = ""

    @property
    def link(self) -> str:
        """What the QR code says; empty while sharing is off."""
        listener = self._listener
        return f"http://{self.address}:{listener.port}/join/{self._secret}" if listener else ""

    @property
    def lapsed(self) -> bool:
        """It was on when the companion stopped, so phones are waiting."""
        return self._listener is None and self._was_on

    def admits(self, secret: str) -> bool:
        return bool(self._secret) and hmac.compare_digest(secret.encode(errors="replace"), self._secret.encode())

    def open(self, app: Any, address: str = "") -> None:
        from companion.web.certificate import tls_context, write_private

        def from_network(environ: dict[str, Any], start_response: Any) -> Any:
            return app({**environ, FROM_NETWORK: True}, start_response)

        addresses = self.addresses()
        if not addresses:
            raise CompanionError("This computer is not on a home network. Connect it to the same Wi-Fi as the phones.")
        address = address if address in addresses else addresses[0]
        with self._lock:
            if self._listener and address == self.address:
                return
            self._stop_listening()
            secret, port = self._remembered()
            self._listener = _listen(from_network, address, port, tls_context(self._folder, address))
            self._secret, self.address = secret, address
            kept = {"version": FORMAT_VERSION, "secret": secret, "port": self._listener.port}
            with suppress(OSError):  # phones then have to scan the code again after a restart
                write_private(self._file, json.dumps(kept).encode())

    def close(self, *, forget: bool) -> None:
        """With `forget`, the codes that phones have scanned so far never work again."""
        with self._lock:
            self._stop_listening()
            if forget:
                self._was_on = False
                with suppress(OSError):
                    self._file.unlink()

    def _stop_listening(self) -> None:
        listener, self._listener, self._secret = self._listener, None, ""
        if listener:
            listener.stop()

    def _remembered(self) -> tuple[str, int]:
        with suppress(OSError, ValueError):
            match json.loads(self._file.read_bytes()):
                case {"version": version, "secret": str(secret), "port": int(port)}:
                    if version == FORMAT_VERSION and len(secret) >= SECRET_BYTES and 0 < port < 2**16:
                        return secret, port
        return secrets.token_urlsafe(SECRET_BYTES), 0


def _listen(app: Any, address: str, port: int, tls: Any) -> Listener:
    for wanted in (port, 0):
        with suppress(OSError):
            return Listener(app, address, wanted, tls)
    raise CompanionError(f"This computer would not let phones in at {address}. Check its firewall and its Wi-Fi.")
