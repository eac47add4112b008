"""The description of every route under `/api/`, made from the routes' own annotations."""

import re
from collections.abc import Sequence
from typing import Any

from flask import Flask
from msgspec import Struct

from companion import quick
from companion.games import NAMES, load
from companion.games.engine import Json
from companion.games.interface.answers import Proof
from companion.games.interface.views import Look, View
from companion.games.setup import GameDescription
from companion.web.catalogue import entry_type
from companion.web.forms import Refusal
from companion.web.routing import Media, Route, Upload
from companion.web.schemas import Schemas

JSON = "application/json"
PLACEHOLDER = re.compile(r"<(?:(\w+)(?:\((.*)\))?:)?(\w+)>")  # its converter, that one's choices, and its name


class OpenApi(Struct):
    openapi: str
    info: dict[str, str]
    paths: dict[str, Json]
    components: dict[str, dict[str, Json]]


def describe_routes(app: Flask) -> OpenApi:
    schemas, paths = Schemas(_variants()), dict[str, Json]()
    for rule in app.url_map.iter_rules():
        if rule.rule.startswith("/api/"):
            route = app.view_functions[rule.endpoint]
            assert isinstance(route, Route), f"{rule} is not typed"
            operation = {"operationId": rule.endpoint} | _operation(route, rule.rule, schemas)
            paths.setdefault(PLACEHOLDER.sub(r"{\3}", rule.rule), {})[route.method.lower()] = operation
    return OpenApi("3.1.0", {"title": "Table Companion", "version": "1"}, paths, {"schemas": schemas.components})


def _variants() -> dict[type, Sequence[type]]:
    games = list(map(load, NAMES))
    return {
        View: [game.view_type for game in games],
        Look: [game.look_type for game in games],
        Proof: list(dict.fromkeys([Proof, *map(quick.proof_type, quick.SUBJECTS)])),
        GameDescription: list(map(entry_type, NAMES)),
    }


def _operation(route: Route, rule: str, schemas: Schemas) -> Json:
    parameters = [
        {"name": name, "in": "path", "required": True, "schema": _path_schema(converter, choices)}
        for converter, choices, name in PLACEHOLDER.findall(rule)
    ]
    if route.query:
        fields, required = schemas.fields(route.query, answer=False)
        parameters += [{"name": n, "in": "query", "required": n in required, "schema": s} for n, s in fields.items()]
    operation: Json = {"parameters": parameters, "responses": _responses(route.answer, schemas)}
    if route.handler.__doc__:
        operation["description"] = " ".join(route.handler.__doc__.split())
    if isinstance(route.body, Upload):
        limit = f"At most {route.body.most_bytes} bytes."
        operation["requestBody"] = {"description": limit, "content": {"application/octet-stream": {}}}
    elif route.body:
        operation["requestBody"] = {"content": {JSON: {"schema": schemas.of(route.body, answer=False)}}}
    return operation


def _path_schema(converter: str, choices: str) -> Json:
    if converter in ("game", "any"):
        return {"enum": choices.split(", ") if choices else list(NAMES)}
    return {"type": "integer" if converter == "id" else "string"}


def _responses(answer: Any, schemas: Schemas) -> Json:
    media = answer if isinstance(answer, Media) else Media(JSON, answer)
    content = {"schema": schemas.of(media.form, answer=True)} if media.form else {}
    responses: Json = {"200": {"description": "Done", "content": {media.type: content}}}
    if media.may_be_empty:
        responses["204"] = {"description": "Nothing new"}
    refusal = {JSON: {"schema": schemas.of(Refusal, answer=True)}}
    return responses | {"default": {"description": "Refused", "content": refusal}}
