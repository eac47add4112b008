"""One listening port, on cheroot, with the three things that browsers make necessary.

Browsers open connections and then say nothing, so a connection gets a thread only once it has spoken. The first
byte decides whether a connection speaks HTTPS or HTTP, so that an address typed without its scheme can be led on to
HTTPS. And the body of a refused request is dropped instead of read into memory.
"""

import logging
import socket
import ssl
import sys
import threading
from typing import Any

from cheroot import server, wsgi
from cheroot.makefile import MakeFile

THREADS = 40  # comfortably more than `changes.MOST_WAITING`, so that taps and pictures always find one
SILENCE_SECONDS = 10  # a connection that says nothing for this long is closed
HEADER_BYTES = 32_768
DRAIN_BYTES = 1_000_000  # an unread body up to this size is skipped, so that its sender still hears the refusal
TLS_HANDSHAKE = b"\x16"

log = logging.getLogger(__name__)


class _Request(server.HTTPRequest):
    def send_headers(self) -> None:
        if getattr(self.rfile, "remaining", 0) > DRAIN_BYTES or self.chunked_read:
            self.close_connection = True
        super().send_headers()


class _Connection(server.HTTPConnection):
    RequestHandlerClass = _Request
    _greeted = False

    def communicate(self) -> bool:
        if not self._greeted:
            self._greeted = True
            try:
                self._start_tls_if_asked()
            except OSError:  # most often a phone that has not accepted the certificate yet
                return False
        return bool(super().communicate())

    def _start_tls_if_asked(self) -> None:
        if self.socket.recv(1, socket.MSG_PEEK) != TLS_HANDSHAKE:
            return
        if self.server.tls is None:
            raise ConnectionAbortedError("this port speaks only HTTP")
        self.socket = self.server.tls.wrap_socket(self.socket, server_side=True, do_handshake_on_connect=False)
        self.rfile = MakeFile(self.socket, "rb", self.rbufsize)
        self.wfile = MakeFile(self.socket, "wb", self.wbufsize)
        self.ssl_env = {"wsgi.url_scheme": "https", "HTTPS": "on"}
        self.socket.do_handshake()


class Listener(wsgi.Server):
    """Serves `app` from the moment it is made. Raises `OSError` if the port can't be had."""

    ConnectionClass = _Connection
    keep_alive_conn_limit = 200  # under the 512 sockets that `select` can watch on Windows
    max_request_header_size = HEADER_BYTES
    expiration_interval = 0.2  # also the longest wait for `stop`

    def __init__(self, app: Any, address: str, port: int, tls: ssl.SSLContext | None = None) -> None:
        super().__init__(
            (address, port), app, THREADS, request_queue_size=128, timeout=SILENCE_SECONDS, shutdown_timeout=1
        )
        self.tls = tls
        self.prepare()
        if sys.platform != "win32":  # where the option would let another program take the port over
            # cheroot leaves this off a port that the system chose, which a restart then can't have for a minute.
            self.socket.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.port = int(self.bind_addr[1])
        threading.Thread(target=self.serve, name=f"listener {self.port}", daemon=True).start()

    def process_conn(self, conn: server.HTTPConnection) -> None:
        if conn.last_used is None:
            self.put_conn(conn)  # cheroot watches it with the idle keep-alive connections, and hands it back
        else:
            super().process_conn(conn)

    def error_log(self, msg: str = "", level: int = logging.INFO, traceback: bool = False) -> None:
        # Below ERROR these are phones going to sleep in mid-request, which a family's terminal can do without.
        log.log(level if level >= logging.ERROR else logging.DEBUG, msg, exc_info=traceback)
