"""Changing a past move gives the state that playing it so would have given."""

import shutil
from contextlib import closing
from itertools import pairwise
from pathlib import Path
from random import Random

import pytest

from companion.games import NAMES, load
from companion.games.engine import Illegal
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
FOUR, FINISH = {"event": "four"}, {"event": "finish"}
MISS = {"event": "roll", "dice": [2]}
START = {"event": "begin", "tiles": [["red", "blue", "yellow", "white"], ["yellow", "white", "blue", "red"]]}


def played(game, events, players=3):
    session = Session(load(game), make_setup(game, ["Ann", "Bo", "Cy"][:players]))
    for event in [*(THORNS if game == "fairy" else ()), *events]:
        session.play(event)
    return session


def scores(session):
    return session.rules.scores(session.state)


def dropped(session, number, *events):
    """Makes the edit, and returns how its preview named what it drops."""
    named = [f"{move['was']} {move['why']}" for move in english(session.preview(number, *events))["dropped"]]
    session.edit(number, *events)
    return named


def lay(*cards):
    return [{"event": "lay", "card": card} for card in cards]


def a_set(size, **more):
    return {"event": "set", "size": size, **more}


def attack(plant, row, *dice):
    return [{"event": "target", "plant": plant, "col": 0, "row": row}, {"event": "roll", "dice": list(dice)}]


def grow(plant, row, kind):
    return {"event": "grow", "plant": plant, "col": 0, "row": row, "kind": kind, "buds": "NS"}


END_TURN = {"event": "end_turn"}
STEALING = [
    *lay("fox:1/3", "fox:2/3"),
    END_TURN,
    *lay("fox:3/3"),
    {"event": "relocate", "moves": [{"card": "fox:1/3", "to": 1}, {"card": "fox:2/3", "to": 1}]},
]


@pytest.mark.parametrize("collecting", [{"event": "collect", "picture": "fox"}, a_set(3, picture="fox")])
def test_a_set_goes_with_the_relocate_that_completed_it(collecting):
    session = played("refused", [*STEALING, collecting, END_TURN], 2)
    assert scores(session) == [0, 3]
    (named,) = dropped(session, 5)
    assert named.startswith("Bo collects the fox") and scores(session) == [0, 0]
    assert session.state == played("refused", [*STEALING[:-1], END_TURN], 2).state


def test_a_set_that_the_family_let_stand_with_a_card_short_stays():
    session = played("refused", [*lay("bus:1/3", "fox:1/3"), {"event": "collect", "picture": "fox", "force": True}], 2)
    assert (dropped(session, 1), scores(session)) == ([], [6, 0])


def test_what_comes_after_a_win_that_is_now_sooner_is_dropped():
    double = a_set(4, double=True)
    turns = [a_set(2), double, double, a_set(2), a_set(3, double=True)]
    session = played("refused", [move for turn in turns for move in (turn, END_TURN)][:-1], 2)
    assert scores(session) == [16, 10]
    named = dropped(session, 7, double)
    assert (scores(session), session.outcome.winners) == ([10, 16], (1,))
    assert len(named) == 2 and all(name.endswith("The game is over.") for name in named)


@pytest.mark.parametrize("again", [*lay("owl:1/2"), {"event": "collect", "picture": "owl", "size": 2}])
def test_a_picture_is_collected_once(again):
    owls = [*lay("owl:1/2", "owl:2/2"), {"event": "collect", "picture": "owl"}, END_TURN]
    session = played("refused", owls, 2)
    with pytest.raises(Illegal, match="owl has been collected already"):
        session.play(again)
    session.play(*({"event": "card", "card": f"owl:{part}/2", "player": 1} for part in (1, 2)))
    for collecting in (owls[2], a_set(2, picture="owl")):
        with pytest.raises(Illegal, match="collected already"):
            session.play(collecting)
    session = played("refused", [END_TURN, *owls], 2)
    assert len(dropped(session, 1, *owls)) == 3 and scores(session) == [4, 0]


@pytest.mark.parametrize("force", [None, True])
def test_fyra_tiles_after_what_is_now_the_end_do_not_count(force):
    beside = {"event": "place", "col": -1, "row": 0, "corners": ["red", "red", "white", "red"]}
    late = {"event": "place", "col": 3, "row": 1, "corners": ["blue", "blue", "blue", "blue"], "force": force}
    session = played("fyra", [START, beside, *[FOUR] * 4, late], 2)
    session.play({"event": "table", "cells": english(session.view())["table"]["cells"]}, source="camera")
    assert len(dropped(session, 2, FOUR)) == 2
    assert session.state == played("fyra", [START, *[FOUR] * 5], 2).state


def test_a_score_that_was_set_by_hand_outlasts_an_earlier_end():
    session = played("fyra", [START, {"event": "score", "player": 1, "score": 30}], 2)
    assert (dropped(session, 1, START, *[FOUR] * 5), scores(session)) == ([], [2, 30])


def test_a_corner_that_was_put_right_goes_with_its_tile():
    beside = {"event": "place", "col": -1, "row": 0, "corners": ["red", "red", "white", "red"]}
    session = played("fyra", [START, beside, {"event": "cell", "col": -1, "row": 0, "colour": "blue"}], 2)
    assert len(dropped(session, 2)) == 1 and scores(session) == [2, 2]


def test_a_matchstix_card_that_the_family_vouched_for_keeps_its_points_and_the_result():
    down, up = ({"event": "action", "lay": [[0, 0], [0, way]]} for way in (1, -1))
    session = played("matchstix", [down, {"event": "claim", "player": 1}], 2)
    session.play({"event": "points", "sticks": english(session.view())["table"]["sticks"], "points": 3}, FINISH)
    assert (dropped(session, 1, up), scores(session), session.outcome.winners) == ([], [0, 3], (1,))


def test_a_matchstix_card_that_was_shown_for_the_changed_action_is_judged_anew():
    down, up = ({"event": "action", "lay": [[0, 0], [0, way]]} for way in (1, -1))
    session = played("matchstix", [down], 2)
    session.play({"event": "claim", "sticks": english(session.view())["table"]["sticks"], "points": 3})
    session.edit(1, up)
    assert scores(session) == [0, 0]


@pytest.mark.parametrize("seed", range(3))
def test_changing_a_matchstix_action_keeps_the_cards_after_later_actions_and_the_result(seed):
    rng, session = Random(seed), played("matchstix", [])
    session.play(*session.game.playout(session.setup, rng))
    outcome, points, moves = session.outcome, scores(session), session.moves
    number = rng.choice([a.number for a, b in pairwise(moves[:30]) if a.json["event"] == b.json["event"] == "action"])
    others = [move for move in session.rules.moves(session.state_at(number - 1)) if move != moves[number - 1].json]
    session.edit(number, rng.choice(others))
    assert (scores(session), session.outcome) == (points, outcome)


@pytest.mark.parametrize(
    ("before", "after", "drops"),
    [([], [FINISH], 0), (attack(2, -1, 1, 1) * 2, [], 0), ([], attack(2, -1, 1, 1) + attack(1, -2, 1, 1), 2)],
    ids=["then the end", "the night's last", "then the same target"],
)
def test_a_miss_that_is_changed_to_a_hit_prunes(before, after, drops):
    session = played("fairy", [*PRUNING[:3], *before, *attack(1, -2, 1, 2), *after])
    assert scores(session) == [0, 1, 0]
    assert len(dropped(session, len(session.moves) - len(after), {"event": "roll", "dice": [1, 6]})) == drops
    assert scores(session) == [0, 0, 0] and [plant.thorns for plant in session.state.plants] == [2, 2, 2]


GOLDEN = [{"event": "day", "number": 4}, grow(1, -2, "golden_flower"), *PRUNING[1:3]]
WINNING = [*attack(1, -2, 6, 6), {"event": "prune"}]


def test_a_golden_tile_stays_with_its_winner_when_an_edit_changes_the_order_of_attack():
    prize = grow(0, -2, "golden_flower")
    session = played("fairy", [*GOLDEN, *WINNING, prize, *attack(2, -1, 1, 1), *attack(1, -1, 1, 1)])
    assert (scores(session), session.state.round) == ([2, 0, 0], 5)
    assert dropped(session, 3, grow(2, -1, "stem")) == []  # Cy has fewest thorns now
    assert (scores(session), session.state.round) == ([2, 0, 0], 5)
    assert len(dropped(session, 9, {"event": "roll", "dice": [1, 1]})) == 2 and scores(session) == [0, 2, 0]


def test_dawn_waits_for_a_golden_tile_and_one_that_is_forced_leaves_it_owed():
    session = played("fairy", [*GOLDEN, *WINNING, *attack(2, -1, 1, 1), *attack(0, -1, 1, 1)])
    view = english(session.view())
    assert not [button for button in view["buttons"] + view["fixes"] if button["event"]["event"] == "dawn"]
    with pytest.raises(Illegal, match="First join the golden tile"):
        session.play({"event": "dawn"})
    session.play({"event": "dawn", "force": True})
    view = english(session.view())
    assert view["prizes"] == [{"player": 0, "kind": "golden_flower"}] and "golden flower" in view["prompt"]
    session.play(grow(0, -2, "golden_flower"), *(grow(2, -row, "stem") for row in range(2, 11)))
    assert (scores(session)[0], english(session.view())["prizes"]) == (2, [])


def test_a_golden_tile_that_is_taken_off_by_a_correction_is_still_won():
    session = played("fairy", [*GOLDEN, *WINNING[:2], {"event": "tile", **FLOWER}, grow(0, -2, "golden_flower")])
    assert scores(session) == [2, 0, 0]


def test_an_undo_that_reopens_a_game_says_so_before_and_after():
    session = played("fyra", [START, *[FOUR] * 5], 2)
    preview = english(session.preview_undo())
    assert (preview["made"], preview["results"]) == (
        ["Undone: Ann matched all four corners!"],
        [session.outcome.text, ""],
    )
    assert "The game is no longer finished." in english(session.undo().said)


def test_a_die_that_is_changed_to_a_miss_gives_the_tile_back_and_says_so_first():
    session = played("fairy", PRUNING)
    change = english(session.preview(8, MISS))
    assert (change["scores"], change["later"]) == ([[0, 0, 0], [0, 1, 0]], [{"was": "Pruned.", "now": ""}])
    assert change["dropped"] == [
        {"number": 9, "was": "Pruned.", "why": "That tile stays, unless a die shows 4 or more."}
    ]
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


def test_edits_that_version_3_stored_keep_their_scores_and_winners(tmp_path):
    """That release wrote the file, and the standings in it. This one would have scored most of them otherwise."""
    shutil.copy(Path(__file__).parents[1] / "storage" / "stored" / "version-3-edits.sqlite3", tmp_path / FILE_NAME)
    for _ in ("as stored", "after a move of this release"):
        with closing(Store(tmp_path)) as store:
            games = store.history()
            assert {game.game for game in games} == {"fyra", "matchstix", "fairy", "refused"}
            for game in games:
                session = store.open(game.id)
                winners = list(session.outcome.winners) if session.outcome else []
                assert (scores(session), winners) == (game.scores, game.winners)
                session.edit(1, session.moves[0].json)
                session.undo()
                assert scores(session) == game.scores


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
