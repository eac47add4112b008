"""A running dashboard: the table, the app, and its ports."""

import signal
import socket
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path

from companion import memory
from companion.errors import CompanionError
from companion.files import replace_file
from companion.play.camera.choice import Opener
from companion.play.table import Table
from companion.sources.camera import notice_new_cameras
from companion.web import messages
from companion.web.app import create_app
from companion.web.listener import Listener
from companion.web.sharing import Sharing, home_addresses
from companion.web.webhook import Receiver, Webhook

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8340  # the same each time, because a browser keeps its settings by port
PORT_FILE = "port"  # in the data folder, while it runs
STOPS = (signal.SIGINT, signal.SIGTERM)
NAP_SECONDS = 0.25  # a signal that reaches another thread is acted on only when the main one wakes


def running_at(data: Path) -> str | None:
    """The address of the copy that is using this folder, once it answers."""
    try:
        port = int((data / PORT_FILE).read_bytes())
        socket.create_connection((LOOPBACK, port), timeout=1).close()
    except (OSError, ValueError, OverflowError):
        return None
    return f"http://{LOOPBACK}:{port}/"


class Dashboard:
    """Answers at `url` from the moment it is made, until it is closed. Port 0 is any that is free."""

    def __init__(
        self,
        data: Path,
        port: int | None = None,
        source: Opener | None = None,
        addresses: Callable[[], list[str]] = home_addresses,
        webhook: Receiver | None = None,
    ) -> None:
        memory.keep_lean()
        with ExitStack() as opened:
            self.table = Table(data, source)
            opened.callback(self.table.close)
            self.sharing = Sharing(data / "phones", addresses)
            self.app = create_app(self.table, self.sharing)
            self._listener = self._listen(port)
            opened.pop_all()
        self._webhook = Webhook(webhook, self.table.events) if webhook else None
        self.port = self._listener.port
        self.url = f"http://{LOOPBACK}:{self.port}/"

    def close(self) -> None:
        self.table.changes.close()
        self.table.events.close()
        self.sharing.close(forget=False)
        self._listener.stop()
        self.table.close()
        if self._webhook:
            self._webhook.close()

    def share(self) -> str:
        """For a computer with no screen: lets phones in, and returns the link that makes a tablet the table screen."""
        self.sharing.open(self.app.wsgi_app, for_table=True)
        return self.sharing.table_link

    def run(self, open_browser: bool, more: str = "") -> None:
        """Prints the address, and serves until Ctrl+C, a request to stop, or Quit on the page."""
        for stop in STOPS:
            signal.signal(stop, lambda *_: setattr(self.table, "quitting", True))
        print(f"Table Companion is at {self.url}\n{more}Press Ctrl+C to stop it.", flush=True)
        with suppress(OSError):
            replace_file(self.table.data / PORT_FILE, str(self.port).encode())
        if open_browser:  # on its own thread, since a text browser would never return
            threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()
        while not self.table.quitting:
            time.sleep(NAP_SECONDS)  # unlike waiting on a lock, Ctrl+C interrupts this on Windows too
            notice_new_cameras()
        for stop in STOPS:  # saving and letting go of the camera must not be cut short
            signal.signal(stop, signal.SIG_IGN)
        with suppress(OSError):
            (self.table.data / PORT_FILE).unlink()
        if trouble := self.table.store.unsaved():
            raise CompanionError(messages.NotSaved(trouble))

    def _listen(self, port: int | None) -> Listener:
        try:
            return Listener(self.app, LOOPBACK, USUAL_PORT if port is None else port)
        except OSError:
            if port is None:
                return Listener(self.app, LOOPBACK, 0)
            raise CompanionError(messages.PortInUse(port)) from None
