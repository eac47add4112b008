from functools import partial

import cv2
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from calibration.measuring.films.stage import Shoot
from calibration.styles.fyra import any_style
from calibration.training.tables.fyra import any_pile
from companion.games.fyra.film import scenes
from companion.sources.source import Frame
from companion.staging.camera import Pose
from companion.staging.film import Film, Touch
from companion.staging.film.frames import frames
from companion.tracking.places.registration import Pose as GridPose
from companion.tracking.places.registration import poses, project
from companion.tracking.seats import Seats, apart
from companion.tracking.steadying import Steadier
from companion.tracking.watcher import Feedback, Watcher
from companion.vision.geometry import turn_of
from companion.vision.masks import share_under

PILE = Pose().rectangle(90, 45)


def empty_film(seed):
    rng = np.random.default_rng(seed)
    stage = Shoot(seed, 360, 10).stage(rng, 4, Pose().rectangle(600, 400))
    pile = partial(scenes.lay_pile, tiles=any_pile(rng, 2), style=any_style(rng), pose=Pose(-11, -11))
    return Film(stage, rng, {"pile": pile})


def stills(film):
    """Those in which the pile is in view."""
    watcher, feedback, passed = None, Feedback(), []
    for time, picture in frames(film):
        watcher = watcher or Watcher(Frame(picture, time))
        stable, feedback = watcher.watch(Frame(picture, time), feedback).stable, Feedback()
        if stable and not share_under(stable.cover, film.stage.camera.project(PILE), picture.shape):
            passed.append(stable)
            feedback.explained.append(stable)
    return passed


@pytest.mark.parametrize("seed", range(4))
def test_each_arm_is_traced_to_its_side_and_the_table_passed_on_soon_after(seed):
    film = empty_film(seed)
    for player in range(4):
        film.reach(player, Touch((0, 0)), events=[{"player": player}])
    passed, pile = stills(film), film.stage.camera.project(PILE)
    for event in film.events:
        during = [stable for stable in passed if event["from"] < stable.time < event["left"] + 0.5]
        assert during[-1].time > event["left"] - 0.3
        visits = [visit for stable in during for visit in stable.visits]
        over = max(visits, key=lambda visit: share_under(visit.swept, pile, during[0].picture.shape))
        assert apart(over.bearing, film.stage.seats[event["player"]]) < 25


@pytest.mark.parametrize(("seed", "pause"), [(1, 0), (2, 0), (1, -0.2)])
def test_the_table_is_glimpsed_between_two_arms_that_leave_it_no_rest(seed, pause):
    film = empty_film(seed)
    film.reach(0, Touch((0, 0)), events=[{}], pause=pause)
    film.reach(2, Touch((0, 0)))
    between = [stable for stable in stills(film) if abs(stable.time - film.events[0]["left"]) < 0.4]
    assert between and (pause == 0 or between[0].glimpse)


def test_an_arm_that_went_while_the_picture_was_black_makes_no_visit_when_it_comes_back():
    film = empty_film(1)
    film.reach(0, Touch((0, 0), seconds=2), events=[{}])
    film.wait(2)
    watcher, back = None, film.events[0]["left"] + 0.5
    for time, picture in frames(film):
        watcher = watcher or Watcher(Frame(picture, time))
        watcher.watch(Frame(picture // 40 if back - 2 < time < back else picture, time), Feedback())
    assert [visit.end < back for visit in watcher.finish(Feedback())[1]] == [True]


def test_a_table_where_nothing_happens_is_passed_on_once():
    film = empty_film(1)
    film.wait(5)
    assert len(stills(film)) == 1


def test_a_lamp_and_a_knock_bring_a_fresh_look():
    film = empty_film(2)
    film.switch_lamp()
    film.knock()
    times = [stable.time for stable in stills(film)]
    assert any(1 <= time < 2 for time in times)
    assert 2.25 < times[-1] < 2.8


def test_a_hand_that_rests_on_the_pieces_covers_them_and_one_beside_them_does_not():
    film = empty_film(0)
    film.reach(0, Touch((0, 0), seconds=2), events=[{}], linger=2.5)
    times = [stable.time for stable in stills(film)]
    assert not any(1.7 < time < 3.4 for time in times)
    assert any(3.4 < time < film.events[0]["left"] - 1 for time in times)


def test_seats_not_yet_seen_are_spread_clockwise_between_those_that_were():
    seats = Seats.unknown(4)
    assert seats.whose(90) == (None, False)
    seats = seats.learnt(0, 350)
    assert [seats.whose(bearing) for bearing in (85, 175, 260)] == [(1, True), (2, True), (3, True)]
    assert not seats.whose(35)[1]


def test_one_stray_arm_does_not_move_a_seat():
    seats = Seats.unknown(2)
    for bearing in (355, 5, 170):
        seats = seats.learnt(0, bearing)
    assert apart(seats.seat(0), 0) < 1


@given(st.integers(0, 3), st.tuples(st.integers(-9, 9), st.integers(-9, 9)), st.integers(0, 99))
def test_any_turn_and_shift_of_a_grid_is_found_again(turns, shift, seed):
    rng, pose = np.random.default_rng(seed), GridPose(turns, shift)
    read = {(col, row): int(rng.integers(4)) for col in range(5) for row in range(3)}
    assert (pose, len(read)) in poses(read, {pose(cell): label for cell, label in read.items()})
    assert project(pose.grid(np.eye(3)), pose((2, 1)))[0] == pytest.approx((2, 1))


def test_a_camera_that_is_carried_round_a_bare_table_is_followed_by_the_grain():
    grain = cv2.GaussianBlur(np.random.default_rng(0).normal(0, 1, (720, 1280)), (0, 0), 3)
    table = cv2.merge([np.clip(np.linspace(90, 170, 1280) + 45 * grain, 0, 255).astype(np.uint8)] * 3)
    steadier = Steadier(Frame(table, 0).thumbnail)
    assert steadier.is_shaky(0)  # too few landmarks to steady by
    steadier.follow(Frame(cv2.rotate(table, cv2.ROTATE_180), 1).thumbnail, 1)
    assert abs(turn_of(steadier.transform, (0, 0))) == pytest.approx(180, abs=2)
