"""Keeps a long evening's memory flat.

A reading needs tens of megabytes for a moment. Linux's C library would keep them, for every thread that has had them.
"""

import ctypes
import sys
from collections.abc import Callable, Hashable
from functools import cache, lru_cache
from typing import TypeVar

_MMAP_THRESHOLD, _ARENA_MAX = -3, -8  # their numbers in malloc.h
_LARGE = 3 << 20  # bytes: more than a 720p frame, since fresh pages for every frame would warm an idle laptop
_Key = TypeVar("_Key", bound=Hashable)
_Value = TypeVar("_Value")

_forgetters: list[Callable[[], None]] = []


def keep_lean() -> None:
    """Large blocks go back to the system as soon as they are freed, and all threads share the small ones.

    It costs a little time, so it suits long runs.
    """
    if library := _glibc():
        library.mallopt(_MMAP_THRESHOLD, _LARGE)
        library.mallopt(_ARENA_MAX, 1)


def give_back() -> None:
    """Returns the small blocks that are free now."""
    if library := _glibc():
        library.malloc_trim(0)


def kept_for_a_game(work: Callable[[_Key], _Value]) -> Callable[[_Key], _Value]:
    """Remembers its last two results until `forget_last_game`."""
    remembering = lru_cache(maxsize=2)(work)
    _forgetters.append(remembering.cache_clear)
    return remembering


def forget_last_game() -> None:
    for forget in _forgetters:
        forget()


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
