"""An unofficial camera scorekeeper for tabletop games played with real pieces.

`scan` reads a picture, `replay` follows a recording, and bad input raises `CompanionError`. They are loaded when first
used, so that importing this package loads neither OpenCV nor Flask.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["CompanionError", "Replay", "Scan", "replay", "scan"]

if TYPE_CHECKING:
    from companion.errors import CompanionError
    from companion.scripting import Replay, Scan, replay, scan
else:

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{'errors' if name == 'CompanionError' else 'scripting'}"), name)

    def __dir__() -> list[str]:
        return __all__
