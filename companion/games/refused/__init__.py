"""Re-Fused: pictures collected card by card."""

from typing import TYPE_CHECKING

from companion.games.interface.game import Game
from companion.games.refused import guide, hints, judge, playout, robot, rules, view
from companion.games.refused.rules.lines import lines
from companion.games.refused.rules.remaking import RefusedRemaker
from companion.games.refused.view.structs import RefusedLook, RefusedView

if TYPE_CHECKING:
    from companion.games.interface.equipment import Equipment


def _equipment() -> "Equipment[rules.State, rules.Event]":
    from companion.games.interface.equipment import Equipment
    from companion.games.refused import artwork, film, page, reader, referee
    from companion.games.refused.artwork.kit import kit
    from companion.games.refused.page.answer import answer
    from companion.games.refused.reader.labels import canonical

    return Equipment(
        reader,
        referee.RefusedReferee(),
        canonical,
        artwork.piece,
        kit,
        film.demo,
        answer,
        page.read_hand,
        artwork.house_pack,
        page.propose_labels,
        check_labels=page.check_labels,
        facts=page.FACTS,
    )


GAME = Game(
    name="refused",
    rules=rules,
    views=view,
    hints=hints.hints,
    judge=judge,
    playout=playout.play,
    load_equipment=_equipment,
    robot=robot.request,
    guide=guide.instructions,
    view_type=RefusedView,
    look_type=RefusedLook,
    lines=lines,
    remaker=RefusedRemaker(),
)
