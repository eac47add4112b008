"""Checks what a caller has given."""

import os
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from companion.errors import CompanionError
from companion.scripting import messages
from companion.storage.packs import open_pack
from companion.vision.teaching.pack import Pack, stamp_of

Pathlike = str | os.PathLike[str]


def one_of(known: Sequence[str], game: object) -> str:
    if not isinstance(game, str) or game.lower() not in known:
        raise CompanionError(messages.UnknownGame(repr(game), tuple(known)))
    return game.lower()


def path_of(argument: str, given: object) -> Path:
    name = os.fspath(given) if isinstance(given, os.PathLike) else given
    if not isinstance(name, str) or "\0" in name:
        raise CompanionError(messages.NotAPath(argument))
    return Path(name)


def pack_at(game: str, place: Pathlike | None) -> Pack | None:
    """The same object for as long as its file is the same, since readers keep what they work out from a pack."""
    if place is None:
        return None
    path = path_of("pack", place)
    return _opened(game, path, stamp_of(path))


@lru_cache(maxsize=2)
def _opened(game: str, place: Path, stamp: object) -> Pack:
    return open_pack(game, place)
