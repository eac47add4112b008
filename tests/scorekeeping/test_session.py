import json
from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from companion.games import load
from companion.games.engine import Illegal, Malformed
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session, Stale
from tests.english import english

BEGIN = {"event": "begin", "tiles": [["red", "blue", "yellow", "white"], ["yellow", "white", "blue", "red"]]}
FOUR = {"event": "four"}
TILE = ["red", "red", "white", "red"]
PLACE = {"event": "place", "col": -1, "row": 0, "corners": TILE}


@pytest.fixture
def session():
    session = Session(load("fyra"), make_setup("fyra", ["Ann", "Bo"]))
    session.play(BEGIN)
    return session


def test_several_events_are_played_together_or_not_at_all(session):
    with pytest.raises(Illegal):
        session.play(FOUR, PLACE | {"col": 0})
    assert (session.version, session.state.hands) == (1, (3, 3))
    session.play(FOUR, FOUR)
    session.undo()
    assert session.state.hands == (3, 3)


def test_undo_and_redo_go_all_the_way(session):
    session.play(PLACE)
    end = session.state
    session.undo()
    session.undo()
    with pytest.raises(Illegal, match="nothing to undo"):
        session.undo()
    session.redo()
    session.redo()
    assert (session.state, session.version) == (end, 6)
    session.undo()
    session.play(FOUR)
    assert not english(session.view())["can_redo"]


def test_later_moves_follow_an_edit_and_it_can_be_undone(session):
    session.play(FOUR)
    session.play(FOUR)
    session.edit(2)
    assert (session.state.hands, english(session.story())[-1]["said"]) == (
        (2, 3),
        "Ann matched all four corners! Bo's turn.",
    )
    session.undo()
    session.edit(2, PLACE)
    assert [move["scores"] for move in english(session.story())] == [[2, 2], [4, 2], [4, 2]]
    with pytest.raises(Illegal):
        session.edit(2, PLACE | {"col": 0})


def test_a_move_that_an_edit_made_impossible_is_marked_not_lost():
    session, stick = Session(load("matchstix"), make_setup("matchstix", 2)), [[0, 0], [0, 1]]
    session.play({"event": "action", "lay": stick})
    session.play({"event": "action", "lift": stick, "lay": [[1, 0], [1, 1]]})
    session.edit(1)
    assert english(session.story())[0]["skipped"] == "There is no stick there to pick up."


def test_a_tap_sent_twice_counts_once(session):
    assert session.play(FOUR, seen=1, tap="a") == session.play(FOUR, seen=1, tap="a")
    assert session.state.hands == (2, 3)


def test_of_taps_at_the_same_moment_one_wins(session):
    barrier = Barrier(4)

    def tap(name):
        barrier.wait()
        session.play(FOUR, seen=1, tap=name)

    with ThreadPoolExecutor(4) as pool:
        taps = [pool.submit(tap, name) for name in "abcd"]
    assert sum(isinstance(tap.exception(), Stale) for tap in taps) == 3
    assert session.state.hands == (2, 3)


def test_subscribers_hear_even_if_one_of_them_fails(session):
    heard = []
    session.subscribe(lambda change: 1 / 0)
    unsubscribe = session.subscribe(lambda change: heard.append(english(change.said)))
    session.play(FOUR, source="camera")
    session.undo(source="camera")
    unsubscribe()
    session.redo()
    assert heard == ["Ann matched all four corners! Bo's turn.", "Taken back. Ann's turn."]


def test_scrubbing(session):
    session.play(PLACE, picture=b"jpeg")
    assert [len(english(session.view(at=move))["table"]["cells"]) for move in range(3)] == [0, 8, 10]
    assert english(session.view(at=2))["picture"] == 2
    with pytest.raises(Malformed):
        english(session.view(at=3))


def test_a_hand_is_private_and_follows_moves_and_undo(session):
    others = json.dumps(
        [english(session.view()), english(session.view(1)), english(session.hints(1)), english(session.story())]
    )
    session.show_hand(0, [TILE, ["blue", "blue", "blue", "red"]])
    assert (
        json.dumps(
            [english(session.view()), english(session.view(1)), english(session.hints(1)), english(session.story())]
        )
        == others
    )
    session.play(PLACE)
    assert len(english(session.view(0))["hand"]) == 1
    session.undo()
    assert len(english(session.view(0))["hand"]) == 2


@pytest.mark.parametrize("event", [[], FOUR | {"note": float("nan")}, FOUR | {"note": "x" * 200_000}, {"event": "fly"}])
def test_what_could_not_be_stored_is_refused(session, event):
    with pytest.raises(Malformed):
        session.play(event)
    assert session.version == 1
