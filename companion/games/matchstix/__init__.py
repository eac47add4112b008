"""Matchstix: six sticks and cards of patterns."""

from typing import TYPE_CHECKING

from companion.games.engine import Game
from companion.games.matchstix import guide, hints, judge, playout, puzzles, robot, rules, view

if TYPE_CHECKING:
    from companion.games.equipment import Equipment


def _equipment() -> "Equipment[rules.State, rules.Event]":
    from companion.games.equipment import Equipment
    from companion.games.matchstix import artwork, film, page, reader, referee
    from companion.games.matchstix.artwork.kit import kit
    from companion.games.matchstix.reader.labels import canonical

    return Equipment(
        reader,
        referee,
        canonical,
        artwork.piece,
        kit,
        film.demo,
        propose_labels=page.propose_labels,
        read_hand=page.read_hand,
        shows_table=page.shows_table,
        facts=page.FACTS,
    )


GAME = Game(
    "matchstix",
    rules,
    view,
    hints.hints,
    judge,
    playout.play,
    _equipment,
    robot.request,
    guide.instructions,
    puzzles,
    remember=rules.remember,
)
