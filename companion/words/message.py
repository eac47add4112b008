"""A message is a frozen value with named arguments, which `say` puts into words.

It is neither a struct nor a dataclass, because msgspec would write those field by field. It hands this one to a hook,
so the same struct can be sent as words or stored as values: see `encoding`.
"""

import inspect
import re
from string import Formatter
from typing import Any, ClassVar, dataclass_transform

from companion.words import formats
from companion.words.catalogue import ENGLISH, N_, Text

KINDS: dict[str, type["Message"]] = {}  # by code


@dataclass_transform(frozen_default=True)
class Message:
    """An argument is a name, a number, a message, or a tuple of those.

    The `code` is the class's name in snake case, after the `scope` of its base. It is stored, so a class that is
    renamed must be given its old one: `class New(Base, code="fyra.old")`.
    """

    text: ClassVar[Text]
    code: ClassVar[str]
    _scope: ClassVar[str] = ""
    _fields: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, scope: str = "", code: str = "") -> None:
        own = [name for name, kind in inspect.get_annotations(cls).items() if "ClassVar" not in str(kind)]
        if taken := {"text", "code", "arguments"}.intersection(own):
            raise TypeError(f"{cls.__name__} can't have an argument called {taken.pop()}")
        cls._fields = cls.__match_args__ = tuple(dict.fromkeys([*cls._fields, *own]))  # type: ignore[attr-defined,misc]
        if scope:
            cls._scope = f"{scope}."
            return
        cls.code = code or cls._scope + re.sub(r"\B(?=[A-Z])", "_", cls.__name__).lower()
        if (other := KINDS.setdefault(cls.code, cls)) is not cls:
            raise TypeError(f"{other.__module__}.{other.__name__} has the code {cls.code} already")

    def __init__(self, *values: Any, **named: Any) -> None:
        given = dict(zip(self._fields, values, strict=False), **named)
        missing = any(name not in given and not hasattr(self, name) for name in self._fields)
        if missing or len(given.keys() & self._fields) != len(values) + len(named):
            raise TypeError(f"{type(self).__name__} takes ({', '.join(self._fields)})")
        vars(self).update(given)

    @property
    def arguments(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self._fields}

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("A message is frozen")

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Message) and self.code == other.code and self.arguments == other.arguments

    def __hash__(self) -> int:
        return hash((self.code, *self.arguments.values()))

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(map(repr, self.arguments.values()))})"

    def __str__(self) -> str:
        return say(self)


class Verbatim(Message):
    """A sentence that an earlier release stored, shown as it is."""

    sentence: str

    def __bool__(self) -> bool:
        return bool(self.sentence)


class Sentences(Message):
    """One after another. Build it with `sentences`."""

    parts: tuple[Message, ...]

    def __bool__(self) -> bool:
        return any(self.parts)


class Unknown(Message):
    """One that was stored by a later release, or is damaged. It is stored again as it came."""

    stored: str
    text = N_("This message can't be shown.")


NOTHING: Message = Sentences(())  # false, and said as ""


def sentences(*parts: Message | None) -> Message:
    kept = tuple(part for part in parts if part)
    return kept[0] if len(kept) == 1 else Sentences(kept)


def first_sentence(message: Message) -> Message:
    """Of those that `sentences` has joined."""
    return first_sentence(message.parts[0]) if isinstance(message, Sentences) and message.parts else message


def say(message: Message, language: str = ENGLISH) -> str:
    if isinstance(message, Verbatim):
        return message.sentence
    if isinstance(message, Sentences):
        return " ".join(say(part, language) for part in message.parts if part)
    text, arguments = message.text, message.arguments
    template = text.translated(language, arguments[text.counted] if text.plural else 1)
    return "".join(
        literal + (_worded(arguments[name], spec or "", language) if name else "")
        for literal, name, spec, _ in Formatter().parse(template)
    )


def _worded(value: object, spec: str, language: str) -> str:
    if spec == "capital":
        words = _worded(value, "", language)
        return words[:1].upper() + words[1:]
    if isinstance(value, Message):
        return say(value, language)
    if isinstance(value, tuple):
        return formats.listed([_worded(item, "", language) for item in value], spec, language)
    return formats.decimal(value, spec, language) if isinstance(value, int | float) else format(value, spec)
