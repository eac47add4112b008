"""Keeps a long evening's memory flat.

A reading needs tens of megabytes for a moment. Linux's C library would keep them, for every thread that has had them.
"""

import ctypes
import sys
from collections.abc import Callable
from functools import cache


def give_back() -> None:
    if trim := _trim():
        trim(0)


@cache
def _trim() -> Callable[[int], int] | None:
    return getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
