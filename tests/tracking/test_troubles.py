"""Films with what a home does to them, through the real steadying, watcher and readers."""

import json

import cv2
import numpy as np
import pytest

from calibration.measuring.film_file import save_film
from calibration.measuring.troubles import TROUBLES, troubled
from companion.cli import main
from companion.games import load
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session
from companion.sources.source import Frame
from companion.staging.film.frames import frames
from companion.tracking.motion import is_upheaval
from companion.tracking.observation import Observation
from companion.tracking.replay import replay, replay_any, replay_dice
from companion.tracking.turns import Turns
from companion.tracking.visits import Visit
from companion.vision.reading import Reading


@pytest.fixture(scope="module")
def film():
    return load("fyra").equipment.demo()


def ten_a_second(shots):
    due = 0.0
    for time, picture in shots:
        if time >= due - 1e-6:
            due += 0.1
            yield Frame(picture, time)


@pytest.mark.parametrize("trouble", TROUBLES)
def test_every_move_goes_to_its_player_whatever_the_trouble(film, trouble):
    session = Session(load("fyra"), make_setup("fyra", 2))
    *_, result = replay(session, ten_a_second(troubled(film, trouble)))
    made = [(move.state.last.player, move.state.last.overlap) for move in session.moves if move.state.last]
    assert made == [(event["player"], event["overlap"]) for event in film.events]
    assert (result["scores"], result["winners"]) == (film.ending["scores"], [0])


def test_any_game_has_a_turn_for_each_arm_that_changed_the_table(film, tmp_path, capsys):
    assert main(["replay", "any", str(save_film(tmp_path, "game", "fyra", film, "in_the_hand")), "--json"]) == 0
    *turns, result = map(json.loads, capsys.readouterr().out.splitlines())
    assert result == {"event": "result"}
    for event in film.events:
        sides = [turn["side"] for turn in turns if event["from"] < turn["t"] < event["left"] + 0.8]
        seat = "NESW"[round(film.stage.seats[event["player"]] / 90) % 4]
        assert sides == [seat] or (sides == [] and event["overlap"] == 4)  # a four changes no colour
    assert len(turns) <= len(film.events)


def test_coloured_light_on_a_patterned_table_is_no_arm_and_holds_no_turn_up():
    checks = cv2.resize(np.random.default_rng(0).integers(70, 140, (36, 64), np.uint8), (1280, 720), interpolation=0)

    def shot(time):
        picture, reach = cv2.merge([checks] * 3), np.interp(time, (1, 1.5, 1.8, 2.3), (800, 300, 300, 800))
        if time > 1.6:
            cv2.circle(picture, (640, 300), 30, (20, 20, 20), -1)
        lit = picture[:200, : round(np.interp(time, (2, 2.3, 4, 4.8), (0, 130, 130, 500)))]
        lit[:] = np.clip(lit * (1.0, 1.3, 1.7), 0, 255)
        return Frame(cv2.line(picture, (640, 2000), (640, round(reach)), (60, 80, 170), 130), time)

    *turns, _ = replay_any(shot(tenth / 10) for tenth in range(95))
    assert [(turn["side"], turn["t"] < 3.2) for turn in turns] == [("S", True)]


def test_an_arm_so_near_the_camera_that_it_crosses_the_picture_is_one_turn(film):
    _, table = next(frames(film))
    height, width = table.shape[:2]

    def shot(time):
        picture, reach = table.copy(), np.interp(time, (1, 1.6, 2.6, 3.2), (-0.3, 1.05, 1.05, -0.3))
        if time > 2:
            cv2.circle(picture, (width // 3, height // 3), 25, (20, 20, 20), -1)
        tip = (round(width * (1 - reach)), round(height * (0.1 + 0.6 * reach)))
        return Frame(cv2.line(picture, (2 * width, -height // 2), tip, (60, 80, 130), round(0.4 * height)), time)

    assert [line.get("side") for line in replay_any(shot(t / 10) for t in range(45))] in (["E", None], ["N", None])
    three_sides = np.ones((100, 100), np.uint8)
    three_sides[50:] = 0
    assert not is_upheaval(three_sides) and is_upheaval(np.ones_like(three_sides))


def test_dice_are_read_once_for_each_throw_with_no_game_round_them():
    film = load("fairy").equipment.demo()
    throws = [event for event in film.events if event["event"] == "roll"]
    shots = (frame for frame in ten_a_second(frames(film)) if frame.time > throws[0]["from"] - 0.8)
    *rolls, _ = replay_dice(shots)
    assert [roll["dice"] for roll in rolls] == [sorted(throw["dice"]) for throw in throws]


@pytest.mark.parametrize(("hid_until", "turns"), [(1.6, 1), (1.0, 0)])
def test_a_change_is_a_turn_only_after_something_that_hid_the_table(hid_until, turns):
    lines, bare = [], np.full((300, 300, 3), 90, np.uint8)
    changed, swept = cv2.circle(bare.copy(), (250, 60), 12, (200, 200, 200), -1), np.ones((75, 75), np.uint8)
    visit = Visit(1.0, 1.8, np.array([300, 60]), np.array([250, 60]), swept, "E", 90, hid_until)
    observer = Turns(lines.append)
    observer.see(Observation(Reading(bare, "ok")))
    observer.see(Observation(Reading(changed, "ok"), 2.0, (visit,)))
    assert lines == [{"event": "turn", "side": "E"}] * turns
