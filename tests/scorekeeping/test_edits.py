"""Changing a past move gives the state that playing it so would have given."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.games import NAMES, load
from companion.games.setup import make_setup
from companion.scorekeeping.log import Entry, Timeline
from companion.scorekeeping.session import Session
from companion.storage.database import FILE_NAME
from companion.storage.store import Store
from tests.english import english

FLOWER = {"plant": 1, "col": 0, "row": -2}
THORNS = [{"event": "grow", "plant": plant, "col": 0, "row": -1, "kind": "thorn", "buds": "NS"} for plant in range(3)]
PRUNING = [  # with the first of two dice
    {"event": "grow", **FLOWER, "kind": "flower", "buds": "NS"},
    {"event": "night"},
    {"event": "youngest", "player": 0},
    {"event": "target", **FLOWER},
    {"event": "roll", "dice": [5]},
    {"event": "prune"},
]
MISS = {"event": "roll", "dice": [2]}
START = {"event": "begin", "tiles": [["red", "blue", "yellow", "white"], ["yellow", "white", "blue", "red"]]}


def played(game, events):
    session = Session(load(game), make_setup(game, ["Ann", "Bo", "Cy"]))
    for event in [*(THORNS if game == "fairy" else ()), *events]:
        session.play(event)
    return session


def test_a_die_that_is_changed_to_a_miss_gives_the_tile_back_and_says_so_first():
    session = played("fairy", PRUNING)
    change = english(session.preview(8, MISS))
    assert (change["scores"], change["later"]) == ([[0, 0, 0], [0, 1, 0]], [{"was": "Pruned.", "now": ""}])
    assert session.version == len(THORNS + PRUNING)
    session.edit(8, MISS)
    assert session.state == played("fairy", [*PRUNING[:4], MISS]).state
    session.edit(8, PRUNING[4])
    assert session.state == played("fairy", PRUNING).state


def test_a_night_that_is_left_with_a_die_to_roll_still_ends_when_the_next_tile_grows():
    session = played("fairy", PRUNING[:3])
    for _ in ("Ann", "Bo"):
        session.play({"event": "target", "plant": 2, "col": 0, "row": -1}, {"event": "roll", "dice": [1, 1]})
    session.play(*PRUNING[3:], {**PRUNING[0], "plant": 2})
    session.edit(len(session.moves) - 2, MISS)
    assert (session.state.round, session.state.night, session.rules.scores(session.state)) == (2, None, [0, 1, 1])


def test_edits_that_version_1_stored_keep_their_scores(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "storage" / "stored" / "version-1-edits.sqlite3", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        fairy, refused = store.open(1), store.open(2)
        assert [move["scores"][1] for move in english(fairy.story())] == [
            0,
            0,
            0,
            1,
            1,
            1,
            1,
            1,
            0,
        ]  # pruned, though the die missed
        assert [move["scores"] for move in english(refused.story())] == [[0, 0], [2, 0], [5, 0], [5, 8]]
        fairy.edit(8, MISS)
        assert english(fairy.story())[-1]["scores"] == [0, 1, 0]
        fairy.undo()
        assert english(fairy.story())[-1]["scores"] == [0, 0, 0]


@pytest.mark.parametrize("game", NAMES)
def test_a_score_that_was_set_by_hand_can_be_dropped(game):
    session = played(game, [{"event": "score", "player": 1, "score": 2}])
    assert [player["correction"] for player in english(session.view())["players"]] == [0, 2, 0]
    session.play({"event": "drop_correction", "player": 1})
    assert session.rules.scores(session.state) == [0, 0, 0]


def test_a_correction_is_questioned_once_the_move_that_it_made_up_for_is_entered():
    session = played("fairy", [{"event": "score", "player": 1, "score": 1}])
    assert not any(player["counted_twice"] for player in english(session.view())["players"])
    session.play(PRUNING[0])
    assert [(player["score"], player["counted_twice"]) for player in english(session.view())["players"]][1] == (2, True)


def test_undo_and_redo_say_what_they_did():
    session = played("fyra", [START, {"event": "four"}])
    assert english(session.undo().said) == "Undone: Ann matched all four corners! Ann's turn."
    assert english(session.redo().said) == "Redone: Ann matched all four corners! Bo's turn."


def test_a_stored_game_is_played_once_however_many_edits_it_has(monkeypatch):
    game, applied = load("fyra"), []
    monkeypatch.setattr(game.rules, "apply", lambda state, event: applied.append(event) or state)
    turn = ({"event": "turn", "player": 0},)
    entries = [Entry(v, "play" if v % 10 else "edit", "tap", 0, turn, 1) for v in range(1, 201)]
    assert len(Timeline(game, make_setup("fyra", 2), entries).moves) == len(applied) == 180
