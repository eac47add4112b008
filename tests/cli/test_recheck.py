import base64
import io
import json
import shutil
import tracemalloc
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from companion import archives, limits, quick
from companion.cli import main
from companion.errors import CompanionError
from companion.games.common.messages import DiceThatShow
from companion.games.interface.answers import Fact
from companion.reports import VERSION, Report, WrongAnswer
from companion.vision.pictures import load_picture

SAMPLES, STORED = Path(__file__).parents[2] / "sample_images", Path(__file__).parent / "stored"


def report(file, sixes):
    read, true = ([Fact(DiceThatShow(6), count)] for count in (0, sixes))
    file.write_bytes(Report("dice", WrongAnswer(read, true), [(SAMPLES / "dice-3.jpg").read_bytes()], None).to_bytes())
    return file


def recheck(capsys, *paths):
    status = main(["recheck", *map(str, paths), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def rezipped(file, change=lambda index: index, folder="", more=()):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()} | dict(more)
    members["report.json"] = json.dumps(change(json.loads(members["report.json"])))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(folder + name, content)
    return file


def version_1(folder, game, labels):
    facts = [{"label": label, "value": 1} for label in labels]
    changed = {"game": game, "mistake": {"type": "answer", "read": facts, "true": facts}}
    file = rezipped(shutil.copy(STORED / "answer-version-1.zip", folder), lambda index: index | changed)
    return Report.from_bytes(Path(file).read_bytes())


def test_a_folder_is_a_regression_suite_and_a_bad_file_does_not_stop_it(tmp_path, capsys):
    report(tmp_path / "a.zip", sixes=3)
    (tmp_path / "b.zip").write_bytes(b"PK nonsense")
    (tmp_path / "._c.ZIP").write_bytes(b"a Mac's twin")
    mended = rezipped(report(tmp_path / "c.ZIP", sixes=2), folder="unpacked by Safari/")
    status, lines = recheck(capsys, tmp_path)
    assert (status, [line["right"] for line in lines]) == (1, [False, False, True])
    assert "Dice that show 6" in lines[0]["why"] and "damaged" in lines[1]["why"]
    assert recheck(capsys, mended) == (0, [{"report": str(mended), "right": True}])


def test_a_report_holds_the_meaning_of_a_fact_and_not_its_words(tmp_path):
    with zipfile.ZipFile(report(tmp_path / "a.zip", sixes=3)) as archive:
        (fact,) = json.loads(archive.read("report.json"))["mistake"]["true"]
    assert fact == {"label": {"code": DiceThatShow.code, "face": 6}, "value": 3}


@pytest.mark.parametrize(
    ("game", "picture", "labels"),
    [
        ("fyra", "fyra-1.jpg", ["Red", "Blue", "Yellow", "White"]),
        ("dice", "dice-3.jpg", [f"Dice that show {face}" for face in range(1, 7)]),
    ],
)
def test_the_english_labels_of_version_1_open_as_todays_facts(tmp_path, game, picture, labels):
    today = quick.answer(game, quick.reader_of(game).read(load_picture(SAMPLES / picture), None)).facts
    assert [fact.label for fact in version_1(tmp_path, game, labels).mistake.true] == [fact.label for fact in today]


@pytest.mark.parametrize(
    ("game", "label", "stored"),
    [
        ("fairy", "The plant: points", {"code": "fairy.the_plants_points"}),
        ("fairy", "The plant: thorns", {"code": "fairy.the_plants_thorns"}),
        ("fairy", "Plant 2: points", {"code": "fairy.points_of_plant", "number": 2}),
        ("fairy", "Plant 3: thorns", {"code": "fairy.thorns_of_plant", "number": 3}),
        ("matchstix", "The card matches", {"code": "matchstix.the_card_matches"}),
        ("matchstix", "Card 2, from the left matches", {"code": "matchstix.numbered_card_matches", "number": 2}),
        ("refused", "Cards face up", {"code": "refused.cards_face_up"}),
        ("refused", "One is reduce", {"code": "refused.one_is", "label": {"code": "refused.reduce"}}),
    ],
)
def test_no_sentence_of_version_1_is_stored_again(tmp_path, game, label, stored):
    with zipfile.ZipFile(io.BytesIO(version_1(tmp_path, game, [label]).to_bytes())) as archive:
        assert json.loads(archive.read("report.json"))["mistake"]["read"] == [{"label": stored, "value": 1}]


def test_an_unknown_label_of_version_1_is_kept_as_it_is(tmp_path):
    assert str(version_1(tmp_path, "dice", ["Dice that show off"]).mistake.true[0].label) == "Dice that show off"


def test_reports_of_each_version_are_followed_again(capsys):
    status, lines = recheck(capsys, STORED)
    assert (status, [line["right"] for line in lines]) == (0, [True, True, True])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda index: index | {"version": VERSION + 1}, "newer Table Companion"),
        (lambda index: index | {"game": "chess"}, "damaged"),
        (lambda index: index | {"pictures": 10**9}, "damaged"),
        (lambda index: index | {"mistake": index["mistake"] | {"moments": []}}, "damaged"),
        (lambda index: [index], "damaged"),
    ],
)
def test_a_report_that_cannot_be_followed_says_why(tmp_path, capsys, change, cause):
    file = rezipped(shutil.copy(STORED / "move-version-1.zip", tmp_path), change)
    status, (line,) = recheck(capsys, file)
    assert (status, line["right"]) == (1, False) and cause in line["why"]


def test_a_folder_with_no_report_does_not_pass(tmp_path, capsys):
    assert main(["recheck", str(tmp_path)]) == 1
    assert "no report" in capsys.readouterr().err


def plain_png(side):
    Image.new("1", (side, side)).save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def thirty_pictures(content):
    return lambda index: index | {"pictures": 30}, {f"pictures/{n}.jpg": content for n in range(1, 31)}


def with_mask(png):
    def change(index):
        index["mistake"]["moments"][0]["cover"] = base64.b64encode(png).decode()
        return index

    return change, {}


SWOLLEN = {
    "more than the limit of 200 MB": lambda: thirty_pictures(bytes(7 * limits.MEGABYTE)),
    "pictures unpack to more than 250 megapixels": lambda: thirty_pictures(plain_png(3000)),
    "masks unpack to more than 20 megapixels": lambda: with_mask(plain_png(8000)),
    "damaged": lambda: (lambda index: index, {f"{number:0200}": b"" for number in range(10_000)}),
}


@pytest.mark.parametrize("cause", SWOLLEN)
def test_a_small_report_that_unpacks_beyond_a_limit_is_refused_before_the_memory_is_spent(tmp_path, cause):
    change, more = SWOLLEN[cause]()
    data = Path(rezipped(shutil.copy(STORED / "move-version-1.zip", tmp_path), change, more=more)).read_bytes()
    assert len(data) < 6 * limits.MEGABYTE
    tracemalloc.start()
    try:
        with pytest.raises(CompanionError, match=cause):
            Report.from_bytes(data)
        assert tracemalloc.get_traced_memory()[1] < 5 * limits.MEGABYTE
    finally:
        tracemalloc.stop()


def test_a_member_that_is_larger_than_the_directory_says_is_not_unpacked():
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as made:
        made.writestr("report.json", json.dumps({"format": "table-companion-report", "version": 1}))
        made.writestr("liar", bytes(limits.MEGABYTE))
        made.getinfo("liar").file_size = 10
    with pytest.raises(zipfile.BadZipFile, match="CRC"):
        archives.Archive(file, "report.json", "report", 1).read("liar", limits.PICTURE_BYTES)
