"""The namer turns a piece's face into an embedding. Two faces of one piece have embeddings that point the same way."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision import networks
from companion.vision.arrays import Array, Picture

PIXELS = 64  # across a face, whatever its proportions
# The network draws a coarse map. Most channels are the embedding, which so keeps the face's layout; the mean of
# each of the rest is a log odds.
EMBEDDING, BUDS, BACK, FRAMED = slice(0, 32), slice(32, 36), 36, 37
CHANNELS, WIDTH = 38, 32 * 4 * 4 + 9
SHARPNESS, EVEN = 30.0, 0.7  # it is trained so that SHARPNESS * (cosine - EVEN) is the log odds of being one piece
_HUES_SHARE = 0.1  # of an embedding. The network alone hardly tells the inks of two thin lines apart
_CAST, _GREY, _PLAIN = 0.3, 0.04, 0.002  # the most that a lamp tints white; a chroma that is noise; a face without any
_HARMONICS = np.array([0.7, 0.92, 0.72, 0.47])  # which blur the hues by some 25 degrees


@dataclass(frozen=True, eq=False)
class Faces:
    """A row for each."""

    embeddings: Array  # of unit length
    buds: Array  # log odds that a stalk meets each edge, clockwise from the top
    back: Array  # that it lies face down
    framed: Array  # that this is one whole piece, and not table, or parts of several


def describe(faces: Sequence[Picture] | Array) -> Faces:
    drawn = networks.run("namer", faces) if len(faces) else np.zeros((0, CHANNELS, 4, 4), np.float32)
    layout, odds = drawn[:, EMBEDDING].reshape(len(drawn), EMBEDDING.stop * 4 * 4), drawn.mean(axis=(2, 3))
    parts = ((layout, 1 - _HUES_SHARE), (_hues(faces), _HUES_SHARE))
    embeddings = np.hstack([part * share**0.5 / np.linalg.norm(part, axis=1, keepdims=True) for part, share in parts])
    return Faces(embeddings, odds[:, BUDS], odds[:, BACK], odds[:, FRAMED])


def _hues(faces: Sequence[Picture] | Array) -> Array:
    """The Fourier coefficients of each face's histogram of hues, with its brightest colour taken for white."""
    small = [
        cv2.resize(np.ascontiguousarray(face[4:-4, 4:-4]), (24, 24), interpolation=cv2.INTER_AREA) for face in faces
    ]
    pixels = np.array(small, np.float32).reshape(-1, 24 * 24, 3) + 8
    white = np.log(np.sort(pixels, axis=1)[:, -46, None])
    white = white.max(axis=2, keepdims=True) + (white - white.max(axis=2, keepdims=True)).clip(min=-2 * _CAST)
    chroma = pixels * np.exp(-white) @ np.exp(2j * np.pi * np.arange(3) / 3).astype(np.complex64)
    strength = np.abs(chroma) + 1e-6
    waves = [((strength - _GREY).clip(0) * (chroma / strength) ** order).mean(axis=1) for order in range(4)]
    weighed = np.transpose(waves) * _HARMONICS
    return np.column_stack([weighed.real, weighed.imag, np.full(len(pixels), _PLAIN)]).astype(np.float32)


def in_every_turn(faces: Sequence[Picture] | Array) -> Array:
    """For each face, its embedding after each number of clockwise quarter turns."""
    return describe([np.rot90(face, -turn) for face in faces for turn in range(4)]).embeddings.reshape(-1, 4, WIDTH)
