"""Picture files in and out. Whatever the format, a picture comes out upright, in sRGB, as 8-bit BGR."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from companion import limits
from companion.errors import CompanionError
from companion.files import read_file
from companion.vision import messages
from companion.vision.arrays import Picture
from companion.words.message import Message

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "BMP", "GIF", "TIFF")  # Pillow's names; HEIC is added when one comes
SUFFIXES = {".jpg", ".jpeg", ".png", ".webp", ".avif", ".heic", ".heif", ".bmp", ".gif", ".tif", ".tiff"}
_SIGNATURE_BYTES = 12
LONGEST_SIDE = 4200  # pixels. A 12-megapixel photo stays as it is; no reader gains from more.
SRGB_TOLERANCE = 2  # levels of 255, within which a colour profile is only sRGB under another name
HEIF_DISPLAY_P3 = 12  # its number among the colour primaries of ITU-T H.273
LINEAR_P3_TO_SRGB = np.array([[1.2249, -0.2249, 0], [-0.0421, 1.0421, 0], [-0.0196, -0.0786, 1.0983]])

JPEG_SHRINKING = {
    1: cv2.IMREAD_COLOR,
    2: cv2.IMREAD_REDUCED_COLOR_2,
    4: cv2.IMREAD_REDUCED_COLOR_4,
    8: cv2.IMREAD_REDUCED_COLOR_8,
}

DAMAGED = messages.DamagedPicture()


class PictureError(CompanionError):
    pass


def load_picture(path: str | Path) -> Picture:
    return decode_picture(read_file(path, limits.PICTURE_BYTES, PictureError))


def decode_picture(data: bytes) -> Picture:
    """The format is told from the bytes. The size is checked from the header, before any pixel is decoded."""
    with _opened(data) as image:
        return _decode(image, data)


def pixels_in(data: bytes) -> int:
    """From its header alone."""
    with _opened(data) as image:
        return image.width * image.height


@contextmanager
def _opened(data: bytes) -> Iterator[Image.Image]:
    if not data:
        raise PictureError(messages.EmptyFile())
    if len(data) > limits.PICTURE_BYTES:
        raise PictureError(messages.LargeFile(limits.PICTURE_BYTES // limits.MEGABYTE))
    try:
        with _open(data) as image:
            yield image
    except PictureError:
        raise
    except Image.DecompressionBombError:
        raise PictureError(messages.CountlessPixels(limits.PICTURE_PIXELS // 10**6)) from None
    except UnidentifiedImageError:
        raise PictureError(_what_it_is_instead(data)) from None
    except Exception as fault:  # the decoders raise many kinds on a damaged file
        raise PictureError(DAMAGED) from fault


def may_be_a_picture(path: Path) -> bool:
    """By its name or by its first bytes, since either may be wrong."""
    if path.suffix.lower() in SUFFIXES:
        return True
    try:
        if not path.is_file():  # opening a pipe would wait for ever
            return False
        with path.open("rb") as file:
            return _starts_as_a_picture(file.read(_SIGNATURE_BYTES))
    except OSError:
        return False


def encode_jpeg(picture: Picture, quality: int = 88) -> bytes:
    return cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))[1].tobytes()


def _open(data: bytes) -> Image.Image:
    formats: tuple[str, ...] = FORMATS
    if data[4:8] == b"ftyp":
        try:
            import pillow_heif
        except ImportError:  # the double-click bundle does without it
            if data[8:12] in (b"heic", b"heix", b"mif1"):
                raise PictureError(messages.NoHeic()) from None
            return Image.open(io.BytesIO(data), formats=formats)
        pillow_heif.register_heif_opener()
        formats = (*FORMATS, "HEIF")
    # Pillow warns of odd metadata and of sizes that are refused below. Neither is news for a family.
    warnings.filterwarnings("ignore", module=r"PIL\.")
    return Image.open(io.BytesIO(data), formats=formats)


def within_limits(picture: Picture) -> Picture:
    """One that is decoded already, held to the same sizes as a file."""
    if (shrink := _shrinking(picture.shape[1], picture.shape[0])) > 1:
        return cv2.resize(picture, None, fx=1 / shrink, fy=1 / shrink, interpolation=cv2.INTER_AREA)
    return np.array(picture, order="C")  # a copy, since the caller may draw the next frame into it


def _shrinking(width: int, height: int) -> int:
    if width * height > limits.PICTURE_PIXELS:
        raise PictureError(messages.ManyPixels(limits.PICTURE_PIXELS // 10**6, width, height))
    shrink = 1
    while max(width, height) > LONGEST_SIDE * shrink:
        shrink *= 2
    if min(width, height) < limits.SMALLEST_PICTURE_SIDE * shrink:
        raise PictureError(messages.Narrow(width, height))
    return shrink


def _decode(image: Image.Image, data: bytes) -> Picture:
    shrink = _shrinking(*image.size)
    if image.format in ("JPEG", "MPO") and image.mode in ("RGB", "L") and shrink in JPEG_SHRINKING:
        # Faster than Pillow, and a large photo never stands in memory at its full size.
        picture = cv2.imdecode(np.frombuffer(data, np.uint8), JPEG_SHRINKING[shrink])
        if picture is None:
            raise PictureError(DAMAGED)
    else:
        image.load()
        with suppress(Exception):  # damaged metadata needn't cost the picture
            ImageOps.exif_transpose(image, in_place=True)
        picture = _flatten(image, shrink)
    return _in_srgb(picture, image.info)


def _flatten(image: Image.Image, shrink: int) -> Picture:
    """Eight bits a channel, with white behind anything transparent."""
    if image.mode.startswith("I"):  # 16-bit grey, which Pillow would clip instead of scaling
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    if image.mode != mode:
        image = image.convert(mode)
    if shrink > 1:
        image = image.reduce(shrink)
    if mode == "RGBA":
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image).convert("RGB")
    return cv2.cvtColor(np.asarray(image), cv2.COLOR_RGB2BGR)


def _in_srgb(picture: Picture, info: dict[Any, Any]) -> Picture:
    if profile := info.get("icc_profile"):
        transform = _transform_from(profile)
        if transform is None:
            return picture
        converted = transform.apply(Image.fromarray(cv2.cvtColor(picture, cv2.COLOR_BGR2RGB)))
        return cv2.cvtColor(np.asarray(converted), cv2.COLOR_RGB2BGR)
    if info.get("nclx_profile", {}).get("color_primaries") == HEIF_DISPLAY_P3:
        return _from_display_p3(picture)
    return picture


@lru_cache(maxsize=4)
def _transform_from(profile: bytes) -> Any:
    """None where there is nothing to do: the profile is sRGB, is not for RGB at all, or is damaged."""
    from PIL import ImageCms

    try:
        source, srgb = ImageCms.ImageCmsProfile(io.BytesIO(profile)), ImageCms.createProfile("sRGB")
        transform = ImageCms.buildTransform(source, srgb, "RGB", "RGB", flags=ImageCms.Flags.NOCACHE)
    except (OSError, ImageCms.PyCMSError):
        return None
    probe = np.array([[(200, 60, 60), (60, 200, 60), (60, 60, 200), (128, 128, 128)]], np.uint8)
    change = cv2.absdiff(np.asarray(transform.apply(Image.fromarray(probe))), probe)
    return transform if change.max() > SRGB_TOLERANCE else None


def _from_display_p3(picture: Picture) -> Picture:
    """A HEIC may name its colours by number instead of holding a profile. Display P3 has sRGB's tone curve."""
    levels = np.arange(256) / 255
    light = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4) * 65535
    to_level = np.rint(np.interp(np.arange(65536), light, np.arange(256))).astype(np.uint8)
    linear = cv2.LUT(picture, np.rint(light).astype(np.uint16))
    return np.asarray(to_level[np.asarray(cv2.transform(linear, LINEAR_P3_TO_SRGB[::-1, ::-1].copy()), np.uint16)])


def _starts_as_a_picture(data: bytes) -> bool:
    boxed = data[4:11] in (b"ftyphei", b"ftypmif", b"ftypavi")
    return boxed or data.startswith((b"\xff\xd8", b"\x89PNG", b"GIF8")) or data[8:12] == b"WEBP"


def _what_it_is_instead(data: bytes) -> Message:
    if _starts_as_a_picture(data):
        return DAMAGED
    if data[4:8] == b"ftyp" or data[8:12] == b"AVI " or data.startswith(b"\x1aE\xdf\xa3"):
        return messages.IsAVideo()
    if data.startswith(b"%PDF"):
        return messages.IsAPdf()
    return messages.NoPicture()
