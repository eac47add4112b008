"""The close-ups that the dice and digit networks judge."""

import numpy as np

from companion.vision import geometry, networks
from companion.vision.geometry import Pyramid
from companion.vision.reading import Array, Picture

PIXELS = {"dice": 48, "digits": 32}
_CONTEXT = 2.0  # the close-up's side against the piece's, so that neighbours and side faces show


def cut(name: str, pyramid: Pyramid, outline: Array) -> Picture:
    return pyramid.face(outline, (PIXELS[name], PIXELS[name]), _CONTEXT)


def upright_square(outline: Array) -> Array:
    """Dice are not squared up: which way is up in the picture tells a top from a side."""
    return np.asarray(outline.mean(axis=0) + geometry.SQUARE * np.linalg.norm(geometry.sides(outline), 2))


def chances(name: str, closeups: list[Picture]) -> Array:
    """For each close-up, the chance of each value; the first is that it shows no such thing."""
    scores = networks.run(name, closeups).reshape(len(closeups), -1)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
