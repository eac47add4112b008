"""An announcement, taken apart: what has happened, and what to do next, which a screen shows and says by itself."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from companion.games.interface.game import AnyGame
from companion.words.encoding import NO_MESSAGE
from companion.words.message import Message, Sentences, sentences


class News(Struct, kw_only=True):
    text: Message  # the whole of it
    happened: Message
    prompt: Message = NO_MESSAGE
    routine: bool = False  # a move: not everyone wants to hear of each


def news_of(game: AnyGame, said: Message, state: Any, routine: bool = True) -> News:
    """`state` is the one that it was said of."""
    view = game.views.view(state)
    prompts = {*_parts(view.prompt), *_parts(view.shown.prompt)}
    happened, prompt = ([part for part in _parts(said) if (part in prompts) == asks] for asks in (False, True))
    return News(text=said, happened=sentences(*happened), prompt=sentences(*prompt), routine=routine)


def _parts(message: Message) -> Iterator[Message]:
    if isinstance(message, Sentences):
        for part in message.parts:
            yield from _parts(part)
    else:
        yield message
