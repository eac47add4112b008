"""The edge: where the messages in an answer become words."""

import json

from flask import Response, request
from msgspec import Struct

from companion.web import cookies
from companion.words.catalogue import ENGLISH, languages
from companion.words.encoding import in_words


def language() -> str:
    """Werkzeug's `best_match` would answer "es-MX, en" with English."""
    accepted = [tag.lower().replace("_", "-").split("-")[0] for tag, quality in request.accept_languages if quality]
    return next(
        (code for code in (request.cookies.get(cookies.LANGUAGE, ""), *accepted) if code in languages()), ENGLISH
    )


def encoded(answer: Struct) -> Response:
    # Not msgspec's own encoder, which refuses a file's name that is not Unicode.
    return Response(json.dumps(in_words(answer, language()), separators=(",", ":")), mimetype="application/json")
