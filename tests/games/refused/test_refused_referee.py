from dataclasses import replace

import numpy as np
import pytest

from companion.games.refused import reader
from companion.games.refused.film.style import CARD
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.film.stage import DEMO_TABLE
from companion.vision.networks.finder import Heatmaps
from companion.vision.reading import Piece
from companion.words.message import Verbatim
from tests.tracking.made_up_taught import RefusedTable


def names(lines):
    return [line[0] for line in lines]


def area(table, player):
    return " ".join(card.label for card in sorted(table.state.areas[player]))


def turn(table, player, labels, discard):
    for slot, label in enumerate(labels.split(), start=-2):
        table.lay(player, label, slot)
    table.discard(player, discard)
    return table.rest()


@pytest.fixture
def table():
    """The first player is on turn again, and both have cards."""
    table = RefusedTable()
    table.rest()
    assert turn(table, 0, "fox:1/3 fox:2/3", "bus:1/3") == [
        ("lay", 0, "fox:1/3"),
        ("lay", 0, "fox:2/3"),
        ("end_turn", 0),
    ]
    assert names(turn(table, 1, "owl:1/2 train:1/4", "bus:2/3")) == ["lay", "lay", "end_turn"]
    return table


def test_a_set_scores_when_it_is_gathered_and_double_from_the_hand(table):
    table.lay(0, "fox:3/3", 0)
    table.lay(0, "snail:1/2", 2)
    table.lay(0, "snail:2/2", 3)
    table.rest()
    table.lift(0, "fox:1/3", "fox:2/3", "fox:3/3")
    table.lay(0, "fox:1/3", 5)
    assert table.rest() == [("collect", 0, "fox", 3)]
    table.discard(0, "bus:3/3")
    table.rest()
    table.lift(0, "snail:1/2", "snail:2/2")
    assert table.rest() == [("collect", 0, "snail", 4)]
    table.discard(1, "train:2/4")
    table.rest()
    table.lay(0, "penguin:1/2", 5)
    del table.cards["fox:1/3"]
    assert table.rest() == [("collect", 0, "penguin", 4)]


def test_a_card_taken_back_and_a_card_discarded(table):
    table.lay(0, "snail:1/2", 2)
    table.rest()
    table.lift(0, "snail:1/2")
    assert table.rest() == [("takeback",)]
    table.lift(0, "fox:1/3")
    table.discard(0, "fox:1/3")
    assert table.rest() == [("discard", 0, "fox:1/3")]
    assert (area(table, 0), table.state.turn) == ("fox:2/3", 0)


def test_a_knock_a_bad_frame_and_tidying_are_no_moves(table):
    table.camera = replace(table.camera, centre=(70, 20))
    assert table.rest() == table.rest(lambda cards: cards[1:]) == []
    table.lay(0, "fox:2/3", 3)
    assert table.rest() == []
    assert (area(table, 0), area(table, 1)) == ("fox:1/3 fox:2/3", "owl:1/2 train:1/4")


def test_relocate_one_card_at_a_time(table):
    table.discard(0, "relocate")
    table.lift(0, "owl:1/2")
    table.lay(0, "owl:1/2", 1)
    table.rest()
    table.lift(0, "train:1/4")
    table.lay(0, "train:1/4", 2)
    table.rest()
    assert [len(move.json["moves"]) for move in table.session.moves if move.json["event"] == "relocate"] == [2]
    assert area(table, 1) == ""


def test_reduce(table):
    table.lift(0, "owl:1/2", "train:1/4")
    table.discard(0, "reduce")
    table.rest()
    assert table.session.moves[-1].json["cards"] == ["owl:1/2", "train:1/4"]


def test_a_lock_holds_until_it_is_picked_up(table):
    table.lay(0, "refuse", -2.3, area=1)
    assert table.rest(lambda cards: [card for card in cards if card.label != "owl:1/2"]) == [("refuse", 0, 1, "owl")]
    table.lay(1, "owl:2/2", 1)
    assert table.rest() == [("illegal",)]
    table.lift(1, "owl:2/2")
    table.discard(1, "bus:3/3")
    table.rest()
    table.lift(0, "refuse")
    table.discard(0, "refuse")
    assert table.rest() == [("pick_up", 0, "owl")]
    assert table.state.refuses == () and table.foul is None


def test_a_forgotten_lock_is_used_again(table):
    table.lay(0, "refuse", -2.3, area=1)
    table.rest()
    for _ in range(3):
        table.session.play({"event": "end_turn"})
    table.lay(1, "refuse", -2.3, area=0)
    assert table.rest() == [("reuse", 1, 0, "fox")]


def test_a_sixth_picture(table):
    for slot, label in enumerate(["snail:1/2", "whale:1/3", "robot:1/3", "castle:1/4"]):
        table.lay(0, label, slot)
    table.rest()
    table.lay(0, "rocket:1/3", 4)
    assert table.rest() == [("illegal",)]
    table.accept()
    assert table.rest() == [] and len(table.state.pictures(0)) == 6


def test_drawing_from_the_discard_pile_ends_no_turn(table):
    table.discards.pop()
    table.reach(0, (0, 0))
    assert table.rest() == []
    assert table.session.moves[-1].json == {"event": "draw", "pile": "discard"}


def test_four_players_and_a_turn_that_was_not_seen():
    table = RefusedTable(4)
    table.rest()
    turn(table, 0, "fox:1/3", "bus:1/3")
    assert turn(table, 2, "owl:1/2", "reduce") == [("lay", 2, "owl:1/2")]
    assert turn(table, 3, "snail:1/2", "bus:2/3") == [
        ("end_turn", 2, True),  # so the action card was a discard
        ("lay", 3, "snail:1/2"),
        ("end_turn", 3),
    ]


def test_a_restart_and_a_card_that_is_only_named_later(table):
    table.restart()
    table.rest()
    table.lay(0, "snail:1/2", 1)
    table.rest(lambda cards: [replace(card, label="?") if "snail" in card.label else card for card in cards])
    table.rest()
    assert (area(table, 0), table.state.turn) == ("fox:1/3 fox:2/3 snail:1/2", 0)


def test_a_card_that_the_finder_misses_is_found_where_the_table_has_changed(table, monkeypatch):
    def picture():
        table.draw(canvas := Canvas(replace(table.camera, size=(1280, 800)), DEMO_TABLE))
        return canvas.picture

    earlier = reader.read(picture())
    table.lay(0, "snail:1/2", 2)
    monkeypatch.setattr(Heatmaps, "detections", lambda *_, **__: [])
    assert {"label": "snail:1/2"} in reader.read(picture(), None, earlier).table["cards"]


def test_photos_now_and_then(table):
    table.lay(0, "fox:3/3", 0)
    table.rest(photo=True)
    table.lift(0, "fox:1/3", "fox:2/3", "fox:3/3")
    table.lay(1, "owl:2/2", 0)
    table.rest(photo=True)
    assert (table.state.scores, area(table, 1)) == ([3, 0], "owl:1/2 owl:2/2 train:1/4")


def photo(table, turn=0, **camera):
    table.camera = replace(table.camera, turn=turn, span=1500, **camera)
    return table.rest(photo=True)


def test_from_any_side_each_card_is_laid_by_its_areas_player(table):
    table.lay(0, "fox:3/3", 0)
    table.discard(0, "bus:3/3")
    table.lay(1, "snail:1/2", 3)
    assert photo(table, 170) == [("lay", 0, "fox:3/3"), ("end_turn", 0), ("lay", 1, "snail:1/2")]
    assert photo(table, 95) == []


def test_cards_that_go_without_being_a_set_score_nothing_unless_the_family_says_so(table):
    table.lift(0, "fox:1/3", "fox:2/3")
    assert photo(table, 170) == [("question",)]
    assert (table.state.scores, area(table, 0)) == ([0, 0], "")
    table.answer("Yes")
    assert table.state.scores == [3, 0]


def test_a_photo_shows_a_relocate_of_two_cards_and_a_refuse_that_hides_one(table):
    table.lay(0, "owl:1/2", 1)
    table.lay(0, "train:1/4", 3)
    table.discard(0, "relocate")
    assert photo(table) == [("relocate", 0, [{"card": "owl:1/2", "to": 0}, {"card": "train:1/4", "to": 0}])]
    table.cards["refuse"] = table.cards.pop("train:1/4")
    assert photo(table, 180) == [("refuse", 0, 0, "train")]
    assert "train:1/4" in area(table, 0)


def test_a_card_that_has_slid_out_of_the_picture_stays_its_players(table):
    for label in ("fox:1/3", "fox:2/3"):
        table.cards[label] = table.cards[label].moved(-440, 0)
    assert table.rest(lambda cards: [card for card in cards if card.label != "fox:1/3"], photo=True) == []
    assert area(table, 0) == "fox:1/3 fox:2/3"


def test_cards_that_went_to_the_discard_pile_leave_their_area(table):
    table.lift(0, "fox:1/3", "fox:2/3")
    table.discard(0, "fox:2/3")
    assert [line for line in photo(table) if line != ("question",)] == [("discard", 0, f"fox:{n}/3") for n in (1, 2)]
    assert area(table, 0) == ""


@pytest.mark.parametrize("restart", [False, True])
@pytest.mark.parametrize("owner", [None, 1])
def test_the_next_photo_does_not_overturn_a_correction(table, owner, restart):
    table.session.play({"event": "card", "card": "fox:2/3", "player": owner})
    areas = table.state.areas
    if restart:
        table.restart()
    assert photo(table, 170) == photo(table, 10) == []
    assert table.state.areas == areas


@pytest.mark.parametrize("named", [{}, {"picture": "fox"}])
def test_a_set_that_was_scored_by_hand_is_not_counted_again(table, named):
    table.lay(0, "fox:3/3", 0)
    photo(table)
    table.session.play({"event": "set", "size": 3} | named)
    table.lift(0, "fox:1/3", "fox:2/3", "fox:3/3")
    assert photo(table, 170) == []
    assert (table.state.scores, area(table, 0)) == ([3, 0], "")


def test_a_hand_that_is_read_as_the_top_discard_ends_no_turn(table):
    def with_a_phantom(cards):
        return [*cards, replace(cards[-1], outline=cards[-1].outline + 60, confidence=0.3, doubt=Verbatim("a hand?"))]

    assert table.rest(with_a_phantom) == table.rest() == []


def test_a_draw_pile_whose_back_was_never_taught_is_not_the_discard_pile():
    def strange(cards):
        return [replace(c, confidence=0.5, doubt=Verbatim("?")) if c.label == "refuse" else c for c in cards]

    table = RefusedTable()
    table.cards["refuse"] = Pose(-90, 0)
    table.rest(strange)
    table.lay(0, "fox:1/3", 0)
    table.discard(0, "bus:1/3")
    assert table.rest(strange) == [("lay", 0, "fox:1/3"), ("end_turn", 0)]


@pytest.mark.parametrize("first_corner", range(4))
def test_with_only_the_piles_in_sight_a_discard_is_seen_from_whichever_corner_the_back_is_outlined(first_corner):
    table = RefusedTable()

    def with_draw_pile(turn, start):
        table.camera = replace(table.camera, turn=turn)
        outline = table.camera.project(Pose(1.3 * CARD, 0).rectangle(CARD, 1.4 * CARD))
        return table.rest(lambda cards: [*cards, Piece("back", "", np.roll(outline, start, axis=0))], photo=True)

    with_draw_pile(0, 0)
    table.discard(0, "fox:1/3")
    assert with_draw_pile(0, 0) == [("end_turn", 0)]
    table.discard(1, "owl:1/2")
    assert with_draw_pile(100, first_corner) == [("end_turn", 1)]
