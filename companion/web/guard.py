"""Who may ask what. Every request passes through here first."""

import secrets
import threading
import time
from collections.abc import Callable
from urllib.parse import urlsplit

from flask import Flask, abort, current_app, g, request
from werkzeug.wrappers import Response

from companion import limits
from companion.web.sharing import FROM_NETWORK, Sharing

SECRET_COOKIE = "companion-secret"
TABLE_COOKIE = "companion-table"
BROWSER_COOKIE = "companion-browser"
COOKIE_SECONDS = 30 * 24 * 3600
LOCAL_NAMES = ("127.0.0.1", "localhost")
OPEN_TO_ALL = ("static", "phones.join", "phones.be_the_table")  # the look of the pages, and the doors
UNCOUNTED = ("static", "pages.game_file", "pages.artwork")  # a page's first visit fetches dozens of these at once
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; media-src 'self' blob:; "
    "base-uri 'none'; form-action 'self'; frame-ancestors 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class Pace:
    """Counts each device's requests in the current second."""

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._second = -1
        self._counts: dict[str, int] = {}

    def allows(self, device: str) -> bool:
        with self._lock:
            if (second := int(self._clock())) != self._second:
                self._second, self._counts = second, {}
            self._counts[device] = self._counts.get(device, 0) + 1
            return self._counts[device] <= limits.REQUESTS_PER_SECOND


def is_host() -> bool:
    """Whether the request comes from the table screen: this computer, or the tablet that stands in for its screen."""
    return _is_local() or current_app.extensions["sharing"].is_table(request.cookies.get(TABLE_COOKIE, ""))


def _is_local() -> bool:
    return not request.environ.get(FROM_NETWORK)


def host_only() -> None:
    if not is_host():
        abort(403, "That can only be done on the table screen.")


def remember(response: Response, name: str, value: str) -> None:
    # Lax and not Secure: a phone must keep its cookies when it steps from HTTP to HTTPS to be the camera.
    response.set_cookie(name, value, max_age=COOKIE_SECONDS, httponly=True, samesite="Lax")


def install(app: Flask, sharing: Sharing, pace: Pace) -> None:
    @app.before_request
    def check() -> None:
        if request.endpoint not in UNCOUNTED and not pace.allows(f"{request.remote_addr} {_is_local()}"):
            abort(429, "This device is asking too fast. Close some of its tabs and try again.")
        _check_host(LOCAL_NAMES if _is_local() else (sharing.address,))
        _check_origin()
        invited = is_host() or sharing.admits(request.cookies.get(SECRET_COOKIE, ""))
        if not invited and request.endpoint not in OPEN_TO_ALL:
            abort(401, "Scan the code on the table screen to join.")
        g.browser = request.cookies.get(BROWSER_COOKIE, "")[:32] or secrets.token_hex(8)

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if "browser" in g and BROWSER_COOKIE not in request.cookies and request.endpoint not in UNCOUNTED:
            remember(response, BROWSER_COOKIE, g.browser)
        return response


def _check_host(names: tuple[str, ...]) -> None:
    """A web site that points its own name at this computer (DNS rebinding) still sends that name."""
    try:
        name = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        name = None
    if name not in names:
        abort(403, "Open Table Companion at the address that it printed, or scan its code.")


def _check_origin() -> None:
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin != f"{request.scheme}://{request.headers['Host']}"
    # Pictures and scripts are fetched without an Origin. A link from elsewhere may open a page, but nothing more.
    embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path.startswith("/api/")
    if foreign or embedded:
        abort(403, "Another web site tried to use Table Companion, and was refused.")
