"""Random tables of Matchstix."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from calibration.styles.matchstix import any_card, any_sticks
from calibration.training.boxes import any_back
from calibration.training.tables.refused import lay_pile_under
from companion.games.matchstix.film.scenes import CARD, STICK, lay_card, lay_layout, lay_stick
from companion.games.matchstix.film.style import Card, Edge, StickStyle
from companion.games.matchstix.rules.layout import Layout, between
from companion.staging import paint, pieces
from companion.staging.camera import Pose
from companion.staging.canvas import Canvas


def lay_spares(canvas: Canvas, rng: Generator, style: StickStyle, count: int) -> int:
    """Singly or side by side in the free places. Returns how many found room."""
    laid = 0
    while laid < count and (pose := canvas.free_pose(rng, STICK * 0.85, whole=True)):
        together, apart = (
            int(rng.integers(1, min(count - laid, 3) + 1)),
            style.width * style.bulb + rng.uniform(0.03, 0.2),
        )
        for index in range(together):
            lay_stick(
                canvas, style, pose.moved(rng.normal(0, 4), (index - together / 2) * apart * STICK, rng.normal(0, 2))
            )
        laid += together
    return laid


def any_pattern(rng: Generator, count: int) -> Sequence[Edge]:
    """Joined sticks that start at grid point (0, 0)."""
    points, sticks = [(0, 0)], set[tuple[tuple[int, int], ...]]()
    while len(sticks) < count:
        x, y = points[rng.integers(len(points)) if rng.random() < 0.5 else -1]
        east, south = ((1, 0), (0, 1), (-1, 0), (0, -1))[rng.integers(4)]
        points.append((x + east, y + south))
        sticks.add(tuple(sorted([(x, y), points[-1]])))
    return sorted(sticks)


def as_layout(edges: Sequence[Edge]) -> Layout:
    return frozenset(between((start[0], start[1]), (end[0], end[1])) for start, end in edges)


def _practice_card(rng: Generator) -> Card:
    return any_card(int(rng.integers(2**31)), any_pattern(rng, int(rng.integers(4, 7))), int(rng.integers(1, 10)))


def household(rng: Generator) -> StickStyle:
    """The game's own, or matches, skewers or toy blocks."""
    style, kind = any_sticks(rng), rng.random()
    if kind < 0.14:
        wood, head = paint.hsv(rng.uniform(28, 45), rng.uniform(0.25, 0.6), rng.uniform(0.65, 0.95)), paint.vivid(rng)
        head, width = paint.shade(head, rng.uniform(0.3, 1)), rng.uniform(0.04, 0.065)
        return replace(style, colour=wood, head=head, width=width, bulb=rng.uniform(1.2, 1.7), gap=rng.uniform(0, 0.1))
    if kind < 0.22:
        return replace(style, width=rng.uniform(0.018, 0.04), bulb=1)
    blocks = replace(style, width=rng.uniform(0.13, 0.3), bulb=1, roundness=0.1, height=0.2, gap=rng.uniform(0.15, 0.3))
    return blocks if kind < 0.28 else style


def _one_of(rng: Generator, style: StickStyle, motley: bool) -> StickStyle:
    return replace(style, colour=(colour := paint.vivid(rng)), head=colour) if motley else style


def _lay_heap(canvas: Canvas, rng: Generator, style: StickStyle, pose: Pose) -> None:
    spread, motley = STICK * rng.uniform(0.12, 0.4), rng.random() < 0.5
    for _ in range(rng.integers(3, 7)):
        lay_stick(
            canvas,
            _one_of(rng, style, motley),
            pose.moved(rng.normal(0, spread), rng.normal(0, spread), rng.uniform(0, 360)),
        )


def lay_joined(canvas: Canvas, rng: Generator, style: StickStyle, pattern: Sequence[Edge], pose: Pose) -> None:
    seed, crooked, motley = int(rng.integers(9999)), rng.uniform(0, 1.7), rng.random() < 0.12
    if rng.random() < 0.2:  # as a small child lays them
        style, crooked = replace(style, gap=rng.uniform(0.1, 0.26)), rng.uniform(1.5, 3)
    for edge in pattern:
        lay_layout(canvas, [edge], _one_of(rng, style, motley), pose, seed, crooked)
    for point, count in Counter(tuple(end) for edge in pattern for end in edge).items():
        if count > 1:
            canvas.mark("joint", pose.place([np.multiply(point, STICK / (1 - style.gap))]), style.width * STICK / 2)


def practice(canvas: Canvas, rng: Generator) -> None:
    """A table to train on."""
    style, count = household(rng), int(rng.integers(3, 7))
    pattern = any_pattern(rng, count) if rng.random() < 0.9 else [((x, 0), (x + 1, 0)) for x in range(-2, count - 2)]
    x, y = rng.normal(0, canvas.camera.span * 0.1, 2)
    pose = Pose(x, y, rng.uniform(0, 360))
    if rng.random() < 0.12:
        _lay_heap(canvas, rng, style, pose)
    else:
        lay_joined(canvas, rng, style, pattern, pose)
    lay_spares(canvas, rng, style, int(rng.integers(0, 4)))
    for _ in range(rng.integers(0, 5)):
        width = CARD * rng.uniform(0.7, 1.3)
        if where := canvas.free_pose(rng, width * 0.8):
            if rng.random() < 0.88:
                card = _practice_card(rng)
                if rng.random() < 0.15:
                    lay_pile_under(canvas, rng, card.sprite, where, width)
                lay_card(canvas, card, where, width)
            else:
                pieces.lay_card(canvas, any_back(rng, 64, 90), where, width)


def practice_cards(canvas: Canvas, rng: Generator) -> None:
    """Cards from close by, mostly squared up as the reader cuts them out."""
    squared = rng.random() < 0.75
    for x in (-0.62, 0.62):
        for y in (-0.8, 0.8) if squared else (rng.normal(0, 0.3),):
            turn = rng.normal(0, 3) + 180 * rng.integers(2) if squared else rng.normal(0, 15)
            lay_card(canvas, _practice_card(rng), Pose(x * CARD, y * CARD, turn))
