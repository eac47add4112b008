"""Random tables of cards."""

import numpy as np
from numpy.random import Generator

from calibration.training.boxes import KINDS, any_back
from calibration.training.boxes.cards import any_deck, panoramas
from companion.games.refused.film.style import CARD
from companion.staging import pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.paint import Sprite


def lay_pile_under(canvas: Canvas, rng: Generator, sprite: Sprite, pose: Pose, width: float) -> None:
    """Only the rims of these cards will show, so they are not marked."""
    for _ in range(rng.integers(1, 4)):
        under = pose.moved(rng.normal(0, 0.035 * width), rng.normal(0, 0.035 * width), rng.normal(0, 4))
        canvas.lay(sprite, under.rectangle(width, width * len(sprite) / sprite.shape[1]))


def practice(canvas: Canvas, rng: Generator) -> None:
    """In the rows of a lesson, or as pictures part laid, single cards and piles."""
    deck, back = (panoramas if rng.random() < 0.35 else any_deck)(rng), any_back(rng, 64, 90)
    height = CARD * len(deck.draw(0)) / deck.draw(0).shape[1]
    if rng.random() < 0.22:
        pose, gap = (
            Pose(rng.normal(0, CARD / 2), rng.normal(0, CARD / 2), rng.uniform(0, 360)),
            CARD * rng.uniform(0.03, 0.4),
        )
        for col, row in np.mgrid[-1 : rng.integers(1, 4), -1 : rng.integers(1, 3)].reshape(2, -1).T:
            x, y = np.array([col * (CARD + gap), row * (height + gap)]) + rng.normal(0, gap / 5, 2)
            pieces.lay_card(canvas, deck.draw(int(rng.integers(KINDS))), pose.moved(x, y, rng.normal(0, 2.5)), CARD)
        return
    untidy, room = rng.choice([1, 3.5], p=(0.5, 0.5)), rng.choice([1, 0.45], p=(0.8, 0.2))
    for _ in range(rng.integers(4, 11)):
        count, across, first = int(rng.choice([1, 1, 2, 3, 4])), rng.random() < 0.5, int(rng.integers(KINDS))
        if (where := canvas.free_pose(rng, room * CARD * (0.5 + 0.28 * count))) is None:
            continue
        apart = rng.uniform(1, 1.14) if untidy == 1 else rng.uniform(0.5, 1)
        for index in rng.permutation(count).tolist():
            sprite = back if count == 1 and rng.random() < 0.2 else deck.draw((first + index) % KINDS)
            step, aside = (index - (count - 1) / 2) * apart, rng.normal(0, 2 * untidy)
            x, y = (step * CARD, aside) if across else (aside, step * height)
            pose = where.moved(x, y, rng.normal(0, 2 * untidy))
            if count == 1 and rng.random() < 0.15:
                lay_pile_under(canvas, rng, sprite, pose, CARD)
            pieces.lay_card(canvas, sprite, pose, CARD)
