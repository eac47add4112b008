import pytest

from tests.english import english
from tests.games.playing import Game

FIVE_PICTURES = "a:1/2 b:1/2 c:1/2 d:1/2 e:1/2"


def game_with(*areas, **options):
    game = Game("refused", len(areas), **options)
    game.do(
        "table", cards=[{"label": label, "player": seat} for seat, area in enumerate(areas) for label in area.split()]
    )
    return game


def labels(game, player):
    return " ".join(card.label for card in sorted(game.state.areas[player]))


def test_a_set_scores_double_only_straight_from_the_hand():
    game = game_with("fox:1/3 fox:3/3", "")
    assert game.refuses("collect", picture="fox") == "incomplete"
    assert "Ann's fox is complete!" in game.do("lay", card="fox:2/3")
    game.do("lay", card="owl:2/2")
    game.do("lay", card="owl:1/2")
    assert [button["label"] for button in game.view()["buttons"]][:2] == [
        "Collect the fox: 3 points",
        "Collect the owl: 4 points",
    ]
    game.do("collect", picture="fox")
    game.do("collect", picture="owl")
    assert (game.scores, labels(game, 0)) == ([7, 0], "")


def test_a_set_left_lying_for_a_turn_scores_single():
    game = game_with("", "")
    game.do("lay", card="owl:2/2")
    game.do("lay", card="owl:1/2")
    game.do("end_turn")
    game.do("end_turn")
    game.do("collect", picture="owl")
    assert game.scores == [2, 0]


def test_one_card_stays_in_the_hand():
    game = game_with("", "")
    game.do("collect", size=4, double=True)
    assert game.refuses("lay", card="owl:1/2") == "hand"


def test_drawing_takes_from_one_pile_only():
    game = game_with("", "")
    game.do("end_turn")
    game.do("draw", pile="discard")
    assert (game.state.hands, game.state.discards, game.state.draw_pile) == ((4, 1), 0, 58)
    assert game.refuses("draw", pile="draw") == "drawn"
    game.do("pile", count=0)
    game.do("end_turn")
    assert (game.state.hands, game.state.discards, game.state.draw_pile) == ((4, 0), 0, 1)


def test_a_player_with_no_card_discards_nothing():
    game = game_with("", "")
    game.do("draw", pile="discard")
    game.do("end_turn")
    assert (game.state.hands, game.state.discards, game.state.turn) == ((0, 0), 0, 1)


def test_no_sixth_picture():
    game = game_with(FIVE_PICTURES, "f:1/2 g:1/2")
    assert game.refuses("lay", card="f:2/2") == "sixth"
    assert game.refuses("relocate", moves=[{"card": "f:1/2", "to": 0}, {"card": "g:1/2", "to": 0}]) == "sixth"
    game.do("relocate", moves=[{"card": "f:1/2", "to": 0}, {"card": "a:1/2", "to": 1}])
    game.do("discard", card="b:1/2")
    game.do("lay", card="h:1/2")
    assert labels(game, 1) == "a:1/2 g:1/2"


def test_action_cards_take_two_where_two_are_to_be_had():
    game = game_with("", "a:1/2 b:1/2", "c:1/2")
    assert (
        game.refuses("reduce", cards=["a:1/2"]) == game.refuses("relocate", moves=[{"card": "a:1/2", "to": 0}]) == "two"
    )
    assert game.refuses("reduce", cards=["a:1/2", "c:1/2"]) == "two_areas"
    assert game.refuses("discard", card="a:1/2") == "not_own"
    game.do("reduce", cards=["a:1/2", "b:1/2"])
    game.do("relocate", moves=[{"card": "c:1/2", "to": 1}])
    game.do("reduce", cards=["c:1/2"])
    assert (any(game.state.areas), game.state.discards) == (False, 6)


def test_a_refuse_locks_until_its_players_next_turn():
    game = game_with("", "fox:1/3 owl:1/2 owl:2/2")
    game.do("refuse", owner=1, picture="fox")
    game.do("refuse", owner=1, picture="owl")
    assert game.refuses("reduce", cards=["fox:1/3", "owl:1/2"]) == "locked"
    game.do("end_turn")
    assert game.refuses("lay", card="fox:2/3") == game.refuses("collect", picture="owl") == "locked"
    assert game.refuses("pick_up") == "not_due"
    assert "Pick up your Refuse card" in game.do("end_turn")
    game.do("pick_up")
    game.do("reduce", cards=["fox:1/3", "owl:1/2"])


@pytest.mark.parametrize("remind", ["yes", "no"])
def test_anyone_may_use_a_forgotten_refuse(remind):
    game = game_with("", "fox:1/3", "owl:1/2", remind=remind)
    game.do("refuse", owner=1, picture="fox")
    assert game.refuses("reuse", player=2, owner=2, picture="owl") == "not_forgotten"
    said = " ".join(game.do("end_turn") for _ in range(4))
    assert ("Refuse" in said) == ("forgotten" in str(game.view())) == (remind == "yes")
    game.do("lay", card="fox:2/3")
    game.do("reuse", player=2, owner=1, picture="fox", force=True)
    assert game.refuses("lay", card="fox:3/3") == "locked"
    game.do("end_turn")
    game.do("pick_up")
    assert game.state.refuses == ()


def test_one_tap_scores_and_fifteen_wins_at_once():
    game = game_with("", "")
    for _ in range(2):
        game.state = game.rules.apply(game.state, game.view()["areas"][1]["score_buttons"][-1]["event"])
    assert game.outcome.text == "Bo wins with 16 points!"
    assert game.refuses("end_turn") == "over"


def test_with_no_set_left_most_points_wins():
    game = game_with("", "", "", "")
    for player, size in enumerate([4, 4, 4, 4] * 3 + [2, 2, 2]):
        assert game.outcome is None
        game.do("collect", player=player % 4, size=size, force=True)
    assert game.outcome.winners == (0, 1, 2)


def test_hints_put_the_best_set_first():
    game = game_with("fox:1/3 fox:2/3 bus:1/3", "bus:2/3 bus:3/3")
    moves = [english(hint.move) for hint in game.hints(0, ["fox:3/3", "owl:1/2", "owl:2/2"])]
    assert "4 points" in moves[0] and "3 points" in moves[1] and "Relocate" in moves[2]
