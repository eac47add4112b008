"""The events, the webhook and the overlay, with real servers on the loopback address."""

import json
import math
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from random import Random

import pytest
from visitors import eventually, host_of

from companion.cli import main
from companion.games import NAMES, load
from companion.play import events as feed
from companion.web import webhook
from companion.web.dashboard import Dashboard
from companion.web.webhook import Receiver

FOUR = {"event": "four"}


class Inbox(BaseHTTPRequestHandler):
    def do_POST(self):
        event = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.server.got.append(event)
        self.server.requests.append((self.path, self.headers))
        self.server.may_answer.wait()
        self.send_response(self.server.status)
        self.send_header("Location", "/elsewhere")
        self.end_headers()

    def log_message(self, *words):
        pass


@pytest.fixture
def receiver():
    """Its port is taken, but it refuses connections until it is started."""
    server = HTTPServer(("127.0.0.1", 0), Inbox, bind_and_activate=False)
    server.server_bind()
    server.got, server.requests, server.status, server.may_answer = [], [], 204, threading.Event()
    server.may_answer.set()
    with ExitStack() as stack:

        def start():
            server.server_activate()
            threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
            stack.callback(server.shutdown)

        server.start = start
        stack.callback(server.server_close)
        yield server
        server.may_answer.set()


@contextmanager
def posting_to(receiver, folder, login="", path="/"):
    url = f"http://{login}127.0.0.1:{receiver.server_port}{path}"
    with closing(Dashboard(folder, 0, lambda: None, webhook=Receiver.at(url))) as dashboard:
        dashboard.table.open()
        yield dashboard


def events_of(host, after=0):
    return host.get(f"/api/events?after={after}").json["events"]


def plain(events):
    return [{name: value for name, value in event.items() if name not in ("n", "t", "game")} for event in events]


def test_taps_undos_and_the_result_are_numbered_events_with_the_scores(dashboard):
    host = host_of(dashboard)
    host.start_fyra()
    host.play(*[FOUR] * 5)
    host.post("/api/game/undo", host.tap_body())
    host.post("/api/game/redo", host.tap_body())
    host.post("/api/game/edit", host.tap_body() | {"number": 2})
    events = events_of(host)
    assert [(event["n"], event["game"]) for event in events] == [(n, "fyra") for n in range(1, 14)]
    assert plain(events)[0] == {"event": "start", "title": "Fyra", "players": ["Ada", "Ben"], "scores": [0, 0]}
    assert plain(events)[6:] == [
        {"event": "place", "player": 0, "overlap": 4, "draw": 0, "scores": [2, 6]},
        {"event": "out", "player": 0, "scores": [2, 6]},
        {"event": "result", "winners": [0], "scores": [2, 6]},
        {"event": "changed", "by": "undo", "scores": [2, 2]},
        {"event": "changed", "by": "redo", "scores": [2, 6]},
        {"event": "result", "winners": [0], "scores": [2, 6]},
        {"event": "changed", "by": "edit", "scores": [2, 2]},
    ]
    assert (events_of(host, 11), events_of(host, 500)) == (events[11:], events)  # 500 is from before a restart


def test_a_listener_waits_for_the_next_event_and_a_crowd_of_them_holds_up_no_tap(dashboard):
    host = host_of(dashboard)
    host.start_fyra()

    def next_event():
        return eventually(lambda: events_of(host, 2))[0]["event"]

    with ThreadPoolExecutor(45) as pool:
        heard = [pool.submit(next_event) for _ in range(45)]
        assert host.play(FOUR).status == 200
    assert {future.result() for future in heard} == {"place"}


@pytest.mark.parametrize("game", NAMES)
def test_a_listeners_scores_stay_right_through_moves_and_undos(dashboard, game):
    dashboard.table.start(game, ["Ann", "Bo", "Cy"], {})
    session, rng = dashboard.table.activity.session, Random(3)
    for event in [*load(game).playout(session.setup, rng)[:-1][:40], {"event": "finish"}]:
        session.play(event)
        if rng.random() < 0.1:
            session.undo()
            assert dashboard.table.events.after(0, 0)[-1]["scores"] == session.rules.scores(session.state)
            session.play(event)
        assert dashboard.table.events.after(0, 0)[-1]["scores"] == session.rules.scores(session.state)
    last = events_of(host_of(dashboard))[-1]
    assert (last["event"], last["winners"]) == ("result", list(session.outcome.winners))


def test_there_is_no_result_while_a_last_card_may_be_scored(dashboard):
    dashboard.table.start("matchstix", ["Ann", "Bo"], {})
    session = dashboard.table.activity.session
    session.play({"event": "pile", "count": 0})
    for _ in range(2):
        session.play(session.rules.moves(session.state)[0])
    assert session.outcome and dashboard.table.events.after(0, 0)[-1]["event"] != "result"
    session.play(session.view().closing.event)
    assert dashboard.table.events.after(0, 0)[-1]["event"] == "result"


def test_a_change_to_a_past_game_and_a_private_hand_are_no_events(dashboard):
    host = host_of(dashboard)
    host.start_fyra()
    host.start_fyra()
    host.post("/api/phone/seat", {"key": host.state()["key"], "seat": 0})
    assert host.post("/api/phone/hand", {"hand": [["white"] * 4]}).json["state"]["view"]["hand"]
    assert host.post("/api/game/play", {"id": 1, "seen": 1, "tap": "t", "events": [FOUR]}).status == 200
    assert [event["event"] for event in events_of(host)] == ["start", "begin"] * 2


def test_a_receiver_gets_every_event_of_a_demo_once_and_in_order(receiver, tmp_path):
    receiver.start()
    with posting_to(receiver, tmp_path, "lights:p%40ss@", "/hook/ü?room=1") as dashboard:
        dashboard.table.demonstrate(["fyra"], speed=math.inf)
        moves = [line for line in dashboard.table.activity.source.film.events if line["event"] == "place"]
        while not (receiver.got and receiver.got[-1]["event"] == "result"):
            seen = len(receiver.got)
            eventually(lambda seen=seen: len(receiver.got) > seen)
        assert receiver.got == events_of(host_of(dashboard))
    assert [event["n"] for event in receiver.got] == list(range(1, len(receiver.got) + 1))
    placed = [(event["player"], event["overlap"]) for event in receiver.got if event["event"] == "place"]
    assert placed == [(move["player"], move["overlap"]) for move in moves]
    path, headers = receiver.requests[0]
    assert (path, headers["Authorization"]) == ("/hook/%C3%BC?room=1", "Basic bGlnaHRzOnBAc3M=")


def test_a_dead_receiver_costs_no_move_and_catches_up_on_as_many_as_are_kept(receiver, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(feed, "KEPT", 4)
    monkeypatch.setattr(webhook, "RETRY_SECONDS", 0.02)
    with posting_to(receiver, tmp_path, path="/secret") as dashboard:
        host = host_of(dashboard)
        host.start_fyra()
        assert [host.play(FOUR).status for _ in range(4)] == [200] * 4
        eventually(lambda: caplog.records)
        receiver.start()
        eventually(lambda: receiver.got and receiver.got[-1]["n"] == 6)
    assert [event["n"] for event in receiver.got] == [3, 4, 5, 6]
    assert len(caplog.records) == 1 and "not taking events" in caplog.text and "secret" not in caplog.text


def test_what_piled_up_in_a_long_outage_is_not_sent(receiver, tmp_path, monkeypatch):
    monkeypatch.setattr(webhook, "RETRY_SECONDS", 0.02)
    monkeypatch.setattr(webhook, "OUTAGE_SECONDS", 0.05)
    with posting_to(receiver, tmp_path) as dashboard:
        dashboard.table.start("refused", ["Ann", "Bo"], {})
        eventually(lambda: dashboard._webhook._unreachable_since)
        eventually(lambda: not dashboard._webhook._unreachable_since)
        receiver.start()
        dashboard.table.activity.session.play({"event": "end_turn"})
        assert eventually(lambda: receiver.got)[0]["n"] == 2


@pytest.mark.parametrize("status", [204, 307, 500])
def test_a_receiver_that_hangs_delays_no_move_and_gets_nothing_twice(receiver, tmp_path, status):
    receiver.status = status
    receiver.may_answer.clear()
    receiver.start()
    with posting_to(receiver, tmp_path) as dashboard:
        host = host_of(dashboard)
        host.start_fyra()
        assert host.play(FOUR).status == 200 and len(eventually(lambda: receiver.got)) == 1
        receiver.may_answer.set()
        eventually(lambda: len(receiver.got) >= 3)
    assert [(event["n"], path) for event, (path, _) in zip(receiver.got, receiver.requests, strict=True)] == [
        (n, "/") for n in (1, 2, 3)
    ]


@pytest.mark.parametrize("url", ["", "127.0.0.1:80", "ftp://127.0.0.1/", "http://", "http://127.0.0.1:x", "http://a b"])
def test_a_bad_address_is_refused_at_the_start(tmp_path, capsys, monkeypatch, url):
    monkeypatch.setattr(socket, "create_connection", None)
    assert main(["serve", "--webhook", url, "--data", str(tmp_path), "--no-browser", "--port", "0"]) == 1
    assert "A webhook needs an address" in capsys.readouterr().err


def test_the_cameras_questions_are_events_too(dashboard):
    host = host_of(dashboard)
    host.post("/api/start/fyra", {"players": ["Ada", "Ben"]})
    host.post("/api/camera/photo", (Path(__file__).parents[2] / "sample_images" / "fyra-2.jpg").read_bytes())
    asked = [event["why"] for event in events_of(host) if event["event"] == "question"]
    assert host.state()["camera"]["question"]["text"] in asked
