"""Reads what a request carries, refusing anything of the wrong shape or size with a plain message."""

import json
from typing import Any, TypeVar

from flask import abort, g, request

from companion import limits
from companion.errors import CompanionError

T = TypeVar("T")

JSON_BYTES = 200_000  # the largest real body, a correction of a whole pile, is under a tenth of this
DEEPEST_NESTING = 12
LARGEST_NUMBER = 10**9
GARBLED = "That did not arrive properly. Reload the page and try again."


def upload(most_bytes: int = limits.UPLOAD_BYTES) -> bytes:
    """The raw body. Its announced length is checked before any of it is read."""
    if (request.content_length or 0) > most_bytes:
        abort(413, f"That is too big: the most that can be sent is {most_bytes / 1e6:.3g} MB.")
    request.max_content_length = most_bytes
    return request.get_data(cache=False)


class Fields:
    """A JSON object whose fields are checked as they are taken."""

    def __init__(self, values: Any) -> None:
        if not isinstance(values, dict):
            raise CompanionError(GARBLED)
        self.values: dict[str, Any] = values

    def take(self, name: str, kind: type[T], default: T | None = None) -> T:
        value = self.values.get(name)
        if value is None:
            value = default
        if type(value) is not kind:  # not isinstance, to which True is a number
            raise CompanionError(GARBLED)
        return value

    def take_list(self, name: str, kind: type[T]) -> list[T]:
        values = self.take(name, list, [])
        if any(type(value) is not kind for value in values):
            raise CompanionError(GARBLED)
        return values

    def maybe(self, name: str, kind: type[T]) -> T | None:
        return None if self.values.get(name) is None else self.take(name, kind)


def fields() -> Fields:
    """Kept for the request, since the body can be read only once, and a right may depend on it."""
    if "fields" not in g:
        try:
            values = json.loads(upload(JSON_BYTES) or b"{}")
            _check(values, DEEPEST_NESTING)
        except (ValueError, RecursionError):
            raise CompanionError(GARBLED) from None
        g.fields = Fields(values)
    return g.fields


def _check(value: Any, depth: int) -> None:
    """Raise ValueError for what JSON allows but SQLite, UTF-8 or arithmetic would choke on."""
    if depth == 0:
        raise ValueError("nested too deeply")
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
        raise ValueError("not a sensible number")
    elif isinstance(value, dict | list):
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, depth - 1)
