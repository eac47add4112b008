"""What the tracker does for every game: mending, asking, and remembering through a restart."""

from contextlib import closing
from dataclasses import replace

import pytest

from companion.games.setup import make_setup
from companion.storage.store import Store
from tests.english import english
from tests.tracking.made_up import FyraTable


@pytest.fixture
def table():
    table = FyraTable()
    table.rest()
    return table


def players(table):
    return [move.state.last.player for move in table.session.moves if move.json["event"] in ("place", "four")]


def test_a_move_that_no_arm_vouched_for_is_mended_when_the_next_arms_show_it_wrong(table):
    for player, tile in enumerate([(3, 1, "BRRY"), (-1, 0, "BRWB")]):
        table.lay(player, *tile)
        table.rest()
    table.reach(0, table.middle(1, 0))  # a four so neat that no picture shows it
    assert table.rest() == []
    table.lay(1, 0, 2, "RRBB")
    assert table.rest()[:2] == [("place", 0, 4, 0, True), ("place", 1, 0, 2)]  # the first is marked as mended
    assert players(table) == [0, 1, 0, 1]
    assert "put the last moves right" in english(table.tracker.shown())["remark"]["text"]


def test_questions_and_seats_survive_a_restart(tmp_path):
    table = FyraTable()
    with closing(Store(tmp_path)) as store:
        table.session = store.start("fyra", make_setup("fyra", 2))
        table.restart()
        table.rest()
        for player, tile in enumerate([(3, 1, "BRRY"), (-1, 0, "BRWB")]):
            table.lay(player, *tile)
            table.rest()
        table.lay(None, 1, 0, "BYRY")
        table.camera = replace(table.camera, turn=140, tilt=30)
        table.rest(photo=True)
        asked, seats = english(table.tracker.shown())["question"], table.tracker.best.seats
        assert asked and [seats.seat(player) for player in (0, 1)] == pytest.approx([0, 180], abs=1)
    with closing(Store(tmp_path)) as store:
        table.session = store.resume()
        table.restart()
        assert (english(table.tracker.shown())["question"], table.tracker.best.seats) == (asked, seats)
        table.answer("Player 1 matched all four")
        assert players(table) == [0, 1, 0]
