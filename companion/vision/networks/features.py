"""What a network that learnt from real photographs sees in some faces."""

import numpy as np

from companion.vision import networks
from companion.vision.arrays import Array

FINE, DEEP = slice(128), slice(128, None)  # the channels of its second stage, and of its third
_IMAGENET = np.array([(124, 116, 104), (58, 57, 57)], np.float32)  # the mean and spread of RGB that ResNet expects
_BATCH = 32


def of(faces: Array) -> Array:
    """A map for each, an eighth of its size, channels first."""
    planes = np.moveaxis((faces[..., ::-1] - _IMAGENET[0]) / _IMAGENET[1], -1, 1).astype(np.float32, order="C")
    batches = (planes[start : start + _BATCH] for start in range(0, len(planes), _BATCH))
    return np.concatenate([networks.network("features")(batch) for batch in batches])
