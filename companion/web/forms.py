"""The requests and answers that several areas share."""

from msgspec import UNSET, Struct, UnsetType

from companion.play.moves import Which
from companion.play.screen import Screen
from companion.web.decoding import Garbled
from companion.web.roles import device
from companion.words.message import Message


class Keyed(Struct, kw_only=True):
    key: str  # of the game on the table


class OfGame(Struct, kw_only=True):
    """Names the game on the table by its `key`, or any stored game by its `id`."""

    key: str | None = None
    id: int | None = None

    @property
    def which(self) -> Which:
        if (which := self.key if self.id is None else self.id) is None:
            raise Garbled("Object missing required field `key` or `id`")
        return which


class Replacing(Struct, kw_only=True):
    """A game under way leaves the table only when that is meant: a guest says `replace`, and the host may ask."""

    replace: bool = False
    ask_first: bool | None = None

    @property
    def careful(self) -> bool:
        return not self.replace and (not device().host if self.ask_first is None else self.ask_first)


class Switch(Struct, kw_only=True):
    on: bool


class Publicity(Struct, kw_only=True):
    """With `table`, whatever its value, a guest says that the photo shows no secret."""

    table: str | None = None


class State(Screen, kw_only=True):
    can_quit: bool
    sharing: bool
    sharing_lapsed: bool  # it was on when the companion stopped, so phones are waiting


class Done(Struct, kw_only=True):
    """The answer to anything that may have changed the table, so that the page need not wait to be told."""

    state: State


class Empty(Struct):
    pass


class Refusal(Struct):
    """`code` is empty, or a word to test for, or the status. `detail` names a faulty field."""

    error: Message
    code: str | int
    detail: str | UnsetType = UNSET
