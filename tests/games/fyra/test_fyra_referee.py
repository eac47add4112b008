from dataclasses import replace

import cv2
import numpy as np
import pytest

from companion.games.fyra.rules import pile
from companion.staging.film.frames import Grain
from companion.staging.lamps import Lamp
from companion.tracking.places.registration import square
from companion.words.message import Verbatim
from tests.english import english
from tests.tracking.made_up import SIZE, FyraTable


@pytest.fixture
def table():
    table = FyraTable()
    assert table.rest() == []
    assert len(table.state.pile) == 8
    return table


@pytest.fixture
def seated(table):
    """Both players have made a move, so their seats are known, and the first is on turn again."""
    table.lay(0, 3, 1, "BRRY")
    assert table.rest() == [("place", 0, 1, 1)]
    table.lay(1, -1, 0, "BRWB")
    assert table.rest() == [("place", 1, 2, 1)]
    return table


def recoloured(old, new, **more):
    """A reader that takes the leftmost cell of one colour for another."""

    def misread(pieces):
        wrong = min((piece for piece in pieces if piece.label == old), key=lambda piece: piece.centre[0])
        return [replace(piece, label=new, **more) if piece is wrong else piece for piece in pieces]

    return misread


def test_a_tile_beside_the_pile_draws_two(table):
    table.lay(0, 0, 2, "RRBB")
    assert table.rest() == [("place", 0, 0, 2)]
    assert table.state.hands == (4, 3)


def test_a_four_corner_match_is_seen_though_no_colour_changes(seated):
    before = seated.state.pile
    seated.lay(0, 1, 0, "BYRY")
    assert seated.rest() == [("place", 0, 4, 0)]
    assert (seated.state.pile, seated.state.hands) == (before, (2, 3))


def test_a_hand_that_points_is_no_move_even_under_a_new_lamp(seated):
    seated.reach(0, seated.middle(1, 0))
    assert seated.rest() == []
    seated.reach(0, seated.middle(1, 0))
    seated.lamp = Lamp((0.5, 0.7, 0.85), 0.15, seed=4)
    assert seated.rest() == []


def test_a_slide_and_a_knock_are_no_moves_and_play_goes_on(seated):
    seated.pose = seated.pose.moved(24, -15, 12)
    seated.reach(0, seated.middle(1, 0))
    assert seated.rest() == []
    seated.camera = replace(seated.camera, turn=5, tilt=19, centre=(12, 9))
    assert seated.rest() == []
    seated.lay(0, 1, 0, "BYRY")
    assert seated.rest() == [("place", 0, 4, 0)]


@pytest.mark.parametrize("tile", [(1, -1, "RRYB"), (1, 0, "BYRY")], ids=["two corners", "four corners"])
def test_a_tile_that_is_lifted_again_is_taken_back(seated, tile):
    before = seated.state
    seated.lay(0, *tile)
    assert [line[0] for line in seated.rest()] == ["place"]
    seated.lift(0)
    assert seated.rest() == [("takeback",)]
    assert seated.state == before


def test_a_tile_tried_in_one_place_and_moved_to_another(seated):
    seated.lay(0, 1, -1, "RRYB")
    seated.rest()
    seated.lift(0)
    seated.lay(0, 0, 1, "WYRR")
    assert seated.rest() == [("takeback",), ("place", 0, 2, 1)]


def test_an_illegal_tile_is_named_once_and_put_right_in_silence(seated):
    before = seated.state
    seated.lay(0, 1, 0, "BYRW")
    assert seated.rest() == [("illegal",)]
    assert seated.rest() == []
    foul = english(seated.tracker.shown())["foul"]
    assert "white corner can't go on yellow" in foul["why"]
    assert [mark["role"] for mark in foul["marks"]] == ["remove"]
    seated.lift(0)
    assert seated.rest() == []
    assert (seated.foul, seated.state) == (None, before)


def test_a_hand_over_an_illegal_tile_does_not_make_it_a_new_one(seated):
    seated.lay(0, 1, 0, "BYRW")
    seated.rest()
    assert seated.rest(hand_at=seated.middle(1, 0)) == []
    assert seated.rest() == []
    assert seated.foul


def test_the_family_may_let_an_illegal_tile_stand(seated):
    seated.lay(0, 1, 0, "BYRW")
    seated.rest()
    seated.accept()
    assert seated.rest() == []
    assert (seated.foul, seated.state.turn, pile.counts(seated.state.pile)["white"]) == (None, 1, 3)


def test_two_moves_with_no_rest_go_to_the_arms_that_made_them(seated):
    seated.lay(0, 0, 2, "RRBB")
    seated.lay(1, 2, -1, "RRWY")
    assert seated.rest() == [("place", 0, 0, 2), ("place", 1, 2, 1)]


def test_a_four_corner_match_with_no_rest_after_another_move(seated):
    seated.lay(0, 4, 2, "RBBB")
    seated.lay(1, 0, 0, "RBYW")
    assert seated.rest() == [("place", 0, 1, 1), ("place", 1, 4, 0)]


def test_with_no_arms_it_asks_which_tile_came_first_if_that_matters(seated):
    seated.lay(None, 0, 2, "RRBB")
    seated.lay(None, 2, -1, "RRWY")
    assert seated.rest()[-1] == ("question",)
    hands = seated.state.hands
    seated.answer(english(seated.tracker.shown())["question"]["answers"][1])
    assert {hands, seated.state.hands} == {(4, 3), (3, 4)}


def test_a_missed_four_corner_match_is_made_good_when_the_next_player_moves(seated):
    seated.reach(0, seated.middle(1, 0))
    seated.rest()
    seated.lay(1, 0, 1, "WYRR")
    assert seated.rest() == [("place", 0, 4, 0, True), ("place", 1, 2, 1), ("question",)]
    assert "put the last moves right" in english(seated.tracker.shown())["remark"]["text"]
    seated.answer("Player 2 matched 2")
    assert (seated.state.hands, seated.state.turn) == ((3, 3), 0)


def test_a_move_out_of_turn_goes_to_the_arm(seated):
    seated.lay(1, 0, 1, "WYRR")
    assert seated.rest() == [("place", 1, 2, 1)]
    assert (seated.state.last.player, seated.state.turn) == (1, 0)


def test_straightening_the_top_tile_is_not_a_four_corner_match(seated):
    seated.lay(1, -1, 0, "BRWB")  # to the camera, the same tile a little to one side
    assert seated.rest() == []


def test_a_wrong_reading_never_changes_a_settled_cell(seated):
    before = seated.state
    assert seated.rest(recoloured("white", "yellow")) == []
    assert seated.rest(lambda pieces: pieces[1:]) == []
    assert seated.state == before
    seated.lay(0, 2, -1, "RRWY")
    assert seated.rest(recoloured("white", "yellow")) == [("place", 0, 2, 1)]


def test_a_low_corner_that_a_new_tile_hides_has_not_gone(seated):
    hidden = square(seated.grid, (2, 1)).mean(axis=0)
    seated.lay(0, 2, -1, "RRWY")
    drawn = seated.draw

    def in_shadow(canvas):
        drawn(canvas)
        cv2.fillConvexPoly(canvas.picture, square(seated.grid, (2, 1)).astype(np.int32), (25, 25, 25))

    seated.draw = in_shadow
    assert seated.rest(lambda pieces: [p for p in pieces if np.hypot(*(p.centre - hidden)) > 5]) == [("place", 0, 2, 1)]


def test_the_next_players_wrong_tile_on_the_last_one_is_no_take_back(seated):
    seated.lay(0, -1, 0, "YRWB")
    assert seated.rest() == [("illegal",)]


def test_a_four_corner_match_is_seen_through_a_noisy_camera(table):
    table.grain = Grain(SIZE, 14)
    table.rest()
    table.lay(0, 1, 0, "BYRY")
    assert table.rest() == [("place", 0, 4, 0)]


def test_a_doubtful_new_corner_is_asked_about(table):
    table.lay(0, -1, 0, "BRWB")
    assert table.rest(recoloured("blue", "white", doubt=Verbatim("glare"))) == [("place", 0, 2, 1), ("question",)]
    table.answer("Blue")
    assert pile.counts(table.state.pile)["blue"] == 4


def with_a_phantom(table, cell, confidence):
    """A patch of cloth, read as a corner beside those that are there."""

    def misread(pieces):
        def nearest(point):
            return min(pieces, key=lambda piece: np.linalg.norm(piece.centre - square(table.grid, point).mean(axis=0)))

        first, second = nearest((cell[0] + 1, cell[1])), nearest((cell[0] + 2, cell[1]))
        place = tuple(2 * near - far for near, far in zip(first.place, second.place, strict=True))
        outline = square(table.grid, cell)
        return [*pieces, replace(first, place=place, outline=outline, confidence=confidence, doubt=Verbatim("cloth?"))]

    return misread


def test_a_doubtful_corner_that_would_take_a_second_tile_is_no_move(table):
    table.lay(0, 0, 1, "WYRB")
    assert table.rest(with_a_phantom(table, (-1, 0), 0.6)) == [("place", 0, 2, 1)]
    assert len(table.state.pile) == 10


def test_a_corner_that_was_only_guessed_goes_when_a_sure_reading_lacks_it():
    table = FyraTable()
    table.rest(with_a_phantom(table, (-1, 0), 0.6))
    assert len(table.state.pile) == 9
    table.camera = replace(table.camera, centre=(14, -9))
    table.lay(0, 3, 1, "BRRY")
    assert table.rest() == [("place", 0, 1, 1)]
    assert len(table.state.pile) == 11


def test_of_two_orders_that_the_arms_fit_alike_the_one_in_which_both_tiles_match_is_taken(seated):
    seated.lay(None, 0, 1, "WYRB")
    seated.lay(None, 1, 2, "RYBB")
    for player in (0, 1):
        seated.reach(player, seated.middle(0.6 - 0.2 * player, 1.6 - 0.2 * player))
    assert seated.rest() == [("place", 0, 2, 1), ("place", 1, 1, 1), ("question",)]


def test_playing_on_over_an_illegal_tile_lets_it_stand(table):
    table.lay(0, 3, 1, "RRRY")
    assert table.rest() == [("illegal",)]
    table.lay(1, -1, 0, "BRWB")
    assert table.rest() == [("place", 1, 2, 1)]
    assert (table.foul, len(table.state.pile)) == (None, 13)


def test_a_four_corner_match_on_the_starting_tiles_is_not_taken_for_a_slide(table):
    table.lay(0, 1, 0, "BYRY")
    assert table.rest() == [("place", 0, 4, 0)]


def test_nothing_is_decided_while_the_tile_is_between_the_fingers(seated):
    seated.lay(0, 0, 2, "RRBB")
    assert seated.rest(hand_at=seated.middle(0, 3)) == []
    assert seated.rest() == [("place", 0, 0, 2)]


@pytest.mark.parametrize("restart", [False, True])
def test_the_camera_does_not_overturn_a_correction(seated, restart):
    (col, row), _ = next(item for item in seated.state.pile.items() if item[1] == "white")
    seated.session.play({"event": "cell", "col": col, "row": row, "colour": "yellow"})
    if restart:
        seated.restart()
    assert seated.rest() == []
    seated.lay(0, 4, 2, "RBBB")
    assert seated.rest() == [("place", 0, 1, 1)]
    assert seated.state.pile[col, row] == "yellow"


def test_the_camera_does_not_redo_what_the_family_undid(seated):
    seated.session.undo()
    assert seated.rest() == []
    assert seated.state.turn == 1


def test_a_four_that_was_tapped_is_not_counted_twice(seated):
    seated.lay(0, 1, 0, "BYRY")
    seated.session.play({"event": "four"})
    assert seated.rest() == []
    assert seated.state.hands == (2, 3)


def test_a_move_made_while_the_program_was_off_is_caught_up(seated):
    seated.restart()
    seated.lay(None, 2, -1, "RRWY")
    assert seated.rest() == [("place", 0, 2, 1)]


def test_a_game_from_photos_taken_from_anywhere(table):
    table.lay(None, 3, 1, "BRRY")
    table.camera = replace(table.camera, turn=140, tilt=30)
    assert table.rest(photo=True) == [("place", 0, 1, 1)]
    assert table.rest(photo=True) == []  # a second photo from the same place
    table.lay(None, 1, 0, "BYRY")
    table.camera = replace(table.camera, turn=250)
    assert table.rest(photo=True) == [("question",)]  # no photo from elsewhere can show a four-corner match
    assert table.state.turn == 1
    table.answer("Player 2 matched all four corners")
    assert (table.state.hands, table.state.turn) == ((3, 2), 0)


def test_another_pile_is_objected_to_until_the_family_carries_on_from_it(seated):
    seated.tiles = [(col, row, ["yellow"] * 4) for col in (0, 2) for row in (0, 2)]
    assert seated.rest() == [("illegal",)]
    seated.accept()
    assert seated.rest() == []
    assert (seated.foul, pile.counts(seated.state.pile)["yellow"]) == (None, 16)


def test_a_solo_game_ends_when_the_hand_is_empty():
    table = FyraTable(players=1)
    table.rest()
    for tile in [(1, 0, "BYRY"), (0, 0, "RBYW"), (2, 0, "YWBR")]:
        table.lay(0, *tile)
        assert table.rest()[0] == ("place", 0, 4, 0)
    assert "8 cells" in table.session.outcome.text


def test_two_photos_in_a_row_each_show_a_four_corner_match(seated):
    seated.rest(photo=True)
    for player, tile in enumerate([(1, 0, "BYRY"), (2, 0, "YWBR")]):
        seated.lay(None, *tile)
        assert seated.rest(photo=True) == [("place", player, 4, 0)]


def test_a_photo_that_is_taken_again_because_it_cut_the_pile_off_is_no_move():
    table = FyraTable()
    table.tiles += [(4, 0, ["red"] * 4), (6, 0, ["blue", "white"] * 2)]
    whole, table.camera = table.camera, replace(table.camera, centre=(-105, 0))
    table.rest(lambda cells: [cell for cell in cells if cell.outline[:, 0].max() < SIZE[0]], photo=True)
    assert 8 <= len(table.state.pile) < 16
    table.camera = whole
    assert table.rest(photo=True) == []
    assert (len(table.state.pile), table.state.last) == (16, None)


def test_a_wrong_tile_on_the_players_own_last_one_is_a_foul_though_the_match_between_was_faint(seated):
    seated.lay(0, 2, -1, "RRWY")
    seated.rest()
    seated.reach(1, seated.middle(0, 0))
    seated.rest()
    seated.lay(0, 2, -1, "RBWY")
    assert seated.rest()[-1] == ("illegal",)
