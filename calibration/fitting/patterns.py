"""Matchstix cards as the reader makes them out, with their outcomes. Whole tables hold too few that are misread."""

from collections.abc import Iterator

import numpy as np

from calibration.styles.camera import photograph
from calibration.styles.matchstix import any_card
from calibration.training import practice
from calibration.training.augment import lit
from calibration.training.tables.matchstix import any_pattern, as_layout
from companion.games.matchstix.film.scenes import CARD, lay_card
from companion.games.matchstix.reader import cards
from companion.games.matchstix.rules import layout
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas, any_sun
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid, size_of
from companion.vision.networks.finder import Detection
from companion.vision.plane import Plane

FIRST_SEED = 5_000_000
MODEL = "torn pattern"
_SIDE = 320  # pixels
_WIDTHS = (48, 95, 170)  # of a card in pixels: the least, the likeliest and the most
_STEEPEST = 64  # degrees
_FOCAL = 4  # sides of this picture, which is a small part of a camera's: some 14 degrees
_SLIP = 0.03  # of a card's side, by which the first outline is out
_ASTRAY = 4  # degrees, by which the table's plane is


def close_calls(number: int) -> Iterator[tuple[Array, bool]]:
    """For one card, if it is read at all: the measures of its doubt, and whether it was misread."""
    rng = np.random.default_rng(FIRST_SEED + number)
    edges, width = any_pattern(rng, int(rng.integers(4, 7))), np.exp(rng.triangular(*np.log(_WIDTHS)))
    camera = Camera((_SIDE, _SIDE), _SIDE * CARD / width, rng.uniform(0, _STEEPEST), rng.uniform(0, 360), (0, 0), 14)
    canvas = Canvas(camera, practice.any_top(rng), any_sun(rng))
    lay_card(canvas, any_card(int(rng.integers(2**31)), edges, int(rng.integers(1, 10))), Pose())
    pyramid = Pyramid(photograph(lit(canvas.picture, rng, 0.6), rng, 0.9, quality=82))
    outline = next(mark.outline for mark in canvas.marks if mark.kind == "pattern")
    slipped = Detection.at(outline + rng.normal(0, _SLIP * size_of(outline), (4, 2)))
    found, view = cards.close_up(pyramid, slipped)
    plane = Plane(camera.size, camera.tilt + rng.normal(0, _ASTRAY), 0, _FOCAL)
    card = cards.read_card(pyramid, found.outline, view, cards.glances_at(pyramid, plane, found.outline, view))
    right = card.pattern and layout.matches(as_layout(edges), card.pattern)
    yield from ((np.array(one.measures), not right) for one in card.doubts if one.model == MODEL)
