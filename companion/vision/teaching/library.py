"""Compares faces in a picture with the faces that were taught, after lining each up with its likeliest matches."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Protocol

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.arrays import Array
from companion.vision.geometry import Pyramid
from companion.vision.teaching.pack import Sample

SIDE = 28  # pixels across a compared face
_INNER = 0.9  # the share of a face that is compared: its rim is mixed with whatever lies beside it
_PATCH = 48  # pixels across the cut-out within which a face is lined up
_MARGIN = _INNER * _PATCH / SIDE
_SOFTNESS = 0.8  # pixels of blur, which forgives a camera's focus and a printer's misses
_ROUGH = 7  # pixels across a face that is compared before it is lined up
_BATCH = 32  # outlines lined up at once, which bounds the memory
_MOST_STEPS = 96  # faces whose matrices are kept, at 110 kB each
_ROUNDS = 3
_LEAST_FIT = 0.4  # correlation: a poorer match takes no longer steps than this one would
_UNMOVED = np.eye(2, 3, dtype=np.float32)
_RIGID = np.array([(0, -1, 0, 1, 0, 0), (0, 0, 1, 0, 0, 0), (0, 0, 0, 0, 0, 1)]).T  # a turn, and two shifts
_STIFFNESS = np.diag(
    np.array([0.15, 0.15, 0.08, 0.15, 0.15, 0.08], np.float32)
)  # holds a plain face where it was found
_HUE_AXES = np.array([np.array([0, -1, 1]) / 2**0.5, np.array([-2, 1, 1]) / 6**0.5], np.float32)
_EDGE_WEIGHT = 0.6
_HUE_WEIGHT = 4.0
_HUE_PLAY = 0.008  # what blur and the lamp make of the same hues
_TWINS = 0.015  # the least that two faces count as differing by: less is an accident of the teaching photo
_SAME_ARTWORK = 0.7  # correlation
_STEADY = np.diag([1.5, 0, 0])  # keeps a round symbol, which looks alike at any angle, from turning its tile
_WARP_LIMITS = np.array([[0.2, 0.2, 0.25]] * 2, np.float32)  # stretch, shear and shift, in sides
_GRID = geometry.project(geometry.unit_of((SIDE, SIDE), _INNER), np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T)
_POINTS = np.vstack([_GRID.T, np.ones(SIDE * SIDE)]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Match:
    outline: Array  # lined up with the taught face
    face: Array  # the pixels within it
    template: int
    likeness: float  # the two correlations with that face, as in `Naming`
    shape: float
    namings: dict[tuple[int, bytes], "Naming"] = field(default_factory=dict)  # by quarter turns and light

    @property
    def strength(self) -> float:
        return min(self.likeness, self.shape)

    @property
    def upright(self) -> Array:
        """The outline, starting from the taught face's top left corner."""
        return np.roll(self.outline, -(self.template % 4), axis=0)


@dataclass(frozen=True)
class Naming:
    label: str
    rival: str
    likeness: float  # correlation with the taught face, colours included
    shape: float  # the same with each colour's mean taken out, so that a bare table of the right colour fails
    lead: float  # over the rival: 0 is a tie, and 1 is as far ahead as the taught face itself


@dataclass(frozen=True)
class Kind:
    """What a face is taken for, though it is no taught picture."""

    label: str
    rival: str
    lead: float  # as in `Naming`
    strangeness: float  # from 0 for a taught face to 1 for the oddest that is still one of the set
    open_sides: tuple[int, ...] | None = None  # clockwise from the top: where alone another tile may join it


class Kinds(Protocol):
    seamless: bool  # the art joins up from tile to tile, and hides their rims

    def name(self, pyramid: Pyramid, outlines: Array, others: Array) -> list[Kind | None]:
        """None for what is no tile of the set. The `others` are tiles that show the lamp."""


class Library:
    """Every taught face in each quarter turn. `turned` gives a label as it reads after so many clockwise turns."""

    def __init__(self, samples: Sequence[Sample], turned: Callable[[str, int], str] = lambda label, _: label) -> None:
        upright = [_patches(Pyramid(sample.picture), _whole(sample.picture)[None], np.ones(3))[0] for sample in samples]
        faces = _middles(np.array(upright)).reshape(-1, SIDE, SIDE, 3)
        self.faces = np.stack([np.rot90(faces, -turn, (1, 2)) for turn in range(4)], 1).reshape(-1, SIDE * SIDE, 3)
        self.labels = np.array([turned(sample.label, turn) for sample in samples for turn in range(4)])
        self._coloured, self._shapes = _coloured(self.faces), _shapes(self.faces)
        self._contrasts = self.faces.var(axis=1).sum(axis=1) + 1
        self._edges = _edges(self._coloured)
        self._palettes = _palettes(self._coloured)
        self._apart = np.maximum(1 - self._closeness(self._coloured), _TWINS)
        self._rough = _rough(self.faces)
        self.aspect = float(np.median([len(sample.picture) / sample.picture.shape[1] for sample in samples]))
        self.turned = turned
        self.kinds: Kinds | None = None  # for a set whose drawings vary
        self._steps: dict[int, Array] = {}
        self._size_precisions: dict[int, float] = {}

    def has_many_artworks(self) -> bool:
        """Whether most labels were taught more than once, by faces that are mostly unlike."""
        labels = self.labels[::4]
        kin = (labels[:, None] == labels) & ~np.eye(len(labels), dtype=bool)
        if len(set(labels)) < 2 or kin.any(axis=1).mean() < 0.75:
            return False
        alike = (self._shapes[::4] @ self._shapes.T).reshape(len(labels), -1, 4).max(axis=2)
        return bool(np.median(alike[kin]) < _SAME_ARTWORK)

    def promise(self, pyramid: Pyramid, outlines: Array, light: Array) -> Array:
        """Each outline's rough correlation with the taught face that it is most like, as it stands."""
        faces = pyramid.faces(outlines, (2 * _ROUGH, 2 * _ROUGH), _INNER) / light.astype(np.float32)
        return np.asarray((_rough(faces.reshape(len(faces), -1, 3)) @ self._rough.T).max(axis=1))

    def likeliest(self, pyramid: Pyramid, choices: Array, light: Array) -> Array:
        """From each row of outlines, the one that looks most like some taught face as it stands."""
        scores = self.promise(pyramid, choices.reshape(-1, 4, 2), light)
        return np.asarray(choices[np.arange(len(choices)), scores.reshape(len(choices), -1).argmax(axis=1)])

    def match(
        self, pyramid: Pyramid, outlines: Array, light: Array, rigid: bool = False, least: float = -1, tries: int = 3
    ) -> list[Match | None]:
        """Lines each outline up with the `tries` likeliest faces; None where none has a rough correlation of `least`.

        With `rigid` the outlines have the right shape already, and are only moved and turned.
        """
        batches = (outlines[start : start + _BATCH] for start in range(0, len(outlines), _BATCH))
        return [match for batch in batches for match in self._match(pyramid, batch, light, rigid, least, tries)]

    def _match(
        self, pyramid: Pyramid, outlines: Array, light: Array, rigid: bool, least: float, tries: int
    ) -> list[Match | None]:
        patches = _patches(pyramid, outlines, light)
        rough = _rough(_middles(patches)) @ self._rough.T
        hopeful, tries = np.flatnonzero(rough.max(axis=1) >= least), min(tries, len(self.faces))
        matches: list[Match | None] = [None] * len(outlines)
        if not len(hopeful):
            return matches
        tried = np.argsort(-rough[hopeful], axis=1)[:, :tries]
        warps = np.tile(_UNMOVED, (tried.size, 1, 1))
        warps, faces = self._lined_up(patches, np.repeat(hopeful, tries), tried.ravel(), warps, rigid)
        scores = self._scores(_coloured(faces), _shapes(faces))
        best = scores.max(axis=1).reshape(-1, tries).argmax(axis=1) + tries * np.arange(len(hopeful))
        warps, faces = self._lined_up(patches, hopeful, scores[best].argmax(axis=1), warps[best], rigid)
        coloured, shapes = _coloured(faces), _shapes(faces)
        templates = self._scores(coloured, shapes).argmax(axis=1)
        fits = np.stack([np.vecdot(coloured, self._coloured[templates]), np.vecdot(shapes, self._shapes[templates])], 1)
        for index, warp, face, template, fit in zip(hopeful, warps, faces, templates, fits.tolist(), strict=True):
            outline = geometry.project(geometry.onto(outlines[index]), geometry.SQUARE @ warp[:, :2].T + warp[:, 2])
            matches[index] = Match(outline, face * light.astype(np.float32), int(template), *fit)
        return matches

    def light_on(self, matches: Sequence[Match]) -> Array:
        """The lamp's colour against that of the lamp under which the faces were taught."""
        seen = np.array([match.face.mean(axis=0) for match in matches])
        gains = np.log((seen + 4) / (self.faces[[match.template for match in matches]].mean(axis=1) + 4))
        return np.asarray(np.exp(np.median(gains - gains.mean(axis=1, keepdims=True), axis=0)))

    def size_precision(self, match: Match) -> float:
        """How well its face pins down a piece's size: a bare stalk looks the same at any size, a flower doesn't."""
        if match.template not in self._size_precisions:
            self._steps_for(match.template)
        return self._size_precisions[match.template]

    def faintness(self, match: Match) -> float:
        """How much more of its face is noise than is usual for these faces."""
        return float(np.median(self._contrasts) / self._contrasts[match.template])

    def name(self, match: Match, light: Array, quarters: int = 0) -> Naming:
        """The face's label as it reads from the corner `quarters` places clockwise of its outline's first."""
        if (key := (quarters, light.tobytes())) not in match.namings:
            match.namings[key] = self._name(match, light, quarters)
        return match.namings[key]

    def _name(self, match: Match, light: Array, quarters: int) -> Naming:
        face = np.rot90(match.face.reshape(SIDE, SIDE, 3), quarters).reshape(1, -1, 3) / light
        coloured = _coloured(face)
        scores = self._closeness(coloured)[0]
        best = int(scores.argmax())
        leads = (scores[best] - scores) / self._apart[best]
        leads[self.labels == self.labels[best]] = np.inf
        rival, shape = int(leads.argmin()), float(self._shapes[best] @ _shapes(face)[0])
        likeness = float(self._coloured[best] @ coloured[0])
        return Naming(str(self.labels[best]), str(self.labels[rival]), likeness, shape, float(leads[rival]))

    def _scores(self, coloured: Array, shapes: Array) -> Array:
        return np.asarray(self._closeness(coloured) + shapes @ self._shapes.T)

    def _closeness(self, coloured: Array) -> Array:
        """The correlation, less charges for other hues and other outlines.

        In the correlation alone, a slight misfit outweighs red against orange, and a slightly other green outweighs a
        diamond against a clover.
        """
        own = _palettes(coloured)
        vividness = np.outer(np.linalg.norm(own, axis=1), np.linalg.norm(self._palettes, axis=1))
        charge = np.maximum(vividness - own @ self._palettes.T - _HUE_PLAY, 0)
        edges = _EDGE_WEIGHT * (_edges(coloured) @ self._edges.T - 1)
        return np.asarray(coloured @ self._coloured.T + edges - _HUE_WEIGHT * charge)

    def _lined_up(
        self, patches: Array, which: Array, templates: Array, warps: Array, rigid: bool
    ) -> tuple[Array, Array]:
        """Gauss-Newton steps on an affine warp, all faces at once."""
        steps = np.array([self._steps_for(template)[int(rigid)] for template in templates.tolist()])
        wanted = self._shapes[templates]
        for _ in range(_ROUNDS):
            # Each colour's mean can stay in the faces: the steps and the templates are blind to it.
            faces = _sampled(patches, which, warps)
            seen, means = faces.reshape(len(faces), -1), _means(faces)
            lengths = np.sqrt(np.maximum(np.vecdot(seen, seen) - SIDE**2 * np.vecdot(means, means), 1))
            fits = np.maximum(np.vecdot(seen, wanted), _LEAST_FIT * lengths)
            change = (steps @ seen[..., None])[..., 0] / fits[:, None]
            moved = warps - warps[..., :2] @ change.reshape(-1, 2, 3) - _UNMOVED
            warps = np.clip(moved, -_WARP_LIMITS, _WARP_LIMITS) + _UNMOVED
        return warps, _sampled(patches, which, warps)

    def _steps_for(self, template: int) -> Array:
        """The matrices, free and rigid, that turn a face into the warp by which it differs from this template."""
        if (steps := self._steps.get(template)) is None:
            if len(self._steps) >= _MOST_STEPS:
                self._steps = {}
            shape = self._shapes[template]
            down, across = np.gradient(shape.reshape(SIDE, SIDE, 3), _INNER / SIDE, axis=(0, 1))
            slopes = (np.array([across, down]).reshape(2, 1, -1) * _POINTS.repeat(3, axis=1)).reshape(6, -1)
            slopes -= slopes @ _spreading(SIDE**2).T / SIDE**2 @ _spreading(SIDE**2)
            slopes -= np.outer(slopes @ shape, shape)
            stiffness = slopes @ slopes.T + _STIFFNESS
            free, rigid = (
                np.linalg.inv(stiffness),
                _RIGID @ np.linalg.inv(_RIGID.T @ stiffness @ _RIGID + _STEADY) @ _RIGID.T,
            )
            self._size_precisions[template] = float(1 / max(free[0, 0], free[4, 4]))
            self._steps[template] = steps = np.array([free, rigid], np.float32) @ slopes
        return steps


def _whole(picture: Array) -> Array:
    return np.asarray((geometry.SQUARE + 0.5) * picture.shape[1::-1] - 0.5)


def _patches(pyramid: Pyramid, outlines: Array, light: Array) -> Array:
    patches = pyramid.faces(outlines, (_PATCH, _PATCH), _MARGIN).astype(np.float32)
    for patch in patches:
        cv2.GaussianBlur(patch, (5, 5), _SOFTNESS, patch)
    patches.reshape(-1, 3 * _PATCH)[:] *= np.tile(1 / light, _PATCH).astype(np.float32)
    return patches


def _middles(patches: Array) -> Array:
    rim = (_PATCH - SIDE) // 2
    return patches[:, rim:-rim, rim:-rim].reshape(len(patches), -1, 3)


def _rough(faces: Array) -> Array:
    """Rows whose products are the mean of the two correlations, on faces too coarse to mind a small shift."""
    column = faces.reshape(-1, math.isqrt(faces.shape[1]), 3)
    coarse = cv2.resize(column, (_ROUGH, _ROUGH * len(faces)), interpolation=cv2.INTER_AREA)
    coarse = coarse.reshape(len(faces), -1, 3)
    return np.hstack([_coloured(coarse), _shapes(coarse)]) * np.float32(0.5**0.5)


def _sampled(patches: Array, which: Array, warps: Array) -> Array:
    """Each warp's face from its patch, as rows of pixels."""
    places = np.clip(warps @ _POINTS * np.float32(_PATCH / _MARGIN) + np.float32((_PATCH - 1) / 2), 0, _PATCH - 1)
    rows = places[:, 1] + (which * _PATCH).astype(np.float32)[:, None]
    return cv2.remap(patches.reshape(-1, _PATCH, 3), np.ascontiguousarray(places[:, 0]), rows, cv2.INTER_LINEAR)


def _coloured(faces: Array) -> Array:
    flat = faces.reshape(len(faces), -1).astype(np.float32, copy=False)
    return _unit(flat - flat.mean(axis=1, keepdims=True))


def _edges(coloured: Array) -> Array:
    """Where a face has outlines, in whatever colour."""
    faces = coloured.reshape(-1, SIDE, 3)
    across, down = cv2.Sobel(faces, -1, 1, 0), cv2.Sobel(faces, -1, 0, 1)
    slopes = np.sqrt(cv2.transform(across * across + down * down, np.ones((1, 3))))
    return _unit(slopes.reshape(-1, SIDE, SIDE)[:, 1:-1].reshape(len(coloured), -1))


def _palettes(coloured: Array) -> Array:
    """How much of each hue a face has, wherever it lies. Distances are on the scale of those between faces."""
    hues = np.sort(_HUE_AXES @ coloured.reshape(len(coloured), -1, 3).transpose(0, 2, 1), axis=2)
    return np.asarray(hues.reshape(len(coloured), -1, SIDE).sum(axis=2) / np.float32(SIDE**0.5))


def _shapes(faces: Array) -> Array:
    flat = faces.reshape(len(faces), -1).astype(np.float32, copy=False)
    return _unit(flat - _means(faces).astype(np.float32, copy=False) @ _spreading(faces.shape[1]))


def _means(faces: Array) -> Array:
    return np.asarray(np.full(faces.shape[1], 1 / faces.shape[1], np.float32) @ faces)


@cache
def _spreading(pixels: int) -> Array:
    """Repeats three colours along a row, several times quicker than NumPy's `tile`."""
    return np.tile(np.eye(3, dtype=np.float32), pixels)


def _unit(rows: Array) -> Array:
    return np.asarray(rows * (1 / (np.sqrt(np.vecdot(rows, rows)) + 1e-3))[:, None], np.float32)
