"""The registry. A game is a package that offers one `GAME`, loaded when it is first needed."""

from importlib import import_module

from companion.games.interface.game import AnyGame

NAMES = ("fyra", "matchstix", "fairy", "refused")


def load(name: str) -> AnyGame:
    if name not in NAMES:
        raise KeyError(name)
    game: AnyGame = import_module(f"{__name__}.{name}").GAME
    return game
