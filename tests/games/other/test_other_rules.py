"""The score pad, from its rules to its place among past games."""

import csv
import io
import json
from contextlib import closing
from urllib.parse import unquote

import pytest

from companion.games.engine import Malformed
from companion.games.setup import make_setup
from companion.storage.export import history_csv
from companion.storage.keepsakes import BG_STATS, bg_stats_link
from companion.storage.store import Store
from tests.english import english
from tests.games.playing import Game


def test_points_pass_the_turn_and_fill_the_rounds_in_any_order():
    game = Game("other", 3)
    assert game.do("points", player=0, points=7) == "Ann scores 7, and has 7. Round 1: Bo's turn."
    assert game.do("points", player=2, points=-12_000) == "Cy scores -12000, and has -12000. Round 1: Bo's turn."
    assert game.do("next") == "Bo scores 0, and has 0. Round 2: Cy's turn."
    game.do("points", points=5)
    game.do("points", player=2, points=1)
    assert game.view()["rounds"] == [[7, 0, -12_000], [None, None, 5], [None, None, 1]]
    game.do("score", player=2, score=2_500)
    assert (game.scores, game.state.turn) == ([7, 0, 2_500], 0)


@pytest.mark.parametrize(
    ("wins", "result"), [("highest", "Ann wins with 9 points!"), ("lowest", "Bo wins with -2 points!")]
)
def test_the_highest_or_the_lowest_wins(wins, result):
    game = Game("other", 2, wins=wins)
    for points in (9, -2):
        game.do("points", points=points)
    assert game.do("finish") == result
    assert (game.refuses("points", points=1), game.view()["rounds"]) == ("over", [[9, -2]])


def test_a_throw_is_called_with_its_sum_and_scores_nothing():
    game = Game("other", 2)
    assert [game.do("roll", dice=dice) for dice in ([6], [1, 4, 4])] == [
        "Rolled 6.",
        "Rolled 1, 4 and 4. That makes 9.",
    ]
    assert (game.view()["total"], game.scores, game.state.turn) == (9, [0, 0], 0)
    game.do("next")
    assert game.view()["table"] == {"dice": []}


@pytest.mark.parametrize(
    ("options", "seats", "why"),
    [
        ({"title": "x" * 41}, (), "at most 40"),
        ({"wins": "most"}, (), "Which score"),
        ({}, [{"robot": 1}, {}], "no robot"),
    ],
)
def test_a_bad_start_is_explained(options, seats, why):
    with pytest.raises(Malformed, match=why):
        make_setup("other", 2, options, seats)


def test_each_title_is_a_game_of_its_own_among_past_games(tmp_path):
    with closing(Store(tmp_path)) as store:
        for title, wins, points in [
            ("Hearts", "lowest", 30),
            ("", "highest", 1),
            ("Hearts", "lowest", 4),
            ("=Dice", None, 50),
        ]:
            session = store.start("other", make_setup("other", ["Ann", "Bo"], {"title": f" {title}", "wins": wins}))
            session.play(*({"event": "points", "points": score} for score in (points, 10)), {"event": "finish"})
    with closing(Store(tmp_path)) as store:
        assert [game["title"] for game in english(store.history())] == ["=Dice", "Hearts", "Any other game", "Hearts"]
        assert store.titled("other") == [{"title": "=Dice", "wins": "highest"}, {"title": "Hearts", "wins": "lowest"}]
        ann = next(player for player in english(store.players()) if player["name"] == "Ann")
        records = {title: (ann["record"][key]["wins"], ann["best"][key]) for key, title in ann["titles"].items()}
        assert records == {"Hearts": (1, 4), "=Dice": (1, 50), "Any other game": (0, 1)}
        assert next(csv.DictReader(io.StringIO(history_csv(store).decode("utf-8-sig"))))["game"] == "'=Dice"
        played = json.loads(unquote(bg_stats_link(store.open(3)).removeprefix(BG_STATS)))["game"]
        assert played == {"name": "Hearts", "sourceGameId": "other hearts", "highestWins": False, "noPoints": False}
        store.delete(4)
        assert [options["title"] for options in store.titled("other")] == ["Hearts"]
