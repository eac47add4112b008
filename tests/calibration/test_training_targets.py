import numpy as np
import pytest

from calibration.styles.matchstix import any_card
from calibration.training.practice import any_scene
from calibration.training.scene import Scene
from calibration.training.targets import example_of
from companion.games.matchstix.film import scenes
from companion.games.matchstix.film.style import StickStyle
from companion.staging.camera import Camera, Pose
from companion.staging.tables import any_table
from companion.vision import geometry
from companion.vision.networks import maps
from companion.vision.networks.finder import Heatmaps


def as_survey(truth):
    """The maps of a network that is exactly right."""
    drawn = truth[: maps.CHANNELS].astype(np.float32)
    sure = np.clip(drawn[maps.CENTRES], 1e-4, 1 - 1e-4)
    drawn[maps.CENTRES] = np.log(sure / (1 - sure))
    return Heatmaps(drawn, geometry.scaling(maps.STRIDE, (maps.STRIDE - 1) / 2))


def bare_canvas():
    return Scene(Camera((128, 128), span=100), any_table(np.random.default_rng(0), "plain"))


def test_one_seed_draws_one_table():
    first, again, other = (any_scene(np.random.default_rng(seed), 128).picture for seed in (5, 5, 6))
    assert (first == again).all()
    assert (first != other).any()


def test_a_stroke_in_the_middle_of_a_card_does_not_take_the_cards_shape():
    canvas = bare_canvas()
    scenes.lay_card(canvas, any_card(3, [((0, y), (0, y + 1)) for y in range(5)], 2), Pose(turn=20))
    view = as_survey(example_of(canvas).truth)
    (card,) = view.detections("pattern", 0.5)
    assert geometry.turned_like(card.outline, canvas.marks[0].outline) == pytest.approx(canvas.marks[0].outline, abs=1)
    assert len(view.detections("stroke", 0.5)) == 5


@pytest.mark.parametrize("seed", range(8))
def test_a_turned_example_still_outlines_its_piece(seed):
    canvas = bare_canvas()
    canvas.picture[:] = 0
    corners = Pose(10, -6, 17).rectangle(30, 55)
    canvas.lay(np.full((40, 40, 4), 255, np.uint8), corners, 0)
    canvas.mark("card", corners)
    turned = example_of(canvas).turned(np.random.default_rng(seed))
    (card,) = as_survey(turned.truth).detections("card", 0.5)
    assert geometry.Pyramid(turned.picture).face(card.outline, (20, 20), 0.9).min() > 200


def test_a_card_under_a_booklet_is_hidden_and_no_longer_marked():
    scene, white = bare_canvas(), np.full((40, 40, 4), 255, np.uint8)
    scene.lay(white, corners := Pose().rectangle(40, 56))
    scene.mark("card", corners)
    with scene.things():
        scene.lay(white, Pose(20, 0).rectangle(64, 80))
    truth = example_of(scene).truth
    assert as_survey(truth).detections("card", 0.5) == []
    assert (truth[maps.HIDDEN, 16, 14], truth[maps.HIDDEN, 16, 26], truth[maps.THING, 16, 26]) == (1, 0, 1)


@pytest.mark.parametrize(("x", "crossed"), [(0, True), (40, False)])
def test_sticks_that_cross_are_marked_and_those_that_only_meet_are_not(x, crossed):
    scene = bare_canvas()
    for pose in (Pose(), Pose(x, 0, 90)):
        scenes.lay_stick(scene, StickStyle(), pose)
    assert (example_of(scene).truth[maps.CROSSING].max() > 0.5) == crossed
