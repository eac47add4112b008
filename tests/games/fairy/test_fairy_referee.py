from dataclasses import replace

import pytest

from companion.vision.reading import Piece
from companion.words.message import Verbatim
from tests.english import english
from tests.tracking.made_up_taught import PITCH, TILE, FairyTable

STEM, THORN, SHIELDED = "base:E stem:EW", "base:E thorn:EW", "base:E thorn:EW thorn:EW leaf:EW flower:EW"


def begun(*drawings, named=False):
    table = FairyTable(*drawings)
    assert table.rest() == []
    if named:
        table.name_owners()
    return table


@pytest.fixture
def table():
    return begun(STEM, THORN, SHIELDED)


def without(kind):
    return lambda pieces: [piece for piece in pieces if not piece.label.startswith(kind)]


def doubting(label, rival):
    return lambda pieces: [
        replace(p, doubt=Verbatim("?"), rival=rival) if p.label.startswith(label) else p for p in pieces
    ]


def test_plants_keep_their_owners_whatever_the_reader_calls_them(table):
    table.answer("Player 3")
    table.answer("Player 1")
    table.put(0, (2, 0), "flower:EW")
    assert table.rest() == [("grow", "flower")]
    assert [len(plant.tiles) for plant in table.state.plants] == [2, 5, 3]
    assert english(table.tracker.shown())["question"] is None


def test_each_plant_is_read_when_it_is_uncovered(table):
    table.put(0, (2, 0), "stem:EW")
    table.put(0, (3, 0), "leaf:SW")
    table.put(1, (2, 0), "flower:EW")
    assert table.rest(hand_at=table.middle(1, (2, 0))) == [("grow", "stem"), ("grow", "leaf")]
    assert table.rest() == [("grow", "flower")]


def test_rearranging_shifting_and_bad_frames_are_no_moves(table):
    table.put(0, (2, 0), "leaf:SW")
    table.rest()
    table.put(0, (2, 0), "leaf:NW")
    assert table.rest() == []
    table.take(0, (2, 0))
    assert table.rest() == []
    table.put(0, (2, 0), "leaf:SW")
    table.poses[2] = table.poses[2].moved(-50, 10, 12)
    assert table.rest() == table.rest(without("flower")) == []
    assert table.is_known()


def test_a_tile_that_is_not_joined_and_an_old_tile_that_is_moved(table):
    table.put(0, (2, 0), "leaf:NS")
    assert table.rest() == [("illegal",)]
    table.put(0, (2, 0), "leaf:EW")
    assert table.rest() == [("grow", "leaf")]
    table.take(2, (4, 0))
    assert table.rest() == [("illegal",)]
    table.accept()
    assert table.rest() == [] and len(table.state.plants[2].tiles) == 4


def test_an_attack_and_the_check_that_the_right_tile_left(table):
    table.mark(0, 2, 4)
    assert table.rest() == [("target", "flower", 5)]
    table.throw(4, 2)
    assert table.rest() == [("roll", [2, 4], False)]
    table.throw(5, at=(100, 0))
    assert table.rest() == [("roll", [5], True)]
    table.take(1, (1, 0))
    assert table.rest() == [("illegal",)]
    table.put(1, (1, 0), "thorn:EW")
    table.take(2, (4, 0))
    assert table.rest() == [("prune", "flower")]
    assert table.rest() == [] and table.foul is None


def test_a_prune_first_seen_under_the_hand_counts_once_the_hand_has_gone(table):
    table.mark(0, 2, 4)
    table.rest()
    table.throw(6)
    assert table.rest() == [("roll", [6], True)]
    table.take(2, (4, 0))
    assert table.rest(hand_at=table.middle(2, (4, 0))) == []
    assert table.rest() == [("prune", "flower")]


def test_a_marker_that_is_barely_seen_counts_only_if_it_has_just_been_laid(table):
    def faintly(pieces):
        return [replace(piece, faint=True) if piece.kind == "back" else piece for piece in pieces]

    table.mark(0, 2, 4)
    assert table.rest(faintly) == [("target", "flower", 5)]

    other = begun(STEM, THORN, SHIELDED)
    other.mark(0, 2, 4)
    assert other.rest(lambda pieces: [piece for piece in pieces if piece.kind != "back"]) == []
    other.reach(0, other.middle(2, (4, 0)))
    assert other.rest(faintly) == []


def with_a_motif(table, plant, col, row, kind="back", **fields):
    """A reader that takes a patch of cloth for a piece."""
    outline = table.camera.project(table.poses[plant].moved(col * PITCH, row * PITCH).rectangle(TILE, TILE))
    return lambda pieces: [*pieces, Piece(kind, "1" if kind == "die" else "", outline, **fields)]


def test_a_plain_back_that_is_read_as_a_plain_face_marks_all_the_same(table):
    table.mark(0, 2, 4)
    as_rot = {"kind": "tile", "label": "rot:E", "confidence": 0.85}
    lines = table.rest(lambda pieces: [replace(p, **as_rot) if p.kind == "back" else p for p in pieces])
    assert lines == [("target", "flower", 5)]


def test_cloth_that_a_plant_grows_up_to_is_no_marker(table):
    table.put(0, (2, 0), "leaf:EW")
    table.reach(0, table.middle(0, (3, 1)))
    assert table.rest(with_a_motif(table, 0, 3, 1)) == [("grow", "leaf")]


def test_cloth_that_a_pruned_tile_uncovers_is_neither_that_tile_nor_a_marker(table):
    table.mark(0, 2, 4)
    table.throw(6)
    table.rest()
    table.marker = None
    table.take(2, (4, 0))
    assert table.rest(with_a_motif(table, 2, 4.05, 0.2)) == [("prune", "flower")]


def test_cloth_that_seems_a_die_after_a_knock_is_no_roll(table):
    table.mark(0, 2, 4)
    table.rest()
    table.camera = replace(table.camera, centre=(14, -9))
    assert table.rest(with_a_motif(table, 1, 1, 1, "die", confidence=0.4, doubt=Verbatim("a die?"))) == []


def test_a_faint_marker_counts_though_an_arm_rested_in_view_when_it_was_first_seen(table):
    def faintly(pieces):
        return [replace(piece, faint=True) if piece.kind == "back" else piece for piece in pieces]

    table.mark(0, 2, 4)
    assert table.rest(faintly, hand_at=(-300, 200)) + table.rest(faintly) == [("target", "flower", 5)]


def test_the_same_numbers_thrown_again_but_not_dice_that_lie_still(table):
    table.throw(1, 2)
    table.rest()
    table.mark(0, 1, 1)
    assert table.rest() == [("target", "thorn", 4)]
    table.camera = replace(table.camera, centre=(14, -9))
    table.reach(0, (0, 0))
    assert table.rest() == []
    table.throw(1, 2, turn=50)
    assert table.rest() == [("roll", [1, 2], False)]
    table.take(1, (1, 0))
    assert table.rest() == [("illegal",)]


def test_a_die_that_falls_where_one_lay_belongs_to_the_throw_though_no_hand_came_near_it(table):
    table.throw(6, 4)
    table.rest()
    table.mark(0, 1, 1)
    table.rest()
    table.throw(6, 1, 2, turn=30)
    table.arms.clear()
    table.reach(0, (130, 0))
    assert table.rest() == [("roll", [1, 2, 6], True)]


def test_a_whole_attack_with_no_rest(table):
    table.mark(0, 1, 1)
    table.throw(6)
    table.take(1, (1, 0))
    assert table.rest() == [("target", "thorn", 4), ("roll", [6], True), ("prune", "thorn")]


def test_dice_rolled_out_of_sight(table):
    table.mark(0, 1, 1)
    table.rest()
    table.take(1, (1, 0))
    assert table.rest() == [("prune", "thorn")]
    assert "didn't see the dice" in english(table.tracker.shown())["remark"]["text"]


def test_with_owners_known_attacks_are_checked():
    table = begun(STEM, THORN, SHIELDED, named=True)
    table.mark(0, 2, 2)
    assert table.rest() == [("illegal",)]
    table.mark(0, 1, 1)
    assert table.rest() == [("target", "thorn", 4)]
    table.throw(3, 6)
    assert table.rest() == [("illegal",)]
    table.throw(3, at=(100, 0))
    assert table.rest() == [("roll", [3], False)]
    assert table.state.turn == 1


def test_a_die_that_lies_as_it_did_is_no_new_throw_when_a_photo_is_torn_between_its_face_and_another(table):
    table.throw(2)
    table.rest(photo=True)
    table.mark(0, 1, 1)
    assert table.rest(photo=True)[0][0] == "target"

    def torn(pieces):
        return [replace(p, label="3", rival="2", doubt=Verbatim("?")) if p.kind == "die" else p for p in pieces]

    assert table.rest(torn, photo=True) == []


def test_a_plant_of_which_an_unsure_photo_shows_little_has_not_been_pruned(table):
    table.throw(6)

    def garbled(pieces):
        largest = next(piece.grid for piece in pieces if piece.label.startswith("flower"))
        return [piece for piece in pieces if piece.grid != largest or piece.label.startswith("base")]

    assert table.rest(garbled, photo=True, status="unsure") == []
    assert table.is_known()


def test_a_doubtful_hit_was_a_miss_if_its_tile_stays_and_the_next_is_marked(table):
    table.mark(1, 0, 1)
    table.rest()
    table.throw(5)
    assert table.rest(doubting("5", "3"))[0] == ("roll", [5], True)
    table.mark(0, 1, 1)
    assert ("roll", [3], False, True) in table.rest(doubting("5", "3"))
    assert table.is_known()


def test_a_doubtful_die_is_asked_about_when_it_matters(table):
    table.mark(0, 1, 1)
    table.rest()
    table.throw(3)
    assert table.rest(doubting("3", "5")) == [("roll", [3], False), ("question",)]
    table.answer("5")
    table.take(1, (1, 0))
    assert table.rest() == [("prune", "thorn")]


@pytest.mark.parametrize(("confidence", "asked"), [(0.8, []), (0.5, [("question",)])])
def test_a_die_that_can_hardly_be_made_out_is_asked_about_whatever_it_seems_to_show(table, confidence, asked):
    def blurred(pieces):
        return [
            replace(p, doubt=Verbatim("?"), rival="1", confidence=confidence) if p.kind == "die" else p for p in pieces
        ]

    table.mark(0, 1, 1)
    table.rest()
    table.throw(2)
    assert table.rest(blurred) == [("roll", [2], False), *asked]


def test_a_correction_is_not_overturned_even_by_a_restart(table):
    table.put(0, (2, 0), "leaf:EW")
    assert table.rest(doubting("leaf", "flower:EW")) == [("grow", "leaf"), ("question",)]
    table.answer("Flower")
    assert table.rest() == []
    table.restart()
    table.put(1, (2, 0), "stem:EW")
    assert table.rest() == [("grow", "stem")]
    assert table.state.plants[0].points == 1


def test_a_marker_lifted_again_and_growth_after_a_night(table):
    table.mark(0, 1, 1)
    table.rest()
    table.marker = None
    table.put(0, (2, 0), "leaf:EW")
    assert table.rest() == [("takeback",), ("grow", "leaf")]
    table.mark(0, 1, 1)
    table.throw(1)
    table.rest()
    table.put(0, (3, 0), "leaf:EW")
    assert table.rest() == [("grow", "leaf")]
    assert (table.state.round, table.state.night) == (2, None)


def test_a_golden_prize_and_a_caterpillars_meal():
    table = begun(STEM, "base:E golden_flower:EW", SHIELDED + " caterpillar:W")
    table.mark(0, 1, 1)
    table.throw(6)
    table.rest()
    table.take(1, (1, 0))
    table.put(0, (2, 0), "golden_flower:EW")
    assert table.rest() == [("prune", "golden_flower"), ("grow", "golden_flower")]
    assert table.state.round == 1
    table.take(2, (5, 0))
    table.take(2, (4, 0))
    assert table.rest() == []
    assert table.state.round == 2 and table.is_known()


def test_photos_catch_up_with_many_moves(table):
    del table.plants[2][4, 0]
    table.put(0, (2, 0), "flower:EW")
    table.camera = replace(table.camera, turn=170)
    table.rest(photo=True)
    assert table.is_known()


def test_a_die_that_is_pushed_along_is_no_roll(table):
    table.throw(2)
    table.rest()
    table.mark(0, 1, 1)
    table.rest()
    table.throw(2, at=(90, 20))
    assert table.rest() == []


def test_dice_that_have_moved_between_photos_but_show_the_same_faces_get_a_question(table):
    table.throw(2, 3)
    table.mark(0, 1, 1)
    table.rest()
    table.mark(1, 2, 4)
    table.camera = replace(table.camera, turn=170)
    assert table.rest(photo=True) == [("target", "flower", 5)]
    table.throw(2, 3, at=(120, 30))
    table.camera = replace(table.camera, turn=10)
    assert table.rest(photo=True) == [("roll", [2, 3], False), ("question",)]
    table.answer("No move")
    assert not table.state.night.attack.thrown
