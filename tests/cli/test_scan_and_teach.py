import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from companion.cli import main
from companion.cli.scan import describe
from companion.reports.tables import differences
from companion.vision.overlay import DOUBTFUL, IN_PLAY, draw_reading
from companion.vision.pictures import load_picture
from companion.vision.reading import Piece, Reading
from companion.words.message import Verbatim

SAMPLES = Path(__file__).parents[2] / "sample_images"
ANSWERS = {line["image"]: line for line in map(json.loads, (SAMPLES / "answers.jsonl").read_bytes().splitlines())}
LESSON, LABELS = SAMPLES / "fairy-lesson.jpg", SAMPLES / "fairy-lesson.txt"


@pytest.fixture
def companion(capsys):
    def run(*words):
        return main([str(word) for word in words]), *capsys.readouterr()

    return run


@pytest.fixture
def scan(companion):
    def run(*words):
        status, out, _ = companion("scan", *words, "--json")
        return status, [json.loads(line) for line in out.splitlines()]

    return run


@pytest.mark.parametrize("name", ANSWERS)
def test_every_sample_image_is_read_exactly(scan, name):
    status, (line,) = scan(ANSWERS[name]["game"], SAMPLES / name)
    assert (status, line["status"], line["image"]) == (0, "ok", str(SAMPLES / name))
    assert differences(ANSWERS[name], line) == []
    assert line["ms"] > 0


def test_answers_may_be_turned_and_shifted_but_not_mirrored():
    def cells(*places):
        return {"cells": [{"col": col, "row": row, "colour": c} for (col, row), c in zip(places, "abc", strict=True)]}

    assert differences(cells((0, 0), (1, 0), (1, 1)), cells((5, 5), (5, 6), (4, 6))) == []
    assert differences(cells((0, 0), (1, 0), (1, 1)), cells((1, 0), (0, 0), (0, 1))) == ["cells"]
    assert differences({"dice": [1, 2], "spare": 1}, {"dice": [2, 1]}) == ["spare"]


def test_a_bad_file_gets_its_line_and_the_others_are_still_read(scan, tmp_path):
    (tmp_path / "notes.jpg").write_text("not a picture")
    Image.new("RGB", (640, 480), "tan").save(tmp_path / "bare.png")
    status, lines = scan("fyra", tmp_path / "notes.jpg", SAMPLES / "fyra-1.jpg", tmp_path / "bare.png", "gone.jpg")
    assert status == 1
    assert [line["status"] for line in lines] == ["error", "ok", "empty", "error"]
    assert [bool(line.get("why")) for line in lines] == [True, False, True, True]


@pytest.mark.parametrize("game", ["fyra", "matchstix", "fairy", "refused", "dice"])
def test_odd_shapes_of_picture_are_just_empty(scan, tmp_path, game):
    sizes = [(32, 32), (2000, 32), (33, 1500)]
    for number, size in enumerate(sizes):
        Image.new("RGB", size, "tan").save(tmp_path / f"{number}.png")
    _, lines = scan(game, *sorted(tmp_path.iterdir()))
    assert [line["status"] for line in lines] == ["empty"] * len(sizes)


def test_a_sideways_heic_with_the_wrong_name_reads_like_the_jpeg(scan, tmp_path):
    import pillow_heif

    exif = Image.Exif()
    exif[0x0112] = 6
    with Image.open(SAMPLES / "fyra-1.jpg") as upright:
        stored = pillow_heif.from_pillow(upright.transpose(Image.Transpose.ROTATE_90))
    stored.save(tmp_path / "фото 1.JPG", exif=exif.tobytes(), enc_params={"preset": "ultrafast"})
    _, (line,) = scan("fyra", tmp_path / "фото 1.JPG")
    assert differences(ANSWERS["fyra-1.jpg"], line) == []


def test_overlays_overwrite_neither_the_pictures_nor_each_other(companion, tmp_path):
    (tmp_path / "other").mkdir()
    pictures = [shutil.copy(SAMPLES / "dice-1.jpg", folder / "t.jpg") for folder in (tmp_path, tmp_path / "other")]
    assert companion("scan", "dice", *pictures, "--overlay", tmp_path)[0] == 0
    assert sorted(path.name for path in tmp_path.glob("*.jpg")) == ["t-overlay-2.jpg", "t-overlay.jpg", "t.jpg"]
    assert (tmp_path / "t.jpg").read_bytes() == (SAMPLES / "dice-1.jpg").read_bytes()
    assert load_picture(tmp_path / "t-overlay.jpg").shape == (720, 1280, 3)


def test_the_overlay_marks_only_the_doubtful_piece():
    square = np.array([(0, 0), (100, 0), (100, 100), (0, 100)], float)
    pieces = (Piece("die", "3", square + 50), Piece("die", "5", square + 200, doubt=Verbatim("Blurred.")))
    reading = Reading(np.zeros((400, 400, 3), np.uint8), "unsure", Verbatim("A die is blurred."), pieces=pieces)
    drawn = draw_reading(reading)
    assert drawn[50, 100] == pytest.approx(IN_PLAY, abs=40)
    assert drawn[200, 250] == pytest.approx(DOUBTFUL, abs=40)
    assert not reading.picture.any()


def test_people_get_a_sentence():
    plant = {"tiles": [{}] * 4, "points": 1, "thorns": 2}
    line = {"image": "a.jpg", "status": "unsure", "why": "Move your hand.", "plants": [plant], "dice": [3, 5]}
    guess = "a plant of 4 tiles (1 point, 2 thorns); dice showing 3, 5"
    assert describe(line) == f"a.jpg: not sure. Move your hand. My best guess: {guess}"


def test_what_is_taught_is_what_is_read(companion, scan, tmp_path):
    """Leaves and thorns are taught under each other's names, which the built-in artwork could not give."""
    swap = {"leaf": "thorn", "thorn": "leaf"}
    text = LABELS.read_text().replace("leaf", "*").replace("thorn", "leaf").replace("*", "thorn")
    (tmp_path / "labels.csv").write_bytes(text.upper().replace(" ", ",").encode("utf-8-sig"))
    assert companion("teach", "fairy", tmp_path / "pack", LESSON, "--labels", tmp_path / "labels.csv")[0] == 0
    _, (line,) = scan("fairy", SAMPLES / "fairy-1.jpg", "--pack", tmp_path / "pack")
    true, found = ([t["kind"] for p in table["plants"] for t in p["tiles"]] for table in (ANSWERS["fairy-1.jpg"], line))
    assert true.count("leaf") != true.count("thorn")
    assert [found.count(swap[kind]) for kind in swap] == [true.count(kind) for kind in swap]


def test_labels_that_do_not_fit_name_the_row_and_make_no_pack(companion, tmp_path):
    (tmp_path / "labels.txt").write_text(LABELS.read_text().replace("thorn:NE ", ""))
    status, _, err = companion("teach", "fairy", tmp_path / "pack", LESSON, "--labels", tmp_path / "labels.txt")
    assert status == 1
    assert "row 2" in err.lower()
    assert not (tmp_path / "pack").exists()


@pytest.mark.parametrize(
    ("words", "cause"), [(["tiles"], "must be taught first"), (["fairy", "--pack", "nowhere"], "No pieces have been")]
)
def test_a_missing_pack_is_explained(companion, words, cause):
    status, out, err = companion("scan", *words, LESSON)
    assert (status, out) == (1, "")
    assert cause in err
