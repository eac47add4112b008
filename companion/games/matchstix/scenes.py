"""Generated Matchstix tables."""

from collections.abc import Sequence

import numpy as np
from numpy.random import Generator

from companion.games.matchstix.guesses import Card, Edge, StickLook, any_card, any_sticks
from companion.staging import paint, pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.clutter import rod

STICK = 70.0  # millimetres
CARD = 60.0  # millimetres across
_PIXELS = 160  # along a stick's sprite


def lay_stick(canvas: Canvas, look: StickLook, pose: Pose) -> None:
    """The stick lies along the x axis of `pose`."""
    width, along = look.width * look.bulb * STICK, np.linspace(0, STICK, _PIXELS)
    face = paint.blank(_PIXELS, 16, look.colour)
    face[:, along < 1.5 * width] = look.head
    head = np.sqrt(np.maximum(1 - (along / (0.8 * width) - 1) ** 2, 0)) * (look.bulb > 1)
    shaft = np.clip(np.minimum(along, STICK - along) / (0.3 * width * look.roundness), 0.4, 1) ** 0.5 / look.bulb
    sprite, height = rod(canvas, pose, face, np.maximum(head, shaft), look.gloss, look.roundness), look.width * STICK
    canvas.lay(sprite, pose.rectangle(STICK, width), height * look.height, side=paint.shade(look.colour, 0.55))
    canvas.mark("stick", pose.place([(-STICK / 2, 0), (STICK / 2, 0)]), height * look.height)


def lay_layout(
    canvas: Canvas, sticks: Sequence[Edge], look: StickLook, pose: Pose, seed: int = 0, crooked: float = 1.0
) -> None:
    """Grid point (0, 0) at `pose`. With one `seed`, a stick on a given edge always lies in the same way."""
    step = STICK / (1 - look.gap)
    for start, end in sticks:
        x, y = start[0] + end[0], start[1] + end[1]
        rng = np.random.default_rng([seed, x + 999, y + 999])
        slip = rng.uniform(-1, 1, 3) * crooked
        turn = 90 * (start[0] == end[0]) + 180 * rng.integers(2) + 5 * slip[2]
        lay_stick(canvas, look, pose.moved((x / 2 + 0.04 * slip[0]) * step, (y / 2 + 0.04 * slip[1]) * step, turn))


def lay_spares(canvas: Canvas, rng: Generator, look: StickLook, count: int) -> int:
    """Singly or side by side in the free places. Returns how many found room."""
    laid = 0
    while laid < count and (pose := canvas.free_pose(rng, STICK * 0.85, whole=True)):
        together, apart = (
            int(rng.integers(1, min(count - laid, 3) + 1)),
            look.width * look.bulb + rng.uniform(0.03, 0.2),
        )
        for index in range(together):
            lay_stick(
                canvas, look, pose.moved(rng.normal(0, 4), (index - together / 2) * apart * STICK, rng.normal(0, 2))
            )
        laid += together
    return laid


def lay_card(canvas: Canvas, card: Card, pose: Pose, width: float = CARD, lift: float = 0.0) -> None:
    pieces.lay_card(canvas, card.sprite, pose, width, "pattern", lift)
    size = np.array(card.sprite.shape[1::-1]) * width / card.sprite.shape[1]
    for mark in card.marks:
        canvas.mark(mark.kind, pose.place((mark.outline - 0.5) * size), lift, mark.label)


def any_pattern(rng: Generator, count: int) -> Sequence[Edge]:
    """Joined sticks that start at grid point (0, 0)."""
    points, sticks = [(0, 0)], set[tuple[tuple[int, int], ...]]()
    while len(sticks) < count:
        x, y = points[rng.integers(len(points)) if rng.random() < 0.5 else -1]
        east, south = ((1, 0), (0, 1), (-1, 0), (0, -1))[rng.integers(4)]
        points.append((x + east, y + south))
        sticks.add(tuple(sorted([(x, y), points[-1]])))
    return sorted(sticks)


def _practice_card(rng: Generator) -> Card:
    return any_card(int(rng.integers(2**31)), any_pattern(rng, int(rng.integers(4, 7))), int(rng.integers(1, 10)))


def practice(canvas: Canvas, rng: Generator) -> None:
    """A table to train on."""
    look, count = any_sticks(rng), int(rng.integers(3, 7))
    pattern = any_pattern(rng, count) if rng.random() < 0.9 else [((x, 0), (x + 1, 0)) for x in range(-2, count - 2)]
    x, y = rng.normal(0, canvas.camera.span * 0.1, 2)
    pose = Pose(x, y, rng.uniform(0, 360))
    lay_layout(canvas, pattern, look, pose, int(rng.integers(9999)), rng.uniform(0, 1.7))
    lay_spares(canvas, rng, look, int(rng.integers(0, 4)))
    for _ in range(rng.integers(0, 5)):
        width = CARD * rng.uniform(0.7, 1.3)
        if where := canvas.free_pose(rng, width * 0.8):
            if rng.random() < 0.88:
                lay_card(canvas, _practice_card(rng), where, width)
            else:
                pieces.lay_card(canvas, pieces.card_back(rng, 64, 90), where, width)


def practice_cards(canvas: Canvas, rng: Generator) -> None:
    """Cards from close by, mostly squared up as the reader cuts them out."""
    squared = rng.random() < 0.75
    for x in (-0.62, 0.62):
        for y in (-0.8, 0.8) if squared else (rng.normal(0, 0.3),):
            turn = rng.normal(0, 3) + 180 * rng.integers(2) if squared else rng.normal(0, 15)
            lay_card(canvas, _practice_card(rng), Pose(x * CARD, y * CARD, turn))
