"""Every route against every role, and the ways round a right that a guest might stumble on."""

import re
from contextlib import closing

import numpy as np
import pytest
from visitors import host_of, phone_of, tablet_of

from companion import limits
from companion.sources.messages import Named
from companion.sources.source import Missing
from companion.vision.teaching.pack import Sample
from companion.web.dashboard import Dashboard
from companion.web.rights import RIGHTS

# Written by address, and apart from the table of rights. What is not named here must be the table screen's.
FOR_ANYONE = r"/static/.*|/join|/api/join"
FOR_GUESTS = (
    r"/|/overlay|/(games|art)/.*|/api/(state|events|language|games|openapi.json|people|guide|demo|demo/end|objections|history|history/export)"
    r"|/api/history/titles/fyra"
    r"|/api/(start|look|game|robot|puzzle|kit|phone|quick|answers|objections|reports)/.*"
    r"|/api/camera/(picture|photo|resume)|/api/teach/fyra/correction"
    r"|/api/history/1(/(at/1|picture/1|export|keepsake|time-lapse|bg-stats-code|carry-on))?"
)
FOR_THE_COMPUTER = r"/api/quit"


def addresses(app):
    for rule in app.url_map.iter_rules():
        path = re.sub(r"<[^>]+>", "1", re.sub(r"<(game:game|any[^>]+)>", "fyra", rule.rule))
        for method in rule.methods - {"HEAD", "OPTIONS"}:
            yield method, path


def expected(path):
    """The refusal for a stranger, a guest, the tablet and the computer."""
    if re.fullmatch(FOR_ANYONE, path):
        return [None, None, None, None]
    if re.fullmatch(FOR_GUESTS, path):
        return [401, None, None, None]
    return [401, 403, 403 if re.fullmatch(FOR_THE_COMPUTER, path) else None, None]


def test_every_route_against_every_role(dashboard, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 10**6)
    visitors = [phone_of(dashboard, scans=False), phone_of(dashboard), tablet_of(dashboard), host_of(dashboard)]
    visitors[-1].start_fyra()
    for endpoint in dashboard.app.view_functions:  # only the guard is asked: nothing quits, films or is deleted
        monkeypatch.setitem(dashboard.app.view_functions, endpoint, lambda **_: ("", 204))
    refusals = {}
    for method, path in addresses(dashboard.app):
        statuses = [visitor.ask(method, path).status for visitor in visitors]
        refusals[method, path] = [None if status == 204 else status for status in statuses]
    assert refusals == {(method, path): expected(path) for method, path in refusals}


def test_each_route_has_a_right_and_one_without_is_refused_to_everyone(dashboard):
    assert set(RIGHTS) == set(dashboard.app.view_functions)
    dashboard.app.add_url_rule("/api/forgotten", "forgotten", dict)
    visitors = (phone_of(dashboard), tablet_of(dashboard), host_of(dashboard))
    assert [visitor.get("/api/forgotten").status for visitor in visitors] == [403] * 3


@pytest.mark.parametrize("action", ["edit", "undo", "redo", "play"])
def test_a_guest_changes_the_running_game_but_no_past_one(dashboard, action):
    host, guest = host_of(dashboard), phone_of(dashboard)
    events = [] if action == "edit" else [{"event": "finish"}]

    def tap(visitor, id):
        seen = dashboard.table.stored(id).version
        return visitor.post(f"/api/game/{action}", {"id": id, "seen": seen, "tap": "t", "number": 1, "events": events})

    for _ in range(2):
        host.start_fyra()
        host.play({"event": "score", "player": 0, "score": 9})
        host.post("/api/game/undo", host.tap_body())
    story = host.get("/api/history/1").json
    assert (tap(guest, 1).status, host.get("/api/history/1").json) == (403, story)
    assert [tap(guest, 2).status, tap(host, 1).status] == [200, 200]


def test_a_guest_carries_on_an_unfinished_game_but_cannot_bring_a_finished_one_back(dashboard):
    host, guest = host_of(dashboard), phone_of(dashboard)
    host.start_fyra()
    host.play({"event": "finish"})
    host.start_fyra()
    host.post("/api/look/fyra")
    assert [guest.post(f"/api/history/{id}/carry-on").status for id in (1, 2)] == [403, 200]
    assert host.state()["view"]["id"] == 2


def test_a_guest_renames_no_label(dashboard):
    dashboard.table.packs.learn("fairy", [Sample("base:N", np.zeros((20, 20, 3), np.uint8))])
    assert phone_of(dashboard).post("/api/teach/fairy/rename", {"label": "base:N", "to": "stem:NS"}).status == 403
    assert dashboard.table.packs.labels("fairy") == ["base:N"]


def test_a_guest_who_lends_a_camera_and_takes_it_back_leaves_the_tables_own_on(tmp_path):
    with closing(
        Dashboard(tmp_path, 0, lambda: Missing(Named("The table's own.")), lambda: ["127.0.0.1"])
    ) as dashboard:
        dashboard.table.open()
        host, guest = host_of(dashboard), phone_of(dashboard)
        host.post("/api/camera/mirror", {"on": True})
        assert guest.post("/api/camera/use", {"camera": None}).status == 403
        lent, back = (guest.post("/api/phone/camera", {"on": on}).json["state"]["camera"] for on in (True, False))
        assert (lent["source"]["kind"], lent["mirrored"]) == ("phone", False)
        assert (back["words"], back["mirrored"]) == ("The table's own.", True)
