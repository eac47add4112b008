import json
import subprocess
import sys

import pytest

from companion.cli import judge, main

LINE_OF_TWO = json.dumps({"sticks": [[[0, 0], [1, 0]], [[2, 0], [1, 0]]], "cards": [{"sticks": [[[0, 0], [0, 1]]]}]})
VERDICT = {"actions": {"add": 8, "remove": 2, "pivot": 4, "move": 6}, "cards": [{"matches": False, "distance": 1}]}


def judged(tmp_path, capsys, data, *flags):
    (tmp_path / "in.jsonl").write_bytes(data)
    status = main(["judge", "matchstix", str(tmp_path / "in.jsonl"), *flags])
    return status, capsys.readouterr().out.splitlines()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le"])
def test_a_file_as_people_save_it(tmp_path, capsys, encoding):
    status, lines = judged(tmp_path, capsys, f"{LINE_OF_TWO}\r\n\r\n{LINE_OF_TWO}".encode(encoding), "--json")
    assert (status, list(map(json.loads, lines))) == (0, [VERDICT, VERDICT])


@pytest.mark.parametrize("name", ["שולחן המטבח", "厨房的桌子厨房的桌子"], ids=ascii)
def test_a_line_of_scan_may_name_its_picture_in_any_alphabet(tmp_path, capsys, name):
    line = json.dumps({"image": name * 20} | json.loads(LINE_OF_TWO), ensure_ascii=False)
    status, lines = judged(tmp_path, capsys, line.encode(), "--json")
    assert (status, list(map(json.loads, lines))) == (0, [VERDICT])


def test_a_colour_may_be_in_capitals_or_have_spaces_round_it(tmp_path, capsys):
    (tmp_path / "pile").write_text('{"cells": [{"col": 0, "row": 0, "colour": " Red "}]}')
    assert main(["judge", "fyra", str(tmp_path / "pile"), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["counts"]["red"] == 1


def test_the_answer_for_a_person(tmp_path, capsys):
    _, lines = judged(tmp_path, capsys, LINE_OF_TWO.encode())
    assert lines == ["8 adds, 2 removes, 4 pivots and 6 moves. Card 1 is 1 action away."]


BAD_LINES = {
    "not JSON": b"\xff{",
    "nested too deeply": b"[" * 200_000,
    "too long": b"9" * 5_000,
    "at most 1,000,000": b"x" * (2 * judge.MAX_LINE_LENGTH + 5),
    "one step long": b'{"sticks": [[[0, 0], [1, 1]]]}',
    "one piece": b'{"sticks": [[[0, 0], [1, 0]], [[5, 0], [6, 0]]]}',
}


@pytest.mark.parametrize("why", BAD_LINES)
def test_a_bad_line_is_named_and_the_rest_are_judged(tmp_path, capsys, why):
    status, (bad, good) = judged(tmp_path, capsys, BAD_LINES[why] + b"\n" + LINE_OF_TWO.encode(), "--json")
    assert (status, json.loads(good)) == (1, VERDICT)
    assert json.loads(bad)["why"].startswith("Line 1: ") and why in bad


def test_standard_input():
    command = [sys.executable, "-m", "companion", "judge", "matchstix", "-", "--json"]
    assert json.loads(subprocess.check_output(command, input=LINE_OF_TWO, text=True)) == VERDICT


def test_a_missing_file(tmp_path, capsys):
    assert main(["judge", "fyra", str(tmp_path / "gone.jsonl")]) == 1
    assert "gone.jsonl" in capsys.readouterr().err
