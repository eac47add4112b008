"""A browser's requests without the browser: real sockets on the loopback address, and a cookie jar."""

import http.client
import itertools
import json
import ssl
import time
from dataclasses import dataclass
from http.cookies import SimpleCookie
from urllib.parse import urlsplit

PATIENCE = 30  # seconds
START_TILES = [["red", "blue", "yellow", "white"], ["yellow", "white", "blue", "red"]]

_tap_ids = itertools.count()


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)


class Visitor:
    def __init__(self, port, tls=None):
        self.port, self.tls, self.cookies = port, tls, {}

    def connect(self):
        if self.tls:
            return http.client.HTTPSConnection("127.0.0.1", self.port, timeout=PATIENCE, context=self.tls)
        return http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)

    def ask(self, method, path, body=None, headers=None):
        cookie = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        connection = self.connect()
        try:
            connection.request(method, path, body, {"Cookie": cookie, **(headers or {})})
            response = connection.getresponse()
            for line in response.headers.get_all("Set-Cookie", []):
                self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(line).items()}
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, headers=None):
        return self.ask("GET", path, headers=headers)

    def post(self, path, body=None, headers=None):
        return self.ask("POST", path, body if isinstance(body, bytes) else json.dumps(body or {}), headers)

    def state(self):
        return self.get("/api/state").json["state"]

    def tap_body(self, *events):
        state = self.state()
        return {"key": state["key"], "seen": state["view"]["version"], "tap": f"t{next(_tap_ids)}", "events": events}

    def play(self, *events):
        return self.post("/api/game/play", self.tap_body(*events))

    def start_fyra(self, players=("Ada", "Ben")):
        assert self.post("/api/start/fyra", {"players": players}).status == 200
        assert self.play({"event": "begin", "tiles": START_TILES}).status == 200


def host_of(dashboard):
    return Visitor(dashboard.port)


def trusting(data):
    """Accepts the certificate in this data folder, and checks the address in it."""
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    tls.load_verify_locations(data / "phones" / "certificate.pem")
    return tls


def arriving(link, data):
    """Does what the page behind the link does."""
    address = urlsplit(link)
    visitor = Visitor(address.port, trusting(data))
    assert visitor.post("/api/join", {"secret": address.fragment}).status == 200
    return visitor


def phone_of(dashboard, *, scans=True):
    link, data = host_of(dashboard).post("/api/sharing", {"on": True}).json["link"], dashboard.table.data
    return arriving(link, data) if scans else Visitor(urlsplit(link).port, trusting(data))


def tablet_of(dashboard):
    return arriving(dashboard.share(), dashboard.table.data)


def eventually(condition):
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result
