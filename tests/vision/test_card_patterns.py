"""Reading a Matchstix card's print, from the strokes that the finder marked on it, rightly or not."""

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from companion.games.matchstix.reader import patterns
from companion.games.matchstix.rules.layout import at_origin, between, line, turned
from companion.vision.geometry import Pyramid, rotation, scaled

STEP, MIDDLE = 36, 200
SQUARE = [(0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1), (0, 0, 0, 1)]


def read(printed, marked, gap, axes=None):
    axes, picture = np.eye(2) if axes is None else axes, np.full((2 * MIDDLE, 2 * MIDDLE, 3), 230, np.uint8)
    centre = np.reshape(printed, (-1, 2)).mean(axis=0)

    def ends(strokes):
        return (np.reshape(strokes, (-1, 2, 2)) - centre) @ axes.T * STEP + MIDDLE

    for start, end in scaled(ends(printed), 1 - 2 * gap).astype(int).tolist():
        cv2.line(picture, start, end, (30, 30, 30), 4, cv2.LINE_AA)
    glances = patterns.glances(Pyramid(picture), patterns.framed(ends(marked), axes))
    return patterns.catalogue().patterns[glances.mean(axis=0).argmax()]


@pytest.mark.parametrize("gap", [0, 0.12])
def test_a_run_of_four_that_was_marked_as_three_is_counted_by_the_strokes_that_cross_it(gap):
    hooks = [between((0, 0), (0, 1)), between((1, 0), (1, 1))]
    marked = [(third * 4 / 3, 0, (third + 1) * 4 / 3, 0) for third in range(3)]
    assert read([*line(4), *hooks], marked + hooks, gap) == at_origin([*line(4), *hooks])


def test_two_strokes_that_were_marked_as_one_are_told_by_the_gap_between_them():
    printed = [(0, 0, 1, 0), (1, 0, 2, 0), (2, 0, 3, 0), (3, 0, 3, 1), (3, 1, 3, 2)]
    assert read(printed, [*printed[:3], (3, 0, 3, 2)], 0.12) == at_origin(printed)


def test_a_square_whose_sides_were_marked_twice_over_is_one_square():
    assert read(SQUARE, [*SQUARE, (0, 0, 0.6, 0), (0.4, 1, 1, 1)], 0) == at_origin(SQUARE)


@pytest.mark.parametrize("length", [4, 5, 6])
def test_the_strokes_of_a_straight_line_are_counted(length):
    assert read([*line(length)], [*line(length)], 0.12) == at_origin(line(length))


@pytest.mark.parametrize("printed", [SQUARE[:3], [*SQUARE[:2], (3, 0, 3, 1), (2, 1, 3, 1)]])
def test_three_strokes_or_two_parts_are_no_pattern(printed):
    assert read(printed, printed, 0.12) == ()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from(patterns.catalogue().patterns[1:]), st.integers(0, 359), st.floats(0.5, 1), st.integers(0, 3))
def test_any_pattern_is_read_from_any_side_with_one_stroke_unmarked(pattern, turn, squash, missed):
    marked = [stroke for at, stroke in enumerate(pattern) if at != missed]
    assert read(pattern, marked, 0.12, np.diag([1, squash]) @ rotation(turn)) == pattern


def test_the_catalogue_holds_each_pattern_in_every_turn():
    every = patterns.catalogue()
    assert np.bincount([*map(len, every.patterns)]).tolist() == [1, 0, 0, 0, 88, 372, 1628]  # as polysticks are counted
    assert [every.patterns[at] for at in every.turned] == [at_origin(turned(one, -1)) for one in every.patterns]
    assert len(np.unique(every.outputs, axis=0)) == len(every.patterns)
