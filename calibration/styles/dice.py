"""Dice of any colour and size."""

from dataclasses import replace

from numpy.random import Generator

from companion.staging import paint
from companion.staging.dice import DieStyle
from companion.staging.paint import Colour


def _brightness(colour: Colour) -> float:
    return 0.11 * colour[0] + 0.59 * colour[1] + 0.3 * colour[2]


def any_die(rng: Generator) -> DieStyle:
    body = paint.paper(rng) if rng.random() < 0.4 else paint.vivid(rng) if rng.random() < 0.6 else paint.any_colour(rng)
    body = paint.shade(body, rng.uniform(0.1, 0.6)) if rng.random() < 0.15 else body
    brightness = _brightness(body)
    pips = paint.shade((255, 255, 255), rng.uniform(0.02, 0.22))
    if brightness < rng.uniform(85, 175):
        pips = paint.paper(rng)
    if rng.random() < 0.25 and abs(_brightness(dyed := paint.vivid(rng)) - brightness) > 20 + 0.3 * brightness:
        pips = dyed
    elif brightness < 100 and rng.random() < 0.2:
        pips = paint.hsv(rng.uniform(35, 55), rng.uniform(0.4, 0.9), rng.uniform(0.6, 0.95))  # gilt
    spacing = rng.uniform(0.33, 0.62)
    return DieStyle(
        body,
        pips,
        rng.uniform(14, 19),
        rng.uniform(1.36, 1.72),
        spacing * rng.triangular(0.17, 0.38, 0.52),
        spacing,
        rng.uniform(1.1, 1.9) if rng.random() < 0.25 else 1.0,
        (1, 4)[: rng.integers(1, 3)] if brightness > 190 and rng.random() < 0.15 else (),
        rng.uniform(0, 1.1),
        rng.uniform(0.05, 0.3) if rng.random() < 0.25 else 0.0,
        rng.uniform(0.35, 0.85),
        rng.uniform(0.1, 0.35) if rng.random() < 0.2 else 0.0,
        int(rng.choice([7, 11, 15, 25])),
        rng.uniform(-0.4, 0.9) if rng.random() < 0.35 else 0.0,
        rng.uniform(0.1, 0.45) if rng.random() < 0.12 else 0.0,
    )


def black_die(rng: Generator) -> DieStyle:
    """On a dark cloth, little but its pips shows."""
    return replace(any_die(rng), body=paint.shade((255, 255, 255), rng.uniform(0.04, 0.2)), pips=paint.paper(rng))


def any_rarer_die(rng: Generator) -> DieStyle:
    """Also very small or large, with its pips huddled in the middle, or with a huge ace."""
    style = any_die(rng)
    closer = rng.triangular(0.6, 1, 1)
    return replace(
        style,
        size=rng.triangular(11, 16, 22),
        pip_spacing=style.pip_spacing * closer,
        pip_radius=style.pip_radius * closer**0.5,
        ace=style.ace**1.2,
    )
