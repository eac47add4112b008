import json
import shutil
import zipfile
from pathlib import Path

import pytest

from companion.cli import main
from companion.games.answers import Fact
from companion.reports import Report, WrongAnswer

SAMPLES, STORED = Path(__file__).parents[2] / "sample_images", Path(__file__).parent / "stored"


def report(file, sixes):
    read, true = ([Fact("Dice that show 6", count)] for count in (0, sixes))
    file.write_bytes(Report("dice", WrongAnswer(read, true), [(SAMPLES / "dice-3.jpg").read_bytes()], None).to_bytes())
    return file


def recheck(capsys, *paths):
    status = main(["recheck", *map(str, paths), "--json"])
    return status, [json.loads(line) for line in capsys.readouterr().out.splitlines()]


def rezipped(file, change=lambda index: index, folder=""):
    with zipfile.ZipFile(file) as archive:
        members = {name: archive.read(name) for name in archive.namelist()}
    members["report.json"] = json.dumps(change(json.loads(members["report.json"])))
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(folder + name, content)
    return file


def test_a_folder_is_a_regression_suite_and_a_bad_file_does_not_stop_it(tmp_path, capsys):
    report(tmp_path / "a.zip", sixes=3)
    (tmp_path / "b.zip").write_bytes(b"PK nonsense")
    (tmp_path / "._c.ZIP").write_bytes(b"a Mac's twin")
    mended = rezipped(report(tmp_path / "c.ZIP", sixes=2), folder="unpacked by Safari/")
    status, lines = recheck(capsys, tmp_path)
    assert (status, [line["right"] for line in lines]) == (1, [False, False, True])
    assert "Dice that show 6" in lines[0]["why"] and "damaged" in lines[1]["why"]
    assert recheck(capsys, mended) == (0, [{"report": str(mended), "right": True}])


def test_reports_of_version_1_are_followed_again(capsys):
    status, lines = recheck(capsys, STORED)
    assert (status, [line["right"] for line in lines]) == (0, [True, True])


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (lambda index: index | {"version": 2}, "newer Table Companion"),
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
