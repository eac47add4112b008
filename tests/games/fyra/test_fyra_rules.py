from collections import Counter
from random import Random

from companion.games.fyra import playout
from companion.games.fyra.rules import pile as piles
from companion.games.fyra.view.words import describe_pile, describe_place
from tests.drawn import pile_of
from tests.english import english
from tests.games.playing import Game

START = pile_of("""
    R B Y W
    W Y R B
""")


def tile(initials):
    return tuple(pile_of(" ".join(initials)).values())


def begun(players=2):
    game = Game("fyra", players)
    game.do("table", **piles.to_table(START))
    return game


def test_check_figures():
    assert len(piles.open_spots(START)) == 16
    assert Counter(match.overlap for match in piles.matches(START, tile("BYRY"))) == {1: 2, 2: 2, 4: 1}
    assert Counter(match.overlap for match in piles.matches(START, tile("RRRB"))) == {1: 4, 2: 2}


def test_the_house_set_has_66_different_tiles_and_two_twins():
    tiles = Counter(min(piles.turns(corners)) for corners in piles.house_set())
    assert Counter(tiles.values()) == {1: 64, 2: 2}
    assert all(len(set(corners)) > 1 for corners in tiles)


def test_two_entered_tiles_start_the_pile():
    game = Game("fyra", 4)
    assert game.refuses("four") == "no_pile"
    game.do("begin", tiles=[tile("RBYW"), tile("YWBR")])
    assert (game.state.pile, game.state.hands, game.state.box) == (START, (3, 3, 3, 3), 54)


def test_the_overlap_decides_the_draw():
    game = begun(3)
    assert game.do("place", col=1, row=0, corners=tile("BYRY")) == "Ann matched all four corners! Bo's turn."
    assert game.state.pile == START
    assert "draws 1 tile" in game.do("place", col=-1, row=0, corners=tile("RRWB"))
    game.do("table", **piles.to_table(pile_of("R R\nR R")))
    game.do("place", col=2, row=1, corners=tile("BYBY"))
    assert (game.state.hands, game.state.box, game.state.turn) == ((2, 3, 4), 54, 0)


def test_illegal_places_and_the_familys_last_word():
    game = begun()
    assert game.refuses("place", col=0, row=0, corners=tile("BBYW")) == "colour"
    assert game.refuses("place", col=4, row=2, corners=tile("BBYW")) == "apart"
    assert game.refuses("place", col=4, row=0, corners=tile("BBYW")) == "could_match"
    assert game.refuses("four", player=1) == "turn"
    game.do("place", col=0, row=0, corners=tile("BBYW"), force=True)
    assert game.scores == [1, 3]


def test_a_score_is_frozen_on_going_out_but_follows_a_correction():
    game = begun(3)
    game.do("hand", player=0, count=1)
    assert "Ann is out, with 2 points" in game.do("four")
    game.do("place", col=-1, row=0, corners=tile("RRWR"))
    game.do("four")
    assert (game.scores, game.state.turn, game.outcome) == ([2, 2, 2], 1, None)
    assert game.refuses("turn", player=0) == "out"
    game.do("cell", col=1, row=0, colour="red")
    assert game.scores == [3, 1, 2]


def test_the_last_player_in_pays_for_tiles_in_hand():
    game = begun()
    for _ in range(5):
        game.do("four")
    assert (game.scores, game.outcome.winners) == ([2, 6], (0,))
    assert game.refuses("four") == "over"


def test_the_turn_that_empties_the_box_ends_the_game_and_ties_share():
    game = Game("fyra", 2)
    game.do("table", **piles.to_table(pile_of("R B\nB R")))
    game.do("pile", count=1)
    game.do("place", col=2, row=0, corners=tile("WYWY"))
    assert (game.state.last.draw, game.scores, game.outcome.winners) == (1, [14, 14], (0, 1))


def test_solo_counts_the_cells_covered():
    game = begun(1)
    game.do("place", col=-1, row=0, corners=tile("RRWB"))
    for _ in range(3):
        game.do("four")
    assert (game.scores, game.outcome.winners) == ([10], ())


def test_a_corrected_score_keeps_following_the_pile():
    game = begun()
    game.do("score", player=0, score=7)
    game.do("place", col=-1, row=0, corners=tile("RRWR"))
    assert game.scores == [9, 2]


def test_colours_can_be_swapped():
    game = begun()
    game.do("colour", player=0, colour="blue")
    assert [player["colour"] for player in game.view()["players"]] == ["blue", "red"]


def test_no_tile_is_lost_and_no_colour_changes_in_a_whole_game():
    game = Game("fyra", 4)
    begin, *moves = playout.play(game.state.setup, Random(3))
    game.state = game.rules.apply(game.state, begin)
    for laid, move in enumerate(moves, start=3):
        before, game.state = game.state.pile, game.rules.apply(game.state, move)
        assert before.items() <= game.state.pile.items()
        assert laid + sum(game.state.hands) + game.state.box == 68


def test_the_pile_in_words_from_any_side():
    pile = pile_of("""
        R . B
        . Y W
    """)
    assert english(describe_pile(pile)).endswith(
        "Row 1: red cross, a gap of 1, blue square. Row 2, starting 1 further right: yellow dots, white ring."
    )
    assert "Row 1: white ring, yellow dots. Row 2: blue square, a gap of 1, red cross." in english(
        describe_pile(pile, "n")
    )
    assert "Row 1: red cross. Row 2, starting 1 further left: yellow dots." in english(describe_pile(pile, "e"))


def test_a_place_in_words():
    assert english(describe_place(START, piles.Placement(3, 1, tile("BRYW"), 1))) == (
        "Its far left corner covers the blue square in row 2 from the far edge, cell 4 from the left. "
        "It lies with blue square far left, red cross far right, yellow dots near right and white ring near left."
    )
    beside = english(describe_place(START, piles.Placement(4, 0, tile("BRYW"), 0)))
    assert "far left corner lies just to the right of the white ring in row 1" in beside


def test_a_hand_sees_its_four_corner_match_first():
    game, hand = begun(), [tile("RRRB"), tile("YBYR")]
    view = game.view(0, hand)
    assert (len(view["fits"]), view["fits"][0]["overlap"], view["fits"][0]["tile"]) == (11, 4, 1)
    assert view["alert"] and not game.view(1, hand)["alert"]
    assert [event.to_json() for event in game.hints(0, hand)[0].events] == [view["fits"][0]["event"]]


def test_a_hint_avoids_the_players_own_colour():
    game = begun()
    event = game.hints(0, [tile("RRRB"), tile("BBBW")])[0].events[0].to_json()
    game.state = game.rules.apply(game.state, event)
    assert game.scores[0] == 2 < game.scores[1]
