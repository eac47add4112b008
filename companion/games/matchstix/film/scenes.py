"""Generated Matchstix tables."""

from collections.abc import Sequence

import numpy as np

from companion.games.matchstix.film.style import Card, Edge, StickStyle
from companion.staging import paint, pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas
from companion.staging.pieces import rod

STICK = 70.0  # millimetres
CARD = 60.0  # millimetres across
_PIXELS = 160  # along a stick's sprite


def lay_stick(canvas: Canvas, style: StickStyle, pose: Pose) -> None:
    """The stick lies along the x axis of `pose`."""
    width, along = style.width * style.bulb * STICK, np.linspace(0, STICK, _PIXELS)
    face = paint.blank(_PIXELS, 16, style.colour)
    face[:, along < 1.5 * width] = style.head
    head = np.sqrt(np.maximum(1 - (along / (0.8 * width) - 1) ** 2, 0)) * (style.bulb > 1)
    shaft = np.clip(np.minimum(along, STICK - along) / (0.3 * width * style.roundness), 0.4, 1) ** 0.5 / style.bulb
    sprite, height = rod(canvas, pose, face, np.maximum(head, shaft), style.gloss, style.roundness), style.width * STICK
    canvas.lay(sprite, pose.rectangle(STICK, width), height * style.height, side=paint.shade(style.colour, 0.55))
    canvas.mark("stick", pose.place([(-STICK / 2, 0), (STICK / 2, 0)]), height * style.height)


def lay_layout(
    canvas: Canvas, sticks: Sequence[Edge], style: StickStyle, pose: Pose, seed: int = 0, crooked: float = 1.0
) -> None:
    """Grid point (0, 0) at `pose`. With one `seed`, a stick on a given edge always lies in the same way."""
    step = STICK / (1 - style.gap)
    for start, end in sticks:
        x, y = start[0] + end[0], start[1] + end[1]
        rng = np.random.default_rng([seed, x + 999, y + 999])
        slip = rng.uniform(-1, 1, 3) * crooked
        turn = 90 * (start[0] == end[0]) + 180 * rng.integers(2) + 5 * slip[2]
        lay_stick(canvas, style, pose.moved((x / 2 + 0.04 * slip[0]) * step, (y / 2 + 0.04 * slip[1]) * step, turn))


def lay_card(canvas: Canvas, card: Card, pose: Pose, width: float = CARD, lift: float = 0.0) -> None:
    pieces.lay_card(canvas, card.sprite, pose, width, "pattern", lift)
    size = np.array(card.sprite.shape[1::-1]) * width / card.sprite.shape[1]
    for mark in card.marks:
        canvas.mark(mark.kind, pose.place((mark.outline - 0.5) * size), lift, mark.label)
