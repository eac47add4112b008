"""The geometry between the finder and the readers, on exact outlines."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.styles.tiles import any_places
from calibration.training.tables.matchstix import any_pattern
from companion.games.matchstix.reader import joints
from companion.games.matchstix.rules import layout
from companion.reports.tables import differences
from companion.staging.camera import Camera, Pose
from companion.vision import geometry, lattice, plane
from companion.vision.networks import maps

seeds = st.integers(0, 10_000)


def any_camera(rng, span):
    return Camera(span=span, tilt=rng.uniform(0, 45), turn=rng.uniform(0, 360))


def as_table(labels):
    return {"cells": [{"col": col, "row": row, "label": str(label)} for (col, row), label in labels.items()]}


@given(seeds)
def test_a_shape_survives_being_written_for_the_network(seed):
    rng = np.random.default_rng(seed)
    sides = Pose(turn=rng.uniform(0, 360)).place(np.diag(rng.uniform(20, 90, 2))) * (1, rng.uniform(0.6, 1))
    outline = geometry.SQUARE @ sides
    decoded = maps.decode_outlines(maps.encode_shape(maps.sides_of(outline))[None], line=False)[0]
    assert geometry.turned_like(decoded, outline) == pytest.approx(outline, abs=1e-4)

    ends = np.array([-sides[0], sides[0]])
    decoded = maps.decode_outlines(maps.encode_shape(maps.sides_of(ends))[None], line=True)[0]
    assert geometry.turned_like(decoded, ends) == pytest.approx(ends, abs=1e-4)


@given(seeds)
def test_crooked_tiles_in_perspective_find_their_places(seed):
    rng = np.random.default_rng(seed)
    camera, places = any_camera(rng, 1100), any_places(rng, int(rng.integers(1, 30)), diagonal=0.3)
    poses = [Pose(*np.array(place) * 41 + rng.uniform(-2, 2, 2), 90 * rng.integers(4)) for place in places]
    outlines = np.array([camera.project(pose.moved(0, 0, rng.uniform(-3, 3)).rectangle(40, 40)) for pose in poses])
    (grid,) = lattice.grids(outlines, 0.27)
    assert differences(as_table({place: at for at, place in enumerate(places)}), as_table(grid.members)) == []


def test_a_tile_at_another_angle_has_a_grid_of_its_own():
    outlines = np.array([pose.rectangle(40, 40) for pose in (Pose(), Pose(41, 0), Pose(88, 0, 35))])
    assert [grid.members for grid in lattice.grids(outlines, 0.27)] == [{(0, 0): 0, (1, 0): 1}, {(0, 0): 2}]


def test_a_straight_line_of_tiles_still_gives_the_places_beside_it():
    camera, places = Camera(tilt=40), np.array([(0, 0), (1, 0), (2, 0)])
    outlines = camera.project((places[:, None] + geometry.SQUARE) * 40)
    assert geometry.project(geometry.fit_grid(places, outlines), (1, 1)) == pytest.approx(
        camera.project((40, 40)), abs=0.1
    )


@given(seeds)
def test_crooked_sticks_in_perspective_make_their_pattern_and_never_its_mirror_image(seed):
    rng = np.random.default_rng(seed)
    camera, pattern = any_camera(rng, 1100), any_pattern(rng, int(rng.integers(1, 7)))
    ends = np.array([edge[:: rng.choice([-1, 1])] for edge in pattern], float)
    ends += (ends[:, ::-1] - ends) * 0.07 + rng.uniform(-0.04, 0.04, ends.shape)
    lines = camera.project(ends * 80)
    (group,) = joints.groups(lines, joints.gaps(lines))
    assert layout.matches(group.sticks, [layout.between(*edge) for edge in pattern])
    assert max(group.misses(lines).values()) < 0.2


def test_spare_sticks_side_by_side_are_not_joined():
    lines = np.array([[(0, 0), (70, 0)], [(2, 9), (72, 9)]], float)
    assert [len(group.ends) for group in joints.groups(lines, joints.gaps(lines))] == [1, 1]


@given(seeds)
def test_the_plane_is_told_from_cards_though_one_was_seen_too_small(seed):
    rng = np.random.default_rng(seed)
    camera = Camera(span=1000, tilt=rng.uniform(30, 62), turn=rng.uniform(0, 360))
    poses = [Pose(x, y, rng.uniform(0, 360)) for x in (-120, 0, 120) for y in (-120, 0, 120)]
    seen = np.array([camera.project(pose.rectangle(60, 84)) for pose in poses])
    seen[4] = geometry.scaled(seen[4], 0.5)
    assert plane.fit(camera.size, {"card": seen}).tilt == pytest.approx(camera.tilt, abs=4)


def test_the_plane_is_told_from_a_phone_that_was_held_sideways():
    camera = Camera((900, 900), 700, 48)
    seen = camera.project((np.array([*np.ndindex(3, 3)])[:, None] + geometry.SQUARE) * 50)
    found = plane.fit(camera.size, {"tile": (seen - 450) @ geometry.rotation(90).T + 450})
    assert (found.tilt, found.lean) == (48, 90)


def test_the_places_beside_two_tiles_are_six():
    outlines = (np.array([(0, 0), (1, 0)])[:, None] + geometry.SQUARE) * 40
    middles = lattice.places_beside(outlines).mean(axis=1) / 40
    assert sorted(middles.round().tolist()) == [[-1, 0], [0, -1], [0, 1], [1, -1], [1, 1], [2, 0]]
