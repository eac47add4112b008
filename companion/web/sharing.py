"""The port on the home network: shut until the host opens it, and then only for those who know the secret."""

import hmac
import ipaddress
import json
import os
import re
import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.web import messages
from companion.web.listener import Listener
from companion.web.roles import Role

FORMAT_VERSION = 1
GUESTS_FILE, TABLE_FILE, TABLET_FILE, ADDRESS_FILE = "sharing.json", "table.json", "tablet.json", "address.json"
SECRET_BYTES = 16
VIRTUAL = re.compile(  # adapters of virtual machines, containers and VPNs, which no phone can reach
    r"virtual|hyper-v|vmware|vpn|wireguard|zerotier|\b(veth|docker|br-|bridge|virbr|vbox|vmnet|u?tun|tap|wg|zt|wsl)",
    re.I,
)
HOME_NETWORKS = tuple(map(ipaddress.ip_network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")))  # likeliest first
FROM_NETWORK = "companion.from_network"  # set in the WSGI environment of every request that came through this port


def home_addresses() -> list[str]:
    """This computer's private IPv4 addresses, the likeliest to be the home Wi-Fi first."""
    import ifaddr

    adapters = ifaddr.get_adapters()
    own = [(ip.ip, f"{one.nice_name} {ip.nice_name}") for one in adapters for ip in one.ips if isinstance(ip.ip, str)]
    private = [(ip, name) for network in HOME_NETWORKS for ip, name in own if ipaddress.ip_address(ip) in network]
    return [ip for ip, name in sorted(private, key=lambda found: bool(VIRTUAL.search(found[1])))]


class Sharing:
    """The secret and the port outlive a restart, so that phones come back by themselves once sharing is on again.

    On a computer with no screen, a second secret makes a tablet the table screen. A third does the same for a tablet
    that the table screen has invited, until another screen switches sharing off.
    """

    def __init__(self, folder: Path, addresses: Callable[[], list[str]] = home_addresses) -> None:
        self.addresses = addresses
        self._folder = folder
        self._lock = threading.Lock()
        self._listener: Listener | None = None
        self._secret = self._table_secret = self._tablet_secret = ""
        self._was_on = any(os.path.isfile(folder / name) for name in (GUESTS_FILE, TABLET_FILE))
        self.address = ""

    @property
    def link(self) -> str:
        """What the QR code says; empty while sharing is off."""
        return self._link(self._secret)

    @property
    def table_link(self) -> str:
        return self._link(self._table_secret)

    @property
    def tablet_link(self) -> str:
        """It asks the tablet to be the camera too."""
        return self._link(self._tablet_secret, "?camera")

    @property
    def lapsed(self) -> bool:
        """It was on when the companion stopped, so phones are waiting."""
        return self._listener is None and self._was_on

    def role_of(self, secret: str) -> Role:
        if _same(secret, self._table_secret) or self.is_tablet(secret):
            return Role.TABLE
        return Role.GUEST if _same(secret, self._secret) else Role.STRANGER

    def is_tablet(self, secret: str) -> bool:
        return _same(secret, self._tablet_secret)

    def open(self, app: Any, address: str = "", for_table: bool = False, for_tablet: bool = False) -> None:
        from companion.web.certificate import tls_context

        def from_network(environ: dict[str, Any], start_response: Any) -> Any:
            return app({**environ, FROM_NETWORK: True}, start_response)

        addresses = self.addresses()
        if not addresses:
            raise CompanionError(messages.NoHomeNetwork())
        with self._lock:
            if address in addresses:
                self._keep(ADDRESS_FILE, address=address)
            chosen = (address, self.address if self._listener else "", self._kept(ADDRESS_FILE).get("address"))
            address = next((one for one in chosen if one in addresses), addresses[0])
            (secret, port), (table_secret, table_port) = (
                self._secret_and_port(GUESTS_FILE),
                self._secret_and_port(TABLE_FILE),
            )
            if self._listener is None or address != self.address:
                self._stop_listening()
                wanted = (for_table and table_port) or port
                self._listener = _listen(from_network, address, wanted, tls_context(self._folder, address))
            self._secret, self.address = self._secret or secret, address
            self._keep(GUESTS_FILE, secret=self._secret, port=self._listener.port)
            if for_table:
                self._table_secret = table_secret
                self._keep(TABLE_FILE, secret=table_secret, port=self._listener.port)
            if for_tablet or self._kept(TABLET_FILE):
                self._tablet_secret = self._tablet_secret or self._secret_and_port(TABLET_FILE)[0]
                self._keep(TABLET_FILE, secret=self._tablet_secret, port=self._listener.port)

    def close(self, *, forget: bool, keep_tablet: bool = False) -> None:
        """With `forget`, the codes that have been scanned so far never work again. The table screen stays in."""
        with self._lock:
            self._secret, self._tablet_secret = "", self._tablet_secret if keep_tablet else ""
            if not (forget and (self._table_secret or self._tablet_secret)):
                self._stop_listening()
            if forget:
                self._was_on = False
                for name in (GUESTS_FILE,) if self._tablet_secret else (GUESTS_FILE, TABLET_FILE):
                    with suppress(OSError):
                        (self._folder / name).unlink()

    def _link(self, secret: str, query: str = "") -> str:
        """A browser sends no fragment, so the secret stays out of every request's address."""
        listener = self._listener
        return f"https://{self.address}:{listener.port}/join{query}#{secret}" if listener and secret else ""

    def _stop_listening(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            listener.stop()

    def _secret_and_port(self, name: str) -> tuple[str, int]:
        match self._kept(name):
            case {"secret": str(secret), "port": int(port)} if len(secret) >= SECRET_BYTES and 0 < port < 2**16:
                return secret, port
        return secrets.token_urlsafe(SECRET_BYTES), 0

    def _kept(self, name: str) -> dict[str, Any]:
        with suppress(OSError, ValueError, RecursionError):
            match json.loads((self._folder / name).read_bytes()):
                case {"version": version, **kept} if version == FORMAT_VERSION:
                    return {str(key): value for key, value in kept.items()}
        return {}

    def _keep(self, name: str, **facts: object) -> None:
        from companion.web.certificate import write_private

        with suppress(OSError):  # phones then have to scan the code again after a restart
            write_private(self._folder / name, json.dumps({"version": FORMAT_VERSION, **facts}).encode())


def _same(offered: str, secret: str) -> bool:
    return bool(secret) and hmac.compare_digest(offered.encode(errors="replace"), secret.encode())


def _listen(app: Any, address: str, port: int, tls: Any) -> Listener:
    for wanted in (port, 0):
        with suppress(OSError):
            return Listener(app, address, wanted, tls)
    raise CompanionError(messages.SharingFailed(address))
