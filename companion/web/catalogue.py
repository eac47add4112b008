"""What the pages are told of each game before any is played."""

from functools import cache
from typing import cast

from msgspec import Struct, defstruct
from msgspec.structs import asdict, fields

from companion.games import NAMES, load
from companion.games.setup import GameDescription, describe


class Catalogue(Struct):
    games: list[GameDescription]


@cache
def entry_type(game: str) -> type[Struct]:
    """The description that every game has, and beside it the facts that only this game's page needs."""
    own = [(field.name, field.type) for field in fields(load(game).equipment.facts)]
    return defstruct(f"{game.title()}Description", own, bases=(GameDescription,), module=__name__)


def every_game() -> Catalogue:
    entries = [entry_type(game)(**asdict(describe(game)), **asdict(load(game).equipment.facts)) for game in NAMES]
    return Catalogue(cast(list[GameDescription], entries))
