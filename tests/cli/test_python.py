"""`import companion`, as a program uses it."""

import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

import companion
from companion.cli import main

ROOT = Path(__file__).parents[2]
PHOTO = ROOT / "sample_images" / "fyra-2.jpg"


def test_the_readmes_example_runs(monkeypatch, capsys):
    (example,) = re.findall(r"```python\n(.*?)```", (ROOT / "README.md").read_text(encoding="utf-8"), re.DOTALL)
    monkeypatch.chdir(ROOT)
    exec(example)
    answers = map(json.loads, (PHOTO.parent / "answers.jsonl").read_text(encoding="utf-8").splitlines())
    counts = next(answer for answer in answers if answer["image"] == PHOTO.name)["counts"]
    first, *_, last = capsys.readouterr().out.splitlines()
    assert first == f"ok {counts}" and "'result'" in last


def test_importing_it_loads_nothing_else():
    code = "import sys, companion; print([m for m in sys.modules if m.split('.')[0] in ('companion', 'cv2', 'flask')])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True, cwd=ROOT).strip() == "['companion']"


def test_a_path_bytes_and_an_array_read_as_the_command_does(capsys):
    readings = [companion.scan("fyra", image) for image in (PHOTO, PHOTO.read_bytes(), cv2.imread(str(PHOTO)))]
    assert readings[0] == readings[1] == readings[2] and readings[0].why is None
    main(["scan", "fyra", str(PHOTO), "--json"])
    line = json.loads(capsys.readouterr().out)
    assert line | readings[0].table | {"confidence": readings[0].confidence} == line
    empty = companion.scan("dice", np.full((200, 300, 3), 128, np.uint8)[::-1])
    assert (empty.status, empty.confidence, bool(empty.why)) == ("empty", None, True)


def test_a_replay_gives_the_commands_lines(tmp_path, capsys):
    shutil.copy(PHOTO, tmp_path)
    main(["replay", "fyra", str(tmp_path), "--players", "2", "--json"])
    printed = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert list(companion.replay("fyra", tmp_path, players=2)) == printed and printed[-1]["event"] == "result"


@pytest.mark.parametrize(
    ("call", "arguments", "cause"),
    [
        ("scan", ("chess", PHOTO), "no game called 'chess'"),
        ("scan", (None, PHOTO), "no game called None"),
        ("scan", ("fyra", "nowhere.jpg"), "no such file"),
        ("scan", ("fyra", "a\0b"), "must be a path"),
        ("scan", ("fyra", b"junk"), "not a picture"),
        ("scan", ("fyra", None), "8-bit BGR"),
        ("scan", ("fyra", np.zeros((99, 99), np.uint8)), "8-bit BGR"),
        ("scan", ("fyra", np.zeros((99, 99, 3))), "8-bit BGR"),
        ("scan", ("fyra", np.zeros((0, 99, 3), np.uint8)), "99"),
        ("scan", ("tiles", PHOTO), "taught first"),
        ("scan", ("fairy", PHOTO, "nowhere"), "nowhere"),
        ("scan", ("fairy", PHOTO, 7), "must be a path"),
        ("replay", ("fyra", PHOTO.parent), "how many are playing"),
        ("replay", ("fyra", PHOTO.parent, 9), "1 to 4 players"),
        ("replay", ("dice", "nowhere.mp4"), "nowhere.mp4"),
        ("replay", ("dice", None), "must be a path"),
    ],
)
def test_bad_input_raises_at_once_and_names_the_cause(call, arguments, cause):
    with pytest.raises(companion.CompanionError, match=f"(?i){cause}"):
        getattr(companion, call)(*arguments)
