"""Keeps a long evening's memory flat.

A reading needs tens of megabytes for a moment. Linux's C library would keep them, for every thread that has had them.
"""

import ctypes
import sys
from functools import cache

_MMAP_THRESHOLD = -3  # its number in malloc.h
_LARGE = 3 << 20  # bytes: more than a 720p frame, since fresh pages for every frame would warm an idle laptop


def keep_lean() -> None:
    """Large blocks go back to the system as soon as they are freed. It costs a little time, so it suits long runs."""
    if library := _glibc():
        library.mallopt(_MMAP_THRESHOLD, _LARGE)


def give_back() -> None:
    """The same for the small blocks that are free now."""
    if library := _glibc():
        library.malloc_trim(0)


@cache
def _glibc() -> ctypes.CDLL | None:
    library = ctypes.CDLL(None) if sys.platform == "linux" else None
    return library if hasattr(library, "malloc_trim") else None
