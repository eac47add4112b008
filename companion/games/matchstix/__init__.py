"""Matchstix: six sticks and cards of patterns."""

from dataclasses import replace
from typing import TYPE_CHECKING

from companion.games.interface.game import Game
from companion.games.matchstix import guide, hints, judge, playout, puzzles, robot, rules, view
from companion.games.matchstix.rules import layout
from companion.games.matchstix.rules.lines import lines
from companion.games.matchstix.rules.remaking import MatchstixRemaker
from companion.games.matchstix.view.structs import MatchstixLook, MatchstixView

if TYPE_CHECKING:
    from companion.games.interface.equipment import Equipment


def _equipment() -> "Equipment[rules.State, rules.Event]":
    from companion.games.interface.equipment import Equipment
    from companion.games.matchstix import artwork, film, page, reader, referee
    from companion.games.matchstix.artwork.kit import kit
    from companion.games.matchstix.page.answer import CardsProof, answer
    from companion.games.matchstix.reader.labels import canonical

    return Equipment(
        reader,
        referee.MatchstixReferee(),
        canonical,
        artwork.piece,
        kit,
        film.demo,
        propose_labels=page.propose_labels,
        read_hand=page.read_hand,
        answer=answer,
        answer_by_rules=lambda reading, options: answer(reading, options.get("mirror") == "yes"),
        is_a_robots=page.is_a_robots,
        facts=page.FACTS,
        proof_type=CardsProof,
    )


GAME = Game(
    name="matchstix",
    rules=rules,
    views=view,
    hints=hints.hints,
    judge=judge,
    playout=playout.play,
    load_equipment=_equipment,
    robot=robot.request,
    guide=guide.instructions,
    view_type=MatchstixView,
    look_type=MatchstixLook,
    puzzles=puzzles,
    lines=lines,
    remaker=MatchstixRemaker(),
    remember=rules.remember,
    pictured=lambda state, quarters: replace(state, turned=quarters),
    held=lambda card: {"sticks": layout.sticks_json(card.sticks), "points": card.points},
    unturned=lambda card: layout.pattern(card.sticks),
)
