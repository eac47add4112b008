"""A whole evening of tabs, taps and odd requests."""

import json
import logging
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from random import Random

import pytest
from visitors import Visitor, eventually, host_of, phone_of

from companion import limits
from companion.cli import main
from companion.games import NAMES
from companion.play import changes
from companion.web import dashboard as dashboard_module
from companion.web.app import create_app
from companion.web.dashboard import Dashboard
from companion.web.guard import Pace
from companion.web.listener import THREADS

FOUR = {"event": "four"}


@contextmanager
def port_in_use():
    with socket.create_server(("127.0.0.1", 0)) as holder:
        yield holder.getsockname()[1]


def test_serve_prints_an_address_that_answers_and_stops_cleanly(tmp_path):
    command = ["-c", "from companion.cli import main; raise SystemExit(main())", "--port", "0", "--no-browser"]
    options = ["--data", str(tmp_path), "--source", "no such camera"]
    with subprocess.Popen(
        [sys.executable, *command, *options], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as serve:
        try:
            host = Visitor(int(re.search(rb"http://127\.0\.0\.1:(\d+)/", serve.stdout.readline())[1]))
            assert b"Table Companion" in host.get("/").body
            eventually(lambda: "No camera called no such camera" in host.state()["camera"]["words"])
        finally:
            serve.send_signal(signal.SIGTERM)
        assert serve.communicate()[1] == b""
    assert serve.returncode == 0 or sys.platform == "win32"  # where that signal simply ends the process


def test_a_request_to_stop_is_heeded_whichever_thread_it_reaches(tmp_path):
    program = f"""
import pathlib, signal, threading
from companion.web.dashboard import Dashboard
dashboard = Dashboard(pathlib.Path({str(tmp_path)!r}), 0)
threading.Timer(0.5, signal.raise_signal, [signal.SIGINT]).start()
signal.signal(signal.SIGINT, signal.default_int_handler)
dashboard.run(open_browser=False)
dashboard.close()
"""
    assert subprocess.run([sys.executable, "-c", program], timeout=20).returncode == 0


def test_a_port_in_use_is_named_and_the_data_folder_is_let_go(tmp_path, capsys):
    with port_in_use() as port:
        assert main(["serve", "--port", str(port), "--data", str(tmp_path), "--no-browser"]) == 1
    assert f"Port {port} is in use" in capsys.readouterr().err
    Dashboard(tmp_path, 0).close()


def test_a_restart_gets_the_same_port_though_a_page_was_connected(tmp_path):
    first = Dashboard(tmp_path, 0)
    page = Visitor(first.port).connect()
    page.request("GET", "/")
    page.getresponse().read()
    first.close()
    page.close()
    with closing(Dashboard(tmp_path, first.port)) as second:
        assert Visitor(second.port).get("/").status == 200


def test_with_no_port_asked_for_a_busy_one_is_stepped_round(tmp_path, monkeypatch):
    with port_in_use() as port:
        monkeypatch.setattr(dashboard_module, "USUAL_PORT", port)
        running = Dashboard(tmp_path)
        running.close()
    assert running.port != port


def test_a_missing_video_is_named(tmp_path, capsys):
    assert main(["--source", "nowhere.mp4", "--port", "0", "--data", str(tmp_path), "--no-browser"]) == 1
    assert "no video or folder called nowhere.mp4" in capsys.readouterr().err


def test_a_second_copy_on_the_same_folder_is_refused(dashboard, tmp_path, capsys):
    assert main(["--port", "0", "--data", str(tmp_path), "--no-browser"]) == 1
    assert "already" in capsys.readouterr().err


def test_a_move_is_pushed_to_a_waiting_page(dashboard):
    host = host_of(dashboard)
    host.start_fyra()
    state = host.state()
    with ThreadPoolExecutor() as pool:
        waiting = pool.submit(host.get, f"/api/state?run={state['run']}&seen={state['number']}")
        host.play(FOUR)
        assert waiting.result().json["state"]["number"] > state["number"]
    assert host.state()["said"][-1]["text"].startswith("Ada matched all four")


def test_abandoned_tabs_never_use_up_the_threads(dashboard, monkeypatch):
    monkeypatch.setattr(changes, "WAIT_SECONDS", 600)  # so that no thread comes free merely by waiting
    host = host_of(dashboard)
    host.start_fyra()
    eventually(lambda: host.state()["number"] == host.state()["number"])
    state = host.state()
    tabs = [host.connect() for _ in range(2 * THREADS)]
    for number, tab in enumerate(tabs):
        path = f"/api/state?run={state['run']}&seen={state['number']}"
        tab.request("GET", path, headers={"Cookie": f"companion-browser={number}"})
    assert host.play(FOUR).status == 200
    answers = [json.load(tab.getresponse()) for tab in tabs]
    for tab in tabs:
        tab.close()
    assert answers.count({"crowded": True}) >= THREADS - changes.MOST_WAITING


def test_a_tap_sent_twice_counts_once(dashboard):
    host = host_of(dashboard)
    host.start_fyra()
    body = host.tap_body(FOUR)
    assert [host.post("/api/game/play", body).status for _ in range(2)] == [200, 200]
    assert host.state()["view"]["move_count"] == 2


def test_of_two_phones_tapping_at_once_one_wins_and_the_other_is_told(dashboard):
    phones = [phone_of(dashboard), phone_of(dashboard)]
    phones[0].start_fyra()
    bodies = [phone.tap_body(FOUR) for phone in phones]
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda phone, body: phone.post("/api/game/play", body), phones, bodies))
    won, lost = sorted(answers, key=lambda answer: answer.status)
    assert (won.status, lost.status) == (200, 409)
    assert "moved on" in lost.json["error"]
    assert phones[0].state()["view"]["move_count"] == 2


def test_a_tap_meant_for_the_last_game_does_not_land_in_this_one(dashboard):
    host = host_of(dashboard)
    host.start_fyra()
    late = host.tap_body(FOUR)
    host.start_fyra()
    assert "no longer on the table" in host.post("/api/game/play", late).json["error"]


@pytest.mark.parametrize("path", ["/api/camera/photo", "/api/teach/fairy/import", "/api/phone/frame", "/api/game/play"])
def test_too_big_an_upload_is_refused_before_it_is_sent(dashboard, path):
    answer = host_of(dashboard).ask("POST", path, headers={"Content-Length": str(limits.UPLOAD_BYTES + 1)})
    assert answer.status == 413
    assert re.search(r"too big.* MB", answer.json["error"])


def test_a_device_that_asks_too_fast_is_refused_until_the_next_second(dashboard, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 5)
    now = [0.0]
    client = create_app(dashboard.table, dashboard.sharing, Pace(lambda: now[0])).test_client()
    assert [client.get("/api/state").status_code for _ in range(7)] == [200] * 5 + [429] * 2
    assert client.get("/api/state", environ_base={"REMOTE_ADDR": "127.0.0.2"}).status_code == 200
    now[0] += 1
    assert client.get("/api/state").status_code == 200


FIELDS = "key seen tap events number hand at players options seat insist on question choice foul camera".split()  # noqa: SIM905
FIELDS += "faces lesson index label turns grid col row skip event player sticks kind buds card corners".split()  # noqa: SIM905
ATOMS = [
    None,
    True,
    False,
    0,
    1,
    -1,
    2,
    7,
    10**9,
    10**30,
    0.5,
    float("nan"),
    "",
    "red",
    "stem:NS",
    "\ud800",
    "\0",
    "place",
]
RAW = [
    b"",
    b"{",
    b"[]",
    b"null",
    b"\xff\xfe",
    b"[" * 5000,
    b'{"seat": ' + b"9" * 5000 + b"}",
    b"PK\x03\x04",
    b"\xff\xd8",
]
SLOW_OR_OUTWARD = ("/api/demo", "/api/sharing")  # one films a game and the other opens a port


def junk(rng, depth=0):
    shape = rng.random()
    if depth > 3 or shape < 0.55:
        return rng.choice(ATOMS)
    if shape < 0.8:
        return [junk(rng, depth + 1) for _ in range(rng.randrange(5))]
    return {rng.choice(FIELDS): junk(rng, depth + 1) for _ in range(rng.randrange(5))}


@pytest.mark.parametrize("game", NAMES)
def test_no_request_body_makes_the_server_stumble(dashboard, game, caplog, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 10**6)
    rng, client = Random(game), dashboard.app.test_client()
    rules = [rule.rule for rule in dashboard.app.url_map.iter_rules() if "POST" in rule.methods]
    paths = [rule.replace("<game:game>", game).replace("<id:id>", "1") for rule in rules if rule not in SLOW_OR_OUTWARD]
    statuses = set()
    for turn, path in enumerate(paths * 12):
        if dashboard.table.activity.session is None:
            dashboard.table.start(game, ["Ada", "Ben", "Cleo"], {})
        showing = dashboard.table.activity
        sound = {"key": showing.key, "seen": showing.session.version, "tap": str(turn), "on": True, "seat": 0}
        spoilt = {name: junk(rng) for name in rng.sample(FIELDS, 8)}
        body = rng.choice([rng.choice(RAW), json.dumps(sound | spoilt), json.dumps(spoilt | sound), json.dumps(sound)])
        answer = client.post(path, data=body)
        assert answer.status_code < 500, (path, body[:300])
        assert answer.status_code == 200 or answer.json["error"]
        statuses.add(answer.status_code)
    assert {200, 400} <= statuses
    assert not [record for record in caplog.records if record.levelno >= logging.ERROR]


def test_a_field_of_the_wrong_shape_is_named_for_programs_and_not_for_families(dashboard):
    host = host_of(dashboard)
    host.post("/api/start/refused", {"players": ["Ann", "Bo"]})
    refusal = host.play({"event": "reduce", "cards": ["fox:1/3", "fox:2/3", "fox:3/3"]}).json
    assert ("cards" in refusal["error"], "cards" in refusal["detail"]) == (False, True)
