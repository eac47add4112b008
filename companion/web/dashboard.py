"""A running dashboard: the table, the app, and its doors."""

import signal
import threading
import time
import webbrowser
from collections.abc import Callable
from contextlib import ExitStack
from pathlib import Path

from companion import memory
from companion.errors import CompanionError
from companion.web.app import create_app
from companion.web.cameras import Opener
from companion.web.listener import Listener
from companion.web.sharing import Sharing, home_addresses
from companion.web.table import Table

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8340  # the same each time, because a browser keeps its settings by port
NAP_SECONDS = 0.5  # a signal that reaches another thread is acted on only when the main one wakes


class Dashboard:
    """Answers at `url` from the moment it is made, until it is closed. Port 0 is any that is free."""

    def __init__(
        self,
        data: Path,
        port: int | None = None,
        source: Opener | None = None,
        addresses: Callable[[], list[str]] = home_addresses,
    ) -> None:
        memory.keep_lean()
        with ExitStack() as opened:
            self.table = Table(data, source)
            opened.callback(self.table.close)
            self.sharing = Sharing(data / "phones", addresses)
            self.app = create_app(self.table, self.sharing)
            self._listener = self._listen(port)
            opened.pop_all()
        self.port = self._listener.port
        self.url = f"http://{LOOPBACK}:{self.port}/"

    def close(self) -> None:
        self.table.changes.close()
        self.sharing.close(forget=False)
        self._listener.stop()
        self.table.close()

    def run(self, open_browser: bool) -> None:
        """Prints the address, and serves until Ctrl+C or a request to stop."""
        signal.signal(signal.SIGTERM, signal.default_int_handler)
        try:
            print(f"Table Companion is at {self.url}\nPress Ctrl+C to stop it.", flush=True)
            if open_browser:  # on its own thread, since a text browser would never return
                threading.Thread(target=webbrowser.open, args=[self.url], daemon=True).start()
            while True:
                time.sleep(NAP_SECONDS)  # unlike waiting on a lock, Ctrl+C interrupts this on Windows too
        except KeyboardInterrupt:
            return

    def _listen(self, port: int | None) -> Listener:
        try:
            return Listener(self.app, LOOPBACK, USUAL_PORT if port is None else port)
        except OSError:
            if port is None:
                return Listener(self.app, LOOPBACK, 0)
            raise CompanionError(
                f"Port {port} is in use, or is not allowed. Choose another with --port, or leave --port out."
            ) from None
