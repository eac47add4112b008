"""The registry. A game is a folder of modules with agreed names, each loaded when it is first needed."""

from importlib import import_module
from typing import Any

NAMES = (
    "fyra",
    "matchstix",
    "fairy",
    "refused",
)


def part(game: str, module: str) -> Any:
    """One module of a game, such as its `rules` or its `reader`."""
    if game not in NAMES:
        raise KeyError(game)
    return import_module(f"{__name__}.{game}.{module}")
