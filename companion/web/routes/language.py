"""The language that a device has chosen for itself."""

from flask import Response, abort, after_this_request
from msgspec import Struct

from companion.web import cookies, messages
from companion.web.forms import Empty
from companion.web.roles import Role
from companion.web.routing import Routes
from companion.words.catalogue import languages

routes = Routes("language")


class LanguageChoice(Struct):
    language: str  # with "", the device follows its Accept-Language again


@routes.post("/api/language")
def choose(body: LanguageChoice) -> Empty:
    if body.language not in ("", *languages()):
        abort(400, messages.NoSuchLanguage())

    @after_this_request
    def set_cookie(response: Response) -> Response:
        cookies.remember(response, cookies.LANGUAGE, body.language, Role.TABLE)  # a guest's lasts as long
        return response

    return Empty()
