"""The table's owner takes commands in turn, and nothing slow holds it up."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.games import fyra, load
from companion.play import moves
from companion.play import table as table_module
from companion.play.device import Device
from companion.play.photos import follow_photo
from companion.play.screen import screen
from companion.play.table import Table

PILE = (Path(__file__).parents[2] / "sample_images" / "fyra-1.jpg").read_bytes()
START = {"event": "begin", "tiles": [["red", "blue", "yellow", "white"], ["yellow", "white", "blue", "red"]]}
HOST = Device("a browser", host=True)
PATIENCE = 30  # seconds


class Held:
    """A function that waits to be let go."""

    def __init__(self, work):
        self._work, self.begun, self.let_go, self.waited_out = work, threading.Event(), threading.Event(), False

    def __call__(self, *arguments):
        self.begun.set()
        self.waited_out |= not self.let_go.wait(PATIENCE)
        return self._work(*arguments)

    def finish(self):
        self.let_go.set()
        assert not self.waited_out


@pytest.fixture
def table(tmp_path, monkeypatch):
    monkeypatch.setattr(table_module, "SETTLING_SECONDS", 0.05)
    with closing(Table(tmp_path, lambda: None)) as opened:
        opened.open()
        yield opened


def play(table, event):
    moves.tap(table, table.activity.key, lambda session: session.play(event))


def test_a_tap_is_taken_and_shown_while_a_robot_thinks(table, monkeypatch):
    thinking = Held(fyra.GAME.robot)
    monkeypatch.setattr(fyra, "GAME", replace(fyra.GAME, robot=thinking))
    table.start("fyra", ["Robot", "Ann"], {}, [{"robot": 1}, {}])
    assert thinking.begun.wait(PATIENCE)
    play(table, START)
    meanwhile = screen(table, HOST)
    assert (meanwhile.view.move_count, meanwhile.robots[0].request) == (1, None)
    thinking.finish()
    monkeypatch.setattr(table_module, "SETTLING_SECONDS", PATIENCE)
    assert screen(table, HOST).robots[0].request.wants == 3


def test_taps_and_a_new_game_are_taken_while_a_photo_is_read_and_it_lands_in_its_own_game(table, monkeypatch):
    reader = load("fyra").equipment.reader
    monkeypatch.setattr(reader, "read", reading := Held(reader.read))
    table.start("fyra", ["Ann", "Bo"], {})
    first = table.activity
    with ThreadPoolExecutor() as pool:
        photo = pool.submit(follow_photo, table, HOST, PILE, True)
        assert reading.begun.wait(PATIENCE)
        play(table, {"event": "score", "player": 0, "score": 3})
        starting = pool.submit(table.start, "refused", ["Cy", "Di"], {})
        while (shown := screen(table, HOST)).game != "refused":
            assert not starting.done()
        play(table, {"event": "score", "player": 1, "score": 2})
        assert shown.reading is None
        reading.finish()
        photo.result(), starting.result()
    sources = [{move.source for move in game.session.moves} for game in (first, table.activity)]
    assert (sources, screen(table, HOST).reading) == ([{"tap", "camera"}, {"tap"}], None)


def test_a_puzzle_that_was_slow_to_make_does_not_put_away_a_game_begun_meanwhile(table, monkeypatch):
    puzzles = load("fyra").puzzles
    monkeypatch.setattr(puzzles, "begin", making := Held(puzzles.begin))
    with ThreadPoolExecutor() as pool:
        setting = pool.submit(table.set_puzzle, "fyra", "", 1, 1, HOST)
        assert making.begun.wait(PATIENCE)
        table.start("fyra", ["Ann", "Bo"], {})
        play(table, START)
        making.finish()
        setting.result()
    assert (screen(table, HOST).view.move_count, screen(table, HOST).puzzle.aside) == (1, True)


def test_a_robot_that_fails_is_logged_and_not_asked_again_until_something_changes(table, monkeypatch, caplog):
    monkeypatch.setattr(table_module, "SETTLING_SECONDS", PATIENCE)
    monkeypatch.setattr(fyra, "GAME", replace(fyra.GAME, robot=lambda state, mind: 1 / 0))
    table.start("fyra", ["Robot", "Ann"], {}, [{"robot": 1}, {}])
    assert screen(table, HOST).robots[0].request is None
    assert 1 <= len(caplog.records) <= table.changes.number and "ZeroDivisionError" in caplog.text


def test_a_command_that_comes_after_closing_is_refused_in_words(table):
    table.close()
    with pytest.raises(CompanionError, match="is stopping"):
        table.look("fyra")
