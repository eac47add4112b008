"""JSON Schemas of structs, as they are sent.

msgspec's own describe what it would accept: every field with a default is optional, though an answer always has it,
and a field can't be one of several games' views.
"""

import dataclasses
from collections.abc import Mapping, Sequence
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, TypeVar, Union, get_args, get_origin, get_type_hints

from msgspec import Struct, UnsetType, structs

from companion.games.engine import Json
from companion.words.message import Message

SCALARS = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}


class Schemas:
    """`variants` gives, for a base struct, those that stand in its place."""

    def __init__(self, variants: Mapping[type, Sequence[type]]) -> None:
        self.components: dict[str, Json] = {}
        self._variants = variants
        self._names: dict[tuple[type, bool], str] = {}

    def of(self, form: Any, answer: bool) -> Json:
        origin, arguments = get_origin(form) or form, get_args(form)
        if form in (Any, object) or isinstance(form, TypeVar):
            return {}
        if origin is Annotated:
            return self.of(arguments[0], answer)
        if origin in (Union, UnionType):
            return _any_of([self.of(one, answer) for one in arguments if one is not UnsetType])
        if origin is Literal:
            return {"enum": list(arguments)}
        if origin in SCALARS:
            return {"type": SCALARS[origin]}
        if issubclass(origin, Message):
            return {"type": "string"}
        if issubclass(origin, Struct) or dataclasses.is_dataclass(origin):
            return _any_of([self._reference(one, answer) for one in self._variants.get(origin, [origin])])
        if issubclass(origin, Mapping):
            return {"type": "object", "additionalProperties": self.of(arguments[1], answer)}
        if issubclass(origin, tuple) and ... not in arguments:
            items = [self.of(one, answer) for one in arguments or get_type_hints(origin).values()]
            return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}
        if issubclass(origin, Sequence | set | frozenset):
            return {"type": "array", "items": self.of(arguments[0], answer)}
        raise TypeError(f"{form} has no schema")

    def fields(self, form: Any, answer: bool) -> tuple[dict[str, Json], list[str]]:
        """Each one's schema, and those that are always there."""
        if issubclass(form, Struct):
            config = form.__struct_config__
            found = [(field.encode_name, field.type, field.required) for field in structs.fields(form)]
            if config.tag_field:
                found.insert(0, (config.tag_field, Literal[config.tag], True))
            complete = answer and not config.omit_defaults
        else:
            hints, missing, complete = get_type_hints(form), dataclasses.MISSING, answer
            found = [
                (field.name, hints[field.name], field.default is field.default_factory is missing)
                for field in dataclasses.fields(form)
            ]
        always = [name for name, kind, required in found if required or (complete and UnsetType not in get_args(kind))]
        return {name: self.of(kind, answer) for name, kind, _ in found}, always

    def _reference(self, form: type, answer: bool) -> Json:
        if (form, answer) not in self._names:
            name = self._names[form, answer] = self._name(form, answer)
            properties, required = self.fields(form, answer)
            schema: Json = {"type": "object", "properties": properties, "required": required}
            if issubclass(form, Struct) and form.__doc__:
                schema["description"] = " ".join(form.__doc__.split())
            self.components[name] = schema | ({"additionalProperties": False} if answer else {})
        return {"$ref": f"#/components/schemas/{self._names[form, answer]}"}

    def _name(self, form: type, answer: bool) -> str:
        """Where two modules use a name, the second gets as much of its path as tells it apart."""
        name, path = form.__name__ + ("" if answer else "Request"), form.__module__.split(".")
        while name in self._names.values():
            name = path.pop().title().replace("_", "") + name
        return name


def _any_of(schemas: list[Json]) -> Json:
    return schemas[0] if len(schemas) == 1 else {"anyOf": schemas}
