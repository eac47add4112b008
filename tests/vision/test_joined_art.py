"""Tiles whose art runs to their edges and joins up, so that their rims hardly show."""

import numpy as np
import pytest

from calibration.styles.camera import photograph
from calibration.styles.countryside import any_countryside
from calibration.validation.readers import outcome
from companion.staging import pieces
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.tables import any_table
from companion.vision.lesson import TeachingError, samples_from
from tests.faults import failing


@pytest.mark.parametrize(("level", "number"), [*(("home", number) for number in (0, 1, 2, 3, 216)), ("hard", 212)])
def test_drawings_that_were_never_taught_are_never_read_wrongly(level, number):
    assert outcome("tiles-joined", level, number) != "wrong"


@failing("the finder sees too few of the seams for a lesson")
def test_a_joined_grid_is_taught_and_labels_with_a_row_too_many_are_refused():
    rng = np.random.default_rng(0)
    tiles = any_countryside(rng).game(rng, 22)
    camera = Camera((1280, 960), 760, 15, 4, tuple(np.mean(list(tiles), axis=0) * 45))
    canvas = Canvas(camera, any_table(rng, "plain", (215, 220, 225)))
    pieces.lay_grid(canvas, {place: face for place, (_, face) in tiles.items()}, Pose(), 45, gap=0.0, crooked=0.2)
    picture, labels = photograph(canvas.picture, rng), {place: label for place, (label, _) in tiles.items()}
    assert [sample.label for sample in samples_from(picture, labels)] == list(labels.values())
    last = max(row for _, row in labels)
    with pytest.raises(TeachingError):
        samples_from(picture, labels | {(col, last + 1): "ffff" for col, _ in labels})
