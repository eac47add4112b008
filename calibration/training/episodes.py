"""What the namer practises on: a new box, one clean face of each piece, and others as a table would show them."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np
from numpy.random import Generator

from calibration.styles.surfaces import any_surface
from calibration.training import gallery
from calibration.training.augment import augment, lit, toned
from calibration.training.boxes import KINDS, Box, any_back, cards, plants, tiles
from companion.staging.camera import Camera
from companion.staging.paint import Sprite
from companion.staging.tables import any_table
from companion.vision import geometry
from companion.vision.arrays import Array, Picture
from companion.vision.geometry import SQUARE
from companion.vision.networks import namer

# The columns of a face's truth. What is not known is NaN.
PIECE, BUDS, BACK, FRAMED = 0, slice(1, 5), 5, 6
_SIDE = 88  # pixels across a face while it is put together
_SHARP = 0.55  # how often a piece is so large in its photo that blur, grain and compression are lost in shrinking it
_DULL = 0.35  # how often the inks are dull, as real ones are in a photo
_MIXING = 0.05  # of one colour into another: each camera and bulb shifts hues, though white stays white
_VIEWS = 3  # of each piece
_STEPS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
_SLIP = np.array([0.028, 0.028, 0.04, 0.02, 2.2, 0.01])  # of an outline: across, down, size, stretch, degrees, corners


def any_cloth(rng: Generator) -> Picture:
    camera = Camera((_SIDE, _SIDE), rng.uniform(30, 110), centre=(rng.uniform(0, 300), rng.uniform(0, 300)))
    return (any_table(rng) if rng.random() < 0.7 else any_surface(rng)).seen_by(camera)


def _lay(picture: Picture, sprite: Sprite, corners: Array) -> None:
    matrix = geometry.onto((corners + 0.5) * _SIDE - 0.5) @ geometry.unit_of(sprite.shape[1::-1])
    layer = cv2.warpPerspective(cv2.cvtColor(sprite, cv2.COLOR_RGBA2mRGBA), matrix, (_SIDE, _SIDE))
    clear = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2BGR)
    picture[:] = cv2.add(cv2.multiply(picture, clear, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))


def _slipped(rng: Generator, amount: float) -> Array:
    east, south, size, stretch, turn, _ = rng.normal(0, _SLIP * amount)
    corners = (SQUARE * np.exp(size + stretch * np.array([1, -1]))) @ geometry.rotation(turn)
    return np.asarray(corners + np.array([east, south]) + rng.normal(0, _SLIP[-1] * amount, (4, 2)))


def _seen(rng: Generator, cloth: Picture, sprite: Sprite | None, others: Sequence[Sprite], corners: Array) -> Picture:
    picture, sides = cloth.copy(), geometry.sides(corners)
    for step in _STEPS[rng.random(4) < 0.4] if others else ():
        beside = np.ascontiguousarray(np.rot90(others[int(rng.integers(len(others)))], int(rng.integers(4))))
        _lay(picture, beside, corners + sides @ step * rng.uniform(1, 1.1))
    if sprite is not None:
        _lay(picture, sprite, corners)
    if others and rng.random() < 0.16:  # another lies a little over it
        over = corners @ geometry.rotation(rng.normal(0, 8)) + _STEPS[rng.integers(4)] * rng.triangular(0.6, 0.9, 0.95)
        _lay(picture, others[int(rng.integers(len(others)))], over + rng.normal(0, 0.03, 2))
    return picture


def _photographed(rng: Generator, picture: Picture, lesson: bool) -> Picture:
    mixing = rng.normal(0, _MIXING, (3, 3))
    picture = cv2.transform(picture, np.eye(3) + mixing - mixing.mean(axis=1, keepdims=True))
    harshness = rng.choice([0.4, 0.9], p=(0.75, 0.25) if lesson else (0.65, 0.35))
    if rng.random() < _SHARP:
        return toned(lit(cv2.resize(picture, (namer.PIXELS,) * 2, interpolation=cv2.INTER_AREA), rng, harshness), rng)
    pixels = np.full(2, rng.uniform(60, _SIDE) if lesson else np.exp(rng.triangular(*np.log([30, 80, _SIDE]))))
    if not lesson and rng.random() < 0.2:  # from a low camera
        pixels[rng.integers(2)] /= rng.uniform(1.2, 2)
    small = cv2.resize(picture, pixels.astype(int).tolist(), interpolation=cv2.INTER_AREA)
    return cv2.resize(augment(small, rng, pixels.min() / 65, harshness), (namer.PIXELS,) * 2)


def as_taught(rng: Generator, cloth: Picture, sprite: Sprite, others: Sequence[Sprite] = ()) -> Picture:
    return _photographed(rng, _seen(rng, cloth, sprite, others, _slipped(rng, 0.6)), lesson=True)


def as_played(rng: Generator, cloth: Picture, sprite: Sprite, others: Sequence[Sprite]) -> Picture:
    corners = _slipped(rng, rng.choice([0.6, 1, 1.8], p=(0.3, 0.55, 0.15)))
    return _photographed(rng, _seen(rng, cloth, sprite, others, corners), lesson=False)


def any_box(rng: Generator) -> Box:
    box = (cards.any_deck, tiles.any_set, plants.any_box)[rng.choice(3, p=(0.46, 0.2, 0.34))](rng)
    if box.buds or rng.random() > _DULL:
        return box
    dulled = np.eye(4)
    dulled[:3, :3] = 1 / 3 + rng.uniform(0.35, 0.8) * (np.eye(3) - 1 / 3)
    return Box(lambda kind: cv2.transform(box.draw(kind), dulled))


def episode(rng: Generator) -> Iterator[tuple[Picture, Array]]:
    """Each face with its truth. Faces with the same `PIECE` show the same kind, the same way up."""
    box, cloths, unknown = any_box(rng), (any_cloth(rng), any_cloth(rng)), [np.nan] * 4
    turn, others = int(rng.integers(4)) * (not box.buds), [box.draw(kind) for kind in range(KINDS)]
    for kind in range(KINDS):
        buds = [side in box.buds[kind] for side in "NESW"] if box.buds else unknown
        for view in range(_VIEWS):
            sprite = np.ascontiguousarray(np.rot90(box.draw(kind) if view else others[kind], turn))
            if view:
                face = as_played(rng, cloths[1], sprite, others)
            else:
                face = as_taught(rng, cloths[0], sprite, others if rng.random() < 0.2 else ())
            yield face, np.array([kind, *buds, 0, 1])
    back = any_back(rng, 96, 96 if others[0].shape[0] == others[0].shape[1] else 136)
    for view in range(2):
        picture = _seen(rng, cloths[view], back, others if view else (), _slipped(rng, 1))
        yield _photographed(rng, picture, not view), np.array([KINDS, 0, 0, 0, 0, 1, 1])
    for kind, picture in enumerate(_no_pieces(rng, cloths[1], others), KINDS + 1):
        yield _photographed(rng, picture, False), np.array([kind, *unknown, np.nan, 0])


def _no_pieces(rng: Generator, cloth: Picture, others: Sequence[Sprite]) -> Iterator[Picture]:
    """An empty place, and an outline that misses its piece."""
    bare = np.full_like(
        cloth, np.median(others[0][..., :3], axis=(0, 1)) * rng.uniform(0.6, 1)
    )  # the pieces' own colour
    empty = _seen(rng, cloth if rng.random() < 0.7 else bare, None, others, _slipped(rng, 1))
    if rng.random() < 0.3:
        gallery.stamp(empty, gallery.any_object(rng), rng.random(2) * _SIDE, _SIDE * rng.uniform(0.6, 2.5))
    yield empty
    shift = _STEPS[rng.integers(4)] * rng.uniform(0.33, 0.6) + rng.normal(0, 0.05, 2)
    wrong = (SQUARE + shift, SQUARE + shift, SQUARE * rng.uniform(1.7, 2.6), SQUARE @ geometry.rotation(45))
    yield _seen(rng, cloth, others[int(rng.integers(len(others)))], others, wrong[rng.integers(4)])
