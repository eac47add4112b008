import pytest

from calibration.measuring import examples
from companion.cli import main
from companion.games.engine import Malformed
from companion.games.setup import make_setup
from companion.staging.camera import Camera, Pose
from companion.staging.canvas import Canvas
from companion.staging.dice import DieStyle, lay_dice
from companion.staging.film.stage import DEMO_TABLE
from companion.vision import dice
from companion.vision.pictures import encode_jpeg


@pytest.mark.parametrize("count", [41, 54])
def test_more_dice_than_are_read_at_once_is_unsure(count):
    canvas = Canvas(Camera((1600, 1000), 420, tilt=8), DEMO_TABLE)
    thrown = [(1 + n % 6, Pose(38 * (n % 9) - 152, 38 * (n // 9) - 95, 17 * n), DieStyle()) for n in range(count)]
    lay_dice(canvas, thrown)
    reading = dice.read(canvas.picture)
    assert (reading.status, "more than 40 dice" in str(reading.why)) == ("unsure", True)


@pytest.mark.parametrize("game", ["fairy", "tiles"])
def test_a_title_above_the_labels_is_named_as_the_cause(tmp_path, capsys, game):
    rows = [["base:N", "stem:NS", "leaf:NS"], ["thorn:NS", "flower:NS", "rot:N"]]
    lesson = examples.fairy_lesson(rows, examples.house_faces("fairy"))
    (tmp_path / "lesson.jpg").write_bytes(encode_jpeg(examples.photograph(lesson, 1, (1280, 720), 5)))
    (tmp_path / "labels.txt").write_text("\n".join(["Our tiles", *map(" ".join, rows)]))
    names = [str(tmp_path / name) for name in ("pack", "lesson.jpg", "labels.txt")]
    assert main(["teach", game, *names[:2], "--labels", names[2]]) == 1
    assert "is a title" in capsys.readouterr().err


@pytest.mark.parametrize("flag", ["--data", "--source"])
def test_a_home_folder_of_nobody_is_named(flag, tmp_path, capsys):
    assert main(["serve", "--data", str(tmp_path), flag, "~no-such-user/x"]) == 1
    assert "~no-such-user" in capsys.readouterr().err


@pytest.mark.parametrize("below", ["", "games"])
def test_a_file_is_refused_as_the_data_folder(tmp_path, capsys, below):
    (tmp_path / "notes").write_text("mine")
    assert main(["serve", "--data", str(tmp_path / "notes" / below)]) == 1
    assert "is a file" in capsys.readouterr().err


def test_judge_takes_a_capital_and_names_an_empty_file(tmp_path, capsys):
    (tmp_path / "none.jsonl").write_text("\n")
    assert main(["judge", "Fyra", str(tmp_path / "none.jsonl")]) == 1
    assert "none.jsonl is empty" in capsys.readouterr().err


def test_a_name_that_shows_nothing_is_no_name_and_none_can_turn_a_sentence_round():
    assert make_setup("fyra", ["\u200b\u200d", "\u3164", "\u202eAnn"]).players == ("Player 1", "Player 2", "Ann")
    with pytest.raises(Malformed, match="same name"):
        make_setup("fyra", ["Ann", "\u202eAnn"])
