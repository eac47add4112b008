"""The daily backups: what they keep, what they bring back, and what they forget."""

import itertools
import os
import shutil
import sqlite3
import threading
import time
from contextlib import closing
from random import Random

import pytest

from companion.errors import CompanionError
from companion.games.setup import make_setup
from companion.storage.database import FILE_NAME
from companion.storage.deleting import delete_games
from companion.storage.store import Store
from tests.english import english

TURN, FINISH = {"event": "end_turn"}, {"event": "finish"}


def play(store, *names, moves=3):
    seats = [{"avatar": "owl"} for _ in names]
    session = store.start("refused", make_setup("refused", names, seats=seats))
    for _ in range(moves - 1):
        session.play(TURN, picture=f"kitchen of {names[0]}".encode() * 300)
    session.play(FINISH)
    return session


def evening(folder, *games):
    with closing(Store(folder)) as store:
        for names in games:
            play(store, *names)
        store.back_up()


def backups(folder):
    return sorted((folder / "backups").glob("games-*"))


def rows(file, query):
    with closing(sqlite3.connect(file)) as connection:
        return connection.execute(query).fetchall()


def versions(store):
    return {game["id"]: store.open(game["id"]).version for game in english(store.history())}


def files_with(folder, text):
    return [path.name for path in folder.rglob("*") if path.is_file() and text in path.read_bytes().lower()]


def blank(file):
    Store(file.parent / "other").close()
    shutil.copy(file.parent / "other" / FILE_NAME, file)


@pytest.mark.parametrize(
    ("lose", "cause"),
    [(os.remove, "missing or empty"), (lambda file: file.write_bytes(b""), "missing or empty"), (blank, "damaged")],
    ids=["deleted", "emptied", "replaced by one with no games"],
)
def test_a_lost_file_comes_back_to_the_last_move_and_never_blanks_a_backup(tmp_path, lose, cause):
    evening(tmp_path, ["Ann", "Bo"])
    with closing(Store(tmp_path)) as store:  # it stops without a daily backup, as in a crash
        play(store, "Cy", "Bo", moves=5)
    lose(tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        assert versions(store) == {1: 3, 2: 5} and store.resume().id == 2
        assert cause in str(store.notice) and "no pictures: games 1 and 2." in str(store.notice)
        assert [person["name"] for person in english(store.people.everyone())] == ["Ann", "Bo", "Cy"]
        store.back_up()
    assert rows(backups(tmp_path)[-1], "SELECT count(*) FROM entries") == [(8,)]


@pytest.mark.skipif(os.name == "nt", reason="Windows lets nobody delete an open file")
def test_a_file_that_is_deleted_during_play_comes_back_at_the_next_move(tmp_path):
    evening(tmp_path, ["Ann", "Bo"])
    with closing(Store(tmp_path)) as store:
        session = play(store, "Cy", "Bo")
        (tmp_path / FILE_NAME).unlink()
        session.undo()
        assert (versions(store), str(store.trouble)) == ({1: 3, 2: 4}, "")


def test_another_folders_file_in_its_place_joins_the_games_of_the_backups(tmp_path):
    evening(tmp_path / "here", ["Ann", "Bo"])
    evening(tmp_path / "there", ["Cy", "Di"])
    shutil.copy(tmp_path / "there" / FILE_NAME, tmp_path / "here")
    with closing(Store(tmp_path / "here")) as store:
        assert [(game["id"], game["players"][0]) for game in english(store.history())] == [(1, "Cy"), (2, "Ann")]
        assert play(store, "Ed", "Flo").id == 3


def test_a_backup_is_not_replaced_by_one_with_a_garbled_move(tmp_path):
    evening(tmp_path, ["Ann", "Bo"])
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE entries SET entry = replace(entry, 'kind', 'kimd') WHERE version = 2")
    evening(tmp_path, ["Cy", "Di"])
    for file in (tmp_path / FILE_NAME, *backups(tmp_path)):
        assert rows(file, "SELECT count(*) FROM entries WHERE entry LIKE '%kind%'") == [(6,)]


def test_a_salvage_that_finds_the_disk_full_touches_nothing_and_is_done_later(tmp_path, monkeypatch):
    evening(tmp_path, *[["Ann", "Bo"]] * 12)
    damaged = b"\xa5" * 4096 + (tmp_path / FILE_NAME).read_bytes()[4096:]
    (tmp_path / FILE_NAME).write_bytes(damaged)
    backup, connect = backups(tmp_path)[0].read_bytes(), sqlite3.connect

    def limited(*args, **options):
        connection = connect(*args, **options)
        if not os.path.getsize(args[0]):
            connection.execute("PRAGMA max_page_count = 21")  # room for the tables, and a few of the games
        return connection

    monkeypatch.setattr(sqlite3, "connect", limited)
    with closing(Store(tmp_path)) as store:
        store.back_up()
        assert "can't be mended yet. The disk is full." in str(store.trouble)
        assert ((tmp_path / FILE_NAME).read_bytes(), backups(tmp_path)[0].read_bytes()) == (damaged, backup)
        monkeypatch.undo()
        assert (len(versions(store)), str(store.trouble)) == (12, "")
    assert [file.read_bytes() for file in tmp_path.glob("damaged-*")] == [damaged]


@pytest.mark.parametrize(
    ("days", "kept"),
    [
        (["2020-01-01", "2020-01-02", "2020-01-03"], ["2020-01-02", "2020-01-03"]),
        (["2020-01-01", "2020-01-02", "2999-01-01"], ["2020-01-01", "2020-01-02"]),
        (["2999-01-01", "2999-01-02", "2999-01-03"], ["2999-01-02", "2999-01-03"]),
    ],
)
def test_three_backups_are_kept_without_pictures_whatever_the_clock_once_said(tmp_path, days, kept):
    evening(tmp_path, ["Ann", "Bo"])
    (today,) = backups(tmp_path)
    for day in days:
        os.utime(shutil.copy(today, today.with_stem(f"games-{day}")), (time.time() + 1e8,) * 2)
    today.unlink()
    evening(tmp_path, ["Cy", "Di"])
    assert sorted(file.stem[6:] for file in backups(tmp_path)) == sorted([*kept, today.stem[6:]])
    assert rows(today, "SELECT (SELECT count(*) FROM games), (SELECT count(*) FROM pictures)") == [(2, 0)]


def test_deleting_a_game_does_not_put_off_the_next_backup(tmp_path):
    evening(tmp_path, ["Ann", "Bo"])
    with closing(Store(tmp_path)) as store:
        play(store, "Cy", "Di")
        store.delete(1)
        store.back_up()
    assert rows(backups(tmp_path)[-1], "SELECT id FROM games") == [(2,)]


@pytest.mark.parametrize("clock_ahead", [0, 1e8])
def test_a_deleted_game_is_in_no_file_of_the_folder(tmp_path, clock_ahead):
    with closing(Store(tmp_path, lambda: time.time() + clock_ahead)) as store:
        for names in (["Ann", "Bo"], ["Rumpelstiltskin", "Bo"], ["Ann", "Bo"]):
            play(store, *names)
        store.back_up()
    (today,) = backups(tmp_path)
    shutil.copy(today, today.with_stem("games-2020-01-01"))
    today.with_stem("games-2020-01-02").write_bytes(b"\xa5" * 100 + today.read_bytes()[100:])
    (tmp_path / FILE_NAME).write_bytes(b"\xa5" * 100 + (tmp_path / FILE_NAME).read_bytes()[100:])
    with closing(Store(tmp_path)) as store:
        store.open(2).undo()
        assert {name[:7] for name in files_with(tmp_path, b"rumpel")} >= {"damaged", "games-2", "games.s"}
        store.delete(2)
        assert files_with(tmp_path, b"rumpel") == []
        assert [person["name"] for person in english(store.people.everyone())] == ["Ann", "Bo"]
    for file in backups(tmp_path):
        assert rows(file, "SELECT person, games FROM totals ORDER BY 1") == [("ann", 2), ("bo", 2)]
    (tmp_path / FILE_NAME).unlink()
    with closing(Store(tmp_path)) as store:
        assert versions(store) == {1: 3, 3: 3} and "Not readable" not in str(store.notice)


def test_a_name_leaves_no_copy_where_sqlite_once_moved_its_rows(tmp_path):
    rng = Random(20)  # with SQLite 3.40, `secure_delete` alone leaves the last of these names in the file
    names = [f"{rng.randrange(999)} {'child' * rng.randint(1, 6)} {number}." for number in range(80)]
    ids = rng.sample(range(1, 81), 60)[:37]
    with closing(Store(tmp_path, itertools.count(1e9).__next__)) as store:
        store._database._connection.execute("PRAGMA synchronous = OFF")
        for name in names:
            play(store, name, "Bo", moves=1)
        store._database.change(lambda connection: delete_games(connection, ids[:-1]))
        store._database.backed_up()
        store.delete(ids[-1])
        assert files_with(tmp_path, names[ids[-1] - 1].encode()) == []


def test_a_backup_that_is_ahead_in_an_old_game_loses_no_move_when_that_game_goes_on(tmp_path):
    evening(tmp_path, ["Ann", "Bo"], ["Cy", "Di"])
    older = (tmp_path / FILE_NAME).read_bytes()
    with closing(Store(tmp_path)) as store:
        store.open(1).undo(), store.open(1).undo(), store.open(2).keep_notes("{}")
    (tmp_path / FILE_NAME).write_bytes(older)
    with closing(Store(tmp_path)) as store:
        store.open(1).edit(1)
        assert (versions(store), str(store.trouble)) == ({1: 4, 2: 3, 3: 5}, "")


def test_deleting_spares_a_damaged_file_from_before_the_game_and_a_name_with_puzzles(tmp_path):
    (tmp_path / FILE_NAME).write_bytes(b"all that is left of last year")
    os.utime(tmp_path / FILE_NAME, (1e9, 1e9))
    with closing(Store(tmp_path)) as store:
        store.people.solved("Ann", "fyra", 1, 1)
        store.delete(play(store, "Ann", "Bo").id)
        assert english(store.people.everyone()) == [{"name": "Ann", "avatar": "owl", "solved": {"fyra": {"1": 1}}}]
    assert len(files_with(tmp_path, b"last year")) == 1


def test_an_old_backup_that_turns_up_again_brings_back_no_deleted_game(tmp_path):
    evening(tmp_path, ["Ann", "Bo"])
    old = backups(tmp_path)[0].read_bytes()
    with closing(Store(tmp_path)) as store:
        store.delete(1)
    (tmp_path / "backups" / "games-2020-01-01.sqlite3").write_bytes(old)
    for _ in range(2):
        with closing(Store(tmp_path)) as store:
            assert english(store.history()) == []
        (tmp_path / FILE_NAME).unlink()


def test_a_backup_that_cannot_be_made_is_reported_until_it_can(tmp_path, monkeypatch):
    monkeypatch.setattr("companion.storage.backups.RETRY_SECONDS", 0.01)
    (tmp_path / "backups").write_text("a file is in the way")
    with closing(Store(tmp_path)) as store:
        play(store, "Ann", "Bo")
        store.back_up()
        assert str(store.trouble).startswith("The games are saved, but no backup") and str(store.unsaved()) == ""
        store.when_caught_up((told := threading.Event()).set)
        (tmp_path / "backups").unlink()
        assert told.wait(30) and str(store.trouble) == ""


def test_a_file_that_another_program_holds_ends_a_copy_and_is_never_taken_for_empty(tmp_path, monkeypatch):
    evening(tmp_path, ["Ann", "Bo"])
    monkeypatch.setattr("companion.storage.connections.BUSY_SECONDS", 0)
    (today,) = backups(tmp_path)
    with closing(Store(tmp_path)) as store:
        with closing(sqlite3.connect(tmp_path / FILE_NAME)) as viewer:
            viewer.execute("BEGIN EXCLUSIVE")
            store.back_up()
            with pytest.raises(CompanionError, match="Another program is holding"):
                store.copy_to(tmp_path / "copy")
        play(store, "Cy", "Di")
        with closing(sqlite3.connect(today)) as viewer:
            viewer.execute("BEGIN EXCLUSIVE")
            store.back_up()
            assert "no backup" in str(store.trouble)
            with pytest.raises(CompanionError, match=r"so it stays\. Another program"):
                store.delete(1)
        assert rows(today, "SELECT id FROM games") == [(1,)] and versions(store) == {1: 3, 2: 3}


def test_sqlite_is_given_plain_paths_since_it_refuses_the_uri_of_a_network_path(tmp_path, monkeypatch):
    with pytest.raises(sqlite3.OperationalError, match="invalid uri authority"):
        sqlite3.connect("file://nas/family/games.sqlite3?mode=ro", uri=True)  # what `as_uri` makes of one
    connect, folder = sqlite3.connect, tmp_path / "100% #1 à nous"
    monkeypatch.setattr(sqlite3, "connect", lambda path, **options: connect(path.absolute(), **options))
    evening(folder, ["Ann", "Bo"])
    (folder / FILE_NAME).write_bytes(b"junk")
    with closing(Store(folder)) as store:
        store.copy_to(folder / "copy")
    assert rows(folder / "copy", "SELECT count(*) FROM entries") == [(3,)]


def test_backups_of_a_newer_release_are_left_alone(tmp_path):
    evening(tmp_path, ["Ann", "Bo"])
    (today,) = backups(tmp_path)
    rows(today, "PRAGMA user_version = 99")
    newer = today.read_bytes()
    evening(tmp_path, ["Cy", "Di"])
    (tmp_path / FILE_NAME).unlink()
    with pytest.raises(CompanionError, match="newer"):
        Store(tmp_path)
    assert today.read_bytes() == newer and len(backups(tmp_path)) == 2
