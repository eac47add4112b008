"""Asks the dashboard for what its page would."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPException
from http.cookiejar import CookieJar
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

PATIENCE = 60  # seconds
PICTURE_SECONDS = 0.4  # as the page asks while nothing stirs


class Page:
    def __init__(self, url: str) -> None:
        self._url = url
        self._opener = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def fetch(self, path: str = "") -> bytes:
        with self._opener.open(self._url + path, timeout=PATIENCE) as response:
            return bytes(response.read())

    @contextmanager
    def watching(self) -> Iterator[None]:
        """Waits for each change of state, and asks for any newer picture."""
        closed = threading.Event()
        state = json.loads(self.fetch("api/state"))["state"]

        def follow_state() -> None:
            seen = state
            with suppress(OSError, HTTPException):  # the server may stop while a request waits
                while not closed.is_set():
                    answer = self.fetch(f"api/state?run={seen['run']}&seen={seen['number']}")
                    seen = json.loads(answer).get("state", seen)  # a server that is closing sends none

        def follow_picture() -> None:
            frame = ""
            while not closed.wait(PICTURE_SECONDS):
                with self._opener.open(f"{self._url}api/camera/picture?after={frame}", timeout=PATIENCE) as response:
                    frame, _ = response.headers["Frame"], response.read()

        pictures = threading.Thread(target=follow_picture, daemon=True)
        pictures.start()
        threading.Thread(target=follow_state, daemon=True).start()
        try:
            yield
        finally:
            closed.set()
            pictures.join()
