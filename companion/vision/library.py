"""Compares faces in a picture with the faces that were taught, after lining each up with its likeliest matches."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from companion.vision import geometry
from companion.vision.geometry import Pyramid
from companion.vision.pack import Sample
from companion.vision.reading import Array

SIDE = 28  # pixels across a compared face
_INNER = 0.9  # the share of a face that is compared: its rim is mixed with whatever lies beside it
_PATCH = 48  # pixels across the cut-out within which a face is lined up
_MARGIN = _INNER * _PATCH / SIDE
_SOFTNESS = 0.8  # pixels of blur, which forgives a camera's focus and a printer's misses
_TRIED = 3  # likeliest faces that each is lined up with
_ROUNDS = 5
_STIFFNESS = np.diag(np.array([0.6, 0.6, 0.08, 0.6, 0.6, 0.08], np.float32))  # holds a plain face where it was found
_WARP_LIMITS = np.array([[0.2, 0.2, 0.25]] * 2, np.float32)  # stretch, shear and shift, in sides
_GRID = geometry.carry(geometry.unit_of((SIDE, SIDE), _INNER), np.indices((SIDE, SIDE))[::-1].reshape(2, -1).T)
_POINTS = np.vstack([_GRID.T, np.ones(SIDE * SIDE)]).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Match:
    outline: Array  # lined up with the taught face
    face: Array  # the pixels within it
    template: int


@dataclass(frozen=True)
class Naming:
    label: str
    rival: str
    likeness: float  # correlation with the taught face, colours included
    shape: float  # the same with each colour's mean taken out, so that a bare table of the right colour fails
    lead: float  # over the rival: 0 is a tie, and 1 is as far ahead as the taught face itself


class Library:
    """Every taught face in each quarter turn. `turned` gives a label as it reads after so many clockwise turns."""

    def __init__(self, samples: Sequence[Sample], turned: Callable[[str, int], str] = lambda label, _: label) -> None:
        upright = [_patch(Pyramid(sample.picture), _whole(sample.picture)) for sample in samples]
        faces = _sampled(np.array(upright), np.arange(len(samples)), _unmoved(len(samples))).reshape(-1, SIDE, SIDE, 3)
        self.faces = np.stack([np.rot90(faces, -turn, (1, 2)) for turn in range(4)], 1).reshape(-1, SIDE * SIDE, 3)
        self.labels = np.array([turned(sample.label, turn) for sample in samples for turn in range(4)])
        self._coloured, self._shapes = _coloured(self.faces), _shapes(self.faces)
        self._steps: dict[int, Array] = {}

    def match(self, pyramid: Pyramid, outlines: Sequence[Array], light: Array, least: float = -1) -> list[Match | None]:
        """Lines up each outline; None where no taught face has a rough correlation of `least`."""
        patches = np.array([_patch(pyramid, outline) for outline in outlines]) / light.astype(np.float32)
        faces = _sampled(patches, np.arange(len(patches)), _unmoved(len(patches)))
        rough = _shapes(faces) @ self._shapes.T
        hopeful = np.flatnonzero(rough.max(axis=1) >= least)
        matches: list[Match | None] = [None] * len(outlines)
        if not len(hopeful):
            return matches
        tried = np.argsort(-(rough + _coloured(faces) @ self._coloured.T)[hopeful], axis=1)[:, :_TRIED]
        warps, faces = self._lined_up(patches, np.repeat(hopeful, _TRIED), tried.ravel(), None, _ROUNDS - 2)
        best = self._scores(faces).max(axis=1).reshape(-1, _TRIED).argmax(axis=1) + _TRIED * np.arange(len(hopeful))
        warps, faces = self._lined_up(patches, hopeful, self._scores(faces[best]).argmax(axis=1), warps[best], _ROUNDS)
        for index, warp, face, template in zip(hopeful, warps, faces, self._scores(faces).argmax(axis=1), strict=True):
            outline = geometry.carry(geometry.onto(outlines[index]), geometry.SQUARE @ warp[:, :2].T + warp[:, 2])
            matches[index] = Match(outline, face * light, int(template))
        return matches

    def light_on(self, matches: Sequence[Match]) -> Array:
        """The lamp's colour against that of the lamp under which the faces were taught."""
        seen = np.array([match.face.mean(axis=0) for match in matches])
        gains = np.log((seen + 4) / (self.faces[[match.template for match in matches]].mean(axis=1) + 4))
        return np.asarray(np.exp(np.median(gains - gains.mean(axis=1, keepdims=True), axis=0)))

    def name(self, match: Match, light: Array, quarters: int = 0) -> Naming:
        """The face's label as it reads from the corner `quarters` places clockwise of its outline's first."""
        face = np.rot90(match.face.reshape(SIDE, SIDE, 3), quarters).reshape(1, -1, 3) / light
        scores = self._coloured @ _coloured(face)[0]
        best = int(scores.argmax())
        leads = (scores[best] - scores) / np.maximum(1 - self._coloured @ self._coloured[best], 1e-3)
        leads[self.labels == self.labels[best]] = np.inf
        rival, shape = int(leads.argmin()), float(self._shapes[best] @ _shapes(face)[0])
        return Naming(str(self.labels[best]), str(self.labels[rival]), float(scores[best]), shape, float(leads[rival]))

    def _scores(self, faces: Array) -> Array:
        return np.asarray(_coloured(faces) @ self._coloured.T + _shapes(faces) @ self._shapes.T)

    def _lined_up(
        self, patches: Array, which: Array, templates: Array, warps: Array | None, rounds: int
    ) -> tuple[Array, Array]:
        """Gauss-Newton steps on an affine warp, all faces at once."""
        warps = _unmoved(len(which)) if warps is None else warps
        steps, wanted = np.array([self._step(template) for template in templates.tolist()]), self._shapes[templates]
        for _ in range(rounds):
            seen = _shapes(_sampled(patches, which, warps))
            seen /= np.maximum(np.einsum("ij,ij->i", seen, wanted), 0.4)[:, None]
            change = (steps @ seen[..., None]).reshape(-1, 2, 3)
            moved = np.clip(warps - warps[..., :2] @ change - _unmoved(1), -_WARP_LIMITS, _WARP_LIMITS)
            warps = moved + _unmoved(1)
        return warps, _sampled(patches, which, warps)

    def _step(self, template: int) -> Array:
        """The matrix that turns a face into the warp by which it differs from this template."""
        if template not in self._steps:
            shape = self._shapes[template]
            down, across = np.gradient(shape.reshape(SIDE, SIDE, 3), _INNER / SIDE, axis=(0, 1))
            slopes = np.array([slope.reshape(-1, 3) * along[:, None] for slope in (across, down) for along in _POINTS])
            slopes = (slopes - slopes.mean(axis=1, keepdims=True)).reshape(6, -1)
            slopes -= np.outer(slopes @ shape, shape)
            self._steps[template] = np.linalg.solve(slopes @ slopes.T + _STIFFNESS, slopes).astype(np.float32)
        return self._steps[template]


def _whole(picture: Array) -> Array:
    return np.asarray((geometry.SQUARE + 0.5) * picture.shape[1::-1] - 0.5)


def _patch(pyramid: Pyramid, outline: Array) -> Array:
    return cv2.GaussianBlur(pyramid.face(outline, (_PATCH, _PATCH), _MARGIN).astype(np.float32), (5, 5), _SOFTNESS)


def _unmoved(count: int) -> Array:
    return np.tile(np.eye(2, 3, dtype=np.float32), (count, 1, 1))


def _sampled(patches: Array, which: Array, warps: Array) -> Array:
    """Each warp's face from its patch, as rows of pixels."""
    batch = 600  # patches in a strip, since remap takes fewer than 32768 rows
    if len(patches) > batch:
        faces = np.empty((len(which), SIDE * SIDE, 3), np.float32)
        for start in range(0, len(patches), batch):
            if (own := (which >= start) & (which < start + batch)).any():
                faces[own] = _sampled(patches[start : start + batch], which[own] - start, warps[own])
        return faces
    places = np.clip(warps @ _POINTS * np.float32(_PATCH / _MARGIN) + np.float32((_PATCH - 1) / 2), 0, _PATCH - 1)
    rows = places[:, 1] + (which * _PATCH).astype(np.float32)[:, None]
    return cv2.remap(patches.reshape(-1, _PATCH, 3), np.ascontiguousarray(places[:, 0]), rows, cv2.INTER_LINEAR)


def _coloured(faces: Array) -> Array:
    flat = faces.reshape(len(faces), -1).astype(np.float32, copy=False)
    return _unit(flat - flat.mean(axis=1, keepdims=True))


def _shapes(faces: Array) -> Array:
    means = np.full(SIDE * SIDE, 1 / SIDE**2, np.float32) @ faces
    return _unit(faces.reshape(len(faces), -1).astype(np.float32, copy=False) - np.tile(means, SIDE * SIDE))


def _unit(rows: Array) -> Array:
    return np.asarray(rows / (np.sqrt(np.einsum("ij,ij->i", rows, rows))[:, None] + 1e-3), np.float32)
