"""Values that hold messages, as JSON: in words for a reader, and as codes with arguments for storing."""

import json
from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from companion.words.catalogue import ENGLISH
from companion.words.message import KINDS, NOTHING, Message, Unknown, Verbatim, say

if TYPE_CHECKING:
    from typing_extensions import TypeForm

T = TypeVar("T")

# The default for a struct's field. With `NOTHING` itself there, msgspec could not make the struct's schema.
NO_MESSAGE: Message = msgspec.field(default_factory=lambda: NOTHING)


def in_words(value: object, language: str = ENGLISH) -> Any:
    """As plain dicts and lists, with each message as its sentence."""
    return msgspec.to_builtins(value, enc_hook=lambda message: say(_checked(message), language))


def to_stored(value: object) -> Any:
    """As plain dicts and lists, with each message as its `code` and arguments."""
    return msgspec.to_builtins(value, enc_hook=store_hook)


def from_stored(stored: object, form: "TypeForm[T]") -> T:
    """A string in a message's place is a sentence of an earlier release."""
    value: T = msgspec.convert(stored, form, dec_hook=load_hook)
    return value


def store_hook(value: object) -> Any:
    """An `enc_hook` for msgspec, or a `default` for `json.dumps`."""
    match message := _checked(value):
        case Verbatim():
            return message.sentence
        case Unknown():
            return json.loads(message.stored)
    return _as_code(message)


def load_hook(form: type, stored: Any) -> Message:
    """A `dec_hook` for msgspec. A game still opens when one of its messages makes no sense."""
    if not issubclass(form, Message):
        raise NotImplementedError
    if isinstance(stored, Message):
        return stored
    if isinstance(stored, str):
        return Verbatim(stored)
    if not isinstance(stored, dict):
        raise TypeError("Expected a message")
    try:
        message = _loaded(stored)
        if isinstance(say(message), str):
            return message
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        pass
    return Unknown(json.dumps(stored))


def _as_code(value: object) -> dict[str, Any]:
    """Within a message even an old sentence has a code, to tell it from a name."""
    message = _checked(value)
    return {"code": message.code, **msgspec.to_builtins(message.arguments, enc_hook=_as_code)}


def _loaded(stored: Any) -> Any:
    if isinstance(stored, list | tuple):
        return tuple(map(_loaded, stored))
    if isinstance(stored, dict):
        return KINDS[stored["code"]](**{name: _loaded(value) for name, value in stored.items() if name != "code"})
    return stored


def _checked(value: object) -> Message:
    if not isinstance(value, Message):
        raise TypeError(f"{type(value).__name__} can't be written as JSON")
    return value
