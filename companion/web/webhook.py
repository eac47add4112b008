"""Posts each event to one address, in order, from a thread of its own.

It uses `http.client`, which knows no proxy and follows no redirect, and which tells a receiver that could not be
reached from one that may have got the event. Only in the first case is an event tried again, so none arrives twice.
"""

import http.client
import json
import logging
import threading
import time
from base64 import b64encode
from contextlib import closing
from dataclasses import dataclass, field
from urllib.parse import quote, unquote_to_bytes, urlsplit

from companion.errors import CompanionError
from companion.games.engine import Json
from companion.play.events import Events
from companion.web import messages
from companion.words.encoding import in_words

ANSWER_SECONDS = 5.0
RETRY_SECONDS = 1.0
OUTAGE_SECONDS = 60.0  # after which what has piled up is dropped, so that no light flashes for yesterday's winner
FAREWELL_SECONDS = 1.0  # for the last events, when the companion stops
CONNECTIONS: dict[str, type[http.client.HTTPConnection]] = {
    "http": http.client.HTTPConnection,
    "https": http.client.HTTPSConnection,
}

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Receiver:
    scheme: str
    host: str
    port: int
    path: str = field(repr=False)  # it is often the secret
    headers: dict[str, str] = field(repr=False)

    @classmethod
    def at(cls, url: str) -> "Receiver":
        try:
            parts = urlsplit(url)
            host = (parts.hostname or "").encode("idna").decode()
            port = CONNECTIONS[parts.scheme].default_port if parts.port is None else parts.port
            CONNECTIONS[parts.scheme](host, port)  # it checks the name, and connects to nothing
            path = quote((parts.path or "/") + f"?{parts.query}" * bool(parts.query), safe="%/?:@!$&'()*+,;=")
        except (KeyError, ValueError, http.client.InvalidURL):
            host = ""
        if not host or not port:
            raise CompanionError(messages.BadWebhook())
        headers = {"Content-Type": "application/json"}
        if parts.username is not None:
            login = unquote_to_bytes(f"{parts.username}:{parts.password or ''}")
            headers["Authorization"] = f"Basic {b64encode(login).decode()}"
        return cls(parts.scheme, host, port, path, headers)


class Webhook:
    """Its queue is the events that are kept."""

    def __init__(self, receiver: Receiver, events: Events) -> None:
        self._receiver, self._events = receiver, events
        self._stopping = threading.Event()
        self._unreachable_since: float | None = None
        self._complained = False
        self._thread = threading.Thread(target=self._run, name="webhook", daemon=True)
        self._thread.start()

    def close(self) -> None:
        """After the events have been closed."""
        self._stopping.set()
        self._thread.join(FAREWELL_SECONDS)

    def _run(self) -> None:
        sent = 0
        while waiting := self._events.after(sent, None):
            if self._post(waiting[0]):
                sent, self._unreachable_since = waiting[0]["n"], None
                continue
            self._unreachable_since = self._unreachable_since or time.monotonic()
            if time.monotonic() - self._unreachable_since > OUTAGE_SECONDS:
                sent, self._unreachable_since = waiting[-1]["n"], None
            if self._stopping.wait(RETRY_SECONDS):
                return

    def _post(self, event: Json) -> bool:
        """False if it certainly did not arrive."""
        receiver, connected = self._receiver, False
        try:
            with closing(CONNECTIONS[receiver.scheme](receiver.host, receiver.port, timeout=ANSWER_SECONDS)) as line:
                line.connect()
                connected = True
                line.request("POST", receiver.path, json.dumps(in_words(event)), receiver.headers)
                answer = line.getresponse()
                self._note(f"{answer.status} {answer.reason}" if answer.status >= 300 else "")
        except (OSError, http.client.HTTPException) as error:
            self._note(str(error) or type(error).__name__)
        return connected

    def _note(self, trouble: str) -> None:
        """Once, until it has worked again."""
        if trouble and not self._complained:
            log.warning("%s", messages.WebhookFailed(self._receiver.host, trouble))
        self._complained = bool(trouble)
