"""Trains the network that reads the points printed on a card: `python -m calibration.train_digits`."""

from collections.abc import Iterator

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.camera import photograph
from calibration.training.closeup_network import classifier, losses
from calibration.training.learning import train
from companion.games.matchstix import artwork
from companion.staging import paint
from companion.vision import geometry
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import rotation
from companion.vision.networks import closeups, levelled

STEPS = 7000
_SIDE, _HEIGHT = 48, 18  # pixels across a corner of a card, and down its digit
_OTHERS = ("0", "10", "11", "12", "15", "20", "A", "K", "P", "x", "+", "?")
_HOUSE_CORNER = np.s_[1:49, 0:48]  # of a house card drawn 126 pixels wide


def _corner(rng: Generator, value: int) -> Picture:
    ground, middle = paint.any_colour(rng), np.full(2, (_SIDE - 1) / 2)
    face = paint.blank(_SIDE, _SIDE, paint.any_colour(rng))
    paint.polygon(face, middle + (geometry.SQUARE + 0.5) * _SIDE * 2 - _HEIGHT * rng.uniform(0.7, 1.5, 2), ground)
    if rng.random() < 0.6:
        badge, ring = paint.against(rng, ground), rng.random() < 0.25
        paint.disc(face, middle, _HEIGHT * rng.uniform(0.7, 1.3), badge, 2 * ring)
        ground = ground if ring else badge
    if value or rng.random() < 0.6:
        ink = paint.against(rng, ground, 250)
        paint.write(rng, face, str(value or rng.choice(_OTHERS)), middle, _HEIGHT, ink)
        if value == 1 and rng.random() < 0.4:  # many typefaces give it a foot
            paint.line(face, middle + _HEIGHT * np.array([(-0.22, 0.44), (0.36, 0.44)]), ink, rng.uniform(2, 3.5))
    else:
        paint.motif(rng, face, middle, _HEIGHT * rng.uniform(0.2, 0.7), paint.any_colour(rng))
    return face


def batches(seed: int) -> Iterator[tuple[Array, Array]]:
    rng = np.random.default_rng(seed)
    house = [artwork.card([(0, 0, 0, 1)], value or None).to_picture(126)[_HOUSE_CORNER][..., :3] for value in range(10)]
    while True:
        values, pictures = rng.integers(10, size=64), []
        for value in values:
            corner = np.ascontiguousarray(house[value]) if rng.random() < 0.1 else _corner(rng, value)
            corner = cv2.resize(
                corner, None, fx=(shrink := rng.uniform(0.4, 1)), fy=shrink, interpolation=cv2.INTER_AREA
            )
            pyramid = geometry.Pyramid(photograph(corner, rng, rng.uniform(0, 0.9), rng.uniform(0, 5), 80))
            turned = geometry.SQUARE @ rotation(90 * rng.integers(4) + rng.normal(0, 5))
            outline = (
                (turned * np.exp(rng.normal(0.05, 0.15) + rng.normal(0, 0.08, 2)) + rng.normal(0, 0.12, 2))
                * _HEIGHT
                * shrink
            )
            pictures.append(levelled(closeups.cut("digits", pyramid, [outline + (pyramid.size - 1) / 2])[0]))
        yield np.stack(pictures), values


if __name__ == "__main__":
    train("digits", lambda: classifier(closeups.PIXELS["digits"], 10, 20), batches, losses, STEPS)
