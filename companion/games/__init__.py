"""The registry. A game is a package that offers one `GAME`, loaded when it is first needed."""

from importlib import import_module

from companion.games.interface.game import AnyGame

BOXED = ("fyra", "matchstix", "fairy", "refused")  # their pieces are known: each has a kit, a demo, a robot and a judge
NAMES = (*BOXED, "other")


def load(name: str) -> AnyGame:
    if name not in NAMES:
        raise KeyError(name)
    game: AnyGame = import_module(f"{__name__}.{name}").GAME
    return game
