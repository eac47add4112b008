import csv
import io
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.games.setup import make_setup
from companion.storage import schema
from companion.storage.database import FILE_NAME
from companion.storage.export import as_text, game_json, history_csv
from companion.storage.store import Store
from tests.english import english

STORED = Path(__file__).parent / "stored"
SQUARE = [[[0, 0], [1, 0]], [[0, 0], [0, 1]], [[1, 0], [1, 1]], [[0, 1], [1, 1]]]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


def finished(store, game, **scores):
    session = store.start(game, make_setup(game, list(scores)))
    corrections = [{"event": "score", "player": seat, "score": score} for seat, score in enumerate(scores.values())]
    session.play({"event": "finish"}, *corrections)
    return session


def totals(store):
    return [
        {name: figure for name, figure in player.items() if name not in ("record", "titles")}
        for player in english(store.players())
    ]


def test_a_game_resumes_with_its_undo_pictures_and_taps(tmp_path, store):
    session = store.start("refused", make_setup("refused", ["Ann", "Bo"], {"remind": "no"}))
    session.play({"event": "lay", "card": "fox:1/3"}, source="camera", picture=b"jpeg")
    session.play({"event": "end_turn"}, tap="t")
    session.undo()
    store.close()
    with closing(Store(tmp_path)) as again:
        resumed = again.resume()
        assert (resumed.state, resumed.story(), resumed.picture(1)) == (session.state, session.story(), b"jpeg")
        assert resumed is again.open(session.id)
        resumed.play({"event": "end_turn"}, tap="t")
        resumed.redo()
        assert (resumed.version, resumed.state.turn) == (4, 1)
        again.put_away()
    with closing(Store(tmp_path)) as again:
        assert again.resume() is None
        assert again.resume(session.id).version == 4


def test_history_pages_and_totals_follow_undo_and_delete(store):
    finished(store, "fyra", Ann=9, Bo=12)
    second = finished(store, "fyra", ann=20, Bo=7)
    third = finished(store, "refused", Bo=15, Ann=3)
    finished(store, "fyra", Ann=2)
    assert [game["id"] for game in english(store.history(limit=2)) + english(store.history(before=3))] == [4, 3, 2, 1]
    records = [
        {game: (r["games"], r["wins"]) for game, r in player["record"].items()} for player in english(store.players())
    ]
    assert records == [{"fyra": (2, 1), "refused": (1, 1)}, {"fyra": (2, 1), "refused": (1, 0)}]
    assert totals(store) == [
        {"name": "Bo", "games": 3, "wins": 2, "solo": 0, "best": {"fyra": 7, "refused": 15}, "best_solo": {}},
        {"name": "Ann", "games": 3, "wins": 1, "solo": 1, "best": {"fyra": 9, "refused": 3}, "best_solo": {"fyra": 2}},
    ]
    third.undo()
    store.delete(second.id)
    second.undo()
    assert totals(store)[1] == {"name": "Bo", "games": 1, "wins": 0, "solo": 0, "best": {"fyra": 12}, "best_solo": {}}
    assert str(store.trouble) == ""
    with pytest.raises(CompanionError, match="not in the history"):
        store.open(second.id)


def test_a_deleted_game_leaves_no_trace_in_the_file(tmp_path, store):
    session = finished(store, "fyra", Rumpelstiltskin=1)
    session.play({"event": "finish"}, picture=b"our kitchen" * 2000)
    store.delete(session.id)
    data = (tmp_path / FILE_NAME).read_bytes()
    assert b"our kitchen" not in data and b"umpelstiltskin" not in data
    assert store.resume() is None


def test_a_cards_points_are_remembered_in_later_games(store):
    claim = [{"event": "table", "sticks": SQUARE}, {"event": "claim", "player": 1}]
    first = store.start("matchstix", make_setup("matchstix", 2))
    first.play(*claim, {"event": "points", "sticks": SQUARE, "points": 4})
    second = store.start("matchstix", make_setup("matchstix", 2))
    second.play(*claim)
    assert english(second.story())[-1]["scores"] == [0, 4]


def test_exports_keep_names_as_text(store):
    session = finished(store, "fyra", **{"=1+1": 3, 'Zoë, "Z"': 4, "'); DROP TABLE games; --": 5})
    rows = list(csv.DictReader(io.StringIO(history_csv(store).decode("utf-8-sig"))))
    assert [(row["player"], row["won"]) for row in rows[:2]] == [("'=1+1", "yes"), ('Zoë, "Z"', "no")]
    exported = json.loads(game_json(session))
    assert (exported["players"], exported["winners"]) == (list(session.setup.players), [0])


@pytest.mark.parametrize(
    ("name", "cell"),
    [("Mary-Jo", "Mary-Jo"), ("May", "May"), ("May 5", "'May 5"), ("007", "'007"), ("@x", "'@x"), ("a;=b", "a;'=b")],
)
def test_what_a_spreadsheet_would_calculate(name, cell):
    assert as_text(name) == cell


def test_a_result_is_stored_as_a_value_and_one_of_an_earlier_release_is_shown_as_it_is(tmp_path):
    with closing(Store(tmp_path)) as store:
        session = store.start("refused", make_setup("refused", ["Ann", "Bo"]))
        session.play({"event": "score", "player": 0, "score": 5}, {"event": "finish"})
        assert store.history()[0].result == session.outcome.message
    assert session.outcome.text.encode() not in (tmp_path / FILE_NAME).read_bytes()
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as file, file:
        file.execute("UPDATE games SET standing = json_set(standing, '$.result', 'Ann won, once.')")
    with closing(Store(tmp_path)) as store:
        assert str(store.history()[0].result) == "Ann won, once."


@pytest.mark.parametrize("version", range(1, len(schema.MIGRATIONS) + 1))
def test_a_stored_file_of_each_version_opens(tmp_path, version):
    shutil.copy(STORED / f"version-{version}.sqlite3", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        games = english(store.history())
        assert {game["game"] for game in games} >= {"fyra", "matchstix", "fairy", "refused"}
        for game in games:
            session = store.open(game["id"])
            assert english(session.story())[-1]["scores"] == game["scores"]
            assert english(session.view())["winners"] == game["winners"]
            assert not any(move.skipped for move in session.moves)
        assert english(store.resume().view())["can_redo"] and str(store.notice) == ""


def test_a_migration_is_taken_whole_or_not_at_all(tmp_path, monkeypatch):
    shutil.copy(STORED / "version-1.sqlite3", tmp_path / FILE_NAME)
    released, step = schema.MIGRATIONS, "CREATE TABLE later (x);"
    monkeypatch.setattr(schema, "MIGRATIONS", (*released, step + "SELECT nonsense;"))
    with closing(sqlite3.connect(tmp_path / FILE_NAME)) as connection:
        with pytest.raises(sqlite3.OperationalError):
            schema.migrate(connection)
        monkeypatch.setattr(schema, "MIGRATIONS", (*released, step))
        schema.migrate(connection)
    monkeypatch.undo()
    newer = (tmp_path / FILE_NAME).read_bytes()
    with pytest.raises(CompanionError, match="newer"):
        Store(tmp_path)
    assert (tmp_path / FILE_NAME).read_bytes() == newer


def test_history_and_resume_do_no_more_work_with_more_games(store):
    """Counted in SQLite's own instructions, which a busy machine doesn't change."""
    connection, steps = store._database._connection, []
    connection.execute("PRAGMA synchronous = OFF")

    def work_after(more):
        for _ in range(more):
            finished(store, "fyra", Ann=1, Bo=2)
        steps.clear()
        connection.set_progress_handler(lambda: steps.append(1), 1)
        assert english(store.history()) and english(store.players()) and store._load(1)
        connection.set_progress_handler(None, 1)
        return len(steps)

    assert work_after(25) * 1.1 >= work_after(225)
