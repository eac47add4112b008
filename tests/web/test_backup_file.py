"""Backups that the family saves and opens, and what earlier releases left."""

import itertools
import json
import shutil
import subprocess
import sys
import zipfile
from contextlib import ExitStack, closing
from pathlib import Path

import numpy as np
import pytest
from visitors import host_of

from companion.reports import Report
from companion.vision.teaching.pack import Sample
from companion.web.dashboard import Dashboard
from tests.english import english

STORED = Path(__file__).parent / "stored"  # each folder was made by that release's own code
TURN, FINISH = {"event": "end_turn"}, {"event": "finish"}
KILLED_WITH_DRAFTS = """
import os, sys
from pathlib import Path
from companion import files

data = Path(sys.argv[1])
scratch = files.scratch_folder(data)
print(scratch.name, flush=True)
os.fsync = lambda descriptor: os._exit(0)
files.replace_file(data / "packs" / "fairy" / "pack.zip", b"half")
"""


class Computer:
    def __init__(self, dashboard):
        self.dashboard, self.table, self.host = dashboard, dashboard.table, host_of(dashboard)

    def start(self, name, *events, avatar="owl"):
        self.table.start("refused", [name, "Bo"], {}, [{"avatar": avatar}, {}])
        self.play(*events)

    def play(self, *events):
        for event in events:
            self.table.activity.session.play(event, picture=b"jpeg")

    def save(self):
        return self.host.get("/api/storage/backup").body

    def open(self, backup):
        return self.host.post("/api/storage/restore", backup).json["added"]

    def games(self):
        """A page at a time, as the history is shown."""
        games = english(self.table.store.history(limit=1))
        while games and (more := english(self.table.store.history(games[-1]["id"], 1))):
            games += more
        return [(game["players"][0], self.table.stored(game["id"]).version) for game in games]


@pytest.fixture
def computer(tmp_path):
    with ExitStack() as running:

        def switch_on(name):
            dashboard = running.enter_context(closing(Dashboard(tmp_path / name, 0, None, lambda: ["127.0.0.1"])))
            return Computer(dashboard)

        yield switch_on


def test_backups_give_the_same_history_in_any_order_and_in_the_order_of_play(computer):
    home, cottage = computer("home"), computer("cottage")
    home.start("Ann", TURN)
    home.table.packs.learn("fairy", [Sample("leaf:NS", np.zeros((20, 20, 3), np.uint8))])
    earlier = home.save()
    cottage.start("Cy", TURN, FINISH)
    home.play(TURN, FINISH)
    home.start("Ann", TURN, TURN, avatar="fox")
    home.table.packs.rename("fairy", "leaf:NS", "thorn:NS")
    for number, order in enumerate(itertools.permutations([earlier, home.save(), cottage.save()])):
        new = computer(str(number))
        for backup in order:
            new.open(backup)
        assert new.games() == [("Ann", 2), ("Cy", 2), ("Ann", 3)]
        assert {player["name"]: player["games"] for player in english(new.table.store.players())} == {
            "Ann": 1,
            "Bo": 2,
            "Cy": 1,
        }
        assert [person["avatar"] for person in english(new.table.store.people.everyone())] == ["fox", "owl"]
        assert (new.table.packs.labels("fairy"), english(new.table.store.sizes())["picture_bytes"]) == (
            ["thorn:NS"],
            7 * 4,
        )
    assert home.open(earlier) == "Added 0 games, and 0 taught pieces."
    assert home.table.packs.labels("fairy") == ["thorn:NS"]


def test_a_later_backup_brings_the_game_on_the_table_up_to_date(computer):
    first, second = computer("first"), computer("second")
    first.start("Ann", TURN)
    second.open(first.save())
    second.table.carry_on(1)
    first.play(TURN, TURN)
    assert second.open(first.save()).endswith("Later moves were added to 1 game.")
    assert second.host.play(FINISH).json["state"]["view"]["version"] == 4
    first.open(second.save())
    assert first.games() == second.games() == [("Ann", 4)]


def test_a_game_that_went_on_differently_is_kept_both_ways_and_each_is_deleted_alone(computer):
    first, second = computer("first"), computer("second")
    first.start("Ann", TURN)
    second.open(first.save())
    second.table.carry_on(1)
    first.play(FINISH)
    second.play(TURN, TURN)
    assert "Both versions are kept of 1 game" in first.open(second.save())
    second.open(first.save())
    assert first.games() == second.games() == [("Ann", 3), ("Ann", 2)]
    first.table.delete(1)
    shutil.copytree(first.table.data / "backups", first.table.data.with_name("rescued") / "backups")
    assert first.games() == computer("rescued").games() == [("Ann", 3)]


def test_a_backup_that_is_opened_brings_back_a_deleted_game_and_says_so(computer):
    home = computer("home")
    home.start("Ann", FINISH)
    backup = home.save()
    home.table.delete(1)
    assert home.open(backup) == "Added 1 game, and 0 taught pieces. That brings back 1 game that had been deleted here."
    shutil.copytree(home.table.data / "backups", home.table.data.with_name("rescued") / "backups")
    assert home.games() == computer("rescued").games() == [("Ann", 1)]


def test_what_a_crash_leaves_behind_is_cleared_away_at_the_next_start(computer, tmp_path):
    data = tmp_path / "home"
    for name in ("backups/draft.sqlite3", "packs/fairy/.pack.zip.a1b2c3d4", ".camera.json.a1b2c3d4", ".mine.original"):
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).touch()
    scratch = Path(subprocess.check_output([sys.executable, "-c", KILLED_WITH_DRAFTS, data], text=True).strip())
    assert scratch.exists() and len(list(data.glob("packs/fairy/*"))) == 2
    computer("home")
    left = {path.name for path in data.rglob("*") if path.is_file()}
    assert left == {".mine.original", "games.lock", "games.sqlite3"} and not scratch.exists()


def facts(then, now):
    """What an earlier release gave, beside today's values for the same fields. Sentences may be reworded."""
    if isinstance(then, dict):
        return {name: facts(then[name], now[name]) for name in then if name not in ("said", "result")}
    return [facts(*pair) for pair in zip(then, now, strict=True)] if isinstance(then, list) else now


@pytest.mark.parametrize("release", ["release-1", "release-2"])
def test_the_data_folder_of_each_earlier_release_opens_whole(computer, tmp_path, release):
    data = shutil.copytree(STORED / release / "data", tmp_path / "home")
    secrets = {file.stem: json.loads(file.read_bytes())["secret"] for file in data.glob("phones/*.json")}
    home = computer("home")
    history = json.loads((STORED / release / "history.json").read_bytes())
    assert facts(history, home.host.get("/api/history").json) == facts(history, history)
    with zipfile.ZipFile(STORED / release / "exports.zip") as exports:
        for game in history["games"]:
            then = json.loads(exports.read(f"{game['id']}.json"))
            assert facts(then, home.host.get(f"/api/history/{game['id']}/export").json) == facts(then, then)
    last = history["games"][0]["id"]
    assert home.table.store.resume().id == last and home.host.get(f"/api/history/{last}/picture/1").status == 200
    assert home.table.packs.labels("fairy") == ["base:N", "leaf:NS" if release == "release-1" else "thorn:NS"]
    assert home.table.follower.mirrored
    table_link = home.dashboard.share()
    assert home.dashboard.sharing.link.endswith(secrets["sharing"]) and table_link.endswith(secrets.get("table", ""))
    home.table.store.back_up()
    assert home.host.state()["troubles"] == []


@pytest.mark.parametrize("order", [("earlier", "later"), ("later", "earlier")])
def test_an_earlier_releases_backups_open_whole_in_either_order(computer, order):
    home, history = computer("home"), json.loads((STORED / "release-2" / "history.json").read_bytes())
    for name in order:
        home.open((STORED / "release-2" / f"backup-{name}.zip").read_bytes())
    assert facts(history, home.host.get("/api/history").json) == facts(history, history)
    assert home.table.packs.labels("fairy") == ["base:N", "thorn:NS"]
    assert english(home.table.store.people.everyone()) == [
        {"name": "Ann", "avatar": "owl", "solved": {"matchstix": {"2": 1}}}
    ]


def test_an_earlier_releases_report_opens_with_its_pack():
    report = Report.from_bytes((STORED / "release-2" / "report.zip").read_bytes())
    assert ([sample.label for sample in report.pack.samples], len(report.jpegs)) == (["base:N", "thorn:NS"], 1)
