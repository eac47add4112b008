"""That's wrong, through the routes."""

from pathlib import Path

from visitors import eventually, host_of

from companion.reports import Report
from companion.reports.recheck import still_wrong

PILE = (Path(__file__).parents[2] / "sample_images" / "fyra-1.jpg").read_bytes()


def test_a_past_move_of_a_stored_game_is_reported_from_the_picture_kept_of_it(dashboard):
    host = host_of(dashboard)
    host.post("/api/start/fyra", {"players": ["Ada", "Ben"]})
    host.post("/api/camera/photo", PILE)
    session = dashboard.table.activity.session
    eventually(lambda: session.moves)
    host.post("/api/look/fairy", {"replace": True})
    objection = host.post("/api/objections", {"id": session.id, "move": 1}).json
    assert objection["has_pictures"]
    assert "Nothing has been changed" in host.post(f"/api/objections/{objection['id']}/report").json["error"]
    start = {"event": "begin", "tiles": [["red"] * 4, ["blue"] * 4]}
    edit = {"id": session.id, "number": 1, "events": [start], "seen": session.version, "tap": "t"}
    assert host.post("/api/game/edit", edit).status == 200
    preview = host.post(f"/api/objections/{objection['id']}/report").json
    file = host.get(f"/api/reports/{preview['id']}").body
    assert b"Ada" not in file and "cells" in still_wrong(Report.from_bytes(file))


def test_what_cannot_be_answered_or_reported_is_refused_with_its_cause(dashboard):
    host = host_of(dashboard)
    assert "Take a photo" in host.post("/api/quick/dice", b"").json["error"]
    assert host.post("/api/quick/fyra", b"no picture").status == 400
    answer = host.post("/api/quick/fyra", PILE).json
    for values, cause in (([1], "each thing"), ([fact["value"] for fact in answer["facts"]], "just what I read")):
        assert cause in host.post(f"/api/answers/{answer['id']}/report", {"values": values}).json["error"]
    assert "no longer here" in host.get("/api/answers/guessed/picture").json["error"]
    host.start_fyra()
    objection = host.post("/api/objections", {"key": host.state()["key"]}).json
    assert "no part in that" in host.post(f"/api/objections/{objection['id']}/report").json["error"]
