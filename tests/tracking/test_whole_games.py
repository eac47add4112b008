"""From pixels to a winner, with the real readers."""

import gc
import json
import math
import threading
import weakref
from contextlib import closing

import numpy as np
import pytest

from calibration.measuring.film_file import save_film
from companion.cli import main
from companion.errors import CompanionError
from companion.games import load
from companion.games.setup import make_setup
from companion.scorekeeping.session import Session, Stale
from companion.sources.demo import Demo
from companion.sources.pushed import Pushed
from companion.sources.source import Frame
from companion.staging.film.frames import frames
from companion.storage.packs import teach_pack
from companion.tracking.follower import Follower
from companion.tracking.replay import replay
from companion.vision.teaching.pack import Pack, Sample
from tests.english import english
from tests.sources.playback import play_between

WAIT = 120  # seconds; only a failing test waits so long


class Watched(Follower):
    def __init__(self):
        self.changed, self.activities = threading.Condition(), set()
        super().__init__(self.note)

    def note(self):
        self.activities.add(english(self.status())["activity"])
        with self.changed:
            self.changed.notify_all()

    def until(self, condition):
        with self.changed:
            assert self.changed.wait_for(condition, WAIT)

    def until_ended(self):
        self.until(lambda: english(self.status())["fault"])
        assert english(self.status())["fault"]["code"] == "ended"


@pytest.fixture
def follower():
    follower = Watched()
    yield follower
    follower.close()


@pytest.fixture(scope="module")
def film():
    return load("fyra").equipment.demo()


@pytest.fixture(scope="module")
def pictures(film):
    """The table at the start and after each of the first two moves."""
    times = [0.0] + [event["left"] + 0.3 for event in film.events[:2]]
    shots = frames(film)
    return [next(picture for time, picture in shots if time >= wanted) for wanted in times]


def test_replay_prints_every_move_in_time_and_then_the_result(film, tmp_path, capsys):
    video = save_film(tmp_path, "game", "fyra", film)
    assert main(["replay", "fyra", str(video), "--players", "2", "--json"]) == 0
    *lines, out, result = map(json.loads, capsys.readouterr().out.splitlines())
    assert len(lines) == len(film.events)
    for line, event in zip(lines, film.events, strict=True):
        assert event["from"] < line.pop("t") < event["left"] + 0.7
        assert line.items() <= event.items()
    assert (out["event"], out["player"]) == ("out", 0)
    assert (result["scores"], result["winners"]) == (film.ending["scores"], [0])
    assert result["table"]["counts"] == film.ending["table"]["counts"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [(["missing.mp4", "--players", "2"], "no video called"), (["missing.mp4", "--players", "9"], "1 to 4 players")],
)
def test_replay_names_what_is_wrong(arguments, words, capsys):
    assert main(["replay", "fyra", *arguments]) == 1
    assert words in capsys.readouterr().err


def test_a_hard_shadow_beside_the_pile_is_not_waited_for_as_an_arm(film):
    def shaded(time, picture):
        if time > film.events[0]["left"]:
            height, width = picture.shape[:2]
            picture[height // 3 : 2 * height // 3, 3 * width // 5 :] //= np.array([2, 3, 4], np.uint8)
        return Frame(picture, time)

    *lines, _ = replay(Session(load("fyra"), make_setup("fyra", 2)), (shaded(*frame) for frame in frames(film)))
    fours = [event for event in film.events if event["overlap"] == 4]
    heard = [line["t"] for line in lines if line.get("overlap") == 4]
    assert heard == pytest.approx([event["left"] + 0.2 for event in fours], abs=0.5)


def test_replay_refuses_the_pack_of_another_game(tmp_path, capsys):
    teach_pack("tiles", tmp_path, [Sample("star", np.zeros((40, 40, 3), np.uint8))])
    assert main(["replay", "fairy", "game.mp4", "--players", "3", "--pack", str(tmp_path)]) == 1
    assert "holds pieces of tiles" in capsys.readouterr().err


def test_the_matchstix_demo_plays_live_to_its_winner(follower):
    demo = Demo("matchstix", speed=math.inf)
    session = Session(load("matchstix"), make_setup("matchstix", demo.players))
    session.play(*demo.opening)
    follower.follow("matchstix", session)
    follower.use_source(demo)
    follower.until_ended()
    assert [move.state.last.player for move in session.moves[1:]] == [event["player"] for event in demo.film.events]
    assert session.outcome.winners
    assert {"watching", "hand", "reading"} <= follower.activities


def test_a_game_goes_on_from_photos(follower, pictures):
    session = Session(load("fyra"), make_setup("fyra", 2))
    follower.follow("fyra", session)
    for picture in pictures:
        assert follower.photo(picture).status == "ok"
    assert [move.json["event"] for move in session.moves] == ["table", "place", "place"]
    assert english(follower.status())["activity"] == "off"
    with pytest.raises(Stale):
        follower.answer(1, 0)


def test_carrying_on_needs_a_table_and_then_takes_it(follower, pictures):
    session = Session(load("fyra"), make_setup("fyra", 2))
    follower.follow("fyra", session)
    with pytest.raises(CompanionError, match="sees no pieces"):
        follower.carry_on()
    follower.photo(pictures[2])
    session.undo()
    follower.carry_on()
    assert (len(session.state.pile), session.moves[-1].source) == (13, "tap")


def test_with_no_game_a_mirrored_phone_is_just_read(follower, pictures):
    clock = iter(range(10**6))
    phone = Pushed(clock=lambda: next(clock) / 1e4 + len(sent))
    sent = []
    follower.follow("fyra")
    follower.mirror(True)
    follower.use_source(phone)
    while follower.reading is None:
        sent.append(phone.push(np.ascontiguousarray(pictures[0][:, ::-1])))
        with follower.changed:
            follower.changed.wait(0.1)
        assert len(sent) < WAIT * 10
    assert np.array_equal(follower.reading.picture, pictures[0])
    assert len(follower.reading.table["cells"]) == 8


def test_a_pause_holds_the_game_and_what_was_played_meanwhile_is_caught_up(follower, film):
    demo, session = Demo("fyra", speed=math.inf), Session(load("fyra"), make_setup("fyra", 2))
    play_between(demo, hold=0.9)
    follower.follow("fyra", session)
    follower.use_source(demo)
    follower.until(lambda: session.moves)
    follower.pause()
    assert english(follower.status())["activity"] == "paused"
    play_between(demo, film.events[0]["left"], film.events[1]["from"])
    follower.pause(False)
    follower.until(lambda: len(session.moves) == 2)
    assert session.state.last.overlap == film.events[0]["overlap"]


def test_what_one_games_reader_has_worked_out_is_let_go_when_another_game_begins():
    _, picture = next(frames(load("fairy").equipment.demo()))
    pack = Pack("fairy", load("fairy").equipment.house_pack().samples)  # its own, which no other test's reading holds
    with closing(Follower()) as follower:
        follower.follow("fairy", pack=pack)
        library = weakref.ref(follower.photo(picture).named[0].library)
        follower.follow("fairy", pack=pack)
        assert follower.photo(picture).named[0].library is library()
        follower.follow("fyra")
        gc.collect()
        assert library() is None
