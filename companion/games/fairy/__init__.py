"""Grow Fairy Kingdoms: plants of tiles, pruned with dice."""

from dataclasses import asdict
from typing import TYPE_CHECKING

from companion.games.fairy import guide, hints, judge, playout, puzzles, robot, rules, view
from companion.games.fairy.rules.lines import lines
from companion.games.fairy.rules.remaking import FairyRemaker
from companion.games.fairy.view.structs import FairyLook, FairyView
from companion.games.interface.game import Game

if TYPE_CHECKING:
    from companion.games.interface.equipment import Equipment


def _equipment() -> "Equipment[rules.State, rules.Event]":
    from companion.games.fairy import artwork, film, page, reader, referee
    from companion.games.fairy.artwork.kit import kit
    from companion.games.fairy.page.answer import PlantsProof, answer
    from companion.games.fairy.reader.labels import canonical
    from companion.games.interface.equipment import Equipment

    return Equipment(
        reader,
        referee.FairyReferee(),
        canonical,
        artwork.piece,
        kit,
        film.demo,
        answer,
        page.read_hand,
        artwork.house_pack,
        page.propose_labels,
        sort_lesson=page.sort_lesson,
        proof_type=PlantsProof,
    )


GAME = Game(
    name="fairy",
    rules=rules,
    views=view,
    hints=hints.hints,
    judge=judge,
    playout=playout.play,
    load_equipment=_equipment,
    robot=robot.request,
    guide=guide.instructions,
    view_type=FairyView,
    look_type=FairyLook,
    puzzles=puzzles,
    most_head_start=3,
    lines=lines,
    remaker=FairyRemaker(),
    held=asdict,
    unturned=lambda tile: min(tile.turns()),
)
