import shutil
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing
from random import Random

import pytest

from companion.errors import CompanionError
from companion.games.setup import make_setup
from companion.storage.database import FILE_NAME
from companion.storage.store import Store
from tests.english import english

ENDLESS_GAME = """
import sys
from companion.games.setup import make_setup
from companion.storage.store import Store

store = Store(sys.argv[1])
session = store.resume() or store.start("refused", make_setup("refused", 2))
session.subscribe(lambda change: print(change.version, flush=True))
while True:
    session.play({"event": "end_turn"}, picture=bytes(30_000))
"""


def played(store, moves=1):
    session = store.resume() or store.start("refused", make_setup("refused", 2))
    for _ in range(moves):
        session.play({"event": "end_turn"}, picture=bytes(30_000))
    return session


def saved_moves(folder):
    with closing(Store(folder)) as store:
        assert str(store.notice) == ""
        return store.resume().version


def with_pragma(monkeypatch, store, pragma):
    """SQLite itself then fails as it does on such a disk, on every platform and for every user."""
    connect = sqlite3.connect

    def limited(*args, **options):
        connection = connect(*args, **options)
        connection.execute(f"PRAGMA {pragma}")
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)
    store._database._disconnect()


def test_being_killed_loses_no_move_that_was_shown(tmp_path):
    rng = Random(1)
    for _ in range(4):
        with subprocess.Popen([sys.executable, "-c", ENDLESS_GAME, tmp_path], stdout=subprocess.PIPE) as child:
            shown = [child.stdout.readline() for _ in range(rng.randint(1, 15))]
            with pytest.raises(CompanionError, match="already running"):
                Store(tmp_path)
            child.kill()
            shown += child.stdout.read().split()
        assert saved_moves(tmp_path) - int(shown[-1]) in (0, 1)


@pytest.mark.parametrize(("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = ON", "read-only")])
def test_play_goes_on_when_the_disk_fails_and_saving_catches_up(tmp_path, monkeypatch, pragma, cause):
    with closing(Store(tmp_path)) as store:
        played(store)
        with_pragma(monkeypatch, store, pragma)
        assert cause in english(played(store, 60).view())["trouble"]
        later = store.start("fyra", make_setup("fyra", 2))
        assert english(store.history()) and store.trouble
        monkeypatch.undo()
        store._database._disconnect()
        later.play({"event": "finish"})
        assert str(store.trouble) == ""
    with closing(Store(tmp_path)) as store:
        assert (store.open(1).version, store.resume().game.name) == (61, "fyra")


def test_a_folder_that_cannot_be_made_is_reported_and_used_once_it_can(tmp_path):
    (tmp_path / "data").write_text("a file is in the way")
    with closing(Store(tmp_path / "data")) as store:
        assert "can't be used" in english(played(store, 2).view())["trouble"]
        assert english(store.history()) == english(store.players()) == []
        (tmp_path / "data").unlink()
        assert english(played(store).view())["trouble"] == ""
    assert saved_moves(tmp_path / "data") == 3


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"not a database" * 100 + data,
        lambda data: data[:5000],
        lambda data: data[:4096] + b"\xa5" * len(data[4096:]),
    ],
    ids=["junk", "cut short", "overwritten"],
)
def test_a_damaged_file_is_set_aside_never_overwritten(tmp_path, damage):
    kept = []
    for moves in (2, 4):
        with closing(Store(tmp_path)) as store:
            played(store)
        kept.append(damage((tmp_path / FILE_NAME).read_bytes()))
        (tmp_path / FILE_NAME).write_bytes(kept[-1])
        with closing(Store(tmp_path)) as store:
            assert played(store).version == moves
            assert "damaged" in str(store.notice) and str(store.trouble) == ""
    assert [file.read_bytes() for file in sorted(tmp_path.glob("damaged-*"))] == kept


def test_the_game_on_the_table_outlives_damage_to_the_file(tmp_path):
    with closing(Store(tmp_path)) as store:
        played(store, 3)
        with open(tmp_path / FILE_NAME, "r+b") as file:
            file.write(b"\xa5" * 8192)
        played(store)
        assert "damaged" in str(store.notice)
    assert saved_moves(tmp_path) == 4


@pytest.mark.parametrize("backed_up", [False, True])
def test_one_garbled_game_spares_the_others_and_comes_back_if_a_backup_has_it(tmp_path, backed_up):
    with closing(Store(tmp_path)) as store:
        played(store)
        store.put_away()
        played(store)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE entries SET entry = '{\"ki' WHERE game_id = 2")
    if not backed_up:
        shutil.rmtree(tmp_path / "backups")
    with closing(Store(tmp_path)) as store:
        if backed_up:
            assert store.resume().version == 1 and "no pictures: game 2." in str(store.notice)
        else:
            assert store.resume() is None and "number 2 is damaged" in str(store.notice)
        assert store.open(1).version == 1


def test_saving_catches_up_with_no_further_move_and_until_then_says_what_is_unsaved(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.storage.database.RETRY_SECONDS", 0.01)
    with closing(Store(tmp_path)) as store:
        store.when_caught_up((caught_up := threading.Event()).set)
        played(store)
        with_pragma(monkeypatch, store, "query_only = ON")
        played(store, 2)
        assert "read-only" in str(store.unsaved())
        monkeypatch.undo()
        assert caught_up.wait(30) and str(store.trouble) == ""
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
            assert connection.execute("SELECT count(*) FROM entries").fetchone() == (3,)


@pytest.mark.parametrize("what", ["a read", "dropping pictures"])
def test_not_saved_goes_away_by_itself_when_no_move_was_waiting(tmp_path, monkeypatch, what):
    monkeypatch.setattr("companion.storage.database.RETRY_SECONDS", 0.01)
    with closing(Store(tmp_path)) as store:
        store.when_caught_up((told := threading.Event()).set)
        played(store)
        store._database._connection.execute("PRAGMA busy_timeout = 0")
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as viewer, store._database.lock:
            viewer.execute("BEGIN EXCLUSIVE")
            if what == "a read":
                assert english(store.history()) == [] and "Another program" in str(store.trouble)
            else:
                with pytest.raises(CompanionError, match=r"^Another program is holding the file of saved games.$"):
                    store.drop_pictures(0)
            viewer.rollback()
        assert told.wait(10) and str(store.trouble) == ""
