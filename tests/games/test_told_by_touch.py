"""Scores that add up, and places in words."""

from random import Random

import pytest

from companion.games import BOXED, load
from companion.games.fairy.rules.plant import from_label
from companion.games.fairy.view.places import where_on
from companion.games.setup import make_setup
from tests.drawn import plant_of


@pytest.mark.parametrize("game", map(load, BOXED), ids=BOXED)
def test_the_parts_of_each_score_add_up_to_it(game):
    for players in (game.rules.PLAYERS[0], 3):
        setup = make_setup(game.name, players)
        state = game.rules.start(setup)
        for event in game.playout(setup, Random(players)):
            state = game.rules.apply(state, event)
        view = game.views.view(state)
        assert [sum(part.points for part in player.score_parts) for player in view.players] == game.rules.scores(state)


@pytest.mark.parametrize(
    ("cell", "label", "words"),
    [
        ((2, 1), "leaf:EW", "to the right of the stem, 1 tile from the base, as the stalk grows"),
        ((1, 0), "leaf:NS", "straight on from the stem, 1 tile from the base"),
        ((-1, 1), "leaf:EW", "at the open bud of the flower, 2 tiles from the base (at the forks: left)"),
    ],
)
def test_a_place_on_a_plant_is_told_along_its_stalk(cell, label, words):
    plant = plant_of(". .\nflower:EW stem:NESW\n. base:N")
    assert str(where_on(plant, cell, from_label(label))) == words
