"""A guest's photo is shown and stored only if the guest says that it is of the table."""

from pathlib import Path

import pytest
from visitors import host_of, phone_of, tablet_of

# It plainly shows a pile, and might show a hand beside it.
PHOTO = (Path(__file__).parents[2] / "sample_images" / "fyra-1.jpg").read_bytes()


@pytest.fixture
def host(dashboard):
    host = host_of(dashboard)
    host.post("/api/start/fyra", {"players": ["Ada", "Ben"]})
    return host


def shown_and_stored(host):
    return host.get("/api/camera/picture").status == 200, host.state()["view"]["picture"] is not None


def sit(phone):
    return phone.post("/api/phone/seat", {"key": phone.state()["key"], "seat": 0, "insist": True})


@pytest.mark.parametrize("seat", ["held", "lost", "never taken"])
def test_a_guests_photo_is_secret_whatever_it_shows_unless_it_says_table(dashboard, host, seat):
    phone = phone_of(dashboard)
    if seat != "never taken":
        sit(phone)
    if seat == "lost":
        sit(phone_of(dashboard))
    assert [phone.post(f"/api/camera/photo{query}", PHOTO).json["code"] for query in ("", "?player=0")] == [
        "secret"
    ] * 2
    assert shown_and_stored(host) == (False, False)
    assert phone.post("/api/camera/photo?table", PHOTO).status == 200
    assert shown_and_stored(host) == (True, True)


def test_a_quick_answers_photo_stays_with_its_phone_through_keep_score(dashboard, host):
    phone, other, game = phone_of(dashboard), phone_of(dashboard), {"key": host.state()["key"]}
    answer = phone.post("/api/quick/fyra", PHOTO).json
    address = f"/api/answers/{answer['id']}"
    assert [visitor.get(f"{address}/picture").status for visitor in (phone, other, host)] == [200, 400, 400]
    assert other.post(f"{address}/keep-score?table", game).status == 400
    assert (answer["private"], phone.post(f"{address}/keep-score", game).json["code"]) == (True, "secret")
    assert shown_and_stored(host) == (False, False)
    assert phone.post(f"{address}/keep-score?table", game).status == 200
    assert shown_and_stored(host) == (True, True)


def test_the_table_screen_and_the_camera_phone_are_never_asked(dashboard, host):
    tablet, camera = tablet_of(dashboard), phone_of(dashboard)
    camera.post("/api/phone/camera", {"on": True})
    for visitor in (host, tablet, camera):
        sit(visitor)
        assert visitor.post("/api/camera/photo", PHOTO).status == 200
    camera.post("/api/phone/camera", {"on": False})
    assert camera.post("/api/camera/photo", PHOTO).json["code"] == "secret"


def test_a_script_on_the_computer_needs_no_cookies_to_follow_up_an_answer(dashboard, host):
    id = host.post("/api/quick/fyra", PHOTO).json["id"]
    assert host_of(dashboard).post(f"/api/answers/{id}/keep-score", {"key": host.state()["key"]}).status == 200
    assert shown_and_stored(host) == (True, True)
