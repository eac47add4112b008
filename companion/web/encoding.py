"""The edge: where the messages in an answer become words."""

import json
from functools import cache

from flask import Response, request
from msgspec import Struct

from companion.words.catalogue import ENGLISH, LOCALES
from companion.words.encoding import in_words


def language() -> str:
    return request.accept_languages.best_match(_languages(), ENGLISH)


def encoded(answer: Struct) -> Response:
    # Not msgspec's own encoder, which refuses a file's name that is not Unicode.
    return Response(json.dumps(in_words(answer, language()), separators=(",", ":")), mimetype="application/json")


@cache
def _languages() -> list[str]:
    return [ENGLISH, *sorted(catalogue.parents[1].name for catalogue in LOCALES.glob("*/LC_MESSAGES/*.mo"))]
