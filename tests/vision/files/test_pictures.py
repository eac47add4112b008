import io
import random
import struct
import tracemalloc
import zlib

import cv2
import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageCms

from companion import limits
from companion.vision.pictures import PictureError, decode_picture, load_picture

pillow_heif.register_heif_opener()

QUARTERS = [(200, 50, 50), (60, 170, 70), (50, 80, 200), (230, 220, 90)]  # RGB, row by row
# The same four colours in Display P3, through CIE XYZ with the matrices of CSS Color 4.
QUARTERS_IN_P3 = [(184, 63, 57), (93, 168, 82), (57, 79, 193), (228, 220, 110)]


def quartered(colours=QUARTERS, size=(96, 64)):
    return Image.fromarray(np.array(colours, np.uint8).reshape(2, 2, 3)).resize(size, Image.Resampling.NEAREST)


def saved(image, kind, **options):
    buffer = io.BytesIO()
    image.save(buffer, kind, **options)
    return buffer.getvalue()


def assert_quartered(picture, colours=QUARTERS, size=(96, 64)):
    width, height = size
    assert (picture.shape, picture.dtype) == ((height, width, 3), np.uint8)
    middles = picture[height // 4 :: height // 2, width // 4 :: width // 2, ::-1].reshape(4, 3)
    np.testing.assert_allclose(middles, colours, atol=4)


def display_p3_profile():
    """sRGB's profile with Display P3's primaries, as adapted to D50."""
    profile = bytearray(ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes())
    primaries = {
        b"rXYZ": (0.5151, 0.2412, -0.0011),
        b"gXYZ": (0.292, 0.6922, 0.0419),
        b"bXYZ": (0.1571, 0.0666, 0.7841),
    }
    for tag, xyz in primaries.items():
        (start,) = struct.unpack_from(">I", profile, profile.index(tag) + 4)
        struct.pack_into(">3i", profile, start + 8, *(round(value * 65536) for value in xyz))
    return bytes(profile)


def png_claiming(width, height):
    data = bytearray(saved(quartered(), "PNG"))
    struct.pack_into(">II", data, 16, width, height)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    return bytes(data)


FILES = {
    "jpeg": lambda: saved(quartered(), "JPEG", quality=95),
    "progressive": lambda: saved(quartered(), "JPEG", quality=95, progressive=True),
    "cmyk": lambda: saved(quartered().convert("CMYK"), "JPEG", quality=95),
    "jpeg with a second picture": lambda: saved(quartered(), "MPO", save_all=True, append_images=[quartered()]),
    "motion photo": lambda: saved(quartered(), "JPEG", quality=95) + b"\0\0\0\x18ftypmp42" + bytes(500),
    "jpeg in p3": lambda: saved(quartered(QUARTERS_IN_P3), "JPEG", quality=95, icc_profile=display_p3_profile()),
    "jpeg with a broken profile": lambda: saved(quartered(), "JPEG", quality=95, icc_profile=b"nonsense"),
    "jpeg with broken exif": lambda: saved(quartered(), "JPEG", quality=95, exif=b"Exif\0\0II*\0\xff\xff"),
    "png with broken exif": lambda: saved(quartered(), "PNG", exif=b"Exif\0\0nonsense"),
    "webp with broken exif": lambda: saved(quartered(), "WEBP", quality=95, exif=b"Exif\0\0II*\0\xff\xff"),
    "heic": lambda: saved(quartered(), "HEIF", quality=90),
    "heic in p3": lambda: saved(quartered(QUARTERS_IN_P3), "HEIF", quality=90, icc_profile=display_p3_profile()),
    "heic in p3 by number": lambda: saved(quartered(QUARTERS_IN_P3), "HEIF", quality=90, color_primaries=12),
    "png": lambda: saved(quartered(), "PNG"),
    "png with a palette": lambda: saved(quartered().quantize(4), "PNG"),
    "png with alpha": lambda: saved(quartered().convert("RGBA"), "PNG"),
    "png of 16 bits": lambda: cv2.imencode(".png", np.asarray(quartered())[..., ::-1] * np.uint16(257))[1].tobytes(),
    "webp": lambda: saved(quartered(), "WEBP", quality=95),
    "avif": lambda: saved(quartered(), "AVIF", quality=95),
    "bmp": lambda: saved(quartered(), "BMP"),
    "gif": lambda: saved(quartered(), "GIF"),
    "tiff": lambda: saved(quartered(), "TIFF"),
}
# How a camera stores an upright scene under each orientation tag.
STORED = {
    1: lambda a: a,
    2: np.fliplr,
    3: lambda a: np.rot90(a, 2),
    4: np.flipud,
    5: lambda a: a.swapaxes(0, 1),
    6: np.rot90,
    7: lambda a: np.rot90(a, 2).swapaxes(0, 1),
    8: lambda a: np.rot90(a, -1),
}


@pytest.mark.parametrize("name", FILES)
def test_every_kind_of_file_gives_the_same_picture(name):
    assert_quartered(decode_picture(FILES[name]()))


@pytest.mark.parametrize("kind", ["JPEG", "HEIF", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize("orientation", STORED)
def test_the_orientation_tag_is_applied_once(kind, orientation):
    exif = Image.Exif()
    exif[0x0112] = orientation
    stored = Image.fromarray(STORED[orientation](np.asarray(quartered())))
    assert_quartered(decode_picture(saved(stored, kind, quality=95 if kind != "TIFF" else None, exif=exif.tobytes())))


def test_what_is_transparent_becomes_white():
    image = quartered().convert("RGBA")
    image.paste((0, 0, 0, 0), (0, 0, 48, 32))
    assert_quartered(decode_picture(saved(image, "PNG")), [(255, 255, 255), *QUARTERS[1:]])


def test_16_bit_grey_is_scaled_and_not_clipped():
    data = cv2.imencode(".png", np.full((64, 96), 100 * 257, np.uint16))[1].tobytes()
    assert_quartered(decode_picture(data), [(100, 100, 100)] * 4)


def test_a_48_megapixel_photo_is_halved():
    assert_quartered(decode_picture(saved(quartered(size=(8064, 6048)), "JPEG", quality=90)), size=(4032, 3024))


@pytest.mark.parametrize("name", ["IMG 0001.JPG", "стол 桌子 🎲.png", "no extension"])
def test_the_name_does_not_matter(tmp_path, name):
    (tmp_path / name).write_bytes(FILES["webp"]())
    assert_quartered(load_picture(tmp_path / name))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"<html>Sign in to download</html>", "not a picture"),
        (b"%PDF-1.7 ...", "PDF"),
        (b"\0\0\0\x14ftypqt  \0\0\0\0qt  ", "video"),
        (saved(quartered(size=(8, 8)), "PNG"), "too small"),
    ],
    ids=["empty", "web page", "pdf", "video", "icon"],
)
def test_other_files_are_named_for_what_they_are(data, cause):
    with pytest.raises(PictureError, match=cause):
        decode_picture(data)


@pytest.mark.parametrize(
    ("kind", "options"), [("JPEG", {}), ("JPEG", {"progressive": True}), ("PNG", {}), ("WEBP", {}), ("HEIF", {})]
)
def test_a_half_copied_file_is_refused_rather_than_read_as_half_a_table(kind, options):
    noise = np.random.default_rng(1).integers(0, 255, (128, 128, 3), np.uint8)
    data = saved(Image.fromarray(noise), kind, **options)
    with pytest.raises(PictureError, match="only partly there"):
        decode_picture(data[: len(data) * 3 // 4])


@pytest.mark.parametrize("side", [9_000, 12_000, 60_000])
def test_too_many_pixels_are_refused_from_the_header_alone(side):
    with pytest.raises(PictureError, match="limit is 70 megapixels"):
        decode_picture(png_claiming(side, side))


def test_a_huge_file_is_refused_without_being_read(tmp_path):
    with (tmp_path / "huge.jpg").open("wb") as file:
        file.truncate(limits.PICTURE_BYTES + 1)
    tracemalloc.start()
    with pytest.raises(PictureError, match="limit of 80 MB"):
        load_picture(tmp_path / "huge.jpg")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < limits.PICTURE_BYTES / 10


def test_a_missing_file_and_a_folder_say_so(tmp_path):
    with pytest.raises(PictureError, match="no such file"):
        load_picture(tmp_path / "gone.jpg")
    with pytest.raises(PictureError, match="folder"):
        load_picture(tmp_path)


@pytest.mark.parametrize("name", ["jpeg in p3", "progressive", "png", "webp", "heic", "gif"])
def test_damaged_files_give_a_picture_or_a_message(name):
    rng, clean, refused = random.Random(name), FILES[name](), 0
    for _ in range(40):
        data = bytearray(clean)
        for _ in range(rng.randint(1, 6)):
            data[rng.randrange(len(data))] = rng.randrange(256)
        try:
            picture = decode_picture(bytes(data))
        except PictureError:
            refused += 1
        else:
            assert (picture.dtype, picture.shape[2]) == (np.uint8, 3)
    assert refused
