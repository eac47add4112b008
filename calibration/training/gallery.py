"""Real illustrations, photographs and lettering for practice pieces, read from Debian's packages. None is shipped."""

import string
import warnings
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import ArrayLike
from PIL import Image, ImageDraw, ImageFont
from platformdirs import user_cache_path

from companion.staging.paint import Colour, Sprite
from companion.vision.arrays import Array, Picture

_SHARE = Path("/usr/share")
_FOLDERS = {  # by package
    "openclipart-png": "openclipart/png",
    "tuxpaint-stamps-default": "tuxpaint/stamps",
    "mate-backgrounds": "backgrounds/mate/nature",
    "fonts-liberation2": "fonts/truetype/liberation2",
    "fonts-comic-neue": "fonts/opentype/comic-neue",
    "fonts-dkg-handwriting": "fonts/truetype/fifthhorseman",
    "fonts-breip": "fonts/truetype/breip",
    "fonts-humor-sans": "fonts/truetype/humor-sans",
}
_SAMPLES = ("brick.png", "grass.png", "gravel.png", "coffee.png", "chelsea.png", "rocket.jpg", "ihc.png", "moon.png")
_SIDE, _PHOTO_SIDE = 144, 1000  # pixels
_LARGEST_FILE = 3000  # pixels across; larger drawings are slow to open, and no better
GLYPHS = string.digits + string.ascii_uppercase + "+?&"


def _folder(package: str) -> Path:
    if not (folder := _SHARE / _FOLDERS[package]).is_dir():
        raise SystemExit(f"Training needs pictures from Debian's packages: apt install {' '.join(_FOLDERS)}")
    return folder


def _thumbnails(package: str) -> Iterator[Sprite]:
    for file in sorted(_folder(package).rglob("*.png")):
        try:
            with warnings.catch_warnings(action="ignore"), Image.open(file) as image:
                if file.is_symlink() or not 48 <= max(image.size) <= _LARGEST_FILE:
                    continue
                whole = image.convert("RGBA")
        except Image.DecompressionBombError:
            continue
        drawn = whole.crop(whole.getbbox())
        drawn.thumbnail((_SIDE, _SIDE), Image.Resampling.BOX)
        sprite = cv2.cvtColor(np.asarray(drawn), cv2.COLOR_RGBA2BGRA)
        if min(drawn.size) > max(drawn.size) / 3.5 and sprite[..., 3].mean() > 40:
            yield sprite


@cache
def _sprites(package: str) -> list[Sprite]:
    kept = user_cache_path("table-companion-training", ensure_exists=True) / f"{package}.npz"
    if not kept.exists():
        np.savez(kept, *_thumbnails(package))
    return list(np.load(kept).values())


def any_object(rng: Generator) -> Sprite:
    """Mostly photographs of real things, cut out."""
    sprites = _sprites("tuxpaint-stamps-default")
    return sprites[rng.integers(len(sprites))]


@cache
def _drawings() -> list[Sprite]:
    """Without most of the flags, signs and playing cards, which are plain rectangles and very many."""
    return [one for at, one in enumerate(_sprites("openclipart-png")) if one[..., 3].mean() < 215 or at % 8 == 0]


def any_drawing(rng: Generator) -> Sprite:
    sprites = _drawings()
    return any_object(rng) if rng.random() < 0.3 else sprites[rng.integers(len(sprites))]


@cache
def _photographs() -> list[Picture]:
    paths = [*sorted(_folder("mate-backgrounds").glob("*.jpg")), *(files("skimage") / "data" / n for n in _SAMPLES)]
    whole = [np.asarray(cv2.imread(str(path))) for path in paths]
    shrinks = [min(1, _PHOTO_SIDE / len(picture)) for picture in whole]
    return [cv2.resize(p, None, fx=s, fy=s, interpolation=cv2.INTER_AREA) for p, s in zip(whole, shrinks, strict=True)]


def any_crop(rng: Generator, side: int) -> Picture:
    """A square part of a photograph, often in other colours."""
    whole = _photographs()[rng.integers(len(_photographs()))]
    size = int(min(whole.shape[:2]) * rng.uniform(0.2, 1))
    top, left = rng.integers(0, np.array(whole.shape[:2]) - size + 1)
    step = max(1, size // (2 * side))
    crop = cv2.resize(whole[top : top + size : step, left : left + size : step], (side, side))
    if rng.random() < 0.6:
        crop = cv2.transform(crop, np.eye(3)[rng.permutation(3)] * rng.uniform(0.5, 1.4, 3))
    return np.ascontiguousarray(np.rot90(crop, int(rng.integers(4))))


@cache
def fonts() -> list[Path]:
    packages = [package for package in _FOLDERS if package.startswith("fonts")]
    return [file for package in packages for file in sorted(_folder(package).glob("*.[ot]tf"))[:4]]


@cache
def _ink(text: str, font: int) -> Array:
    sheet = Image.new("L", (70 * len(text) + 40, 130))
    ImageDraw.Draw(sheet).text((15, 15), text, 255, ImageFont.truetype(fonts()[font], 64), stroke_width=1)
    return np.asarray(sheet.crop(sheet.getbbox()))


def lettering(text: str, font: int, colour: Colour) -> Sprite:
    ink = _ink(text, font)
    return np.dstack([np.full((*ink.shape, 3), colour, np.uint8), ink])


def stamp(face: Array, sprite: Sprite, centre: ArrayLike, side: float, turn: float = 0.0) -> None:
    """Prints the sprite on the face, `side` pixels along its longer side."""
    scale = side / max(sprite.shape[:2])
    sprite = cv2.cvtColor(sprite, cv2.COLOR_RGBA2mRGBA)
    if scale < 0.7:
        size = [max(2, round(length * scale * 1.2)) for length in sprite.shape[1::-1]]
        sprite = cv2.resize(sprite, size, interpolation=cv2.INTER_AREA)
    middle = (np.array(sprite.shape[1::-1]) - 1) / 2
    matrix = cv2.getRotationMatrix2D(middle.tolist(), turn, side / max(sprite.shape[:2]))
    matrix[:, 2] += np.asarray(centre) - middle
    layer = cv2.warpAffine(sprite, matrix, face.shape[1::-1])
    clear = cv2.cvtColor(255 - layer[..., 3], cv2.COLOR_GRAY2BGR)
    face[:] = cv2.add(cv2.multiply(face, clear, scale=1 / 255), cv2.cvtColor(layer, cv2.COLOR_BGRA2BGR))
