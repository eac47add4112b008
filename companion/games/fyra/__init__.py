"""Fyra: a pile of four-cornered tiles."""

from typing import TYPE_CHECKING

from companion.games.fyra import guide, hints, judge, playout, puzzles, robot, rules, view
from companion.games.fyra.rules import pile
from companion.games.fyra.rules.lines import lines
from companion.games.fyra.rules.remaking import FyraRemaker
from companion.games.fyra.view.structs import FyraLook, FyraView
from companion.games.interface.game import Game

if TYPE_CHECKING:
    from companion.games.interface.equipment import Equipment


def _equipment() -> "Equipment[rules.State, rules.Event]":
    from companion.games.fyra import artwork, film, page, reader, referee
    from companion.games.fyra.artwork.kit import kit
    from companion.games.fyra.page.answer import CountProof, answer
    from companion.games.fyra.reader.labels import canonical
    from companion.games.interface.equipment import Equipment

    return Equipment(
        reader,
        referee.FyraReferee(),
        canonical,
        artwork.piece,
        kit,
        film.demo,
        read_hand=page.read_hand,
        answer=answer,
        loose=reader.loose_tiles,
        proof_type=CountProof,
    )


GAME = Game(
    name="fyra",
    rules=rules,
    views=view,
    hints=hints.hints,
    judge=judge,
    playout=playout.play,
    load_equipment=_equipment,
    robot=robot.request,
    guide=guide.instructions,
    view_type=FyraView,
    look_type=FyraLook,
    puzzles=puzzles,
    wins_lowest=lambda setup: True,
    lines=lines,
    remaker=FyraRemaker(),
    pictured=rules.pictured,
    unturned=lambda tile: min(pile.turns(tile)),
)
