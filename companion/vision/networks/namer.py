"""The namer turns a piece's face into an embedding. Two faces of one piece have embeddings that point the same way."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from companion.vision import networks
from companion.vision.arrays import Array, Picture

PIXELS = 64  # across a face, whatever its proportions
# The network draws a coarse map. Most channels are the embedding, which so keeps the face's layout; the mean of
# each of the rest is a log odds.
EMBEDDING, BUDS, BACK, FRAMED = slice(0, 32), slice(32, 36), 36, 37
CHANNELS, WIDTH = 38, 32 * 4 * 4
SHARPNESS, EVEN = 30.0, 0.7  # it is trained so that SHARPNESS * (cosine - EVEN) is the log odds of being one piece


@dataclass(frozen=True, eq=False)
class Faces:
    """A row for each."""

    embeddings: Array  # of unit length
    buds: Array  # log odds that a stalk meets each edge, clockwise from the top
    back: Array  # that it lies face down
    framed: Array  # that this is one whole piece, and not table, or parts of several


def describe(faces: Sequence[Picture] | Array) -> Faces:
    drawn = networks.run("namer", faces) if len(faces) else np.zeros((0, CHANNELS, 4, 4), np.float32)
    embeddings, odds = drawn[:, EMBEDDING].reshape(len(drawn), WIDTH), drawn.mean(axis=(2, 3))
    embeddings /= np.linalg.norm(embeddings, axis=1, keepdims=True)
    return Faces(embeddings, odds[:, BUDS], odds[:, BACK], odds[:, FRAMED])


def in_every_turn(faces: Sequence[Picture] | Array) -> Array:
    """For each face, its embedding after each number of clockwise quarter turns."""
    return describe([np.rot90(face, -turn) for face in faces for turn in range(4)]).embeddings.reshape(-1, 4, WIDTH)
