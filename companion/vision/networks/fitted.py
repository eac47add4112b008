"""The numbers that were fitted to generated tables. Each model turns a few measures into log odds."""

import json
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from companion.vision.arrays import Array
from companion.vision.networks import weights_file

_SUREST = 1e-3


@cache
def models() -> dict[str, Array]:
    """Each is a bias, and then a weight for each measure."""
    return {name: np.array(weights) for name, weights in json.loads(weights_file("fitted.json").read_bytes()).items()}


def odds(model: str, measures: ArrayLike) -> Array:
    """For one row of measures, or for many."""
    return np.asarray(models()[model][0] + np.asarray(measures, float) @ models()[model][1:])


def chance(log_odds: ArrayLike) -> Array:
    return np.asarray(0.5 + 0.5 * np.tanh(np.asarray(log_odds) / 2))


def log_odds(chances: ArrayLike) -> Array:
    kept = np.clip(chances, _SUREST, 1 - _SUREST)
    return np.asarray(np.log(kept / (1 - kept)))
