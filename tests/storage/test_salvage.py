"""Damage to the games file costs as little as it can."""

import shutil
import sqlite3
from contextlib import closing, suppress

import pytest

from companion.errors import CompanionError
from companion.games.setup import make_setup
from companion.storage.database import FILE_NAME
from companion.storage.export import history_csv
from companion.storage.store import Store
from tests.english import english

GAMES, MOVES, PAGE = 6, 40, 4096


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    folder = tmp_path_factory.mktemp("sound")
    with closing(Store(folder)) as store:
        for _ in range(GAMES):
            session = store.start("refused", make_setup("refused", ["Ann", "Bo"]))
            for move in range(MOVES - 1):
                session.play({"event": "end_turn"}, picture=b"jpeg" * (move == 0))
            session.play({"event": "finish"})
        store.back_up()
    return folder


def opened(store):
    """Everything that a family might do, twice, since the first look may be what finds the damage."""
    for _ in range(2):
        whole = []
        english(store.players()), english(store.sizes()), history_csv(store)
        for game in english(store.history()):
            with suppress(CompanionError):
                whole += [game["id"]] * (store.open(game["id"]).version == MOVES)
    return whole


@pytest.mark.parametrize("backed_up", [False, True])
def test_each_page_in_turn_is_damaged(sound, tmp_path, backed_up):
    data, fewest = (sound / FILE_NAME).read_bytes(), []
    for start in range(0, len(data), PAGE):
        folder = shutil.copytree(sound, tmp_path / str(start), ignore=lambda *_: () if backed_up else ["backups"])
        (folder / FILE_NAME).write_bytes(data[:start] + b"\xa5" * PAGE + data[start + PAGE :])
        with closing(Store(folder)) as store:
            whole = opened(store)
            assert store.start("fyra", make_setup("fyra", 2)).id <= GAMES + 1 and str(store.trouble) == ""
            if lost := set(range(1, GAMES + 1)) - set(whole):
                assert not whole or all(str(id) in str(store.notice).partition("Not readable")[2] for id in lost)
            fewest.append(len(whole))
    if backed_up:
        assert set(fewest) == {GAMES}
    else:  # but for the schema, the list of games and the root of their moves, a page holds parts of two games at most
        assert sorted(fewest)[3] >= GAMES - 2


def test_a_garbled_row_spoils_neither_the_history_nor_the_export(sound, tmp_path):
    shutil.copy(sound / FILE_NAME, tmp_path)
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection, connection:
        connection.execute("UPDATE games SET started = 1e99 WHERE id = 1")
        connection.execute("UPDATE games SET standing = '{}' WHERE id = 2")
        connection.execute("UPDATE games SET setup = CAST(x'7bff' AS TEXT) WHERE id = 3")
    with closing(Store(tmp_path)) as store:
        assert [game["id"] for game in english(store.history())] == [6, 5, 4]
        assert history_csv(store).count(b"Ann") == 3
