"""Random tables of Re-Fused."""

from numpy.random import Generator

from calibration.styles.refused import any_style
from companion.games.refused.film.style import CARD, house_style
from companion.games.refused.rules.deck import LABELS
from companion.staging import pieces
from companion.staging.canvas import Canvas


def practice(canvas: Canvas, rng: Generator) -> None:
    """A table to train on: pictures part laid, and single cards."""
    house = rng.random() < 0.15
    style = house_style() if house else any_style(int(rng.integers(2**31)))
    for picture in range(rng.integers(4, 10)):
        count, across = int(rng.integers(1, 4)), rng.random() < 0.5
        if (pose := canvas.free_pose(rng, CARD * (0.5 + 0.33 * count))) is None:
            continue
        labels = [f"{picture}:{place + 1}/3" for place in range(count)]
        if house:
            labels = rng.choice(LABELS, count).tolist()
        elif count == 1 and rng.random() < 0.4:
            labels = [str(rng.choice(["reduce", "refuse", "relocate"]))]
        apart = rng.uniform(1.0, 1.14)
        for index, label in enumerate(labels):
            sprite, step = style(label), (index - (count - 1) / 2) * CARD * apart
            x, y = (step, rng.normal(0, 2)) if across else (rng.normal(0, 2), step * len(sprite) / sprite.shape[1])
            pieces.lay_card(canvas, sprite, pose.moved(x, y, rng.normal(0, 2)), CARD)
