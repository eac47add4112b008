"""Views are the structs that their games declare, and what they say is a value."""

from random import Random

import pytest

from companion.games import NAMES, load
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.web.schemas import Schemas
from companion.words.encoding import from_stored, to_stored
from companion.words.message import Message, first_sentence
from tests.english import english
from tests.games.playing import Game


@pytest.mark.parametrize("name", NAMES)
def test_views_and_looks_fit_their_types_and_hold_no_sentence(name):
    game, setup = load(name), make_setup(name, 3)
    session = Session(game, setup)
    session.play(*game.playout(setup, Random(2)))
    for at in range(0, len(session.moves), 20):
        view = session.view(at=at)
        look = game.views.look(english(view.table))
        for shown, form in ((view, game.view_type), (look, game.look_type)):
            assert type(shown) is form
            assert english(from_stored(to_stored(shown), form)) == english(shown)
            assert str(shown.description) not in str(to_stored(shown))
    for move in session.moves:
        assert from_stored(to_stored(move.said), Message) == move.said
        assert not any(stop in str(first_sentence(move.said)) for stop in (". ", "! ", "? "))


@pytest.mark.parametrize("name", NAMES)
def test_what_a_game_gives_to_a_route_has_a_schema(name):
    game = load(name)
    for form in (game.view_type, game.look_type, game.equipment.proof_type, type(game.equipment.facts)):
        assert Schemas({}).of(form, answer=True)["$ref"]


def test_a_game_is_shown_as_going_on_while_a_last_card_may_be_scored():
    game = Game("matchstix", 2)
    game.do("pile", count=0)
    while not game.state.over:
        game.state = game.rules.apply(game.state, game.rules.moves(game.state)[0])
    view = game.view()
    assert (view["over"], view["winners"]) == (True, [0, 1])
    assert view["shown"] == {"over": False, "winners": [], "prompt": view["closing"]["prompt"]}
    game.do("finish")
    assert game.view()["shown"] == {"over": True, "winners": [0, 1], "prompt": view["result"]}


def test_a_name_with_a_full_stop_does_not_cut_an_undo_short():
    session = Session(load("refused"), make_setup("refused", ["Dr. Bo", "Al"]))
    session.play({"event": "lay", "card": "fox:1/3"})
    assert str(session.undo().said).startswith("Undone: Dr. Bo lays part 1 of the fox.")
