"""A camera in a laptop's lid, and hands of every colour."""

from collections import Counter
from itertools import islice

import cv2
import numpy as np
import pytest

from calibration.measuring import examples, films
from calibration.measuring.album import photos
from calibration.measuring.films.stage import Shoot
from calibration.styles.camera import photograph
from calibration.styles.hands import SKIN_TONES, any_hand
from calibration.styles.surfaces import any_surface
from calibration.training.clutter import reach_in
from calibration.validation.readers import outcome
from calibration.validation.tables import table
from companion.reports.tables import differences
from companion.scripting.pictures import reader_for
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.dice import DieStyle, lay_dice
from companion.staging.tables import any_table
from companion.vision import conditions, dice, survey
from companion.vision.geometry import Pyramid
from companion.vision.networks.hands import hands_in
from tests.faults import failing, known_fault

SIZE = (1280, 720)


@pytest.mark.parametrize(
    "game",
    [
        known_fault("fyra", "a corner that is half behind a higher tile is missed"),
        "fairy",
        "refused",
        known_fault("matchstix", "a card in the colour of the stripes of its cloth is missed"),
    ],
)
def test_from_a_laptops_lid_most_tables_are_read_and_none_wrongly(game):
    outcomes = Counter(outcome(game, "low", number) for number in range(5))
    assert outcomes["right"] >= 3
    assert outcomes["wrong"] == 0


@failing("it is read rightly, but doubted")
def test_a_pile_whose_high_tiles_hide_little_is_read():
    assert outcome("fyra", "low", 7) == "right"


@pytest.mark.parametrize("number", [8, 9])
def test_a_pile_whose_high_tiles_hide_corners_asks_for_a_higher_camera(number):
    assert reader_for("fyra").read(table("fyra", "low", number)[0], None).reason == "low"


@pytest.mark.parametrize("tilt", [10, 35, 58])
def test_the_cameras_tilt_is_told_from_the_pieces(tilt):
    reading = reader_for("fairy").read(examples.photograph(examples.any_example("fairy", 3), 1, SIZE, tilt), None)
    assert reading.plane.tilt == pytest.approx(tilt, abs=6)


@pytest.mark.parametrize(("tilt", "much"), [(52, "half as high again"), (60, "twice as high"), (70, "three times")])
def test_the_advice_says_how_far_to_raise_the_camera(tilt, much):
    assert much in str(conditions.too_low(tilt).why)


@pytest.mark.parametrize("body", [(110, 45, 30), (30, 30, 30)])
def test_from_a_low_camera_a_dark_die_is_read_by_its_top_and_not_by_its_front(body):
    rng = np.random.default_rng(1)
    canvas = Canvas(Camera(SIZE, 330, 62), any_table(rng, "wood"))
    look = DieStyle(body, (235, 235, 235), ambient=0.85, gloss=0.05)
    lay_dice(canvas, [(face, Pose(40 * face - 140, 0, 4 * face - 12), look) for face in range(1, 7)])
    assert dice.read(photograph(canvas.picture, rng)).table == {"dice": [1, 2, 3, 4, 5, 6]}


@pytest.mark.parametrize("tone", SKIN_TONES)
def test_a_hand_of_any_colour_is_marked_nearly_whole(tone):
    for seed, cloth in enumerate(("wood", "checks", "plain")):
        rng = np.random.default_rng(seed)
        canvas = Canvas(Camera((640, 360), 700, 20), any_table(rng, cloth))
        reach_in(canvas, any_hand(rng, SKIN_TONES[tone]), Pose(0, 0, 100 * seed))
        marked = hands_in(Pyramid(photograph(canvas.picture, rng)))
        true = cv2.resize(canvas.hands, marked.shape[::-1], interpolation=cv2.INTER_AREA) > 127
        assert marked[true].mean() > 0.7


def test_bare_wood_marble_and_rugs_are_no_hands():
    for seed in range(12):
        rng = np.random.default_rng(seed)
        canvas = Canvas(Camera((640, 360), 700, 20), any_surface(rng) if seed % 2 else any_table(rng, "wood"))
        assert not hands_in(Pyramid(photograph(canvas.picture, rng))).any()


@pytest.mark.parametrize("number", [108, 113])
def test_from_a_low_camera_the_side_of_a_die_is_no_second_die(number):
    picture, pack, answer = table("fairy", "low", number)
    assert reader_for("fairy").read(picture, pack).table["dice"] == sorted(answer["dice"])


@pytest.mark.parametrize(
    ("level", "number"),
    [("hard", 112), ("low", 102), known_fault(("low", 106), "a box at the edge is taken for a card")],
)
def test_cards_that_the_finder_takes_for_tiles_are_read_and_a_shadow_is_no_card(level, number):
    assert outcome("refused", level, number) == "right"


def test_from_a_low_camera_the_top_of_the_next_die_is_no_side_of_this_one():
    assert outcome("fairy", "low", 228) == "right"


@pytest.mark.parametrize(("level", "number"), [("hard", 234), ("low", 211), ("low", 264)])
def test_a_stroke_that_the_finder_half_saw_is_read(level, number):
    assert outcome("matchstix", level, number) == "right"


@pytest.mark.parametrize("number", [8405, 8407])
def test_tiles_with_faint_seams_do_not_make_a_low_camera_pass_for_a_high_one(number):
    picture, pack, answer = table("fairy", "low", number)
    reading = reader_for("fairy").read(picture, pack)
    assert reading.plane.tilt > 50
    assert differences({"plants": answer["plants"]}, reading.table) == []


@pytest.mark.parametrize("number", [1, 3])
def test_nor_do_they_make_a_high_camera_pass_for_a_low_one_and_two_tiles_for_three(number):
    photo = next(islice(photos("fairy", films.film("fairy", Shoot(6101, 720, 30)), 6101), number, None))
    seen = survey.of(photo, "tile")
    assert seen.plane.tilt < 30
    assert len(seen.detections(least=survey.LIKELY)) == {1: 12, 3: 14}[number]


@pytest.mark.parametrize(("name", "number"), [("fairy", 11305), ("fairy-varied", 11309)])
def test_a_plant_that_passes_for_one_large_tile_is_not_left_out_in_silence(name, number):
    assert outcome(name, "low", number) != "wrong"


@pytest.mark.parametrize(("name", "level", "number"), [("fairy", "home", 11315), ("fairy-varied", "low", 11306)])
def test_nor_is_a_tile_in_the_colour_of_the_cloth(name, level, number):
    assert outcome(name, level, number) != "wrong"


def test_a_straight_run_in_a_large_photo_is_not_one_long_stick():
    photo = next(islice(photos("matchstix", films.film("matchstix", Shoot(33183, 1080, 30)), 33183), 1, None))
    assert survey.of(photo, "stick").view.pixel < 2.5
