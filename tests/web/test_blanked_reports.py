"""What That's wrong leaves out of its pictures."""

from pathlib import Path

import cv2
import numpy as np
import pytest
from visitors import eventually, host_of

from companion import quick
from companion.reports import Report
from companion.reports.blanking import blanked
from companion.reports.draft import WHOLE, WIDENINGS, Draft
from companion.reports.recheck import still_wrong
from companion.vision.geometry import project
from companion.vision.pictures import decode_picture, encode_jpeg, load_picture

SAMPLES, STORED = Path(__file__).parents[2] / "sample_images", Path(__file__).parents[1] / "cli" / "stored"
BESIDE, SEAT = 400, np.s_[20:120, -120:-20]  # pixels added to the right of a picture, and where somebody sits in them
AT_THE_SEAT = {"picture": 0, "x": 0.96, "y": 0.08}


def with_somebody(name):
    """A sample picture, with the letters of a name on a jumper far from its pieces."""
    picture = load_picture(SAMPLES / f"{name}.jpg")
    cloth = np.median(picture[:, -1], axis=0).tolist()
    picture = cv2.copyMakeBorder(picture, 0, 0, 0, BESIDE, cv2.BORDER_CONSTANT, value=cloth)
    for row, ink in ((40, (0, 0, 0)), (80, (255, 255, 255))):
        cv2.putText(picture[SEAT], "Ada", (5, row), cv2.FONT_HERSHEY_SIMPLEX, 1.2, ink, 3)
    return picture


def shows_somebody(picture):
    return np.ptp(picture[SEAT], axis=(0, 1)).max() > 4


def disputed(host, subject, picture):
    answer = host.post(f"/api/quick/{subject}", encode_jpeg(picture, 95)).json
    first, *rest = [fact["value"] for fact in answer["facts"]]
    values = [not first if isinstance(first, bool) else first + 1, *rest]
    return host.post(f"/api/answers/{answer['id']}/report", {"values": values}).json


def saved(host, preview):
    report = Report.from_bytes(host.get(f"/api/reports/{preview['id']}").body)
    assert host.get(f"/api/reports/{preview['id']}/picture/0").body == report.jpegs[0]
    return report, decode_picture(report.jpegs[0])


@pytest.mark.parametrize("subject", quick.SUBJECTS)
def test_whoever_is_in_the_picture_is_blanked_and_recheck_says_the_same(dashboard, subject):
    host, whole = host_of(dashboard), with_somebody(f"{subject}-1")
    report, picture = saved(host, disputed(host, subject, whole))
    assert picture.shape == whole.shape
    assert shows_somebody(whole) and not shows_somebody(picture)
    unblanked = Report(subject, report.mistake, [encode_jpeg(whole, 95)], None)
    assert still_wrong(report) == still_wrong(unblanked) != []


def test_the_preview_widens_by_a_tap_or_by_steps_up_to_the_whole_picture_and_narrows_again(dashboard):
    host = host_of(dashboard)
    first = disputed(host, "fyra", with_somebody("fyra-1"))

    def showing(**wanted):
        preview = host.post(f"/api/reports/{first['id']}/show", wanted).json
        return preview["whole"], saved(host, preview)[1]

    steps = [showing(step=step) for step in range(WHOLE + 1)]
    assert [whole for whole, _ in steps] == [False] * WHOLE + [True]
    missing = [cv2.absdiff(picture, steps[-1][1]).mean() for _, picture in steps]
    assert missing == sorted(set(missing), reverse=True)
    assert shows_somebody(showing(spots=[AT_THE_SEAT])[1]) and not shows_somebody(showing()[1])


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"step": WHOLE + 1}, "no such place"),
        ({"step": -1}, "no such place"),
        ({"spots": [AT_THE_SEAT | {"picture": 1}]}, "no such place"),
        ({"spots": [AT_THE_SEAT | {"x": 1.5}]}, "no such place"),
        ({"spots": [AT_THE_SEAT] * 41}, "At most 40"),
        ({"spots": ["there"]}, "did not arrive properly"),
    ],
)
def test_a_widening_that_makes_no_sense_is_refused(dashboard, wanted, cause):
    host = host_of(dashboard)
    preview = disputed(host, "dice", load_picture(SAMPLES / "dice-2.jpg"))
    assert cause in host.post(f"/api/reports/{preview['id']}/show", wanted).json["error"]


@pytest.mark.parametrize("step", [1, WHOLE])
def test_a_margin_that_would_change_the_verdict_is_widened(dashboard, monkeypatch, step):
    def losing_the_dice(picture, outlines, widening):
        return blanked(picture, [np.zeros((1, 2))] if widening in WIDENINGS[:step] else outlines, widening)

    monkeypatch.setattr("companion.reports.draft.blanked", losing_the_dice)
    preview = disputed(host_of(dashboard), "dice", load_picture(SAMPLES / "dice-2.jpg"))
    assert preview["step"] == step


def test_the_place_that_the_family_corrected_stays_in_the_picture(dashboard):
    host, whole = host_of(dashboard), with_somebody("fyra-1")
    host.post("/api/start/fyra", {"players": ["Ada", "Ben"]})
    host.post("/api/camera/photo", encode_jpeg(whole, 95))
    eventually(lambda: dashboard.table.activity.session.moves)
    objection = host.post("/api/objections", {"key": host.state()["key"]}).json
    grid = dashboard.table.follower.grids()[0]
    col, row = np.rint(project(np.linalg.inv(grid), np.array([[whole.shape[1] - 70.0, 70.0]]))[0]).astype(int).tolist()
    in_the_pile = host.state()["view"]["table"]["cells"][0] | {"colour": None}
    for cell, shown in ((in_the_pile, False), ({"col": col, "row": row, "colour": "red"}, True)):
        assert host.play({"event": "cell"} | cell).status == 200
        preview = host.post(f"/api/objections/{objection['id']}/report").json
        assert not preview["whole"] and shows_somebody(saved(host, preview)[1]) == shown


def test_the_pictures_of_a_filmed_move_are_blanked_and_followed_to_the_same_end():
    whole = Report.from_bytes((STORED / "move-version-1.zip").read_bytes())
    draft = Draft.of(whole)
    assert draft.step < WHOLE and still_wrong(draft.report) == still_wrong(whole)
    for before, after in zip(whole.jpegs, draft.report.jpegs, strict=True):
        assert decode_picture(after).shape == decode_picture(before).shape
        assert np.ptp(decode_picture(after)[:24, :24], axis=(0, 1)).max() <= 2


def test_where_no_piece_was_found_only_the_middle_is_kept():
    noise = np.random.default_rng(1).integers(0, 256, (300, 400, 3), np.uint8)
    kept = (blanked(noise, [], 1) == noise).all(axis=2)
    assert kept[145:155, 195:205].all() and kept.mean() < 0.02
