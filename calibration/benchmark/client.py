"""Asks the dashboard for what its page would."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

PATIENCE = 60  # seconds
PICTURE_SECONDS = 0.1


class Page:
    def __init__(self, url: str) -> None:
        self._url = url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def fetch(self, path: str = "") -> bytes:
        with self._opener.open(self._url + path, timeout=PATIENCE) as response:
            return bytes(response.read())

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Waits for each change of state, and asks for the camera's picture ten times a second."""
        closed = threading.Event()
        state = json.loads(self.fetch("api/state"))["state"]

        def follow_state() -> None:
            seen = state
            with suppress(OSError, HTTPException):  # the server may stop while a request waits
                while not closed.is_set():
                    answer = self.fetch(f"api/state?run={seen['run']}&seen={seen['number']}")
                    seen = json.loads(answer).get("state", seen)  # a server that is closing sends none

        def follow_picture() -> None:
            while not closed.wait(PICTURE_SECONDS):
                self.fetch("api/camera/picture")

        pictures = threading.Thread(target=follow_picture, daemon=True)
        pictures.start()
        threading.Thread(target=follow_state, daemon=True).start()
        try:
            yield
        finally:
            closed.set()
            pictures.join()
