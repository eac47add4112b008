"""The close-ups that the networks for dice, digits, cells and patterns judge."""

from collections.abc import Sequence

import numpy as np

from companion.vision import geometry, networks
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import Pyramid

PIXELS = {"dice": 48, "digits": 32, "cells": 48, "patterns": 64}
# The close-up's side against the piece's, so that neighbours and side faces show.
_CONTEXT = {"dice": 2.0, "digits": 2.0, "cells": 1.8, "patterns": 1.0}


def cut(name: str, pyramid: Pyramid, outlines: Sequence[Array] | Array) -> Array:
    return pyramid.faces(outlines, (PIXELS[name], PIXELS[name]), _CONTEXT[name])


def upright_square(outline: Array) -> Array:
    """Dice are not squared up: which way is up in the picture tells a top from a side."""
    return np.asarray(outline.mean(axis=0) + geometry.SQUARE * np.linalg.norm(geometry.sides(outline), 2))


def chances(name: str, closeups: Sequence[Picture] | Array) -> Array:
    """For each close-up, the chance of each value; the first is that it shows no such thing."""
    scores = networks.run(name, closeups).reshape(len(closeups), -1)
    odds = np.exp(scores - scores.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))
