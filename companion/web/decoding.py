"""From what a request carries to the struct that its route takes."""

from typing import IO, Any, TypeVar

import msgspec
from flask import abort, g, request

from companion import limits
from companion.errors import CompanionError
from companion.web import messages
from companion.words.message import Message

T = TypeVar("T")

JSON_BYTES = 200_000  # the largest real body, a correction of a whole pile, is under a tenth of this
DEEPEST_NESTING = 12
LARGEST_NUMBER = 10**9


class Garbled(CompanionError):
    def __init__(self, detail: str) -> None:
        super().__init__(messages.Garbled())
        self.detail = detail  # names the field, for programmers


def body_stream(most_bytes: int, too_big: Message | None = None) -> IO[bytes]:
    """Its announced length is checked before any of it is read."""
    if (request.content_length or 0) > most_bytes:
        abort(413, too_big or messages.UploadTooBig(most_bytes / limits.MEGABYTE))
    request.max_content_length = most_bytes
    return request.stream


def body_as(form: type[T]) -> T:
    """A field that is null counts as left out."""
    try:
        if "body" not in g:  # it can be read only once, and a right may depend on it
            body = msgspec.json.decode(body_stream(JSON_BYTES).read() or b"{}", type=dict[str, Any])
            _check_limits(body, DEEPEST_NESTING)
            g.body = {name: value for name, value in body.items() if value is not None}
        return msgspec.convert(g.body, form)
    except (ValueError, RecursionError) as error:
        raise Garbled(str(error)) from None


def query_as(form: type[T]) -> T:
    try:
        return msgspec.convert(request.args.to_dict(), form, strict=False)
    except ValueError as error:
        raise Garbled(str(error)) from None


def _check_limits(value: object, depth: int) -> None:
    """Events and hands are each game's own, so no struct here can keep out what SQLite or arithmetic would choke on."""
    if depth == 0:
        raise ValueError(f"JSON is nested more than {DEEPEST_NESTING} deep")
    if isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
        raise ValueError(f"A number is larger than {LARGEST_NUMBER}")
    if isinstance(value, dict | list):
        for item in value.values() if isinstance(value, dict) else value:
            _check_limits(item, depth - 1)
