"""Any other game: a score pad, with a camera that calls the dice."""

from typing import TYPE_CHECKING

from companion.games.interface.game import Game
from companion.games.other import rules, view

if TYPE_CHECKING:
    from companion.games.interface.equipment import Equipment


def _equipment() -> "Equipment[rules.State, rules.Event]":
    from companion.games.interface.equipment import Equipment
    from companion.games.other import reader, referee

    return Equipment(reader, referee.DiceReferee())


GAME = Game(
    name="other",
    rules=rules,
    views=view,
    playout=rules.playout,
    load_equipment=_equipment,
    view_type=view.PadView,
    look_type=view.DiceLook,
    lines=rules.lines,
    most_head_start=0,
    wins_lowest=rules.wins_lowest,
    keeps_picture=lambda event: isinstance(event, rules.Points | rules.Next),
)
