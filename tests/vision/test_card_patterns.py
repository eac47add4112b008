"""Fitting a grid to the strokes that the finder marked on a Matchstix card, rightly or not."""

import cv2
import numpy as np
import pytest

from companion.games.matchstix.reader import patterns
from companion.games.matchstix.rules.layout import at_origin, between, line
from companion.vision.geometry import SQUARE, Pyramid, scaled, scaling
from companion.vision.networks import maps
from companion.vision.networks.finder import Detection, Heatmaps

STEP, START = 40, np.array([70, 100])
CARD = SQUARE * 300 + 150
NOTHING = Heatmaps(np.full((maps.CHANNELS, 75, 75), -9, np.float32), scaling(4))


def best_fit(printed, marked, gap):
    picture = np.full((300, 300, 3), 230, np.uint8)
    for stroke in printed:
        start, end = scaled(np.reshape(stroke, (2, 2)) * STEP + START, 1 - 2 * gap).astype(int).tolist()
        cv2.line(picture, start, end, (30, 30, 30), 4)
    strokes = [Detection.at(np.reshape(stroke, (2, 2)) * float(STEP) + START, 0.7) for stroke in marked]
    return at_origin(patterns.fits(Pyramid(picture), CARD, strokes, [NOTHING])[0].pattern)


@pytest.mark.parametrize("gap", [0, 0.12])
def test_a_run_of_four_that_was_marked_as_three_is_counted_by_the_strokes_that_cross_it(gap):
    hooks = [between((0, 0), (0, 1)), between((1, 0), (1, 1))]
    marked = [(third * 4 / 3, 0, (third + 1) * 4 / 3, 0) for third in range(3)]
    assert best_fit([*line(4), *hooks], marked + hooks, gap) == at_origin([*line(4), *hooks])


def test_two_strokes_that_were_marked_as_one_are_told_by_the_gap_between_them():
    printed = [(0, 0, 1, 0), (1, 0, 2, 0), (2, 0, 3, 0), (3, 0, 3, 1), (3, 1, 3, 2)]
    assert best_fit(printed, [*printed[:3], (3, 0, 3, 2)], 0.12) == at_origin(printed)


def test_a_square_whose_sides_were_marked_twice_over_is_one_square():
    printed = [(0, 0, 1, 0), (1, 0, 1, 1), (0, 1, 1, 1), (0, 0, 0, 1)]
    assert best_fit(printed, [*printed, (0, 0, 0.6, 0), (0.4, 1, 1, 1)], 0) == at_origin(printed)
