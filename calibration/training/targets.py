"""What the finder should draw for a practice table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

import cv2
import numpy as np
from numpy.random import Generator

from calibration.training.scene import THING, Scene
from companion.staging import paint
from companion.staging.canvas import Mark
from companion.vision.arrays import Array, Picture
from companion.vision.networks import maps

WEIGHT = maps.CHANNELS  # one more map for each block of figures: how much it matters at each pixel
UPRIGHT = 42  # degrees of tilt, beyond which only "up" tells a die's top from its side
_SMALLEST = {"stroke": 9.0, "digit": 6.0}  # pixels; smaller print can't be made out, and is not asked for
_PRECISION = {
    "cell": 0.5,
    "card": 3.5,
    "tile": 1.3,
    "pattern": 4,
    "die": 1.5,
    "stick": 1.5,
}  # cells are many, cards few
_SHOWING = (0.2, 0.45)  # of a piece: with less it is not marked, and with more, fully
_POINT = 1.2  # map pixels: the spread of a joint's peak
_REACH = np.ones((7, 7))  # map pixels: nobody can tell how a piece goes on, far from what shows of it
_SPREAD = 0.15  # of a piece's peak, as a share of its side
_SPREAD_LIMITS = (0.7, 2.2)  # map pixels


@dataclass(frozen=True)
class Example:
    picture: Picture
    truth: Array
    upright: bool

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


def example_of(scene: Scene) -> Example:
    side = len(scene.picture) // maps.STRIDE
    nearest = np.zeros((len(maps.FIGURES), side, side), np.float32)
    truth = np.zeros((maps.CHANNELS + len(nearest), side, side), np.float32)
    cover = np.zeros((len(maps.KINDS), *scene.foreign.shape), np.uint8)
    uppermost, areas = np.zeros(scene.foreign.shape, np.uint8), dict[Mark, int]()
    marks = [mark for mark in scene.marks if mark.kind in maps.KINDS and _is_asked_for(mark.kind, mark.outline, side)]
    for mark in marks:
        if mark.kind in maps.LINES:
            paint.line(cover[maps.KINDS.index(mark.kind)], mark.outline, (255,), 6 if mark.kind == "stick" else 4)
        else:
            paint.polygon(cover[maps.KINDS.index(mark.kind)], mark.outline, (255,))
        if mark.kind in ("card", "pattern"):
            cv2.fillConvexPoly(uppermost, mark.outline.round().astype(np.int32), (len(areas) + 1,))
            areas[mark] = int(np.count_nonzero(uppermost == len(areas) + 1)) + 1
    left = np.bincount(uppermost[scene.foreign == 0], minlength=len(areas) + 1)[1:]
    showing = {mark: seen / area for (mark, area), seen in zip(areas.items(), left, strict=True)}

    def small(mask: Array) -> Array:
        return cv2.resize(mask.astype(np.float32), (side, side), interpolation=cv2.INTER_AREA)

    foreign = small(scene.foreign > 0)
    for mark in marks:
        middle = _on_map(mark.outline.mean(axis=0))
        col, row = np.rint(middle).astype(int)
        height = np.interp(
            showing.get(mark, 1 - foreign[np.clip(row, 0, side - 1), np.clip(col, 0, side - 1)]), _SHOWING, (0, 1)
        )
        if min(col, row) >= -1 and max(col, row) <= side and height:
            sides = maps.sides_of(mark.outline)
            _draw_peak(truth, nearest[maps.block_of(mark.kind)], middle, sides, mark.kind, mark.label, float(height))
    for kind in range(len(cover)):
        truth[maps.COVER.start + kind] = small(cover[kind]) / 255 * (1 - foreign)
    truth[maps.THING] = small(scene.foreign == THING)
    pieces = small(cover.max(axis=0)) / 255
    truth[maps.HIDDEN] = pieces * foreign * cv2.dilate(small(cover.max(axis=0) * (scene.foreign == 0)) / 255, _REACH)
    joints = [mark.outline[0] for mark in scene.marks if mark.kind == "joint"]
    crossings = _crossings([mark.outline for mark in marks if mark.kind == "stick"])
    for channel, points in ((maps.JOINT, joints), (maps.CROSSING, crossings)):
        for point in points:
            apart = np.square(np.mgrid[:side, :side] - _on_map(point)[::-1, None, None]).sum(axis=0)
            truth[channel] = np.maximum(truth[channel], np.exp(-apart / 2 / _POINT**2) * (1 - foreign))
    upright = scene.camera.tilt > UPRIGHT and any(mark.kind == "die" for mark in marks)
    return Example(scene.picture, truth.astype(np.float16), upright)


def _on_map(point: Array) -> Array:
    return (point + 0.5) / maps.STRIDE - 0.5


def _is_asked_for(kind: str, outline: Array, side: int) -> bool:
    near = np.abs(_on_map(outline.mean(axis=0)) - side / 2).max() <= side
    return bool(near and np.hypot(*maps.sides_of(outline)[:, 0]) >= _SMALLEST.get(kind, 1))


def _crossings(sticks: Sequence[Array]) -> Iterator[Array]:
    """Well away from an end of at least one, since two that overlap at a joint are only untidy."""
    for (start, end), (other, its_end) in combinations(sticks, 2):
        shares = np.linalg.lstsq(np.column_stack([end - start, other - its_end]), other - start, rcond=None)[0]
        inward = np.minimum(shares, 1 - shares)
        if (
            inward.min() > 0
            and inward.max() > 0.2
            and np.allclose(point := start + shares[0] * (end - start), other + shares[1] * (its_end - other))
        ):
            yield point


def _draw_peak(truth: Array, nearest: Array, middle: Array, sides: Array, kind: str, label: str, height: float) -> None:
    (left, top), (right, bottom) = np.clip([middle - 6, middle + 8], 0, len(nearest)).astype(int)
    window = np.s_[top:bottom, left:right]
    offset = middle[:, None, None] - np.mgrid[window][::-1]
    axes, lengths, _ = np.linalg.svd(sides / maps.STRIDE)
    spread = np.clip(lengths * _SPREAD, *_SPREAD_LIMITS)
    peak = np.exp(-0.5 * (np.tensordot(axes.T / spread[:, None], offset, 1) ** 2).sum(axis=0))
    here, near = truth[(slice(None), *window)], nearest[window]
    centres = here[maps.KINDS.index(kind)]
    np.maximum(centres, height * np.minimum(1, peak * (1 + 0.15 / spread.prod())), out=centres)
    own = (peak > 0.2) & (peak > near)
    near[own] = peak[own]
    figures = here[maps.FIGURES[maps.block_of(kind)]]
    figures[maps.OFFSET, own] = offset[:, own]
    figures[maps.SHAPE, own] = maps.encode_shape(sides)[:, None]
    here[WEIGHT + maps.block_of(kind), own] = height * peak[own] / (5 * spread.prod()) * _PRECISION.get(kind, 1)
    if kind == "cell":
        here[maps.COLOUR.start + maps.COLOURS.index(label), own] = 1
