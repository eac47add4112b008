"""Every request passes through here first: how it came, who sent it, and whether they have the right."""

import secrets
import threading
import time
from collections.abc import Callable
from urllib.parse import urlsplit

from flask import Flask, abort, g, redirect, request
from werkzeug.wrappers import Response

from companion import limits
from companion.web import cookies, messages, rights
from companion.web.encoding import language
from companion.web.roles import Role
from companion.web.sharing import FROM_NETWORK, Sharing
from companion.words.message import say

LOCAL_NAMES = ("127.0.0.1", "localhost")
RENEWS_COOKIES = "play.state"  # which an open page asks for all day, whether or not it is ever reloaded
UNCOUNTED = ("static", "pages.game_file", "pages.artwork")  # a page's first visit fetches dozens of these at once
REFUSALS = {
    Role.STRANGER: (401, messages.JoinFirst()),
    Role.GUEST: (403, messages.OnlyTableScreen()),
    Role.TABLE: (403, messages.OnlyComputer()),
    Role.COMPUTER: (403, messages.Nobody()),
}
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


def install(app: Flask, sharing: Sharing, pace: Pace) -> None:
    @app.before_request
    def check() -> Response | None:
        local = not request.environ.get(FROM_NETWORK)
        if request.endpoint not in UNCOUNTED and not pace.allows(f"{request.remote_addr} {local}"):
            abort(429, messages.TooFast())
        _check_host(LOCAL_NAMES if local else (sharing.address,))
        if not (local or request.is_secure):
            return _turn_away()
        _check_origin()
        g.role = Role.COMPUTER if local else _role_by_cookie(sharing)
        g.browser = request.cookies.get(cookies.BROWSER, "")[:32] or secrets.token_hex(8)
        # An address that does not exist is called so to all but strangers.
        if not (rights.allows(g.role, request.endpoint) if request.endpoint else g.role > Role.STRANGER):
            abort(*REFUSALS[g.role])
        return None

    @app.after_request
    def protect(response: Response) -> Response:
        response.headers.update(HEADERS)
        response.headers.setdefault("Cache-Control", "no-store")
        if g.get("role", Role.STRANGER) > Role.STRANGER and request.endpoint not in UNCOUNTED:
            _keep_cookies(response, sharing)
        return response


def _role_by_cookie(sharing: Sharing) -> Role:
    return max(sharing.role_of(request.cookies.get(name, "")) for name in cookies.SECRETS.values())


def _keep_cookies(response: Response, sharing: Sharing) -> None:
    renewing = request.endpoint == RENEWS_COOKIES
    if renewing or cookies.BROWSER not in request.cookies:
        cookies.remember(response, cookies.BROWSER, g.browser, g.role)
    for role, name in cookies.SECRETS.items():
        # Looked at again, since the code may have changed while the request was waiting.
        if renewing and sharing.role_of(secret := request.cookies.get(name, "")) == role:
            cookies.remember(response, name, secret, role)


def _turn_away() -> Response:
    """Plain HTTP from another device gets no page. A bare address, as it is typed, is led on to HTTPS."""
    if request.path == "/":
        return redirect(f"https://{request.host}/")
    if request.path.startswith("/api/"):
        abort(401, messages.NotEncrypted())
    return Response(say(messages.NotEncrypted(), language()), 401, mimetype="text/plain")


def _check_host(names: tuple[str, ...]) -> None:
    """A web site that points its own name at this computer (DNS rebinding) still sends that name."""
    try:
        name = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        name = None
    if name not in names:
        abort(403, messages.WrongHost())


def _check_origin() -> None:
    origin = request.headers.get("Origin")
    foreign = origin is not None and origin != f"{request.scheme}://{request.headers['Host']}"
    # Pictures and scripts are fetched without an Origin. A link from elsewhere may open a page, but nothing more.
    embedded = request.headers.get("Sec-Fetch-Site") in ("cross-site", "same-site") and request.path.startswith("/api/")
    if foreign or embedded:
        abort(403, messages.OtherSite())
