"""Routes whose annotations say what they take and give. The same annotations decode, encode and describe.

A parameter called `body` is a struct sent as JSON, or bytes marked with `Upload`; `query` is a struct; the others are
in the path. The answer is a struct, or a `Response` marked with `Media`.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any, TypeVar, get_type_hints

from flask import Blueprint, Response
from msgspec import Struct

from companion import limits
from companion.web.decoding import body_as, body_stream, query_as
from companion.web.encoding import encoded
from companion.words.message import Message

Handler = TypeVar("Handler", bound=Callable[..., Struct | Response])


@dataclass(frozen=True)
class Upload:
    most_bytes: int = limits.UPLOAD_BYTES
    too_big: Message | None = None
    streamed: bool = False  # the route gets a file to read, in place of bytes


@dataclass(frozen=True)
class Media:
    type: str
    form: Any = None  # the struct that a JSON file holds
    may_be_empty: bool = False  # with status 204


Photo = Annotated[bytes, Upload()]
Jpeg = Annotated[Response, Media("image/jpeg")]
Svg = Annotated[Response, Media("image/svg+xml")]
Zip = Annotated[Response, Media("application/zip")]


class Route:
    """Flask's view function."""

    def __init__(self, method: str, handler: Callable[..., Struct | Response]) -> None:
        self.method, self.handler = method, handler
        hints = {name: _mark_or_type(hint) for name, hint in get_type_hints(handler, include_extras=True).items()}
        self.body: type[Struct] | Upload | None = hints.get("body")
        self.query: type[Struct] | None = hints.get("query")
        self.answer: Any = hints["return"]  # `Media`, a struct, or a union of structs

    def __call__(self, **arguments: object) -> Response:
        if isinstance(self.body, Upload):
            stream = body_stream(self.body.most_bytes, self.body.too_big)
            arguments["body"] = stream if self.body.streamed else stream.read()
        elif self.body:
            arguments["body"] = body_as(self.body)
        if self.query:
            arguments["query"] = query_as(self.query)
        answer = self.handler(**arguments)
        return answer if isinstance(answer, Response) else encoded(answer)


class Routes:
    """One area's. Who may use each is in `rights`."""

    def __init__(self, name: str, prefix: str = "") -> None:
        self.blueprint = Blueprint(name, __name__, url_prefix=prefix)

    def get(self, rule: str) -> Callable[[Handler], Handler]:
        return partial(self._add, "GET", rule)

    def post(self, rule: str) -> Callable[[Handler], Handler]:
        return partial(self._add, "POST", rule)

    def _add(self, method: str, rule: str, handler: Handler) -> Handler:
        self.blueprint.add_url_rule(rule, handler.__name__, Route(method, handler), methods=[method])
        return handler


def _mark_or_type(hint: Any) -> Any:
    return next((mark for mark in getattr(hint, "__metadata__", ()) if isinstance(mark, Upload | Media)), hint)
