"""A robot in a stored game, where people undo, tap twice and restart."""

import shutil
from contextlib import closing
from pathlib import Path

import pytest

from companion.errors import CompanionError
from companion.games.setup import make_setup
from companion.play.activities.robots import Robots
from companion.scorekeeping.session import Stale
from companion.storage import keepsakes
from companion.storage.database import FILE_NAME
from companion.storage.export import game_json
from companion.storage.store import Store
from companion.words.encoding import in_words

START = {"event": "begin", "tiles": [["red", "blue", "yellow", "white"], ["yellow", "white", "blue", "red"]]}
HAND = [("red", "red", "blue", "white"), ("white", "yellow", "yellow", "blue"), ("blue", "red", "blue", "yellow")]


@pytest.fixture
def store(tmp_path):
    with closing(Store(tmp_path)) as store:
        yield store


def robot_first(store):
    session = store.start("fyra", make_setup("fyra", ["Robot", "Ann"], seats=[{"robot": 2}, {"avatar": "owl"}]))
    session.play(START)
    return session, Robots(session)


def shown(robots):
    robots.think()
    return in_words(robots.shown())


def asked(robots):
    return shown(robots)[0]["request"]


def test_its_hand_its_spot_and_its_move_outlast_a_restart(tmp_path, store):
    _, robots = robot_first(store)
    assert asked(robots)["wants"] == 3
    robots.show(0, HAND)
    robots.mark_spot(0, [0, 0, 0.3, 0.4])
    before = shown(robots)
    store.close()
    with closing(Store(tmp_path)) as again:
        assert shown(Robots(again.resume())) == before
        assert in_words(again.people.everyone()) == [{"name": "Ann", "avatar": "owl", "solved": {}}]
    assert (before[0]["hand"], before[0]["spot"], before[0]["request"]["task"]) == (HAND, (0, 0, 0.3, 0.4), True)


def test_done_counts_once_and_an_undo_gives_the_tile_back(store):
    session, robots = robot_first(store)
    robots.show(0, HAND)
    first = asked(robots)
    robots.done(0, first["number"])
    with pytest.raises(Stale):
        robots.done(0, first["number"])
    assert (len(session.moves), len(robots.hand(0)), session.state.turn) == (2, 2, 1)
    session.undo()
    assert (len(robots.hand(0)), asked(robots)["marks"]) == (3, first["marks"])


def test_a_tile_that_is_lifted_from_its_spot_is_still_its_own(store):
    _, robots = robot_first(store)
    robots.sees(0, HAND)
    first = asked(robots)
    robots.sees(0, [tile[1:] + tile[:1] for tile in HAND[1:]])
    assert asked(robots) == first


@pytest.mark.parametrize(("seat", "spot"), [(1, [0, 0, 1, 1]), (0, [0.5, 0.5, 0.5, 0.5]), (0, [0, 0, 2, 1]), (0, "x")])
def test_a_spot_that_is_none_is_refused(store, seat, spot):
    _, robots = robot_first(store)
    with pytest.raises(CompanionError):
        robots.mark_spot(seat, spot)
    assert robots.spots == {}


def test_a_head_start_wins_games_but_sets_no_record_and_a_robot_has_none(store):
    session = store.start("refused", make_setup("refused", ["Ann", "Robot"], seats=[{"head_start": 3}, {"robot": 1}]))
    session.play({"event": "score", "player": 1, "score": 4})
    session.play({"event": "score", "player": 0, "score": 5})
    session.play({"event": "finish"})
    (ann,) = in_words(store.players())
    assert (ann["best"], ann["record"]) == ({"refused": 2}, {"refused": {"games": 1, "wins": 1}})
    assert b'"head_start": 3' in game_json(session)
    assert keepsakes.turning_point(session).number == 2
    with pytest.raises(CompanionError, match="at least two moves"):
        keepsakes.time_lapse(session)


def test_a_stored_file_keeps_its_robot_its_people_and_their_puzzles(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "storage" / "stored" / "version-3.sqlite3", tmp_path / FILE_NAME)
    with closing(Store(tmp_path)) as store:
        (robot,) = shown(Robots(store.resume()))
        assert (robot["hand"], robot["spot"]) == (HAND, (0, 0, 0.3, 0.4))
        assert in_words(store.people.everyone()) == [
            {"name": "Ann", "avatar": "owl", "solved": {"matchstix": {"2": 1}}}
        ]


@pytest.mark.parametrize("source", ["tap", "camera"])
def test_undoing_a_move_that_is_not_its_own_takes_nothing_from_its_hand(store, source):
    """A second photo takes the first one's move back in the same way."""
    session, robots = robot_first(store)
    robots.show(0, HAND)
    session.undo(source=source)
    session.play(START, source=source)
    assert list(robots.hand(0)) == HAND
    robots.done(0, asked(robots)["number"])
    session.play({"event": "four"})
    robots.show(0, drawn := [*robots.hand(0), ("white", "white", "red", "red")])
    session.undo(source=source)
    assert list(robots.hand(0)) == drawn
    session.undo(source=source)
    assert list(robots.hand(0)) == HAND


@pytest.mark.parametrize("seen", [{"event": "end_turn"}, {"event": "turn", "player": 1}])
def test_a_discard_that_the_camera_could_not_make_out_is_the_one_that_it_asked_for(store, seen):
    session = store.start("refused", make_setup("refused", ["Robot", "Ann"], seats=[{"robot": 3}, {}]))
    robots = Robots(session)
    session.subscribe(robots.changed)
    robots.show(0, ["fox:1/3", "bus:1/3", "owl:1/2", "train:1/4", "castle:1/4"])
    session.play(
        {"event": "draw", "pile": "draw"}, *({"event": "card", "card": f"{n}:1/2", "player": 0} for n in "abcde")
    )
    session.play({"event": "refuse", "owner": 0, "picture": "a"})
    while (request := robots._request(0)).events[-1].to_json()["event"] != "end_turn":
        robots.done(0, asked(robots)["number"])
    kept = [card for card in robots.hand(0) if card != request.piece]
    session.play(seen, source="camera")
    assert kept and list(robots.hand(0)) == kept


@pytest.mark.parametrize(
    ("game", "hand", "joining"),
    [
        ("fairy", [{"kind": "stem", "buds": "NS"}], {"event": "day", "number": 4}),
        ("refused", ["fox:1/3"], {"event": "turn", "player": 1}),
    ],
)
def test_a_first_photo_that_says_how_far_the_game_has_got_leaves_its_hand(store, game, hand, joining):
    session = store.start(game, make_setup(game, 3, seats=[{"robot": 1}, {}, {}]))
    (robots := Robots(session)).show(0, hand)
    session.play(joining, source="camera")
    assert len(robots.hand(0)) == 1
