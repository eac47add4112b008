"""What a browser keeps for the companion: the secret that let it in, a name of its own, and its language."""

from flask import request
from werkzeug.wrappers import Response

from companion.web.roles import Role

SECRETS = {Role.TABLE: "companion-table", Role.GUEST: "companion-secret"}
BROWSER = "companion-browser"
LANGUAGE = "companion-language"
DAY_SECONDS = 24 * 3600
GUEST_DAYS, HOST_DAYS = 30, 400  # since the last use; Chrome keeps none for longer than 400


def remember(response: Response, name: str, value: str, role: Role) -> None:
    seconds = DAY_SECONDS * (HOST_DAYS if role >= Role.TABLE else GUEST_DAYS)
    response.set_cookie(name, value, max_age=seconds, secure=request.is_secure, httponly=True, samesite="Lax")
