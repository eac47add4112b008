import math
from dataclasses import replace
from random import Random

import pytest

from companion.games.matchstix import rules
from companion.games.matchstix.film import scenes
from companion.games.matchstix.rules import layout
from companion.staging.camera import Pose
from companion.staging.lamps import Lamp
from companion.vision.reading import Doubt
from companion.words.message import Verbatim
from tests.english import english
from tests.tracking.made_up import MatchstixTable


@pytest.fixture
def table():
    table = MatchstixTable()
    assert table.rest() == []
    return table


@pytest.fixture
def seated():
    """Three players, of whom the first two have had their turns. The layout is a line of four with a hook."""
    table = MatchstixTable(players=3)
    table.rest()
    for player, lift, lay, kind in [
        (0, None, (1, -1, 1, 0), "add"),
        (0, (4, 0, 5, 0), None, "remove"),
        (1, (1, -1, 1, 0), (3, 0, 3, 1), "move"),
        (1, (3, 0, 3, 1), (4, 0, 4, 1), "move"),
    ]:
        table.act(player, lift, lay)
        assert table.rest() == [(kind, player)]
    return table


def test_a_stick_moved_from_one_end_of_the_line_to_the_other_is_a_move(table):
    table.act(0, (0, 0, 1, 0), (5, 0, 6, 0))
    assert table.rest() == [("move", 0)]


@pytest.mark.parametrize("seed", range(3))
def test_random_games_are_followed_action_by_action(seed):
    table, rng = MatchstixTable(players=2 + seed), Random(seed)
    table.rest()
    previous = None
    for count in range(12):
        legal = rules.legal_actions(frozenset(table.sticks), previous)
        legal = [a for a in legal if not a.lay or (0 <= a.lay[0] < 5 and -2 <= a.lay[1] < 2)]
        kind = rng.choice(sorted({action.kind for action in legal}))
        action, player = rng.choice([a for a in legal if a.kind == kind]), count // 2 % table.players
        previous = frozenset(table.sticks)
        table.act(player, action.lift, action.lay)
        assert table.rest() == [(kind, player)]


def test_a_shifted_layout_a_knock_and_a_lamp_are_no_actions(seated):
    seated.pose = seated.pose.moved(45, -50, 14)
    assert seated.rest() == []
    seated.camera, seated.lamp = replace(seated.camera, turn=4, centre=(15, 10)), Lamp((0.5, 0.7, 0.8))
    assert seated.rest() == []
    seated.act(2, (0, 0, 1, 0), (1, 0, 1, 1))
    assert seated.rest() == [("pivot", 2)]


def test_two_actions_with_no_rest(seated):
    seated.act(2, (0, 0, 1, 0), (1, 0, 1, 1))
    seated.act(2, None, (4, -1, 4, 0))
    assert sorted(seated.rest()) == [("add", 2), ("pivot", 2)]
    assert seated.state.turn == 0


def test_a_broken_layout_is_shown_how_to_mend(seated):
    before = seated.state
    seated.act(2, (1, 0, 2, 0))
    assert seated.rest() == [("illegal",)]
    foul = english(seated.tracker.shown())["foul"]
    assert "one piece" in foul["why"]
    assert [mark["role"] for mark in foul["marks"]] == ["restore"]
    seated.act(2, None, (1, 0, 2, 0))
    assert seated.rest() == []
    assert (seated.foul, seated.state) == (None, before)


def test_a_stick_laid_neatly_but_apart_breaks_the_layout(seated):
    seated.act(2, (0, 0, 1, 0), (1, -1, 2, -1))
    assert seated.rest() == [("illegal",)]


def test_a_stick_off_square_counts_once_it_is_straightened(seated):
    x, y = seated.pose.place((2.35 * seated.step, -0.35 * seated.step))
    seated.askew = [Pose(x, y, -41)]
    seated.reach(2, (x, y))
    assert seated.rest() == [("illegal",)]
    assert "not lying square" in english(seated.foul.why)
    seated.askew = []
    seated.act(2, None, (2, -1, 2, 0))
    assert seated.rest() == [("add", 2)]


def test_an_undo_by_the_same_arm_is_taken_for_a_take_back(seated):
    seated.act(1, (4, 0, 4, 1), (3, 0, 3, 1))
    assert seated.rest() == [("takeback",)]
    assert (seated.state.turn, seated.state.actions) == (1, 1)
    seated.session.redo()
    assert (seated.rest(), seated.state.turn) == ([], 2)


def test_an_undo_by_the_next_player_is_illegal_unless_it_was_a_take_back(seated):
    seated.act(2, (4, 0, 4, 1), (3, 0, 3, 1))
    assert seated.rest() == [("illegal",), ("question",)]
    seated.answer("No move")
    assert (seated.foul, seated.state.turn, seated.state.actions) == (None, 1, 1)


def test_second_thoughts_about_the_last_action_of_a_turn(seated):
    seated.act(1, (4, 0, 4, 1), (2, 0, 2, 1))
    assert seated.rest() == [("takeback",), ("move", 1)]
    assert seated.state.turn == 2


def test_a_missed_turn_is_noticed_by_the_arm(seated):
    seated.act(0, None, (0, 0, 0, 1))
    assert seated.rest() == [("add", 0)]
    assert (seated.state.turn, seated.state.actions) == (0, 1)


def test_an_arm_from_where_nobody_sits_does_not_move_the_seat_of_the_player_on_turn(seated):
    seated.act(2, None, (0, 0, 0, 1))
    seated.arms.append(replace(seated.arms[-1], bearing=165))  # fingers that touch the far rim pass for an arm
    assert seated.rest() == [("add", 2)]
    assert seated.tracker.best.seats.seat(2) == pytest.approx(240)


def test_a_stick_still_in_the_hand_is_not_yet_removed(seated):
    seated.in_hand = 1
    seated.act(2, (0, 0, 1, 0))
    assert seated.rest(hand_at=(-330, -150)) == []
    seated.in_hand = 0
    seated.act(2, None, (2, 0, 2, 1))
    assert seated.rest() == [("move", 2)]


def test_a_stripe_of_cloth_does_not_stand_in_for_a_stick_that_is_in_the_hand(seated):
    seated.act(2, (4, 0, 4, 1), None)
    lines = seated.rest(
        lambda pieces: [*pieces[:-1], replace(pieces[-1], doubt=Verbatim("cloth?"))], hand_at=(-300, -200)
    )
    assert lines == []
    assert seated.rest() == [("remove", 2)]


def test_a_stick_carried_out_of_the_picture_and_laid_again_is_one_action(seated):
    seated.in_hand = 1
    seated.act(2, (0, 0, 1, 0))
    assert seated.rest() == [("remove", 2)]
    seated.in_hand = 0
    seated.act(2, None, (2, 0, 2, 1))
    assert seated.rest() == [("takeback", True), ("move", 2)]
    assert (seated.state.turn, seated.state.actions) == (2, 1)


def test_a_stick_that_the_reader_misses_is_still_there(seated):
    seated.reach(2, seated.middle((0, 0, 1, 0)))
    assert seated.rest(lambda pieces: pieces[1:]) == []


def off(table, stick):
    """A reader that doesn't see the stick on this edge."""
    middle = table.camera.project(table.middle(stick))
    return lambda pieces: [piece for piece in pieces if math.dist(piece.centre, middle) > 10]


def test_a_new_stick_that_the_reader_misses_is_seen_in_the_pictures(seated):
    seated.act(2, (0, 0, 1, 0), (1, 0, 1, 1))
    assert seated.rest(off(seated, (1, 0, 1, 1))) == [("pivot", 2)]


def test_a_finger_that_went_unnoticed_is_no_new_stick_when_it_leaves(table):
    drawn, finger = table.draw, replace(table.style, colour=(90, 120, 170), head=(90, 120, 170), width=0.15)
    table.draw = lambda canvas: (drawn(canvas), scenes.lay_layout(canvas, [((2, 0), (2, 1))], finger, table.pose))
    assert table.rest() == []
    table.draw = drawn
    table.reach(0, table.middle((2, 0, 2, 1)))
    assert table.rest() == []


def test_a_stripe_that_one_reading_takes_for_a_new_stick_is_no_action(table):
    real, looks = table.pieces, iter([True])

    def with_a_stripe():
        extra = {(5, 0, 6, 0)} if next(looks, False) else set()
        table.sticks |= extra
        pieces = real()
        table.sticks -= extra
        return pieces

    table.pieces = with_a_stripe
    table.reach(0, table.middle((5, 0, 6, 0)))
    assert table.rest() == []


def test_the_cloth_that_a_stick_uncovers_does_not_stand_in_for_it(seated):
    was = set(seated.sticks)
    seated.act(2, (0, 0, 1, 0))
    now, lifted = seated.pieces, seated.camera.project(seated.middle((0, 0, 1, 0)))

    def with_a_stripe():
        spares = [piece for piece in now() if piece.grid is None]
        sticks, seated.sticks = seated.sticks, was
        joined = [piece for piece in now() if piece.grid == 0]
        seated.sticks = sticks
        return spares + [
            replace(p, doubt=Verbatim("cloth?")) if math.dist(p.centre, lifted) < 10 else p for p in joined
        ]

    seated.pieces = with_a_stripe
    assert seated.rest() == [("remove", 2)]


def test_a_spare_that_happens_to_lie_on_the_grid_at_the_start_is_a_spare():
    table = MatchstixTable()
    table.sticks.add((2, -2, 3, -2))
    assert table.rest() == []
    assert table.foul is None


def test_an_unclear_straight_line_on_a_card_is_taken_for_the_line_on_the_table(table):
    table.show(0, layout.line(5))
    read, rival = (layout.pattern(layout.line(length)) for length in (4, 5))
    short = {"pattern": read, "rival_pattern": rival, "doubt": Verbatim("unclear")}
    lines = table.rest(lambda pieces: [replace(p, **short) if p.kind == "card" else p for p in pieces])
    assert lines == [("claim", 0, True), ("question",)]


def test_cards_from_several_sides_at_once_go_to_their_own_players(seated):
    seated.show(0, seated.sticks, (-250, 170), number=3)
    seated.show(2, layout.turned(seated.sticks, 1), (250, 170), number=3)
    assert seated.rest() == [("claim", 0, True), ("claim", 2, True)]
    assert seated.rest() == []
    assert rules.scores(seated.state) == [3, 0, 3]


def test_a_card_that_differs_shows_the_stick(seated):
    seated.show(1, (seated.sticks | {(2, 0, 2, 1)}) - {(4, 0, 4, 1)})
    assert seated.rest() == [("claim", 1, False)]
    remark = english(seated.tracker.shown())["remark"]
    assert "1 stick is in a different place" in remark["text"]
    assert sorted(mark["role"] for mark in remark["marks"]) == ["look", "remove", "restore"]


def unclear(rival):
    doubt = {"doubt": Verbatim("glare"), "rival_pattern": layout.pattern(rival)}
    return lambda pieces: [replace(piece, **doubt) if piece.kind == "card" else piece for piece in pieces]


def test_an_unclear_card_that_may_match_is_taken_to_until_the_family_says_no(seated):
    seated.show(1, seated.sticks - {(4, 0, 4, 1)})
    assert seated.rest(unclear(seated.sticks)) == [("claim", 1, True), ("question",)]
    seated.answer("No")
    assert not seated.state.scored


def test_an_unclear_card_that_seems_not_to_match_is_asked_about(seated):
    seated.show(1, layout.line(6))
    assert seated.rest(unclear(layout.line(5))) == [("claim", 1, False), ("question",)]
    seated.answer("It matches")
    assert seated.session.moves[-1].json == {"event": "claim", "player": 1}


def test_a_mirror_image_is_called_one(seated):
    seated.show(1, layout.mirrored(seated.sticks))
    assert seated.rest() == [("claim", 1, False)]
    assert "mirror image" in english(seated.tracker.shown())["remark"]["text"]


def test_a_card_counts_against_the_layout_as_it_was_when_the_card_came(seated):
    seated.show(1, seated.sticks)
    seated.act(2, None, (0, 0, 0, 1))
    assert seated.rest() == [("claim", 1, True), ("add", 2)]


def test_a_card_held_up_counts_once_though_it_is_then_laid_down(seated):
    seated.show(1, seated.sticks)
    assert seated.rest(hand_at=(-250, 210)) == [("claim", 1, True)]
    seated.cards.clear()
    seated.rest()
    seated.show(1, seated.sticks, (0, 190))
    assert seated.rest() == []


def test_a_card_that_the_reader_loses_for_a_while_is_not_claimed_again(seated):
    seated.show(1, seated.sticks)
    seated.rest()
    seated.act(2, None, (0, 0, 0, 1))
    assert seated.rest(lambda pieces: pieces[:-1]) == [("add", 2)]
    seated.reach(2, (-250, 170))
    assert seated.rest() == []


def test_a_card_that_an_unnoticed_arm_hid_for_a_moment_is_not_claimed_again(seated):
    seated.show(0, layout.line(4))
    assert seated.rest() == [("claim", 0, False)]
    lying, seated.cards = seated.cards, {}
    seated.act(2, (0, 0, 1, 0))
    assert seated.rest() == [("remove", 2)]
    seated.cards = lying
    seated.reach(0, next(iter(lying)))
    assert seated.rest() == []


def test_a_card_that_is_half_hidden_for_a_moment_is_no_new_card(seated):
    seated.show(0, layout.line(5))
    seated.rest()
    lying = dict(seated.cards)
    seated.show(0, layout.line(4))
    assert seated.rest(most_looks=2) == []
    seated.cards = lying
    assert seated.rest() == []


def test_with_no_arm_to_go_by_one_tap_names_the_owner(seated):
    seated.show(None, seated.sticks)
    assert seated.rest()[-1] == ("question",)
    seated.answer("Player 1")
    assert rules.scores(seated.state) == [2, 0, 0]


def test_a_card_whose_number_is_unread_waits_for_its_points(seated):
    seated.show(1, seated.sticks, number=None)
    seated.rest()
    assert seated.state.unpriced.player == 1


def test_cards_lying_there_at_a_restart_are_not_claimed_again(seated):
    seated.show(1, seated.sticks)
    seated.rest()
    seated.restart()
    assert seated.rest() == []
    seated.act(2, None, (0, 0, 0, 1))
    assert seated.rest() == [("add", 2)]


def test_the_camera_does_not_overturn_a_correction(seated):
    stick = layout.stick_json(min(seated.state.layout - layout.line(5)))
    seated.session.play({"event": "stick", "stick": stick, "present": False})
    assert seated.rest() == []
    assert len(seated.state.layout) == 4


def test_solo_scores_an_open_card_as_soon_as_the_sticks_match_it():
    table = MatchstixTable(players=1)
    table.show(None, layout.line(4) - {(0, 0, 1, 0)} | {(2, 0, 2, 1)})
    assert table.rest() == []
    assert len(table.state.open_cards) == 1
    table.act(0, (0, 0, 1, 0), (2, 0, 2, 1))
    assert table.rest() == [("move", 0), ("claim", 0, True)]
    assert (table.state.paid, len(table.state.scored)) == (1, 1)


def test_setting_out_the_line_is_no_action():
    table = MatchstixTable()
    for count in (2, 3, 4, 5):
        table.sticks = set(layout.line(count))
        assert table.rest() == []
    table.act(0, None, (5, 0, 5, 1))
    assert table.rest() == [("add", 0)]


def test_carrying_on_joins_a_game_part_way():
    table = MatchstixTable()
    table.sticks = {(0, 0, 1, 0), (1, 0, 1, 1), (1, 1, 2, 1), (2, 1, 3, 1)}
    table.rest()
    assert "straight line" in english(table.tracker.shown())["remark"]["text"]
    table.tracker.carry_on()
    table.answer("Player 1")
    table.act(0, None, (3, 0, 3, 1))
    assert table.rest() == [("add", 0)]


def test_a_game_from_photos_taken_from_anywhere(table):
    table.act(None, None, (2, 0, 2, 1))
    table.camera = replace(table.camera, turn=160)
    assert table.rest(photo=True) == [("add", 0)]


def test_in_a_photo_a_stick_lifted_from_the_middle_is_one_foul_and_not_three_moves(seated):
    seated.act(None, (2, 0, 3, 0))
    seated.camera = replace(seated.camera, turn=160)
    assert seated.rest(photo=True) == [("illegal",)]
    seated.act(None, None, (2, 0, 3, 0))
    seated.camera = replace(seated.camera, turn=10)
    assert (seated.rest(photo=True), seated.foul, seated.state.turn) == ([], None, 2)


@pytest.mark.parametrize("photo", [False, True])
def test_a_card_that_did_not_match_is_claimed_again_when_an_action_makes_it_match(seated, photo):
    seated.show(1, layout.line(4))
    (claim, *_) = seated.rest(photo=photo)
    assert claim[::2] == ("claim", False)
    seated.act(2, (4, 0, 4, 1))
    assert seated.rest(photo=photo) == [("remove", 2), ("claim", claim[1], True)]


def test_an_unsure_photo_that_shows_little_of_the_layout_is_no_run_of_actions(seated):
    seated.sticks = {(0, 0, 1, 0), (1, 0, 1, 1)}
    stripes = seated.rest(lambda pieces: [replace(pieces[0], doubt=Verbatim("cloth?")), *pieces[1:]], photo=True)
    assert (stripes, len(seated.state.layout)) == ([], 5)


def test_two_like_cards_in_one_photo_are_two_claims(seated):
    seated.show(0, seated.sticks, (-250, 170), number=3)
    seated.show(2, seated.sticks, (250, 170), number=3)
    claims = [line for line in seated.rest(photo=True) if line[0] == "claim"]
    assert [matches for *_, matches in claims] == [True, True]
    assert sorted(rules.scores(seated.state)) == [0, 3, 3]


def test_a_first_photo_in_which_the_end_of_the_line_was_missed_still_begins_the_game():
    table = MatchstixTable()
    end = table.camera.project(table.pose.place((4.5 * table.step, 0)))
    missed = table.rest(lambda pieces: [p for p in pieces if math.dist(p.centre, end) > 10], photo=True)
    assert (missed, len(table.state.layout)) == ([("question",)], 5)
    table.act(0, (0, 0, 1, 0))
    assert table.rest(photo=True) == [("remove", 0)]


def test_a_foul_is_not_taken_for_a_misreading_because_a_card_in_the_photo_before_was_unclear(seated):
    seated.show(1, layout.line(6))
    seated.rest(unclear(layout.line(5)), photo=True)
    seated.act(2, (1, 0, 2, 0))
    assert ("illegal",) in seated.rest(photo=True)
    assert len(seated.state.layout) == 5


def test_an_action_that_only_a_disorderly_photo_showed_is_mended_by_the_next(seated, monkeypatch):
    true, settles, doubt = set(seated.sticks), seated.settles, Doubt("crooked", Verbatim("nearly joined"))
    seated.act(None, (0, 0, 1, 0), (1, 0, 1, 1))
    with monkeypatch.context() as patched:
        patched.setattr(
            seated, "settles", lambda read, *rest: settles(replace(read, status="unsure", doubts=(doubt,)), *rest)
        )
        seated.rest(photo=True)
    seated.sticks = true - {(4, 0, 4, 1)}
    seated.rest(photo=True)
    assert (seated.state.turn, seated.state.actions, len(seated.state.layout)) == (2, 1, 4)
