"""Fyra: a pile of four-cornered tiles."""

from typing import TYPE_CHECKING

from companion.games.engine import Game
from companion.games.fyra import guide, hints, judge, playout, puzzles, robot, rules, view

if TYPE_CHECKING:
    from companion.games.equipment import Equipment


def _equipment() -> "Equipment[rules.State, rules.Event]":
    from companion.games.equipment import Equipment
    from companion.games.fyra import artwork, film, page, reader, referee
    from companion.games.fyra.artwork.kit import kit
    from companion.games.fyra.reader.labels import canonical

    return Equipment(
        reader,
        referee,
        canonical,
        artwork.piece,
        kit,
        film.demo,
        read_hand=page.read_hand,
        shows_table=page.shows_table,
    )


GAME = Game(
    "fyra",
    rules,
    view,
    hints.hints,
    judge,
    playout.play,
    _equipment,
    robot.request,
    guide.instructions,
    puzzles,
    lowest_wins=True,
    pictured=rules.pictured,
)
