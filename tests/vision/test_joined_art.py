"""Tiles whose art runs to their edges and joins up, so that their rims hardly show."""

import numpy as np
import pytest

from calibration.styles.camera import photograph
from calibration.styles.countryside import LABELS, any_countryside
from calibration.styles.tiles import picture_tiles, symbol_tiles
from calibration.validation.readers import outcome
from calibration.validation.tables import pack_of
from companion.staging import paint, pieces
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.tables import any_table
from companion.vision.geometry import SQUARE, Pyramid
from companion.vision.lesson import TeachingError, samples_from
from companion.vision.taught import joins
from companion.vision.teaching import mosaic
from companion.vision.teaching.pack import Sample


def lesson(seed):
    rng = np.random.default_rng(seed)
    look = any_countryside(rng)
    pack = pack_of("tiles", lambda label: look.draw(rng, label[:4], "flag" in label), LABELS)
    return rng, look, joins.learnt_from(pack.samples)


def named(kinds, face):
    picture = np.ascontiguousarray(face[..., :3])
    outline = (SQUARE[None] + 0.5) * len(picture) - 0.5
    return kinds.name(Pyramid(picture), outline, outline[:0])[0]


def laid(seed):
    rng = np.random.default_rng(seed)
    tiles = any_countryside(rng).game(rng, 22)
    camera = Camera((1280, 960), 760, 15, 4, tuple(np.mean(list(tiles), axis=0) * 45))
    canvas = Canvas(camera, any_table(rng, "plain", (215, 220, 225)))
    pieces.lay_grid(canvas, {place: face for place, (_, face) in tiles.items()}, Pose(), 45, gap=0.0, crooked=0.2)
    outlines = camera.project((np.array(list(tiles))[:, None] + SQUARE) * 45, 1.8)
    return photograph(canvas.picture, rng), {place: label for place, (label, _) in tiles.items()}, outlines


def test_most_tables_of_drawings_that_were_never_taught_are_read_and_none_wrongly():
    outcomes = [outcome("tiles-joined", "home", number) for number in range(4)]
    assert outcomes.count("right") >= 2
    assert "wrong" not in outcomes


def test_a_tile_in_doubt_is_named_once_its_neighbours_are_known():
    assert outcome("tiles-joined", "home", 216) == "right"


def test_a_tile_that_was_surely_misnamed_at_first_is_put_right():
    assert outcome("tiles-joined", "hard", 212) == "right"


@pytest.mark.parametrize("seed", range(2))
def test_a_badge_is_found_wherever_it_lies_and_however_the_tile_is_turned(seed):
    rng, look, kinds = lesson(seed)
    for edges, flag in [("ttff", True), ("fttf", False), ("fftt", True), ("tfft", False)]:
        assert named(kinds, look.draw(rng, edges, flag)).label == "fftt" + "_flag" * flag


def test_a_cloth_in_the_colour_of_the_towns_is_no_town():
    _, look, kinds = lesson(0)
    assert named(kinds, paint.blank(96, 96, look.town)) is None


@pytest.mark.parametrize("draw", [symbol_tiles, picture_tiles])
def test_tiles_whose_edges_say_nothing_are_left_to_the_exact_match(draw):
    faces = draw(np.random.default_rng(1), 16)
    assert joins.learnt_from([Sample(f"t{at}", face[..., :3].copy()) for at, face in enumerate(faces)]) is None


@pytest.mark.parametrize("seed", range(3))
def test_the_outline_of_the_whole_places_the_tiles_that_the_finder_missed(seed):
    picture, labels, outlines = laid(seed)
    found = mosaic.outlines_of(Pyramid(picture), list(labels), outlines[::3])
    assert np.abs(found - outlines).max() < 0.1 * np.linalg.norm(outlines[0, 1] - outlines[0, 0])


def test_a_joined_grid_is_taught_and_labels_with_a_row_too_many_are_refused():
    picture, labels, _ = laid(0)
    assert [sample.label for sample in samples_from(picture, labels)] == list(labels.values())
    last = max(row for _, row in labels)
    with pytest.raises(TeachingError):
        samples_from(picture, labels | {(col, last + 1): "ffff" for col, _ in labels})
