"""What the finder should draw for a practice table."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from companion.staging import paint
from companion.staging.canvas import Canvas
from companion.vision.arrays import Array, Picture
from companion.vision.networks import maps

WEIGHT = maps.CHANNELS  # one more map for each block of figures: how much it matters at each pixel
_SMALLEST = {"stroke": 9.0, "digit": 6.0}  # pixels; smaller print can't be made out, and is not asked for
_PRECISION = {"cell": 0.5, "card": 3, "pattern": 4, "die": 1.5, "stick": 1.5}  # cells are many, cards few
_SPREAD = 0.15  # of a piece's peak, as a share of its side
_SPREAD_LIMITS = (0.7, 2.2)  # map pixels


@dataclass(frozen=True)
class Example:
    picture: Picture
    truth: Array
    upright: bool  # seen from so low that only "up" tells a die's top from its side

    def turned(self, rng: Generator) -> "Example":
        picture, truth = self.picture, self.truth.copy()
        east, south, _, wide, slant, _, sine = np.array([range(block.start, block.stop) for block in maps.FIGURES]).T
        if rng.random() < 0.5:
            picture, truth = picture[:, ::-1], truth[:, :, ::-1]
            _negate(truth, [*east, *slant, *sine])
        if not self.upright and rng.random() < 0.5:
            picture, truth = picture[::-1], truth[:, ::-1]
            _negate(truth, [*south, *slant, *sine])
        if not self.upright and rng.random() < 0.5:
            picture, truth = picture.transpose(1, 0, 2), truth.transpose(0, 2, 1)
            truth[[*east, *south]] = truth[[*south, *east]]
            _negate(truth, [*wide, *sine])
        return Example(np.ascontiguousarray(picture), truth, self.upright)


def _negate(truth: Array, channels: list[int]) -> None:
    """By the sign bit, since NumPy's arithmetic on half-precision numbers is slow."""
    truth.view(np.uint16)[channels] ^= 0x8000


def example_of(canvas: Canvas) -> Example:
    side = len(canvas.picture) // maps.STRIDE
    nearest = np.zeros((len(maps.FIGURES), side, side), np.float32)
    truth = np.zeros((maps.CHANNELS + len(nearest), side, side), np.float32)
    cover = np.zeros((len(maps.KINDS), *canvas.hands.shape), np.uint8)
    truth[maps.HAND] = cv2.resize(canvas.hands, (side, side), interpolation=cv2.INTER_AREA) / 255
    for mark in canvas.marks:
        kind, sides = maps.KINDS.index(mark.kind), maps.sides_of(mark.outline)
        middle = (mark.outline.mean(axis=0) + 0.5) / maps.STRIDE - 0.5
        if np.hypot(*sides[:, 0]) < _SMALLEST.get(mark.kind, 1) or np.abs(middle - side / 2).max() > side:
            continue
        if mark.kind in maps.LINES:
            paint.line(cover[kind], mark.outline, (255,), 6 if mark.kind == "stick" else 4)
        else:
            paint.polygon(cover[kind], mark.outline, (255,))
        col, row = np.rint(middle).astype(int)
        in_view = min(col, row) >= -1 and max(col, row) <= side
        if in_view and truth[maps.HAND, np.clip(row, 0, side - 1), np.clip(col, 0, side - 1)] < 0.5:
            _draw_peak(truth, nearest[maps.block_of(mark.kind)], middle, sides, mark.kind, mark.label)
    for kind in range(len(cover)):
        small = cv2.resize(cover[kind], (side, side), interpolation=cv2.INTER_AREA) / 255
        truth[maps.COVER.start + kind] = small * (1 - truth[maps.HAND])
    upright = canvas.camera.tilt > 35 and any(mark.kind == "die" for mark in canvas.marks)
    return Example(canvas.picture, truth.astype(np.float16), upright)


def _draw_peak(truth: Array, nearest: Array, middle: Array, sides: Array, kind: str, label: str) -> None:
    (left, top), (right, bottom) = np.clip([middle - 6, middle + 8], 0, len(nearest)).astype(int)
    window = np.s_[top:bottom, left:right]
    offset = middle[:, None, None] - np.mgrid[window][::-1]
    axes, lengths, _ = np.linalg.svd(sides / maps.STRIDE)
    spread = np.clip(lengths * _SPREAD, *_SPREAD_LIMITS)
    peak = np.exp(-0.5 * (np.tensordot(axes.T / spread[:, None], offset, 1) ** 2).sum(axis=0))
    here, near = truth[(slice(None), *window)], nearest[window]
    centres = here[maps.KINDS.index(kind)]
    np.maximum(centres, np.minimum(1, peak * (1 + 0.15 / spread.prod())), out=centres)
    own = (peak > 0.2) & (peak > near)
    near[own] = peak[own]
    figures = here[maps.FIGURES[maps.block_of(kind)]]
    figures[maps.OFFSET, own] = offset[:, own]
    figures[maps.SHAPE, own] = maps.encode_shape(sides)[:, None]
    here[WEIGHT + maps.block_of(kind), own] = peak[own] / (5 * spread.prod()) * _PRECISION.get(kind, 1)
    if kind == "cell":
        here[maps.COLOUR.start + maps.COLOURS.index(label), own] = 1
