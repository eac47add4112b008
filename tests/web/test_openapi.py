"""Real requests to every route, and their answers, against `openapi.json`."""

import itertools
import json
import re
import socket
from dataclasses import replace
from pathlib import Path
from random import Random

import numpy as np
import pytest
from jsonschema import Draft202012Validator
from visitors import START_TILES

from companion import limits
from companion.games import BOXED, NAMES, load
from companion.games.refereeing.questions import Answer, Foul, Question, marked
from companion.vision.pictures import encode_jpeg
from companion.words.message import Verbatim

SAMPLES = Path(__file__).parents[2] / "sample_images"
JSON = "application/json"


def sample(subject):
    return min(SAMPLES.glob(f"{subject}-*.jpg")).read_bytes()


class Checked:
    """A client that holds all that it sends and gets to the description, and notes the routes that have said yes."""

    def __init__(self, dashboard):
        self.table, self._app, self._client = dashboard.table, dashboard.app, dashboard.app.test_client()
        self.description, self.answered = self._client.get("/api/openapi.json").json, set()
        self._taps = itertools.count()

    def faults(self, schema, value):
        validator = Draft202012Validator(schema | {"components": self.description["components"]})
        return [f"{fault.json_path}: {fault.message[-300:]}" for fault in leaves(validator.iter_errors(value))]

    def ask(self, method, path, body=None, status=200):
        endpoint, _ = self._app.url_map.bind("localhost").match(f"/api/{path.partition('?')[0]}", method)
        operation = next(one for one in operations(self.description) if one["operationId"] == endpoint)
        if isinstance(body, dict) and status == 200:
            assert not self.faults(operation["requestBody"]["content"][JSON]["schema"], body), path
        answer = self._client.open(
            f"/api/{path}", method=method, **{"json" if isinstance(body, dict) else "data": body}
        )
        assert answer.status_code == status, (path, answer.text[:300])
        described = operation["responses"][str(status) if status < 400 else "default"]
        if status != 204 and (schema := described["content"][answer.mimetype].get("schema")):
            assert not self.faults(schema, answer.json), path
        self.answered |= {endpoint} if status == 200 else set()
        return answer.json if answer.is_json else answer.data

    def get(self, path, status=200):
        return self.ask("GET", path, status=status)

    def post(self, path, body=None, status=200):
        return self.ask("POST", path, body, status)

    def in_game(self, path, **body):
        return self.post(path, {"key": self.table.activity.key, **body})

    def tap(self, action, **body):
        version = self.table.activity.session.version
        return self.in_game(f"game/{action}", seen=version, tap=str(next(self._taps)), **body)


def leaves(faults):
    for fault in faults:
        yield from leaves(fault.context) if fault.context else [fault]


def operations(description):
    return [operation for path in description["paths"].values() for operation in path.values()]


@pytest.fixture
def api(dashboard, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 10**6)
    return Checked(dashboard)


def test_every_route_is_described(api, dashboard):
    rules = [rule for rule in dashboard.app.url_map.iter_rules() if rule.rule.startswith("/api/")]
    routes = {(re.sub(r"<(?:[^>]*:)?(\w+)>", r"{\1}", rule.rule), rule.endpoint) for rule in rules}
    paths = api.description["paths"]
    assert {(path, one["operationId"]) for path in paths for one in paths[path].values()} == routes
    for schema in api.description["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)


def test_an_answer_with_a_field_too_many_too_few_or_of_another_type_does_not_fit(api):
    state, schema = api.post("start/fyra", {"players": ["A", "B"]})["state"], {"$ref": "#/components/schemas/State"}
    without_robots = {name: value for name, value in state.items() if name != "robots"}
    spoilt = [state | {"more": 1}, without_robots, state | {"view": state["view"] | {"fits": "none"}}]
    assert [bool(api.faults(schema, one)) for one in (state, *spoilt)] == [False, True, True, True]


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("start/fyra", {"players": ["Ann", 7]}, "$.players[1]"),
        ("camera/mirror", {}, "`on`"),
        ("game/undo", {"seen": 0, "tap": "t"}, "`key` or `id`"),
        ("storage/drop-pictures", {"keep_days": 10**12}, "larger than"),
        ("camera/photo?player=me", b"", "$.player"),
        ("look/fyra", b"[]", "Expected `object`"),
    ],
)
def test_a_request_of_the_wrong_shape_is_refused_with_its_cause(api, path, body, cause):
    refusal = api.post(path, body, status=400)
    assert "did not arrive properly" in refusal["error"] and cause in refusal["detail"]


@pytest.mark.parametrize("game", NAMES)
def test_each_games_own_answers_fit(api, game):
    subject = game if game in BOXED else "dice"
    api.post(f"quick/{subject}", sample(subject))
    api.post(f"look/{game}")
    api.post("camera/photo", sample(subject))
    if load(game).puzzles:
        api.post(f"puzzle/{game}", {"seed": 1})
        api.post("camera/photo", sample(game))
    api.post(f"start/{game}", {"players": ["Ann", "Bo", "Cy"], "guided": True})
    session = api.table.activity.session
    events = [json.loads(json.dumps(event.to_json())) for event in load(game).playout(session.setup, Random(1))]
    step = len(events) // 5 + 1
    for first in range(0, len(events), step):
        api.in_game("game/hints")
        api.tap("play", events=events[first : first + step])
    for path in ("history", "history/0", "history/0/export", "history/0/keepsake"):
        api.get(path)


def test_a_real_answer_of_every_route_fits(api):
    for tour in (a_game, a_robot, photos_and_reports, teaching, cameras, the_computer):
        tour(api)
    assert api.answered == {operation["operationId"] for operation in operations(api.description)}


def a_game(api):
    for path in ("openapi.json", "games", "state", "kit/fyra/a4"):
        api.get(path)
    api.post("start/fyra", {"players": ["Ann", "Bo"], "seats": [{"avatar": "owl"}, {}]})
    api.tap("play", events=[{"event": "begin", "tiles": START_TILES}])
    api.in_game("phone/seat", seat=0)
    api.post("phone/hand", {"hand": START_TILES})
    assert api.in_game("game/hints")["hints"]
    api.post("game/try", {"hand": START_TILES})
    api.in_game("guide", on=True)
    for score in (3, 4):
        picture = encode_jpeg(np.full((40, 40, 3), 50 * score, np.uint8))
        api.table.activity.session.play({"event": "score", "player": 0, "score": score}, picture=picture)
    edit = {"number": 2, "events": [{"event": "score", "player": 1, "score": 1}]}
    api.in_game("game/preview", **edit)
    api.tap("edit", **edit)
    api.in_game("game/preview-undo")
    api.tap("undo")
    api.tap("redo")
    api.post("game/undo", {"id": 1, "seen": 0, "tap": "late"}, status=409)
    api.tap("play", events=[{"event": "finish"}])
    for part in ("", "/at/1", "/picture/2", "/export", "/keepsake", "/time-lapse", "/bg-stats-code"):
        api.get(f"history/1{part}")
    for path in ("history", "history/export", "people", "events", "history/titles/other"):
        api.get(path)
    api.post("puzzle/matchstix", {"player": "Ann", "seed": 1})
    api.post("look/fyra")
    api.post("history/1/carry-on")


def a_robot(api):
    api.post("start/fyra", {"players": ["Robot", "Ann"], "seats": [{"robot": 1}, {}]})
    api.tap("play", events=[{"event": "begin", "tiles": START_TILES}])
    api.in_game("robot/spot", seat=0, spot=[0, 0, 0.3, 0.3])
    api.in_game("robot/hand", seat=0, hand=[*START_TILES, ["red"] * 4])
    api.table.activity.robots.think()
    api.in_game("robot/done", seat=0, request=api.get("state")["state"]["robots"][0]["request"]["number"])


def photos_and_reports(api):
    api.post("quick/dice/prepare")
    dice = api.post("quick/dice", sample("dice"))
    api.get(f"answers/{dice['id']}/picture")
    report = api.post(f"answers/{dice['id']}/report", {"values": [9] * len(dice["facts"])})
    api.post(f"reports/{report['id']}/show", {"step": 3, "spots": [{"picture": 0, "x": 0.5, "y": 0.5}]})
    api.get(f"reports/{report['id']}/picture/0")
    api.get(f"reports/{report['id']}")
    pile = api.post("quick/fyra", sample("fyra"))
    api.post("start/fyra", {"players": ["Ann", "Bo"]})
    api.in_game(f"answers/{pile['id']}/keep-score")
    objection = api.in_game("objections")
    api.tap("play", events=[{"event": "score", "player": 0, "score": 30}])
    api.post(f"objections/{objection['id']}/report")
    api.post("camera/photo", sample("fyra"))
    api.in_game("game/carry-on")
    tracker, words = api.table.follower._following.tracker, Verbatim("Is that so?")  # whatever the reader doubts
    tracker.publisher.ask(Question(words, (Answer(words),), marked([np.eye(2)]), lasting=True))
    tracker._histories = [replace(tracker.best, foul=Foul(words, words))]
    camera = api.get("state")["state"]["camera"]
    api.in_game("game/accept", foul=camera["foul"]["id"])
    api.in_game("game/answer", question=camera["question"]["id"], choice=0)


def teaching(api):
    api.post("phone/hand-photo/refused", sample("refused"))
    api.post("teach/fairy/strangers", {"skip": True})
    api.post("teach/fairy/correction", {"grid": 0, "col": 0, "row": 0, "label": "base:N"})
    lesson = api.post("teach/fairy/picture", (SAMPLES / "fairy-lesson.jpg").read_bytes())["lesson"]
    api.get(f"teach/fairy/face/{lesson}/0")
    api.post("teach/fairy/learn", {"lesson": lesson, "faces": [{"index": 0, "label": "base:N"}]})
    api.post("teach/fairy/rename", {"label": "base:N", "to": "stem:NS"})
    pack = api.get("teach/fairy/export")
    api.post("teach/fairy/remove", {"label": "stem:NS"})
    api.post("teach/fairy/import", pack)
    api.get("teach/fairy")
    api.post("teach/fairy/forget")


def cameras(api):
    api.get("camera/picture")
    api.post("camera/resume")
    api.post("camera/pause", {"on": True})
    api.post("camera/mirror", {"on": True})
    api.post("phone/camera", {"on": True})
    api.post("phone/frame?battery=5", sample("fyra"))
    api.post("phone/asleep")
    api.post("language", {"language": ""})
    api.get("camera/list")
    with socket.create_server(("127.0.0.1", 0)) as silent_camera:
        api.post("camera/stream", {"address": f"http://127.0.0.1:{silent_camera.getsockname()[1]}/"})
    api.post("camera/use", {"camera": None})
    api.get("camera/picture", status=204)
    api.post("quick/fyra/check", sample("fyra"))
    api.post("puzzle/fyra", {"seed": 1})
    api.post("puzzle/photo", sample("fyra"))
    api.post("puzzle/point", {"place": [0, 0]})
    api.post("demo", {"game": "matchstix"})
    api.post("demo/end")


def the_computer(api):
    link = api.post("sharing", {"on": True})["link"]
    api.get("sharing")
    api.get("sharing/code")
    api.post("sharing/tablet")
    api.get("sharing/tablet/code")
    api.post("join", {"secret": link.partition("#")[2]})
    api.post("join", {"secret": "an old one"}, status=401)
    backup = api.get("storage/backup")
    api.post("history/1/delete")
    api.post("storage/restore", backup)
    api.post("storage/drop-pictures", {"keep_days": 0})
    api.get("storage")
    api.post("quit")
