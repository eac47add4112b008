"""The robots' play, in whole games among themselves."""

from random import Random

import pytest
from playing import Game

from calibration.self_play import Match, share_won
from companion.games import BOXED, load
from companion.games.engine import Malformed
from companion.games.interface.robots import Mind
from companion.games.interface.search import AT_RANDOM, EASY, HARD, MEDIUM
from companion.games.setup import make_setup

START = [["red", "blue", "yellow", "white"], ["yellow", "white", "blue", "red"]]


@pytest.mark.parametrize("game", BOXED)
def test_robots_of_every_level_play_a_legal_game_to_its_end_and_a_seed_repeats_it(game):
    one, again = (Match(game, [EASY, HARD, MEDIUM], seed=1) for _ in range(2))
    assert one.winners() == again.winners() != ()
    assert one.state.over and one.state == again.state


@pytest.mark.parametrize("game", ["fyra", "refused"])
def test_the_best_robot_beats_a_random_player(game):
    assert share_won(game, HARD, AT_RANDOM, games=6)[0] >= 5 / 6


def test_the_best_robot_and_the_hint_choose_the_four_corner_match():
    game, hand = Game("fyra", 2), [["white", "white", "red", "red"], ["blue", "yellow", "red", "yellow"]]
    game.do("begin", tiles=START)
    tiles = game.views.read_hand([*hand, ["red"] * 4])
    request = load("fyra").robot(game.state, Mind(0, HARD, tiles, (), Random(0)))
    assert game.rules.apply(game.state, *request.events).last.overlap == 4
    assert request.marks == tuple(game.hints(0, [*hand, ["red"] * 4])[0].marks)


@pytest.mark.parametrize(
    ("players", "seats", "cause"),
    [
        (2, [{"robot": 1}, {"robot": 3}], "At least one person"),
        (2, [{"robot": 4}, {}], "level from 1 to 3"),
        (2, [{"avatar": "<b>"}, {}], "known picture"),
        (3, [{"robot": 1}, {}], "one seat"),
        (2, [{"head_start": 99}, {}], "at most"),
        (2, [{"head_start": -1}, {}], "at most"),
        (1, [{"head_start": 1}], "needs a rival"),
    ],
)
def test_seats_that_make_no_game_are_refused(players, seats, cause):
    with pytest.raises(Malformed, match=cause):
        make_setup("fyra", players, seats=seats)


@pytest.mark.parametrize("game", BOXED)
def test_a_head_start_favours_its_player_in_every_game(game):
    rules, plain = load(game).rules, make_setup(game, 3)
    favoured = make_setup(game, 3, seats=[{}, {"head_start": 2}, {}])
    before, after = (rules.scores(rules.start(setup)) for setup in (plain, favoured))
    assert [b - a for a, b in zip(before, after, strict=True)] == [0, -2 if game == "fyra" else 2, 0]
